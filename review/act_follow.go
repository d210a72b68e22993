package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Follow makes the workspace say what a pull request says now. It never changes what a user or a writer
// wrote here. What it brings to a question waits to be accepted, and a writer sees no note.
type Follow struct {
	PullRequest PullRequest
	// Pull is the forge's id of the pull request, from which those of its headings derive.
	Pull ForgeID
	// Review becomes the change under review, if there is none.
	Review Change
	// Threads are all that the pull request has. What an earlier pull brought, and they lack, has been deleted.
	Threads []ForgeThread
}

// ForgeThread is what becomes one heading: a thread, a comment on no code, a review, or an approval.
type ForgeThread struct {
	// Source has all but the comment.
	Source Source
	// Own is the heading that was posted as its start, if this workspace has that.
	Own ID
	// Comments are oldest first, without those that were posted from this workspace.
	Comments []ForgeComment
	// Anchors count only when the heading is made.
	Anchors Anchors
	// Proposal is the change that it suggests. With KeepsProposal, nothing that suggests one has changed.
	Proposal      *Proposal
	KeepsProposal bool
	// Approves is set on an approval.
	Approves ChangeDigest
	// Dropped means that a user has removed the heading, and that nothing has been said since.
	Dropped bool
}

// ForgeComment is what somebody wrote on a forge.
type ForgeComment struct {
	ID        ForgeID
	By        Person
	At        time.Time
	Text, URL string
	// CopyOf names the words that it was posted from, by its own account, which this workspace lacks.
	CopyOf PostKey
	// Dropped means that a user has removed it from its thread.
	Dropped bool
}

// HeadingID is the id that a thread gets in every clone.
func (pull ForgeID) HeadingID(thread ForgeThread) ID {
	if thread.Source.Thread != "" {
		return pull.derive("thread", thread.Source.Thread)
	}
	return pull.loneID(thread.Comments[0].ID, thread.Approves != "")
}

// EntryID is the id that a reply gets in every clone.
func (pull ForgeID) EntryID(comment ForgeID) ID { return pull.derive("reply", comment) }

func (pull ForgeID) loneID(comment ForgeID, isApproval bool) ID {
	if isApproval {
		return pull.derive("approval", comment)
	}
	return pull.derive("comment", comment)
}

func (pull ForgeID) derive(kind string, id ForgeID) ID {
	return ID(DigestOf(fmt.Sprintf("%q %s %q", pull, kind, id)))
}

// brought reports whether a level-1 heading, or a reply under it, came from this pull request and not from an earlier one.
func (pull ForgeID) brought(h Heading) bool {
	source := h.Source()
	return source.Thread != "" && h.ID() == pull.derive("thread", source.Thread) ||
		slices.ContainsFunc(h.WithEntries(), func(part Heading) bool {
			comment := part.Source().Comment
			return comment != "" && (h.ID() == pull.loneID(comment, h.State() == Approving) || part.ID() == pull.EntryID(comment))
		})
}

// following is a [Follow] in progress.
type following struct {
	*edit
	pull  ForgeID
	index map[ID]Heading
	// touched are the headings and entries that it has added or changed, and gone those that it will remove.
	touched                []ID
	gone                   []Heading
	added, edited, deleted int
	resolved, reopened     int
}

func (act Follow) apply(e *edit) error {
	if webAddress(string(act.PullRequest)) == "" {
		return refuse(BadInput, "%s is not the web address of a pull request.", shortQuote(string(act.PullRequest)))
	}
	e.isFromOutside = true
	if e.PullRequest() != act.PullRequest {
		e.doc.SetKeywords(keyPullRequest, string(act.PullRequest))
	}
	if e.Review() == (Change{}) && act.Review != (Change{}) {
		e.setReview(act.Review)
	}
	f := &following{edit: e, pull: act.Pull, index: e.Index()}
	stays := map[ID]bool{}
	for _, thread := range act.Threads {
		heading, found := f.headingFor(thread)
		if !found {
			continue
		}
		stays[heading.ID()], stays[act.Pull.HeadingID(thread)] = true, true
		before := heading.Org()
		if f.thread(heading, thread); heading.Org() != before {
			f.touched = append(f.touched, heading.ID())
		}
	}
	for _, heading := range e.Where(func(h Heading) bool { return !stays[h.ID()] && act.Pull.brought(h) }) {
		f.removeVanished(heading)
	}
	if len(f.gone) > 0 {
		e.remove(f.gone...)
	}
	e.outcome.Event = Event{Verb: Followed, Related: f.touched, Detail: f.summary(act.PullRequest)}
	return nil
}

func (f *following) summary(pull PullRequest) string {
	parts := []string{fmt.Sprint("#", pull.Number())}
	for _, count := range []struct {
		number int
		word   string
	}{{f.added, "new"}, {f.edited, "edited"}, {f.deleted, "deleted"}, {f.resolved, "resolved"}, {f.reopened, "reopened"}} {
		if count.number > 0 {
			parts = append(parts, fmt.Sprint(count.number, " ", count.word))
		}
	}
	return strings.Join(parts, ", ")
}

