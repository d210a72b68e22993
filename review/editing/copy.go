// Package editing puts a workspace's file on disk for an editor, and merges what is saved:
// once, with a [Copy], or for as long as the editor stays open, with a [Mirror].
package editing

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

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
	text    string
	Pending review.Pending `json:"pending"`
	// Org is where the first release kept the text, which now has a file of its own.
	Org []byte `json:"org,omitempty"`
}

// The files of a [copyBase], which are beside the copy.
const baseFile, baseTextFile = "base.json", "base"

func (c *Copy) beside(name string) string { return filepath.Join(filepath.Dir(c.Path), name) }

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
	text, err := readFile(c.Path)
	// A file that is too large is opened again, for the user to shorten.
	if !errors.Is(err, review.ErrTooLarge) && (err != nil || strings.TrimSpace(text) == "") {
		return local.UnlessMissing(err)
	}
	if c.base, err = c.readBase(); err != nil {
		return fmt.Errorf("an earlier edit left %s, and what it started from is lost (%w); move the file away, and edit again", c.Path, err)
	}
	c.Resumed = text != c.base.text
	return nil
}

func (c *Copy) readBase() (base copyBase, _ error) {
	data, err := os.ReadFile(c.beside(baseFile))
	if err != nil {
		return base, err
	}
	if err := json.Unmarshal(data, &base); err != nil || base.Org != nil {
		return copyBase{text: string(base.Org), Pending: base.Pending}, err
	}
	base.text, err = readFile(c.beside(baseTextFile))
	return base, err
}

// write makes the copy. At no point is the file there without its base.
func (c *Copy) write() error {
	snapshot, err := c.ws.Read()
	if err != nil {
		return err
	}
	c.base = copyBase{text: snapshot.Text(), Pending: snapshot.Pending()}
	base, err := json.Marshal(c.base)
	if err != nil {
		return err
	}
	if err := c.ws.Repo().State().MakeDir(filepath.Dir(c.Path)); err != nil {
		return err
	}
	text := []byte(c.base.text)
	if err := errors.Join(maybe.WriteFile(c.beside(baseFile), base, 0o666), maybe.WriteFile(c.beside(baseTextFile), text, 0o666)); err != nil {
		return err
	}
	return maybe.WriteFile(c.Path, text, 0o666)
}

// Commit merges the saved file into the workspace as one act of the user's, and then removes it.
func (c *Copy) Commit(urgency writers.Urgency) (action.Receipt, error) {
	text, err := readFile(c.Path)
	if err != nil {
		return action.Receipt{}, err
	}
	base, err := review.Parse(c.base.text, c.ws.Repo().Top())
	if err != nil {
		return action.Receipt{}, err
	}
	receipt, err := action.Do(c.ws, review.Edit{Base: base.WithPending(c.base.Pending), Saved: text}, urgency)
	if err != nil {
		return receipt, err
	}
	return receipt, c.remove()
}

// Close lets another edit begin.
func (c *Copy) Close() error { return c.lock.Unlock() }
