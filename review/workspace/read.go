package workspace

import (
	"errors"
	"fmt"
	"runtime/debug"
	"unsafe"

	"git-ws/gitstore"
	"git-ws/review"
)

// FileName is the Org file in a workspace's tree.
const FileName = "workspace.org"

// Workspace is a handle on one workspace. Every call sees it as it is then.
type Workspace struct {
	repo *Repo
	name Name
}

// Workspace returns a handle on a workspace, which need not exist. [Repo.Select] checks that it does.
func (r *Repo) Workspace(name Name) *Workspace { return &Workspace{repo: r, name: name} }

// Name is the workspace's name.
func (w *Workspace) Name() Name { return w.name }

// Repo is the repository that the workspace is in.
func (w *Workspace) Repo() *Repo { return w.repo }

// Head is the workspace's latest commit, even if that cannot be read.
func (w *Workspace) Head() (review.Hash, error) {
	head, err := w.repo.Head(w.name)
	return review.Hash(head), err
}

// Snapshot is a workspace at one commit.
type Snapshot struct {
	*review.Workspace
	Commit review.Hash
	// Name is the workspace's, if it was read through one.
	Name Name

	// Tree has every file of the commit, by its path.
	Tree map[string]gitstore.Hash
}

func newSnapshot(ws *review.Workspace, commit gitstore.Hash, tree map[string]gitstore.Hash) *Snapshot {
	files := make(review.SideFiles, len(tree))
	for path, hash := range tree {
		files[path] = review.Hash(hash)
	}
	delete(files, FileName)
	return &Snapshot{Workspace: ws.WithSideFiles(files), Commit: review.Hash(commit), Tree: tree}
}

// Edition tells apart snapshots that would show differently. Accepting makes a new one, and no commit.
type Edition struct {
	commit  review.Hash
	waiting int
}

// Edition is the snapshot's.
func (s *Snapshot) Edition() Edition { return Edition{s.Commit, s.Pending().Count()} }

// UnreadableError is a workspace whose commit or file cannot be used. It is left as it is.
type UnreadableError struct {
	Name  Name
	Cause error
}

func (e *UnreadableError) Error() string {
	return fmt.Sprintf("workspace %s cannot be read: %v", e.Name, e.Cause)
}

func (e *UnreadableError) Unwrap() error { return e.Cause }

// Read returns the workspace as it is now.
func (w *Workspace) Read() (*Snapshot, error) {
	head, err := w.repo.Head(w.name)
	for err == nil {
		snapshot, waits, readErr := w.Current(head)
		if readErr != nil || !waits {
			return snapshot, readErr
		}
		// What waits to be accepted was recorded for this commit only if the ref has not moved since.
		if head, err = w.repo.Head(w.name); review.Hash(head) == snapshot.Commit {
			return snapshot, nil
		}
	}
	return nil, err
}

// ReadAt returns the workspace as it was at a commit, given as git takes one.
func (w *Workspace) ReadAt(revision string) (*Snapshot, error) {
	commit, err := w.repo.git.ResolveCommit(revision)
	if err != nil {
		return nil, err
	}
	snapshot, err := w.repo.Snapshot(commit)
	if err != nil {
		return nil, fmt.Errorf("%s is not a commit of a workspace (%v); git ws log lists those", revision, err) //nolint:errorlint // The workspace itself is not at fault.
	}
	return snapshot, nil
}

// ReadCommit returns the workspace at one of its commits, with nothing waiting to be accepted.
func (w *Workspace) ReadCommit(commit gitstore.Hash) (*Snapshot, error) {
	return w.readWith(w.repo.Snapshot, commit)
}

// ReadEarlier is [Workspace.ReadCommit] by way of [Repo.Earlier].
func (w *Workspace) ReadEarlier(commit gitstore.Hash) (*Snapshot, error) {
	return w.readWith(w.repo.Earlier, commit)
}

func (w *Workspace) readWith(read func(gitstore.Hash) (*Snapshot, error), commit gitstore.Hash) (*Snapshot, error) {
	snapshot, err := read(commit)
	if err != nil {
		return nil, &UnreadableError{Name: w.name, Cause: err}
	}
	named := *snapshot
	named.Name = w.name
	return w.inCheckout(&named)
}

// Snapshot reads the commit of any workspace.
func (r *Repo) Snapshot(commit gitstore.Hash) (*Snapshot, error) {
	return r.ParseCommit(commit, review.Parse)
}

// ParseCommit is [Repo.Snapshot] with a parser of the caller's.
func (r *Repo) ParseCommit(commit gitstore.Hash, parse func(text, top string) (*review.Workspace, error)) (*Snapshot, error) {
	snapshot, err := r.parseCommit(commit, parse)
	if err == nil {
		r.latest.Store(snapshot)
	}
	return snapshot, err
}

// Earlier is [Repo.Snapshot] for a commit that is needed only once. It is not kept in place of the one that was read last.
func (r *Repo) Earlier(commit gitstore.Hash) (*Snapshot, error) {
	return r.parseCommit(commit, review.Parse)
}

func (r *Repo) parseCommit(commit gitstore.Hash, parse func(text, top string) (*review.Workspace, error)) (*Snapshot, error) {
	if latest := r.latest.Load(); latest != nil && latest.Commit == review.Hash(commit) {
		return latest, nil
	}
	files, err := r.git.Files(commit)
	if err != nil {
		return nil, err
	}
	if files[FileName] == "" {
		return nil, &review.Refusal{Reason: review.Damaged, Message: "The commit holds no " + FileName + "."}
	}
	text, err := r.git.ReadBlob(files[FileName], review.MaxFileSize)
	if errors.Is(err, gitstore.ErrTooLarge) {
		return nil, review.ErrTooLarge
	} else if err != nil {
		return nil, err
	}
	spareMemory(len(text))
	ws, err := parse(asString(text), r.Top())
	if err != nil {
		return nil, err
	}
	if ws, err = r.seenByUser(ws); err != nil {
		return nil, err
	}
	return newSnapshot(ws, commit, files), nil
}

// HugeFile is the size of a workspace's file over which memory matters more than time.
const HugeFile = 16 << 20

// spareMemory has the process collect its garbage sooner once it has read a huge file. A merge
// holds three versions of it, and by default the heap grows to twice what is in use.
func spareMemory(fileSize int) {
	const heapGrowth = 10
	if fileSize > HugeFile {
		debug.SetGCPercent(heapGrowth)
	}
}

// asString is for a workspace's file, which nothing changes once it is made. Copying it is a cost that every command would pay.
func asString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// seenByUser tells a workspace who reads it. One with nothing for people and no pull request is spared git's configuration.
func (r *Repo) seenByUser(ws *review.Workspace) (*review.Workspace, error) {
	if !ws.HasAnyForPeople() && ws.PullRequest() == "" {
		return ws, nil
	}
	user, err := r.User()
	if errors.Is(err, ErrNoIdentity) {
		return ws, nil
	}
	return ws.SeenBy(user), err
}

// Org returns a snapshot's file exactly as it is stored.
func (r *Repo) Org(snapshot *Snapshot) ([]byte, error) {
	return r.git.ReadBlob(snapshot.Tree[FileName], review.MaxFileSize)
}
