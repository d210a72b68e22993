package pulls

import (
	"slices"
	"strings"
	"unicode"

	"git-ws/review"
	"git-ws/review/team/forge"
	"git-ws/review/workspace"
)

// memory is what a workspace and its history know of a pull request already.
type memory struct {
	pull   review.ForgeID
	viewer forge.Account
	index  map[review.ID]review.Heading
	// posted has the words that each comment was posted from.
	posted map[forge.ID]review.Heading
	// written has the key of all that was ever written here, pulled all that a pull brought, and removed what users took out.
	written         map[Key]bool
	pulled, removed map[review.ID]bool
	removedKeys     map[Key]bool
}

func recall(ws *workspace.Workspace, snapshot *workspace.Snapshot, pull forge.PullRequest) (*memory, error) {
	m := &memory{
		pull: review.ForgeID(pull.ID), viewer: pull.Viewer, index: snapshot.Index(), posted: map[forge.ID]review.Heading{},
		written: map[Key]bool{}, pulled: map[review.ID]bool{}, removed: map[review.ID]bool{}, removedKeys: map[Key]bool{},
	}
	for moment, err := range ws.History() {
		if err != nil {
			return nil, err
		}
		for _, id := range slices.Concat(moment.Event.IDs, moment.Event.Related) {
			_, isHere := m.index[id]
			switch verb := moment.Event.Verb; {
			case verb == review.Followed:
				m.pulled[id] = true
			case !isHere && (verb == review.Dropped || verb == review.Cleaned || verb == review.Edited):
				m.removed[id], m.removedKeys[KeyOf(id)] = true, true
			default:
				m.written[KeyOf(id)] = true
			}
		}
	}
	m.findPosted(pull)
	return m, nil
}

// findPosted pairs comments with the words that their markers name. Anyone can copy a marker, so
// another account's counts only on the first comment that has it, and only if that has the words too.
func (m *memory) findPosted(pull forge.PullRequest) {
	byKey := make(map[Key]review.Heading, len(m.index))
	for id, words := range m.index {
		if !words.IsFromForge() {
			byKey[KeyOf(id)] = words
		}
	}
	comments := slices.Clone(pull.Comments)
	for _, thread := range pull.Threads {
		comments = append(comments, thread.Comments...)
	}
	for _, given := range pull.Reviews {
		given.ID = "review-" + given.ID
		comments = append(comments, given.Comment)
	}
	slices.SortStableFunc(comments, func(a, b forge.Comment) int { return a.At.Compare(b.At) })
	claimed := map[Key]bool{}
	for _, isViewer := range []bool{true, false} {
		for _, comment := range comments {
			if m.isViewer(comment.Author) != isViewer {
				continue
			}
			for _, marker := range Markers(comment.Text) {
				words, found := byKey[marker.Entry]
				if found && (isViewer || !claimed[marker.Entry] && strings.Contains(letters(comment.Text), letters(words.Title()))) {
					m.posted[comment.ID], claimed[marker.Entry] = words, true
				}
			}
		}
	}
}

// letters leaves out all that a push may put in to disarm a text.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}

func (m *memory) isViewer(account forge.Account) bool {
	return account.Login != "" && strings.EqualFold(account.Login, m.viewer.Login)
}

// thread leaves out the comments that were posted from here, and marks those that a user has removed.
func (m *memory) thread(source review.Source, comments ...forge.Comment) review.ForgeThread {
	thread, isAllKnown, startWasRemoved := review.ForgeThread{Source: source}, true, false
	for i, comment := range comments {
		if i == 0 {
			thread.Source.URL = comment.URL
		}
		if words, isOwn := m.posted[comment.ID]; isOwn {
			if i == 0 && source.Thread != "" {
				thread.Own = words.Top().ID()
			}
			continue
		}
		next := commentOf(comment)
		id := m.pull.EntryID(next.ID)
		wasWrittenHere := false
		if markers := Markers(comment.Text); len(markers) > 0 && m.isViewer(comment.Author) {
			wasWrittenHere, next.Dropped = m.written[markers[0].Entry], m.removedKeys[markers[0].Entry]
			startWasRemoved = startWasRemoved || i == 0 && (m.removedKeys[markers[0].Heading] || next.Dropped)
		}
		isAllKnown = isAllKnown && (m.pulled[id] || wasWrittenHere)
		next.Dropped = next.Dropped || m.removed[id]
		thread.Comments = append(thread.Comments, next)
	}
	if source.Thread != "" || len(thread.Comments) > 0 {
		thread.Dropped = isAllKnown && (startWasRemoved || m.removed[m.pull.HeadingID(thread)])
	}
	return thread
}

// headingOf finds the heading that a thread has already.
func (m *memory) headingOf(thread review.ForgeThread) (review.Heading, bool) {
	if own, found := m.index[thread.Own]; found {
		return own, true
	}
	heading, found := m.index[m.pull.HeadingID(thread)]
	return heading, found
}