// headingFor finds a thread's heading, or makes one that has no words yet.
func (f *following) headingFor(thread ForgeThread) (Heading, bool) {
	id := f.pull.HeadingID(thread)
	pulled, wasPulled := f.index[id]
	if own, found := f.index[thread.Own]; found && !own.IsEntry() {
		if wasPulled && pulled.IsNote() && !pulled.isRewordedHere() { // It was pulled before a teammate's heading came.
			own.adopt(pulled)
			f.gone = append(f.gone, pulled)
		}
		return own, true
	}
	if wasPulled || thread.Dropped || len(thread.Comments) == 0 {
		return pulled, wasPulled && !pulled.IsEntry()
	}
	heading := Heading{ws: f.Workspace, node: f.doc.NewHeading(1, "")}
	heading.node.SetProperty(propID, string(id))
	heading.node.SetProperty(propKind, string(NoteKind))
	if thread.Approves != "" {
		heading.node.SetProperty(propKind, string(ApprovalKind))
		heading.node.SetProperty(propDigest, string(thread.Approves))
	}
	heading.setAnchors(thread.Anchors)
	heading.setBody(Body{Places: thread.Anchors.quotedPlaces()})
	heading.setForgeWords(thread.Comments[0])
	f.doc.Headings, f.index[id] = append(f.doc.Headings, heading.node), heading
	f.added++
	f.touched = append(f.touched, f.pull.EntryID(thread.Comments[0].ID))
	return heading, true
}

func (f *following) thread(heading Heading, thread ForgeThread) {
	isSaidMore := f.comments(heading, thread.Comments)
	was := heading.Source()
	now := thread.Source
	now.Comment, now.Deleted, now.URL = was.Comment, was.Deleted, cmp.Or(now.URL, was.URL)
	heading.setSource(now)
	if !thread.KeepsProposal && heading.IsNote() {
		heading.setSuggestion(thread.Proposal)
	}
	if !heading.IsNote() && !heading.IsQuestion() {
		return
	}
	// Only a change on the forge moves the state, so that one which was made here stands until it is pushed.
	switch {
	case now.Resolved && !was.Resolved:
		heading.setState(Done)
		f.resolved++
	case !now.Resolved && was.Resolved && heading.State() == Done:
		heading.reopen()
		f.reopened++
	case !now.Resolved && isSaidMore && heading.State() != Working:
		heading.reopen()
	}
}

// comments has a heading and its entries follow a thread's comments, and reports whether any was new.
func (f *following) comments(heading Heading, comments []ForgeComment) (anyNew bool) {
	stands, parts := map[ForgeID]bool{}, map[ForgeID]Heading{}
	for _, comment := range comments {
		stands[comment.ID] = true
	}
	for _, part := range heading.WithEntries() {
		id := part.Source().Comment
		if _, isRepeated := parts[id]; id != "" && (!stands[id] || isRepeated) {
			f.removeDeleted(part)
		} else {
			parts[id] = part
		}
	}
	for _, comment := range comments {
		part, found := parts[comment.ID]
		_, isTaken := f.index[f.pull.EntryID(comment.ID)]
		switch {
		case found && (part.Source().Deleted || !part.MatchesComment(comment)):
			f.keepRewording(part)
			part.setForgeWords(comment)
			f.edited++
		case found || comment.Dropped || isTaken && f.index[f.pull.EntryID(comment.ID)].Top().ID() == heading.ID():
			continue
		default:
			part = f.newEntry(heading, f.pull.EntryID(comment.ID))
			part.setForgeWords(comment)
			f.added, anyNew = f.added+1, true
		}
		if part.IsEntry() {
			f.touched = append(f.touched, part.ID())
		}
	}
	return anyNew
}

// newEntry goes last whatever its time, since an entry counts as new by what it follows.
func (f *following) newEntry(heading Heading, id ID) Heading {
	entry := Heading{ws: f.Workspace, node: f.doc.NewHeading(2, answerPrefix+"…"), parent: heading.node}
	entry.node.SetProperty(propID, string(id))
	heading.node.Children = append(heading.node.Children, entry.node)
	return entry
}

// keepRewording saves what a user has made of a comment, as their answer, before the forge's words replace it.
func (f *following) keepRewording(part Heading) {
	if !part.isRewordedHere() {
		return
	}
	title, lines := part.Title(), part.Outline().Lines
	kept := f.newEntry(part.Top(), ID(DigestOf(string(part.ID())+wordsDigest(title, lines))))
	kept.node.SetTitle(answerPrefix + title)
	kept.setBody(Body{Lines: lines})
	f.sign(kept)
	kept.node.SetProperty(propBy, cmp.Or(part.node.Property(propReworded), kept.By()))
	part.node.SetProperty(propReworded, "")
}

// deletedWords stand in for a comment whose heading has to stay.
const deletedWords = "(deleted on the forge)"

// removeDeleted removes the words of a comment that the forge no longer has.
func (f *following) removeDeleted(part Heading) {
	source := part.Source()
	if source.Deleted {
		return
	}
	f.deleted++
	f.keepRewording(part)
	if part.Identity().IsEntry() && len(part.node.Children) == 0 {
		f.gone = append(f.gone, part)
		return
	}
	part.setForgeWords(ForgeComment{ID: source.Comment, By: part.Person(), At: part.At(), Text: deletedWords, URL: source.URL})
	source.Deleted = true
	part.setSource(source)
}

// removeVanished removes a heading whose thread the forge no longer has, unless it has become work or has words from here.
func (f *following) removeVanished(heading Heading) {
	parts := heading.subtree()
	if heading.IsForPeople() && !slices.ContainsFunc(parts, func(part Heading) bool { return !part.isAsPulled() }) {
		f.gone, f.deleted = append(f.gone, heading), f.deleted+len(parts)
		return
	}
	f.comments(heading, nil)
	if heading.IsNote() {
		heading.setSuggestion(nil)
	}
}

// setSuggestion puts the change that a thread suggests on its note. One that has been decided on stays until another comes.
func (h Heading) setSuggestion(next *Proposal) {
	now := h.Proposal()
	if next == nil && (now == nil || h.Decision() != Undecided) || next != nil && now != nil && next.Patch == now.Patch {
		return
	}
	body := h.Body()
	body.Proposal = next
	h.setBody(body)
	h.node.SetProperty(propDecided, "")
}
