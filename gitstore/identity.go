package gitstore

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"
)

// role is one of the two people that a commit names, as git's variables spell it.
type role string

const (
	author    role = "AUTHOR"
	committer role = "COMMITTER"
)

func (who role) variable(field string) string { return "GIT_" + string(who) + "_" + field }

// person is what the environment and the settings say of a role. Either field may be empty.
func (c Config) person(who role) Person {
	field := func(name string) string {
		if value, set := os.LookupEnv(who.variable(name)); set {
			return value
		}
		return cmp.Or(c.Get(string(who)+"."+name), c.Get("user."+name))
	}
	return Person{Name: field("NAME"), Email: field("EMAIL")}
}

// Identity is whom git commit would name as the author, or [ErrNoIdentity].
func (r *Repo) Identity() (Person, error) {
	config, err := r.Config()
	if err != nil {
		return Person{}, err
	}
	person := config.person(author)
	if isCleanIdentity(person.Name) && isCleanIdentity(person.Email) {
		return person, nil
	}
	signature, err := r.Var("GIT_AUTHOR_IDENT")
	if stderrHas(err, "identity unknown", "ident name", "disallowed characters") {
		return Person{}, fmt.Errorf("%w: run `git config --global user.name \"Your Name\"` "+
			"and `git config --global user.email you@example.org`", ErrNoIdentity)
	}
	person, _ = parseSignature(signature)
	return person, err
}

// isCleanIdentity reports whether every git would use a name or an address without
// guessing or tidying it.
func isCleanIdentity(text string) bool {
	return text != "" && text == signatureText(text) && text == strings.Trim(text, `.,:;"'\`)
}

// onBehalfTrailer names the person who acted, in a commit whose committer is someone else.
const onBehalfTrailer = "On-behalf-of: "

// AsConfigured gives a commit the committer and the dates that git commit would,
// and has it signed if ws.sign is set. [Commit.OnBehalfOf] still gives the committer that it had.
func (r *Repo) AsConfigured(c NewCommit) (NewCommit, error) {
	config, err := r.Config()
	if err != nil {
		return c, err
	}
	if c.Sign, err = config.Bool("ws.sign", false); err != nil {
		return c, err
	}
	person, configured := c.Committer, config.person(committer)
	if configured != config.person(author) {
		c.Committer = Person{cmp.Or(configured.Name, person.Name), cmp.Or(configured.Email, os.Getenv("EMAIL"), person.Email)}
	}
	if c.Committer != person {
		c.Message = strings.TrimSuffix(c.Message, "\n") + "\n"
		if !strings.Contains(c.Message, "\n\n") {
			c.Message += "\n"
		}
		c.Message += fmt.Sprintf("%s%s <%s>\n", onBehalfTrailer, signatureText(person.Name), signatureText(person.Email))
	}
	if c.Authored, err = r.dateFromEnv(author, c.When); err != nil {
		return c, err
	}
	c.When, err = r.dateFromEnv(committer, c.When)
	return c, err
}

// dateFromEnv has git read a role's date from the environment, if it is there.
func (r *Repo) dateFromEnv(who role, fallback time.Time) (time.Time, error) {
	if os.Getenv(who.variable("DATE")) == "" {
		return fallback, nil
	}
	signature, err := r.git("var", who.variable("IDENT")).withEnv(who.variable("NAME=any"), who.variable("EMAIL=any")).line()
	if err != nil {
		return fallback, fmt.Errorf("read %s: %w", who.variable("DATE"), err)
	}
	_, when := parseSignature(signature)
	return when, nil
}

// OnBehalfOf is the person at whose repository a commit was made. That is the committer, unless the message says otherwise.
func (c Commit) OnBehalfOf() Person {
	_, named, found := strings.Cut(c.Message, "\n"+onBehalfTrailer)
	if !found {
		return c.Committer
	}
	person, _ := parseSignature(named)
	return person
}

// Var returns one of git's logical variables, such as GIT_EDITOR or GIT_PAGER.
func (r *Repo) Var(name string) (string, error) { return gitIn(r.dir, "var", name).line() }
