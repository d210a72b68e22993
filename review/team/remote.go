// Package team shares workspaces through git remotes: it pulls, merges and pushes them,
// compacts their history, and checks what a push would publish.
package team

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"git-ws/gitstore"
	"git-ws/review/internal/ancestry"
	"git-ws/review/workspace"
)

// Remote is a git remote, as a place where workspaces are shared.
type Remote struct {
	repo    *workspace.Repo
	name    string
	trusted bool
	// folder holds its tracking refs.
	folder string
	// source is what is fetched from, and target what is pushed to.
	source, target gitstore.Transport
	// email is [Repo.Email], which may take a run of git, asked once for all workspaces.
	email func() (string, error)
}

// UnknownRemoteError is a remote that is not there. With no Name, none was given and there is no default.
type UnknownRemoteError struct {
	Name   string
	Others []string
}

func (e *UnknownRemoteError) Error() string {
	switch {
	case e.Name != "":
		return fmt.Sprintf("there is no remote %q", e.Name)
	case len(e.Others) == 0:
		return "this repository has no remote"
	}
	return "there are several remotes, and none is the default"
}

// ErrTransport means that git could not finish an exchange with a remote. Nothing here is lost by it.
var ErrTransport = errors.New("git could not finish")

// PullRemote returns the remote of that name to pull from, or with "" the one that git pull uses.
// What git says of its progress goes to progress.
func PullRemote(repo *workspace.Repo, name string, progress io.Writer) (*Remote, error) {
	remotes, err := repo.Git().Remotes()
	if err != nil {
		return nil, err
	}
	return newRemote(repo, remotes, cmp.Or(name, remotes.ForPull), progress)
}

// PushRemote returns the remote of that name to push to, or with "" the one that git push uses.
// If it has an address of its own for pushes, what it holds is read from there too.
func PushRemote(repo *workspace.Repo, name string, progress io.Writer) (*Remote, error) {
	remotes, err := repo.Git().Remotes()
	if err != nil {
		return nil, err
	}
	return pushRemote(repo, remotes, name, progress)
}

// SyncRemotes is [PullRemote] and [PushRemote], for one reading of git's configuration.
func SyncRemotes(repo *workspace.Repo, name string, progress io.Writer) (from, to *Remote, _ error) {
	remotes, err := repo.Git().Remotes()
	if err != nil {
		return nil, nil, err
	}
	from, fromErr := newRemote(repo, remotes, cmp.Or(name, remotes.ForPull), progress)
	to, toErr := pushRemote(repo, remotes, name, progress)
	return from, to, cmp.Or(fromErr, toErr)
}

func pushRemote(repo *workspace.Repo, remotes gitstore.Remotes, name string, progress io.Writer) (*Remote, error) {
	remote, err := newRemote(repo, remotes, cmp.Or(name, remotes.ForPush), progress)
	if err != nil || !remotes.HasPushURLs {
		return remote, err
	}
	url, err := repo.Git().SeparatePushURL(remote.name)
	if url != "" {
		remote.folder, remote.source = remote.folder+"%push", repo.Git().Transport(url, progress)
	}
	return remote, err
}

func newRemote(repo *workspace.Repo, remotes gitstore.Remotes, name string, progress io.Writer) (*Remote, error) {
	if !slices.Contains(remotes.Names, name) {
		return nil, &UnknownRemoteError{Name: name, Others: remotes.Names}
	}
	transport := repo.Git().Transport(name, progress)
	return &Remote{
		repo: repo, name: name, trusted: slices.Contains(remotes.Trusted, name), folder: workspace.Name(name).Flat(),
		source: transport, target: transport, email: sync.OnceValues(repo.Email),
	}, nil
}

// RemoteNames returns the names of the remotes.
func RemoteNames(repo *workspace.Repo) ([]string, error) {
	remotes, err := repo.Git().Remotes()
	return remotes.Names, err
}

// Name is the remote's name.
func (r *Remote) Name() string { return r.name }

// form is how a remote keeps a workspace: the prefix of its ref there.
type form string

