package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
)

const (
	// DamagedPrefix is where a repair keeps what a workspace pointed at.
	DamagedPrefix = "refs/workspace-damaged/"
	// furthestBack bounds the search, since a ref may have been pointed into the project's own history.
	furthestBack = 1000
)

// recentFile names the last commit that was written here and the one before it. It is a hint
// for when the ref leads nowhere, and lies outside the directories that are watched.
func (w *Workspace) recentFile() string { return w.repo.state.Path("recent/" + w.name.Flat()) }

// noteRecent overwrites in place: truncating or renaming would make ext4 flush, in every write's time.
func (w *Workspace) noteRecent(commit, parent review.Hash) error {
	if err := w.repo.state.MakeDir(filepath.Dir(w.recentFile())); err != nil {
		return err
	}
	file, err := w.repo.state.OpenFile(w.recentFile(), os.O_WRONLY)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, commit, parent)
	return errors.Join(err, file.Close())
}

// LastGood finds the newest commit of a workspace that can be read, or "" if there is none.
func (w *Workspace) LastGood() (review.Hash, error) {
	head, err := w.repo.Head(w.name)
	if err != nil {
		return "", err
	}
	recent, err := os.ReadFile(w.recentFile())
	if err := local.UnlessMissing(err); err != nil {
		return "", err
	}
	for _, start := range append([]string{string(head)}, strings.Fields(string(recent))...) {
		if good := w.repo.firstReadable(gitstore.Hash(start)); good != "" {
			return review.Hash(good), nil
		}
	}
	return "", nil
}

// MovedTo returns the directory into which a rewrite of history has moved all of the workspace's files, or "".
func (w *Workspace) MovedTo() (string, error) {
	head, err := w.repo.Head(w.name)
	return w.repo.movedTo(head), err
}

func (r *Repo) movedTo(commit gitstore.Hash) string {
	files, _ := r.git.Files(commit) // A commit that cannot be listed has other damage than this.
	for file := range files {
		if dir, moved := strings.CutSuffix(file, "/"+FileName); moved && allUnder(files, dir) {
			return dir
		}
	}
	return ""
}

func allUnder(files map[string]gitstore.Hash, dir string) bool {
	for file := range files {
		if !strings.HasPrefix(file, dir+"/") {
			return false
		}
	}
	return true
}

// repairTarget returns the commit that a repair of head leads to.
func (w *Workspace) repairTarget(head gitstore.Hash) (gitstore.Hash, error) {
	var good gitstore.Hash
	if dir := w.repo.movedTo(head); dir != "" {
		lifted, err := w.repo.git.LiftDirectory(head, dir)
		if err != nil {
			return "", err
		}
		good = w.repo.firstReadable(lifted)
	} else {
		last, err := w.LastGood()
		if err != nil {
			return "", err
		}
		good = gitstore.Hash(last)
	}
	if good == "" {
		return "", fmt.Errorf("no commit of workspace %s can be read", w.name)
	}
	return good, nil
}

// firstReadable goes back from a commit. Every failure on the way is the damage that it is there to pass.
func (r *Repo) firstReadable(hash gitstore.Hash) gitstore.Hash {
	for range furthestBack {
		if _, err := r.Snapshot(hash); err == nil {
			return hash
		}
		commit, err := r.git.ReadCommit(hash)
		if err != nil || len(commit.Parents) == 0 {
			break
		}
		hash = commit.Parents[0]
	}
	return ""
}

// CheckLocks returns an error that names any lock of git's which a write or a pull may need, and what to do about it.
func (r *Repo) CheckLocks() error { return r.git.CheckLocks("refs/workspace") }

// IsLaterFormat reports whether an error is that of a workspace which is whole, and only too new to read.
func IsLaterFormat(err error) bool {
	refusal := review.RefusalIn(err)
	return refusal != nil && refusal.Reason == review.LaterFormat
}

// Repaired is what a repair did.
type Repaired struct {
	Commit review.Hash
	// Aside is the ref that keeps what the workspace pointed at, if that was a commit.
	Aside string
}

// Repair takes a workspace that cannot be read back to its last good commit, or moves
// its files back to the top. One that can be read, or is of a later format, is left as it is.
func (w *Workspace) Repair() (Repaired, error) {
	var repaired Repaired
	head, err := w.repo.git.Update(w.name.GitRef(), func(head gitstore.Hash) (gitstore.Hash, error) {
		if _, err := w.ReadCommit(head); err == nil || IsLaterFormat(err) {
			return head, err
		}
		good, err := w.repairTarget(head)
		if err != nil {
			return "", err
		}
		if _, unreadable := w.repo.git.ReadCommit(head); unreadable == nil {
			repaired.Aside = DamagedPrefix + w.name.Flat() + "/" + time.Now().UTC().Format(deletedTime)
			err = w.repo.git.SwapRef(gitstore.Ref(repaired.Aside), "", head)
		}
		return good, err
	})
	repaired.Commit = review.Hash(head)
	return repaired, err
}
