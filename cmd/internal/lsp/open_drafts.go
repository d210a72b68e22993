package lsp

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"

	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// openDraft is a draft whose file the editor was asked to open.
type openDraft struct {
	screen.Draft
	ws     *workspace.Workspace
	prompt string
	file   string
	// written is the file as it was last looked at, and typed the unsaved text as it was last kept.
	written fs.FileInfo
	typed   string
}

// unsaved is where the text of its buffer is kept, in case the editor is killed.
func (d *openDraft) unsaved(text string) screen.Draft {
	request := d.Request
	request.Text = text
	return screen.Draft{Key: d.Key + unsavedMark, Request: request}
}

const unsavedMark = "-unsaved"

// openDrafts has no watcher until the first is opened.
type openDrafts struct {
	open    []*openDraft
	watcher *fsnotify.Watcher
	// count is how many there have been.
	count int
}

func (o *openDrafts) events() <-chan fsnotify.Event {
	if o.watcher == nil {
		return nil
	}
	return o.watcher.Events
}

func (o *openDrafts) errors() <-chan error {
	if o.watcher == nil {
		return nil
	}
	return o.watcher.Errors
}

func (o *openDrafts) add(draft *openDraft) (err error) {
	if o.watcher == nil {
		if o.watcher, err = fsnotify.NewWatcher(); err != nil {
			return fmt.Errorf("watch the draft: %w", err)
		}
	}
	o.open = append(o.open, draft)
	draft.written, err = os.Stat(draft.file)
	return errors.Join(err, o.watcher.Add(filepath.Dir(draft.file)))
}

func (o *openDrafts) forget(draft *openDraft) {
	o.open = slices.DeleteFunc(o.open, func(d *openDraft) bool { return d == draft })
}

func (o *openDrafts) inFile(file string) *openDraft {
	if i := slices.IndexFunc(o.open, func(d *openDraft) bool { return d.file == file }); i >= 0 {
		return o.open[i]
	}
	return nil
}

// keepTyped saves the text of a draft's buffer beside its file, which is the editor's to write.
func (o *openDrafts) keepTyped(doc *document) error {
	draft := o.inFile(doc.file)
	if draft == nil {
		return nil
	}
	text := screen.WithoutGuide(doc.text)
	_, err := screen.DraftsOf(draft.ws).Keep(draft.unsaved(text), draft.typed)
	if err == nil {
		draft.typed = text
	}
	return err
}

// close removes the drafts that nothing was typed in.
func (o *openDrafts) close() (err error) {
	for _, draft := range o.open {
		err = errors.Join(err, screen.DraftsOf(draft.ws).Remove(draft.Draft))
	}
	if o.watcher != nil {
		err = errors.Join(err, o.watcher.Close())
	}
	o.open, o.watcher = nil, nil
	return err
}
