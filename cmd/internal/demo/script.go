package demo

// topic is a question that the writer knows how to ask, explain and act on.
type topic struct {
	label, why string
	// code is the text in file that the question is about, as it stands now.
	file, code string
	choices    []choice
	// offered says that the choices go to the user as options.
	offered bool
	// patched says that the first choice goes to the user as a proposal, which the writer does not carry out itself.
	patched bool
	// aside is a fact that is told along with the question.
	aside fact
	// explanation and clearer are the reply to a "?": a fact, and the question asked again.
	explanation fact
	clearer     string
	explained   bool
}

// choice is an answer, the code that it calls for, and what the writer then reports.
type choice struct{ answer, code, result string }

type fact struct{ label, note, code string }

// yesOrNo makes a topic into a question of yes or no.
func yesOrNo(t topic, code, result string) *topic {
	t.choices = []choice{{"yes", code, result}, {"no", t.code, "Left as the branch has it."}}
	return &t
}

func script() []*topic {
	return []*topic{
		yesOrNo(topic{
			label: "Stop writing the password to the log?",
			why:   "why :: everyone who can read the log learns every password",
			file:  "login.go", code: `log.Printf("login by %q with %q", name, password)`,
			explanation: fact{label: "Each login prints the password in the clear", note: `example :: login by "sam" with "tulip-42"`},
			clearer:     "Log only the name of whoever logs in?",
		}, `log.Printf("login by %q", name)`, "The log has only the name now."),

		yesOrNo(topic{
			label: "Answer an unknown name like a wrong password?",
			why:   "why :: two different errors tell a stranger which accounts exist",
			file:  "login.go", code: `http.Error(w, "no such user", http.StatusNotFound)`,
			explanation: fact{label: "The status code gives away who has an account", note: "how :: try a name: 404 means no account, and 401 means that there is one"},
			clearer:     "Return 401 for an unknown name too, so that accounts cannot be listed?",
		}, `http.Error(w, "wrong name or password", http.StatusUnauthorized) // as below`, "Both failures get the same reply now."),

		yesOrNo(topic{
			label: "Set HttpOnly on the session cookie?",
			why:   "why :: one injected script could take over a session",
			file:  "login.go", code: `Value: newSession(name)}`,
			explanation: fact{label: "HttpOnly hides a cookie from the page's scripts", note: "what :: the browser still sends it with each request, but document.cookie omits it"},
			clearer:     "Hide the session cookie from the page's scripts?",
		}, `Value: newSession(name), HttpOnly: true}`, "The cookie is HttpOnly now."),

		{
			label: "How long should a session last?",
			why:   "why :: a stolen cookie works for a year",
			file:  "session.go", code: "sessionLife = 365 * 24 * time.Hour",
			offered: true,
			choices: []choice{
				{"an hour", "sessionLife = time.Hour", "A session lasts an hour now."},
				{"a day", "sessionLife = 24 * time.Hour", "A session lasts a day now."},
				{"30 days", "sessionLife = 30 * 24 * time.Hour", "A session lasts 30 days now."},
			},
			aside:       fact{"Sessions are kept in memory", "therefore :: a restart logs everyone out, however long a session may last", "var sessions"},
			explanation: fact{label: "Nothing but its age ends a session", note: "therefore :: a shorter life is safer, and people log in more often"},
			clearer:     "After how long should people have to log in again?",
		},

		yesOrNo(topic{
			label: "Make the session token 32 bytes?",
			why:   "why :: 4 random bytes can be guessed",
			file:  "session.go", code: "make([]byte, 4)",
			explanation: fact{label: "4 bytes allow only 4 billion tokens", note: "example :: with 10,000 people logged in, one guess in 430,000 is right"},
			clearer:     "Make the session token too long to guess?",
		}, "make([]byte, 32)", "A token is 32 random bytes now."),

		yesOrNo(topic{
			label: "Accept only POST at /login?",
			why:   "why :: a GET puts the password in the address",
			file:  "main.go", code: `HandleFunc("/login"`,
			patched:     true,
			explanation: fact{label: "Browsers and proxies keep the addresses that they see", note: "example :: /login?name=sam&password=tulip-42 stays in the history"},
			clearer:     "Route only POST to the login, so that passwords stay out of addresses?",
		}, `HandleFunc("POST /login"`, "Only POST reaches the login now."),
	}
}
