package review

import (
	"strconv"
	"strings"
)

// This file says how a workspace stands to a pull request, and which headings came from there.

// keyPullRequest holds the address of the pull request that the workspace belongs to.
const keyPullRequest = "PULL_REQUEST"

// The properties that tie a heading to a forge.
const (
	propForgeThread  = "FORGE_THREAD"
	propForgeComment = "FORGE_COMMENT"
	propForgeURL     = "FORGE_URL"
	propForgeVerdict = "FORGE_VERDICT"
	propForgeState   = "FORGE_STATE"
	propForgeText    = "FORGE_TEXT"
)

// PullRequest is the web address of one.
type PullRequest string

// Number is the last part of the address, or 0.
func (p PullRequest) Number() int {
	if number, err := strconv.Atoi(string(p[strings.LastIndexByte(string(p), '/')+1:])); err == nil {
		return number
	}
	return 0
}

// PullRequest is the one that the workspace belongs to, or "".
func (ws *Workspace) PullRequest() PullRequest {
	address, _ := ws.doc.Keyword(keyPullRequest)
	return PullRequest(webAddress(address))
}

// ForgeID is a forge's own name for a thread, a comment or a review.
type ForgeID string

// ForgeVerdict is what a review on a forge says of the whole change: "approved", "changes requested", "dismissed" or "commented".
type ForgeVerdict string

// Source says where on a forge a heading or an entry stands. It is zero for one that no pull has touched.
type Source struct {
	// Thread is the conversation about code that a level-1 heading is, whoever began it. A review and a comment on no code have none.
	Thread ForgeID
	// Comment is set if the words were written on the forge.
	Comment ForgeID
	// URL shows it there. It is an http or https address, or "".
	URL string
	// Verdict is set on a review.
	Verdict ForgeVerdict
	// Outdated and Resolved are as the forge last had the thread. Deleted words have left a heading that had to stay.
	Outdated, Resolved, Deleted bool
}

// The words of [propForgeState].
const (
	outdatedWord = "outdated"
	resolvedWord = "resolved"
	deletedWord  = "deleted"
)

// Source says where on a forge the heading stands.
func (h Heading) Source() Source {
	if !h.node.PropertiesContain("FORGE_") {
		return Source{}
	}
	state := SetOf(strings.Fields(h.node.Property(propForgeState)))
	return Source{
		Thread: ForgeID(h.node.Property(propForgeThread)), Comment: ForgeID(h.node.Property(propForgeComment)),
		URL: webAddress(h.node.Property(propForgeURL)), Verdict: ForgeVerdict(h.node.Property(propForgeVerdict)),
		Outdated: state[outdatedWord], Resolved: state[resolvedWord], Deleted: state[deletedWord],
	}
}

// IsFromForge reports whether the heading's words were written on a forge. Its [Heading.Person] is then a [ForgePerson].
func (h Heading) IsFromForge() bool { return h.Source().Comment != "" }

// IsOpenComment reports whether the heading is an open note from a forge, which accepting turns into work.
func (h Heading) IsOpenComment() bool { return h.State() == Noted && h.IsFromForge() }

func (h Heading) setSource(source Source) {
	var state []string
	if source.Outdated {
		state = append(state, outdatedWord)
	}
	if source.Resolved {
		state = append(state, resolvedWord)
	}
	if source.Deleted {
		state = append(state, deletedWord)
	}
	h.node.SetProperty(propForgeThread, string(source.Thread))
	h.node.SetProperty(propForgeComment, string(source.Comment))
	h.node.SetProperty(propForgeURL, webAddress(source.URL))
	h.node.SetProperty(propForgeVerdict, string(source.Verdict))
	h.node.SetProperty(propForgeState, strings.Join(state, " "))
}

// webAddress returns "" for anything that a page or a terminal should not offer as a link.
func webAddress(text string) string {
	isWeb := strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
	if !isWeb || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`<>"`, r) }) {
		return ""
	}
	return text
}

// ForgePerson is an account on a forge, as "Ada <@ada>". With its login for an address, it is never taken
// for a user of git, whatever name it gives itself. A deleted account has no login.
func ForgePerson(login, name string) Person {
	plain := func(text string) string {
		text = withoutControls(strings.ToValidUTF8(text, "\ufffd"))
		return strings.Join(strings.Fields(strings.ReplaceAll(strings.ReplaceAll(text, "<", ""), ">", "")), " ")
	}
	login, name = plain(login), plain(name)
	switch {
	case login == "":
		return Person{Name: "A deleted user", Email: "@"}
	case name == "":
		name = login
	}
	return Person{Name: name, Email: "@" + login}
}

// Login is that of a [ForgePerson], and otherwise "".
func (p Person) Login() string {
	if login, found := strings.CutPrefix(p.Email, "@"); found {
		return login
	}
	return ""
}
