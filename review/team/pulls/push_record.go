package pulls

import (
	"git-ws/review"
	"git-ws/review/team/forge"
)

// ledger is what a pull request has of ours. It is the record of what was posted, since no kill can put it out of step.
type ledger struct {
	// posted has the words that markers in the viewer's own comments name. Anyone else's may be a copy.
	// It leaves their headings out, since a merge can move an answer to another.
	posted map[Key]bool
	// threads are by their ids, and begun by the headings that the viewer began them for.
	threads map[forge.ID]forge.Thread
	begun   map[Key]forge.Thread
}

func ledgerOf(pull forge.PullRequest) ledger {
	l := ledger{posted: map[Key]bool{}, threads: map[forge.ID]forge.Thread{}, begun: map[Key]forge.Thread{}}
	own := func(comment forge.Comment) []Marker {
		if !comment.Author.Is(pull.Viewer) {
			return nil
		}
		return Markers(comment.Text)
	}
	for _, thread := range pull.Threads {
		l.threads[thread.ID] = thread
		for _, marker := range own(thread.Comments[0]) {
			if _, taken := l.begun[marker.Heading]; !taken {
				l.begun[marker.Heading] = thread
			}
		}
	}
	for _, comment := range pull.AllComments() {
		for _, marker := range own(comment) {
			l.posted[marker.Entry] = true
		}
	}
	return l
}

func (l ledger) has(words review.Heading) bool { return l.posted[MarkerOf(words).Entry] }

func (l ledger) threadOf(heading review.Heading) (forge.Thread, bool) {
	if thread, found := l.threads[forge.ID(heading.Source().Thread)]; found {
		return thread, true
	}
	thread, found := l.begun[KeyOf(heading.ID())]
	return thread, found
}

// record is what a workspace has yet to note of the ledger. ByHand has what the forge's API could not do.
func (l ledger) record(ws *review.Workspace, pull forge.PullRequest, byHand map[review.ID]review.Resolution) review.RecordPosted {
	record := review.RecordPosted{PullRequest: review.PullRequest(pull.URL)}
	for _, heading := range ws.Headings() {
		for _, words := range heading.Dialogue() {
			if l.has(words) {
				record.Words = append(record.Words, words.Identity().ID())
			}
		}
		thread, found := l.threadOf(heading)
		if !found {
			continue
		}
		source := heading.Source()
		noted := review.PostedThread{
			Heading: heading.ID(), Thread: review.ForgeID(thread.ID), URL: thread.Comments[0].URL, Resolved: source.Resolved, ByHand: byHand[heading.ID()],
		}
		// What others have done to a thread is left for a pull to find.
		agrees := thread.Resolved == (heading.State() == review.Done)
		if agrees {
			noted.Resolved = thread.Resolved
		}
		if agrees || noted.ByHand != "" || source.Thread == "" {
			record.Threads = append(record.Threads, noted)
		}
	}
	return record
}
