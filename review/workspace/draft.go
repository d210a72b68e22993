package workspace

import (
	"net/url"
	"os"
	"path/filepath"
)

// DraftFile is where to keep a text that the user has yet to send, such as
// "answer-k3v9x2mq". Its directory exists; the file is the caller's to write and remove.
func (w *Workspace) DraftFile(key string) (string, error) {
	path := w.repo.state.path(w.stateDir() + "/drafts/" + url.QueryEscape(key) + ".txt")
	return path, os.MkdirAll(filepath.Dir(path), 0o777)
}
