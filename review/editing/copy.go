// Package editing puts a workspace's file on disk for an editor, and merges what is saved:
// once, with a [Copy], or for as long as the editor stays open, with a [Mirror].
package editing

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const fileName = "workspace.org"

// Copy is the workspace's file, put on disk for an editor. It stays there until
// it is committed, so a failure loses nothing. Only one is open at a time.
type Copy struct {
	// Path is the file to edit.
	Path string
	// Resumed means that it holds the changes of an earlier edit, which were never committed.
	Resumed bool

	ws   *workspace.Workspace
	base copyBase
	lock *flock.Flock
}

// copyBase is what a copy was made from. It is kept whole, since its commit may be gone by the time of the merge.
type copyBase struct {
	Org     []byte         `json:"org"`
	Pending review.Pending `json:"pending"`
}

func (c *Copy) basePath() string { return filepath.Join(filepath.Dir(c.Path), "base.json") }

// OpenCopy returns the copy that an earlier edit left changes in, or else a new one. Close it.
func OpenCopy(ws *workspace.Workspace) (*Copy, error) {
	state, dir := ws.Repo().State(), ws.OwnDir("edit")
	lock, err := state.LockNow(dir, fmt.Errorf("workspace %s is open in an editor already, under %s; close that first", ws.Name(), state.Path(dir)))
	if err != nil {
		return nil, err
	}
	c := &Copy{ws: ws, lock: lock}
	if err := c.open(state.Path(dir)); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// open gives each new copy a path of its own. An editor may still have an earlier one
// in a buffer, which if it were saved as this one would take back all that has happened since.
func (c *Copy) open(dir string) error {
	earlier, err := os.ReadDir(dir)
	if err := local.UnlessMissing(err); err != nil {
		return err
	}
	for _, entry := range earlier {
		if !entry.IsDir() {
			continue
		}
		c.Path = filepath.Join(dir, entry.Name(), fileName)
		if err := c.resume(); err != nil || c.Resumed {
			return err
		}
		if err := c.remove(); err != nil {
			return err
		}
	}
	c.Path = filepath.Join(dir, string(workspace.NewID()), fileName)
	return c.write()
}

// remove takes the file first, and then the rest, which includes an editor's backups.
func (c *Copy) remove() error {
	return errors.Join(local.UnlessMissing(os.Remove(c.Path)), os.RemoveAll(filepath.Dir(c.Path)))
}

func (c *Copy) resume() error {
	text, err := c.read()
	// A file that is too large is opened again, for the user to shorten.
	if !errors.Is(err, review.ErrTooLarge) && (err != nil || len(bytes.TrimSpace(text)) == 0) {
		return local.UnlessMissing(err)
	}
	data, err := os.ReadFile(c.basePath())
	if err == nil {
		err = json.Unmarshal(data, &c.base)
	}
	if err != nil {
		return fmt.Errorf("an earlier edit left %s, and what it started from is lost (%w); move the file away, and edit again", c.Path, err)
	}
	c.Resumed = !bytes.Equal(text, c.base.Org)
	return nil
}

// write makes the copy. At no point is the file there without its base.
func (c *Copy) write() error {
	snapshot, err := c.ws.Read()
	if err != nil {
		return err
	}
	c.base = copyBase{Org: snapshot.Bytes(), Pending: snapshot.Pending()}
	base, err := json.Marshal(c.base)
	if err != nil {
		return err
	}
	if err := c.ws.Repo().State().MakeDir(filepath.Dir(c.Path)); err != nil {
		return err
	}
	if err := maybe.WriteFile(c.basePath(), base, 0o666); err != nil {
		return err
	}
	return maybe.WriteFile(c.Path, c.base.Org, 0o666)
}

// checkSave refuses, unread, a file that is sure to be over the limit whatever its line ends.
func checkSave(path string) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file; give the path of one", path)
	case info.Size() > 2*review.MaxFileSize:
		return review.ErrTooLarge
	}
	return nil
}

func (c *Copy) read() ([]byte, error) {
	if err := checkSave(c.Path); err != nil {
		return nil, err
	}
	return os.ReadFile(c.Path)
}

// Commit merges the saved file into the workspace as one act of the user's, and then removes it.
func (c *Copy) Commit(urgency writers.Urgency) (action.Receipt, error) {
	text, err := c.read()
	if err != nil {
		return action.Receipt{}, err
	}
	base, err := review.Parse(string(c.base.Org), c.ws.Repo().Top())
	if err != nil {
		return action.Receipt{}, err
	}
	receipt, err := action.Do(c.ws, review.Edit{Base: base.WithPending(c.base.Pending), Saved: string(text)}, urgency)
	if err != nil {
		return receipt, err
	}
	return receipt, c.remove()
}

// Close lets another edit begin.
func (c *Copy) Close() error { return c.lock.Unlock() }
