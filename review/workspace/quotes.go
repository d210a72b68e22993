package workspace

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review/internal/local"
	"git-ws/review/proposal"
	"git-ws/review/quoted"
)

// Redactor returns what takes out of a document the quotes that may not leave the clone unasked:
// those that are not committed, that no push has had a yes to, and that no remote has.
func (w *Workspace) Redactor(snapshot *Snapshot) (quoted.Redactor, error) {
	var quotes quoted.Set
	source := w.repo.source(snapshot)
	addErr := quotes.Add(source)
	confirmed, confirmedErr := w.repo.confirmed()
	seen, seenErr := w.repo.lastSeen(w.name)
	if err := errors.Join(addErr, confirmedErr, seenErr); err != nil {
		return quoted.Redactor{}, err
	}
	hidden, err := w.repo.uncommitted(&quotes, seen[w.name], confirmed)
	return quotes.Redactor(source, hidden), err
}

func (r *Repo) source(snapshot *Snapshot) quoted.Source {
	return quoted.Source{Workspace: snapshot.Workspace, Files: snapshot.files, Patch: func(name string) ([]byte, error) {
		patch, err := r.proposalPatch(name)
		if _, missing := errors.AsType[*proposal.FaultError](err); missing || errors.Is(err, gitstore.ErrTooLarge) {
			return nil, nil
		}
		return patch, err
	}}
}

// addQuotes adds what some commits of a workspace quote.
func (r *Repo) addQuotes(quotes *quoted.Set, commits []gitstore.Hash) error {
	for _, commit := range commits {
		snapshot, err := r.snapshot(commit)
		if err == nil {
			err = quotes.Add(r.source(snapshot))
		}
		if err != nil && refusalIn(err) == nil { // A commit that is damaged has no places to read.
			return err
		}
	}
	return nil
}

// uncommitted returns the quotes that are not committed, not confirmed, and not in some published commits of the workspace.
func (r *Repo) uncommitted(quotes *quoted.Set, published []gitstore.Hash, confirmed confirmations) ([]quoted.Quote, error) {
	if quotes.IsEmpty() {
		return nil, nil
	}
	var known quoted.Set
	if err := r.addQuotes(&known, published); err != nil {
		return nil, err
	}
	branches, err := r.branchTips()
	if err != nil {
		return nil, err
	}
	return quotes.Uncommitted(r.git, branches, func(quote quoted.Quote) bool { return known.Has(quote) || confirmed[quote.Digest()] })
}

// branchTips are those of the local and the remote-tracking branches, but for workspaces that were published as branches.
func (r *Repo) branchTips() ([]gitstore.Hash, error) {
	var tips []gitstore.Hash
	for _, prefix := range []string{"refs/heads/", "refs/remotes/"} {
		refs, err := r.git.Refs(prefix)
		if err != nil {
			return nil, err
		}
		for ref, tip := range refs {
			if !strings.Contains(string(ref), "/workspaces/") || !r.isWorkspace(tip) {
				tips = append(tips, tip)
			}
		}
	}
	slices.Sort(tips)
	return slices.Compact(tips), nil
}

// confirmations are the digests of what the user has agreed to publish. If they are lost, a push asks again.
type confirmations map[string]bool

const confirmedFile = "/confirmed.json"

// confirmed returns those of all workspaces, since a yes is to the content.
func (r *Repo) confirmed() (confirmations, error) {
	dirs, err := os.ReadDir(r.state.Path("workspaces"))
	if err != nil {
		return nil, local.UnlessMissing(err)
	}
	all := confirmations{}
	for _, dir := range slices.DeleteFunc(dirs, func(entry os.DirEntry) bool { return !entry.IsDir() }) {
		its, err := local.Load[confirmations](r.state, "workspaces/"+dir.Name()+confirmedFile)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, its)
	}
	return all, nil
}

func (w *Workspace) confirm(agreed *UnconfirmedError) error {
	return local.Update(w.repo.state, w.stateDir()+confirmedFile, func(saved *confirmations) error {
		if *saved == nil {
			*saved = confirmations{}
		}
		for _, digest := range agreed.digests {
			(*saved)[digest] = true
		}
		return nil
	})
}

// pruneConfirmed forgets each yes to what a commit no longer quotes. Even a hash gives a short secret away.
func (w *Workspace) pruneConfirmed(head gitstore.Hash) error {
	var quotes quoted.Set
	if err := w.repo.addQuotes(&quotes, []gitstore.Hash{head}); err != nil {
		return err
	}
	stays := quotes.Digests()
	return local.Update(w.repo.state, w.stateDir()+confirmedFile, func(saved *confirmations) error {
		maps.DeleteFunc(*saved, func(digest string, _ bool) bool { return !stays[digest] })
		return nil
	})
}
