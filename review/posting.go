package review

import (
	"slices"
	"strconv"
)

// This file says which words go to a pull request, and which have gone. It asks no forge.

const (
	// propPost has the address of the person who is to post the words, or [keptPrivate]. Without it, their kind decides.
	propPost = "FORGE_POST"
	// propPosted has the number of the pull request that they were seen on.
	propPosted = "FORGE_POSTED"
	// propByHand has the [Resolution] that the user was told to make on the forge's page.
	propByHand = "FORGE_BY_HAND"

	keptPrivate = "no"
)

// Opening returns a heading's first wording: the heading itself or, once a writer has rewritten it, its first entry.
func (h Heading) Opening() Heading {
	top := h.Top()
	if top.node.Property(propAfter) != "" {
		if entries := top.Entries(); len(entries) > 0 && !entries[0].IsResult() {
			return entries[0]
		}
	}
	return top
}

// Identity returns the heading whose id always names these words. For a first wording that has moved
// into an entry it is the top heading, and otherwise the heading itself.
func (h Heading) Identity() Heading {
	if h.IsEntry() && h.node == h.Opening().node {
		return h.Top()
	}
	return h
}

// Dialogue is a heading's opening, and the entries after that.
func (h Heading) Dialogue() []Heading {
	if h.Opening().IsEntry() {
		return h.Top().Entries()
	}
	return h.Top().WithEntries()
}

// WithPullRequest returns the workspace as it would be if it belonged to a pull request.
func (ws *Workspace) WithPullRequest(pull PullRequest) *Workspace {
	if ws.PullRequest() == pull {
		return ws
	}
	tied := *ws
	tied.doc, tied.parsed = ws.doc.Clone(), ""
	tied.doc.SetKeywords(keyPullRequest, string(pull))
	return &tied
}

// IsPosted reports whether a push has seen the words on the workspace's pull request.
func (h Heading) IsPosted() bool {
	posted := h.Identity().node.Property(propPosted)
	return posted != "" && posted == strconv.Itoa(h.ws.PullRequest().Number())
}

// ToPost returns the user's words in a heading that belong on a pull request, and are not known to be there.
func (h Heading) ToPost() (words []Heading) {
	top, user := h.Top(), h.ws.user
	isPublic := top.Source() != Source{} || top.IsPosted()
	for i, part := range top.Dialogue() {
		var goes bool
		switch choice := part.Identity().node.Property(propPost); {
		case choice == keptPrivate || part.IsFromForge():
		case choice != "":
			goes = user.Is(Person{Email: choice}) && part.isPostableBy(user)
		case !part.Person().Is(user) || !part.isPostableBy(user):
		case i == 0:
			goes = part.isPublicByDefault()
		default:
			goes = top.IsNote() && isPublic && part.Title() != failedTitle
		}
		isPublic = isPublic || goes && i == 0
		if goes && !part.IsPosted() {
			words = append(words, part)
		}
	}
	return words
}

// publicTitles say a decision to the person who suggested the change.
var publicTitles = map[string]string{
	appliedTitle: "Applied the suggestion.", appliedPartTitle: "Applied part of the suggestion.",
	rejectedTitle: "Declined the suggestion.", revertedTitle: "Reverted the suggestion.",
}

// PublicWords are the title and the lines as a pull request gets them. Only the record of a decision on a suggestion differs.
func (h Heading) PublicWords() (title string, lines []Line) {
	title, lines = h.Title(), h.Outline().Lines
	public, isDecision := publicTitles[title]
	if !isDecision || h.node.Property(propPatch) == "" || !h.Top().IsNote() {
		return title, lines
	}
	var listed []string
	if proposal := h.Top().Proposal(); proposal != nil {
		listed = slices.Concat(perFile(Applied, proposal.Files), perFile(Rejected, proposal.Files), perFile(Reverted, proposal.Files))
	}
	return public, slices.DeleteFunc(slices.Clone(lines), func(line Line) bool { return slices.Contains(listed, line.Text) })
}

// isPostableBy reports whether the words are a writer's or all the person's own.
func (h Heading) isPostableBy(user Person) bool {
	reworder := h.node.Property(propReworded)
	return (h.Writer() != "" || h.Person().Is(user)) && (reworder == "" || parsePerson(reworder).Is(user))
}

// isPublicByDefault reports whether a user's opening is an open note for others, or an open subject on code.
func (h Heading) isPublicByDefault() bool {
	top := h.Top()
	if top.IsNote() {
		return top.State() == Noted && !top.To().Is(h.Person()) && len(h.Outline().Links) == 0
	}
	return top.IsQuestion() && !top.IsPlan() && top.State().Turn() != NobodysTurn && len(h.Outline().Places) > 0
}

// Resolution is a change to a thread's state on a forge.
type Resolution string

// The changes to a thread's state.
const (
	Resolve   Resolution = "resolve"
	Unresolve Resolution = "reopen"
)

// ResolutionFrom is what would make a thread that is resolved, or is not, agree with the heading. It may be "".
func (h Heading) ResolutionFrom(resolved bool) (wanted Resolution) {
	switch {
	case h.State() == Done && !resolved:
		wanted = Resolve
	case h.State() == Noted && resolved: // Work goes on, whoever resolves its thread.
		wanted = Unresolve
	}
	if wanted == Resolution(h.node.Property(propByHand)) {
		return ""
	}
	return wanted
}

// Unposted is what a push would send of a heading, as far as this clone knows.
type Unposted struct {
	// Words name the heading itself, and its entries.
	Words      []ID
	Resolution Resolution
}

// IsEmpty reports whether there is nothing to send.
func (u Unposted) IsEmpty() bool { return len(u.Words) == 0 && u.Resolution == "" }

// Unposted says what a push would send of the heading. It is empty in a workspace with no pull request.
func (h Heading) Unposted() (unposted Unposted) {
	if h.ws.PullRequest() == "" {
		return unposted
	}
	unposted.Words = IDsOf(h.ToPost())
	if source := h.Top().Source(); source.Thread != "" && !source.Deleted {
		unposted.Resolution = h.Top().ResolutionFrom(source.Resolved)
	}
	return unposted
}

// IsToPost reports whether a heading's opening, or an entry, is among its [Heading.ToPost].
func (h Heading) IsToPost() bool {
	return slices.ContainsFunc(h.ToPost(), func(words Heading) bool { return words.Identity().node == h.Identity().node })
}

// keepRepliesPublic marks the replies under a forge's note for posting, since replies under a question are private by default.
func (h Heading) keepRepliesPublic() {
	if h.Source() == (Source{}) {
		return
	}
	for _, answer := range h.Answers() {
		if !answer.IsFromForge() && answer.node.Property(propPost) == "" {
			answer.node.SetProperty(propPost, answer.Person().Email)
		}
	}
}

// postResult marks a question's final result for posting, in place of earlier ones, if others have commented in its thread.
func (h Heading) postResult(owner Person) {
	if h.Source() == (Source{}) {
		return
	}
	dialogue := h.Dialogue()
	last := dialogue[len(dialogue)-1]
	isOthers := func(part Heading) bool { return part.Writer() == "" && !part.Person().Is(owner) }
	if !last.IsResult() || last.node.Property(propPost) != "" || !slices.ContainsFunc(dialogue, isOthers) {
		return
	}
	for _, earlier := range dialogue {
		if earlier.IsResult() && !earlier.IsPosted() && earlier.node.Property(propPost) == owner.Email {
			earlier.node.SetProperty(propPost, "")
		}
	}
	last.node.SetProperty(propPost, owner.Email)
}
