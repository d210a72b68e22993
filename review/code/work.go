package code

import (
	"strings"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Work is what was done for a question, ready to show.
type Work struct {
	review.WorkDone
	Patch []byte
	// Held means that a writer is still at it.
	Held bool
	// Notes are sentences that say what the patch does not. If it is empty, they say why.
	Notes []string
}

// HasWork reports whether a question says what was done for it, if only that this is unknown.
func HasWork(question review.Heading) bool {
	work := question.Work()
	return work.Recorded || work.Unknown
}

// WorkOn returns what was done while a question was held, and by its proposals.
func WorkOn(ws *workspace.Workspace, question review.Heading) (Work, error) {
	sum, err := ws.Work(question)
	if err != nil {
		return Work{}, err
	}
	work := Work{WorkDone: sum.WorkDone, Patch: sum.Patch, Held: sum.Held}
	note := func(applies bool, words string) {
		if applies {
			work.Notes = append(work.Notes, words)
		}
	}
	isEmpty := len(sum.Patch)+len(sum.Elsewhere) == 0 && !sum.Unknown
	note(isEmpty && !sum.Recorded, "No work is recorded for this question.")
	note(isEmpty && sum.Recorded, view.NoFileChanged)
	note(sum.Held, "It is still held, so this is the work so far.")
	note(sum.Mixed, view.WorkMayBeMixed)
	note(sum.Unknown, view.WorkIsUnknown)
	for _, failure := range sum.Failures {
		note(true, "The cause: "+failure)
	}
	note(sum.FromCommits, "Work that was done in another clone is shown by its commits.")
	note(sum.Rewritten, "Those were rebased or amended since, and may have other changes to these files.")
	note(len(sum.Elsewhere) > 0, "Changed, but this clone has only the names: "+strings.Join(sum.Elsewhere, ", "))
	note(len(sum.Unread) > 0, "Too large to keep, or not kept: "+strings.Join(sum.Unread, ", "))
	return work, nil
}

// Diff returns the work's patch by file.
func (w Work) Diff() ([]view.DiffFile, error) { return parsePatch(w.Patch) }

// readWork fills in a listing of the scope [WorkDone].
func (l *Listing) readWork(ws *workspace.Workspace, question review.Heading) error {
	work, err := WorkOn(ws, question)
	if err != nil {
		return err
	}
	l.Note = strings.Join(work.Notes, " ")
	l.Files, err = work.Diff()
	return err
}