const (
	asRef    form = workspace.RefPrefix
	asBranch form = "refs/heads/workspaces/"
)

// copyRef is where a remote keeps a workspace. The name is the one that it has there.
type copyRef struct {
	form form
	name workspace.Name
}

func (c copyRef) ref() gitstore.Ref { return gitstore.Ref(string(c.form) + string(c.name)) }

// trackingPrefix is where fetched workspaces are kept. Under refs/remotes, `git fetch --prune` would delete them.
const trackingPrefix = "refs/workspace-remotes/"

func (r *Remote) tracking(f form) string {
	folder := r.folder
	if f == asBranch {
		folder += "%branches" // which no flattened name ends in
	}
	return trackingPrefix + folder + "/"
}

func (r *Remote) trackingRef(at copyRef) gitstore.Ref {
	return gitstore.Ref(r.tracking(at.form) + string(at.name))
}

// copies are the commits at which a remote has workspaces.
type copies map[copyRef]gitstore.Hash

func (c copies) sorted() []copyRef {
	return slices.SortedFunc(maps.Keys(c), func(a, b copyRef) int { return cmp.Compare(a.ref(), b.ref()) })
}

// fetch returns the copies that the remote has now, by the workspace here that they belong to.
// With a name, which may be either side's, it is only those; with "" it is all.
// Workspaces that were renamed there are renamed here, and their exchanges say so.
func (r *Remote) fetch(all exchanges, only workspace.Name) (map[workspace.Name]copies, error) {
	var fetched copies
	err := r.whileTracking(func() (err error) {
		fetched, err = r.mirrorAndFollow(all, only)
		return err
	})
	if err != nil {
		return nil, err
	}
	renames, err := r.repo.Renames()
	if err != nil {
		return nil, err
	}
	only = all.nameNow(only)
	found := map[workspace.Name]copies{}
	for at, commit := range fetched {
		owner, err := ownerOf(r.repo, renames, at.name, commit)
		if err != nil {
			return nil, err
		}
		if only != "" && only != owner && only != at.name || all[owner] != nil && all[owner].Err != nil {
			continue
		}
		if found[owner] == nil {
			found[owner] = copies{}
		}
		found[owner][at] = commit
	}
	return found, nil
}

// mirror brings the tracking refs of one workspace, or with "" of all, up to date. It returns all of them.
func (r *Remote) mirror(only workspace.Name) (copies, error) {
	renames, err := r.repo.Renames()
	if err != nil {
		return nil, err
	}
	// A pattern, unlike a name, may match nothing.
	names := renames.NamesOf(only)
	var mirrors []gitstore.Mirror
	for _, name := range names {
		for _, at := range []copyRef{{asRef, name}, {asBranch, name}} {
			mirrors = append(mirrors, gitstore.Mirror{From: string(at.ref()), To: string(r.trackingRef(at))})
		}
	}
	if err := r.source.Fetch(mirrors...); err != nil {
		return nil, r.broken("fetching from", err)
	}
	tracked, err := r.tracked()
	if err != nil {
		return nil, err
	}
	fresh := maps.Clone(tracked)
	maps.DeleteFunc(fresh, func(at copyRef, _ gitstore.Hash) bool { return only != "" && !slices.Contains(names, at.name) })
	return tracked, r.deepen(fresh)
}

// track moves a tracking ref, or with "" deletes it.
func (r *Remote) track(at copyRef, commit gitstore.Hash) error {
	_, err := r.repo.Git().Update(r.trackingRef(at), func(gitstore.Hash) (gitstore.Hash, error) { return commit, nil })
	return err
}

// whileTracking keeps two of our processes from failing each other over the tracking refs.
func (r *Remote) whileTracking(do func() error) error {
	return r.repo.State().Locked("remotes/"+workspace.Name(r.name).Flat(), do)
}

func (r *Remote) broken(doing string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w %s %s (%w)", ErrTransport, doing, r.name, err)
}

