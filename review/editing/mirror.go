package editing

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2/maybe"

	"git-ws/review/action"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Mirror is a plain Org file that is kept in step with a workspace.
//
// Nothing tells us what an editor has loaded, so each version that is written
// carries a stamp, which comes back with the save. Nothing stops an editor from
// saving as the file is replaced either, so the old file is set aside and read once more.
type Mirror struct {
	// Path is the file to edit.
	Path string

	ws       *workspace.Workspace
	state    local.State
	dir      string // the mirror's own, in the state
	urgency  writers.Urgency
	lock     *flock.Flock
	tell     func(News)
	isClosed func(*os.File) (bool, error)
	// refused is the last save that could not be merged, so that this is said once.
	refused digest
}

// News is what became of a save: it was merged, refused or restored.
type News struct {
	Merged *action.Receipt
	// KeptEarlier means that a merged save lacked a change of an earlier one, which stays.
	KeptEarlier bool
	// Refused says why a save was not merged. The file stays as it is until it is saved again.
	Refused error
	// Restored means that the file was deleted or emptied, and has been written again.
	Restored bool
}

// OpenMirror takes charge of the file at a path or, with "", of one in the local
// state. It refuses a file that holds anything but this workspace. Close it.
func OpenMirror(ws *workspace.Workspace, path string, urgency writers.Urgency, tell func(News)) (*Mirror, error) {
	state, dir := ws.Repo().State(), ws.OwnDir("watched")
	if err := state.MakeDir(state.Path(dir)); err != nil {
		return nil, err
	}
	if path == "" {
		path = state.Path(dir + "/" + fileName)
	}
	path, err := realPath(path)
	if err != nil {
		return nil, err
	}
	lock, err := state.LockNow("watched/"+string(digestOf(path)),
		fmt.Errorf("another `git ws edit --watch` is watching %s; use that one, or stop it first", path))
	if err != nil {
		return nil, err
	}
	m := &Mirror{Path: path, ws: ws, state: state, dir: dir, urgency: urgency, lock: lock, tell: tell, isClosed: isClosed}
	if err := m.claim(); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return m, nil
}

// realPath follows links, which a rename would replace. The file itself need not exist.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(path); !errors.Is(err, fs.ErrNotExist) {
		return target, err
	}
	if _, err := os.Lstat(path); err == nil {
		return "", fmt.Errorf("%s is a link to nothing; remove it, or give another path", path)
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return "", fmt.Errorf("there is no directory for %s (%w); make it first", path, err)
	}
	return filepath.Join(dir, filepath.Base(path)), nil
}

// claim makes sure that the file is there, and is ours.
func (m *Mirror) claim() error {
	saved, err := m.readSave(m.Path)
	if local.UnlessMissing(err) != nil {
		return err
	}
	if saved.isBlank() {
		snapshot, err := m.ws.Read()
		if err == nil {
			err = m.mergeAside()
		}
		if err == nil {
			err = m.writeBack(snapshot)
		}
		if err == nil { // The blank file was no save.
			err = local.UnlessMissing(os.Remove(m.aside()))
		}
		return errors.Join(err, m.forgetOldVersions(""))
	}
	stamp, _ := cutStamp(saved.text)
	if version, err := m.version(stamp); err != nil || version.Commit != "" {
		return errors.Join(err, m.forgetOldVersions(stamp))
	}
	return fmt.Errorf("%s exists, and is not a watched copy of workspace %s; move it away, or give another path", m.Path, m.ws.Name())
}

// Sync merges what was saved since the last call, and then brings the file up to date.
func (m *Mirror) Sync() error {
	if _, err := m.ws.Head(); err != nil { // It may have been renamed or deleted, with its versions.
		return err
	}
	if err := m.mergeAside(); err != nil {
		return err
	}
	saved, err := m.readSave(m.Path)
	if errors.Is(err, errBeingWritten) {
		return err
	}
	var held version
	isGone := errors.Is(err, fs.ErrNotExist) || err == nil && saved.isEmptied()
	if err == nil && !isGone {
		held, err = m.merge(saved)
	}
	if err != nil && !isGone {
		if text := digestOf(saved.text); m.refused != text {
			m.refused = text
			m.tell(News{Refused: err})
		}
		return nil
	}

	m.refused = ""
	snapshot, err := m.ws.Read()
	if err != nil || snapshot.Commit == held.Commit && held.HasEnd {
		return err
	}
	if err := m.writeBack(snapshot); err != nil {
		return err
	}
	if isGone {
		m.tell(News{Restored: true})
	}
	return nil
}

// aside is where the next version waits, and where the one that it replaces goes.
func (m *Mirror) aside() string {
	return filepath.Join(filepath.Dir(m.Path), "."+filepath.Base(m.Path)+".git-ws")
}

func (m *Mirror) writeBack(snapshot *workspace.Snapshot) error {
	text, err := m.newVersion(snapshot)
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(m.Path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := maybe.WriteFile(m.aside(), text, mode); err != nil {
		return err
	}
	err = exchange(m.aside(), m.Path)
	if errors.Is(err, errors.ErrUnsupported) {
		err = exchangeInSteps(m.aside(), m.Path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = os.Link(m.aside(), m.Path)
		err = errors.Join(err, os.Remove(m.aside()))
	}
	if errors.Is(err, fs.ErrExist) {
		return nil // A save got there first, and its event is on the way.
	}
	return err
}

// exchangeInSteps is for file systems that cannot swap two files. For a moment
// there is no file at the path, but one that an editor puts there is not replaced.
func exchangeInSteps(aside, path string) error {
	next := aside + "-next"
	if err := os.Rename(aside, next); err != nil {
		return err
	}
	if err := local.UnlessMissing(os.Rename(path, aside)); err != nil {
		return err
	}
	return errors.Join(os.Link(next, path), os.Remove(next))
}

// mergeAside merges a save that reached the old file as it was being replaced, and removes that file.
func (m *Mirror) mergeAside() error {
	saved, err := m.readSave(m.aside())
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errBeingWritten) {
		return local.UnlessMissing(err)
	}
	if err == nil && !saved.isEmptied() {
		_, err = m.merge(saved)
	}
	if err == nil {
		return os.Remove(m.aside())
	}
	kept := m.Path + ".unmerged-" + string(workspace.NewID())
	if renameErr := os.Rename(m.aside(), kept); renameErr != nil {
		return errors.Join(err, renameErr)
	}
	m.tell(News{Refused: fmt.Errorf("a save came as the file was replaced, and is kept as %s: %w", kept, err)})
	return nil
}

// Close lets another watcher have the file, which stays.
func (m *Mirror) Close() error {
	return errors.Join(unlessBeingWritten(m.mergeAside()), m.lock.Unlock())
}
