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
	// posted has the comments that were posted from words here, and copyOf the key of words that are not here.
	posted map[forge.ID]ownComment
	copyOf map[forge.ID]Key
	// begun has the threads that headings of this workspace began, and hasThread those headings as they are met.
	begun     map[review.ForgeID]review.ID
	hasThread map[review.ID]bool
	// written has all that was ever written here, pulled all that a pull brought, and removed what users took out.
	written, pulled, removed map[Key]bool
}

// ownComment is one that was posted from words of this workspace.
type ownComment struct {
	words review.Heading
	// rest is what another clone posted with them, and has not shared.
	rest string
}

func recall(ws *workspace.Workspace, snapshot *workspace.Snapshot, pull forge.PullRequest) (*memory, error) {
	m := &memory{
		pull: review.ForgeID(pull.ID), viewer: pull.Viewer, index: snapshot.Index(), posted: map[forge.ID]ownComment{},
		written: map[Key]bool{}, pulled: map[Key]bool{}, removed: map[Key]bool{},
		copyOf: map[forge.ID]Key{}, begun: map[review.ForgeID]review.ID{}, hasThread: map[review.ID]bool{},
	}
	for moment, err := range ws.History() {
		if err != nil {
			return nil, err
		}
		for _, id := range slices.Concat(moment.Event.IDs, moment.Event.Related) {
			_, isHere := m.index[id]
			switch verb := moment.Event.Verb; {
			case verb == review.Followed:
				m.pulled[KeyOf(id)] = true
			case !isHere && (verb == review.Dropped || verb == review.Cleaned || verb == review.Edited):
				m.removed[KeyOf(id)] = true
			default:
				m.written[KeyOf(id)] = true
			}
		}
	}
	user, err := ws.Repo().User()
	m.findPosted(snapshot.SeenBy(user), pull)
	return m, err
}

// findPosted pairs comments with the words that their markers name. Anyone can copy a marker, so another
// account's counts only on the first comment that has it and the words too, and never for the user's unsent words.
func (m *memory) findPosted(ws *review.Workspace, pull forge.PullRequest) {
	byKey := make(map[Key]review.Heading, len(m.index))
	for _, heading := range ws.Headings() {
		if thread := heading.Source().Thread; thread != "" && !heading.Opening().IsFromForge() {
			m.begun[thread] = heading.ID()
		}
		for _, words := range heading.Dialogue() {
			if !words.IsFromForge() {
				byKey[MarkerOf(words).Entry] = words
			}
		}
	}
	comments, claimed := pull.AllComments(), map[Key]bool{}
	for _, isViewer := range []bool{true, false} {
		for _, comment := range comments {
			if comment.Author.Is(m.viewer) != isViewer {
				continue
			}
			var rest []string
			for _, part := range splitAtMarkers(comment.Text) {
				key := part.marker.Entry
				words, found := byKey[key]
				switch {
				case claimed[key] && !isViewer:
				case !found:
					if !m.removed[key] {
						rest = append(rest, part.marker.Mark(part.text))
					}
					if m.copyOf[comment.ID] == "" || m.removed[m.copyOf[comment.ID]] && !m.removed[key] {
						m.copyOf[comment.ID] = key
					}
				case isViewer || mayBeTeammates(words, ws.User()) && hasWords(comment.Text, words):
					m.posted[comment.ID] = ownComment{words: words}
				}
				claimed[key] = true
			}
			if own, isOwn := m.posted[comment.ID]; isOwn {
				m.posted[comment.ID] = ownComment{own.words, strings.Join(rest, bodySeparator)}
			}
		}
	}
}

func hasWords(text string, words review.Heading) bool {
	title, _ := words.PublicWords()
	return strings.Contains(letters(text), letters(title))
}

func mayBeTeammates(words review.Heading, user review.Person) bool {
	return words.IsPosted() || !words.Person().Is(user)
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

// thread leaves out the comments that were posted from here, and marks those that a user has removed.
func (m *memory) thread(source review.Source, comments ...forge.Comment) review.ForgeThread {
	thread, isAllKnown, startWasRemoved := review.ForgeThread{Source: source, Own: m.begun[source.Thread]}, true, false
	for i, comment := range comments {
		if i == 0 {
			thread.Source.URL = comment.URL
		}
		if own, isOwn := m.posted[comment.ID]; isOwn {
			if top := own.words.Top(); i == 0 && source.Thread != "" && thread.Own == "" && !m.hasThread[top.ID()] && !top.Opening().IsFromForge() {
				thread.Own = top.ID()
				// Until its author's clone has seen it posted, the thread may be anyone's.
				thread.Source.Resolved = source.Resolved && (own.words.IsPosted() || comment.Author.Is(m.viewer))
			}
			if comment.Text = own.rest; own.rest == "" {
				continue
			}
		}
		next := commentOf(comment)
		key := KeyOf(m.pull.EntryID(next.ID))
		next.CopyOf = m.copyOf[comment.ID]
		next.Dropped = m.removed[key] || m.removed[next.CopyOf]
		isAllKnown = isAllKnown && (m.pulled[key] || m.written[next.CopyOf])
		startWasRemoved = startWasRemoved || i == 0 && m.removed[next.CopyOf]
		thread.Comments = append(thread.Comments, next)
	}
	m.hasThread[thread.Own] = true
	if source.Thread != "" || len(thread.Comments) > 0 {
		thread.Dropped = isAllKnown && (startWasRemoved || m.removed[KeyOf(m.pull.HeadingID(thread))])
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