// tracked returns the copies that the remote had when it was last fetched or pushed to.
func (r *Remote) tracked() (copies, error) {
	found := copies{}
	for _, f := range []form{asRef, asBranch} {
		refs, err := r.repo.Git().Refs(r.tracking(f))
		if err != nil {
			return nil, err
		}
		for ref, commit := range refs {
			name := workspace.Name(strings.TrimPrefix(string(ref), r.tracking(f)))
			// A project may have branches of its own with such names.
			if f == asRef || isWorkspace(r.repo, commit) {
				found[copyRef{f, name}] = commit
			}
		}
	}
	return found, nil
}

// isWorkspace reports whether a commit may be a workspace's. What cannot be read may.
func isWorkspace(repo *workspace.Repo, commit gitstore.Hash) bool {
	_, err := repo.Git().BlobAt(commit, workspace.FileName)
	return !errors.Is(err, gitstore.ErrNotFound)
}

// deepen gets the rest of the workspaces' history, which merging needs, if a shallow clone has cut any of it off.
func (r *Remote) deepen(found copies) error {
	edge, err := r.repo.Git().ShallowCommits()
	if err != nil || len(found) == 0 || !slices.ContainsFunc(edge, func(commit gitstore.Hash) bool { return isWorkspace(r.repo, commit) }) {
		return err
	}
	var refs []gitstore.Ref
	for at := range found {
		refs = append(refs, at.ref())
	}
	return r.broken("fetching from", r.source.Deepen(refs))
}

// send moves refs of the remote, and their tracking refs. It returns the reason for each that was rejected.
func (r *Remote) send(moves []move) (rejected map[gitstore.Ref]string, err error) {
	if len(moves) == 0 {
		return nil, nil
	}
	updates := make([]gitstore.RefUpdate, len(moves))
	for i, move := range moves {
		updates[i] = gitstore.RefUpdate{Ref: move.at.ref(), To: move.to, Lease: move.lease}
	}
	if rejected, err = r.target.Push(updates); err != nil {
		return nil, r.broken("pushing to", err)
	}
	return rejected, r.whileTracking(func() error {
		for _, move := range moves {
			if rejected[move.at.ref()] != "" {
				continue
			}
			if err := r.track(move.at, move.to); err != nil {
				return err
			}
		}
		return nil
	})
}

// move is a change to one of a remote's copies.
type move struct {
	name      workspace.Name
	at        copyRef
	to, lease gitstore.Hash
}

// lastSeen returns the commits at which the remotes had some workspaces when they were last fetched or pushed.
func lastSeen(repo *workspace.Repo, names ...workspace.Name) (map[workspace.Name][]gitstore.Hash, error) {
	refs, err := repo.Git().Refs(trackingPrefix)
	if err != nil {
		return nil, err
	}
	renames, err := repo.Renames()
	if err != nil {
		return nil, err
	}
	seen := map[workspace.Name][]gitstore.Hash{}
	for ref, commit := range refs {
		_, text, _ := strings.Cut(strings.TrimPrefix(string(ref), trackingPrefix), "/")
		name, err := ownerOf(repo, renames, workspace.Name(text), commit)
		if err != nil {
			return nil, err
		}
		if slices.Contains(names, name) && isWorkspace(repo, commit) {
			seen[name] = append(seen[name], commit)
		}
	}
	return seen, nil
}

// Unpushed counts, for each of the workspaces that some remote has, the
// commits that the nearest such copy lacked when it was last seen.
func Unpushed(repo *workspace.Repo, names []workspace.Name) (map[workspace.Name]int, error) {
	seen, err := lastSeen(repo, names...)
	if err != nil {
		return nil, err
	}
	counts := map[workspace.Name]int{}
	for name, commits := range seen {
		head, err := repo.Head(name)
		if err != nil {
			return nil, err
		}
		for _, commit := range commits {
			related, err := ancestry.Relate(repo.Git(), head, commit)
			if err != nil {
				return nil, err
			}
			count := len(related.Only(ancestry.Ours))
			if least, found := counts[name]; !found || count < least {
				counts[name] = count
			}
		}
	}
	return counts, nil
}
