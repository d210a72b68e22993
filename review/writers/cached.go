package writers

import (
	"os"
	"strings"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/prompt"
)

// UpdateCached is [Writer.WithView] for the common step of a session's writer, at a cost that does not grow
// with the workspace. Do is first given only the held question, from a cache. If it says that this was
// not enough, what it did to the record is dropped, and it is given the whole workspace.
func (w *Writer) UpdateCached(do func(*prompt.Reader) (enough bool, err error)) error {
	return w.withRecord(func(record *review.Record) error {
		trial := *record
		writerView, found, err := w.focus(&trial)
		if err != nil {
			return err
		}
		if found && writerView.IsUndisturbed() {
			if enough, err := do(&prompt.Reader{WriterView: writerView, Locate: w.locator()}); enough || err != nil {
				*record = trial
				return err
			}
		}
		reader, err := w.reader(record)
		if err == nil {
			_, err = do(reader)
		}
		return err
	})
}

// focus returns a view with only the front matter and the held question. It caches that in a file, by commit.
func (w *Writer) focus(record *review.Record) (_ review.WriterView, found bool, _ error) {
	if w.session == nil || record.Held.ID == "" {
		return review.WriterView{}, false, nil
	}
	by, err := w.actor()
	if err != nil {
		return review.WriterView{}, false, err
	}
	head, err := w.Workspace.Head()
	if err != nil {
		return review.WriterView{}, false, err
	}
	writerView, file := review.WriterView{Writer: by.Holder(), Record: record}, w.session.id.dir()+"/focus"
	kept, err := os.ReadFile(w.repo.State().Path(file))
	if local.UnlessMissing(err) != nil {
		return review.WriterView{}, false, err
	}
	text, current := strings.CutPrefix(string(kept), w.focusTitle(head))
	if !current {
		return review.WriterView{}, false, w.keepFocus(writerView, file)
	}
	writerView.Workspace, err = review.Parse(text, w.repo.Top())
	return writerView, err == nil, err
}

func (w *Writer) keepFocus(writerView review.WriterView, file string) error {
	snapshot, err := w.Workspace.Read()
	if err != nil || !snapshot.Pending().IsEmpty() { // Accepting changes what a writer sees, and makes no commit.
		return err
	}
	writerView.Workspace = snapshot.Workspace
	text, holds := writerView.Focus()
	if !holds {
		return nil
	}
	return w.repo.State().Write(file, append([]byte(w.focusTitle(snapshot.Commit)), text...))
}

func (w *Writer) focusTitle(commit review.Hash) string {
	return string(commit) + " " + string(w.name) + " " + string(w.Workspace.Name()) + "\n"
}
