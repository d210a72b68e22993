package workspace

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"git-ws/review"
	"git-ws/review/internal/local"
)

const draftSuffix = ".txt"

func (w *Workspace) draftsDir() string { return w.repo.state.Own(w.StateDir() + "/drafts") }

func (w *Workspace) draft(key string) string {
	return w.draftsDir() + "/" + url.QueryEscape(key) + draftSuffix
}

// DraftFile is where to keep a text that the user has yet to send, such as
// "answer-k3v9x2mq". Its directory exists; the file is the caller's to write and remove.
func (w *Workspace) DraftFile(key string) (string, error) {
	path := w.repo.state.Path(w.draft(key))
	return path, w.repo.state.MakeDir(filepath.Dir(path))
}

// Draft returns the text that is kept under a key, or "". One that an editor has
// made far too long to send is not read: it is put aside, and the error says where.
func (w *Workspace) Draft(key string) (string, error) {
	path := w.repo.state.Path(w.draft(key))
	if info, err := os.Stat(path); err == nil && info.Size() > 2*review.MaxTextSize {
		aside := path + ".too-long"
		return "", cmp.Or(os.Rename(path, aside), fmt.Errorf("the text is over the limit of 1 MiB; it is kept as %s", aside))
	}
	text, err := os.ReadFile(path)
	return string(text), local.UnlessMissing(err)
}

// KeepDraft replaces a draft in one step, so that a kill leaves the old text or the new. No text removes it.
func (w *Workspace) KeepDraft(key, text string) error {
	state, file := w.repo.state, w.draft(key)
	if text == "" {
		return local.UnlessMissing(os.Remove(state.Path(file)))
	}
	return state.WritePrivate(file, []byte(text))
}

// DraftKeys returns the keys of the drafts that are kept, sorted.
func (w *Workspace) DraftKeys() ([]string, error) {
	names, err := fs.Glob(os.DirFS(w.repo.state.Path(w.draftsDir())), "*"+draftSuffix)
	if err != nil {
		return nil, err
	}
	keys := make([]string, len(names))
	for i, name := range names {
		if keys[i], err = url.QueryUnescape(strings.TrimSuffix(name, draftSuffix)); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

// HoldFiles keeps the workspace from being renamed or deleted, which would move
// its files from under an editor, until it is released or this process ends.
func (w *Workspace) HoldFiles() (release func() error, _ error) {
	lock, err := w.repo.state.Lock(w.editorsLock())
	if err != nil {
		return nil, err
	}
	return lock.Unlock, lock.RLock()
}

func (w *Workspace) editorsLock() string { return "editors/" + w.name.Flat() }
