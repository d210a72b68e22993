package team

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/proposal"
	"git-ws/review/quoted"
	"git-ws/review/workspace"
)

// Redactor returns what takes out of a document the quotes that may not leave the clone unasked:
// those that are not committed, that no push has had a yes to, and that no remote has.
func Redactor(ws *workspace.Workspace, snapshot *workspace.Snapshot) (quoted.Redactor, error) {
	var quotes quoted.Set
	source := quoteSource(ws.Repo(), snapshot)
	addErr := quotes.Add(source)
	confirmed, confirmedErr := loadConfirmed(ws.Repo())
	seen, seenErr := lastSeen(ws.Repo(), ws.Name())
	if err := errors.Join(addErr, confirmedErr, seenErr); err != nil {
		return quoted.Redactor{}, err
	}
	hidden, err := uncommittedQuotes(ws.Repo(), &quotes, seen[ws.Name()], confirmed)
	return quotes.Redactor(source, hidden), err
}

func quoteSource(repo *workspace.Repo, snapshot *workspace.Snapshot) quoted.Source {
	return quoted.Source{Workspace: snapshot.Workspace, Files: snapshot.Tree, Patch: func(name string) ([]byte, error) {
		patch, err := proposal.Read(repo.Git(), name)
		if _, missing := errors.AsType[*proposal.FaultError](err); missing || errors.Is(err, gitstore.ErrTooLarge) {
			return nil, nil
		}
		return patch, err
	}}
}

// addQuotes gives add each of some commits of a workspace.
func addQuotes(repo *workspace.Repo, add func(quoted.Source) error, commits []gitstore.Hash) error {
	for _, commit := range commits {
		snapshot, err := repo.Earlier(commit)
		if err == nil {
			err = add(quoteSource(repo, snapshot))
		}
		if err != nil && review.RefusalIn(err) == nil { // A commit that is damaged has no places to read.
			return err
		}
	}
	return nil
}

// uncommittedQuotes returns the quotes that are not committed, not confirmed, and not in some published commits of the workspace.
func uncommittedQuotes(repo *workspace.Repo, quotes *quoted.Set, published []gitstore.Hash, confirmed confirmations) ([]quoted.Quote, error) {
	if quotes.IsEmpty() {
		return nil, nil
	}
	var known quoted.Set
	if err := addQuotes(repo, func(source quoted.Source) error { return known.AddToCover(source, quotes) }, published); err != nil {
		return nil, err
	}
	branches, err := branchTips(repo)
	if err != nil {
		return nil, err
	}
	return quotes.Uncommitted(repo.Git(), branches, func(quote quoted.Quote) bool { return known.Has(quote) || confirmed.has(quote) })
}

// branchTips are those of the local and the remote-tracking branches, but for workspaces that were published as branches.
func branchTips(repo *workspace.Repo) ([]gitstore.Hash, error) {
	var tips []gitstore.Hash
	for _, prefix := range []string{"refs/heads/", "refs/remotes/"} {
		refs, err := repo.Git().Refs(prefix)
		if err != nil {
			return nil, err
		}
		for ref, tip := range refs {
			if !strings.Contains(string(ref), "/workspaces/") || !isWorkspace(repo, tip) {
				tips = append(tips, tip)
			}
		}
	}
	slices.Sort(tips)
	return slices.Compact(tips), nil
}

// confirmations are the digests of what the user has agreed to publish. If they are lost, a push asks again.
type confirmations map[string]bool

func (c confirmations) has(quote quoted.Quote) bool { return len(c) > 0 && c[quote.Digest()] }

const confirmedFile = "/confirmed.json"

// loadConfirmed returns those of all workspaces, since a yes is to the content.
func loadConfirmed(repo *workspace.Repo) (confirmations, error) {
	dirs, err := os.ReadDir(repo.State().Path("workspaces"))
	if err != nil {
		return nil, local.UnlessMissing(err)
	}
	all := confirmations{}
	for _, dir := range slices.DeleteFunc(dirs, func(entry os.DirEntry) bool { return !entry.IsDir() }) {
		its, err := local.Load[confirmations](repo.State(), "workspaces/"+dir.Name()+confirmedFile)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, its)
	}
	return all, nil
}

func confirm(ws *workspace.Workspace, agreed *UnconfirmedError) error {
	return local.Update(ws.Repo().State(), ws.StateDir()+confirmedFile, func(saved *confirmations) error {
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
func pruneConfirmed(ws *workspace.Workspace, head gitstore.Hash) error {
	var quotes quoted.Set
	if err := addQuotes(ws.Repo(), quotes.Add, []gitstore.Hash{head}); err != nil {
		return err
	}
	stays := quotes.Digests()
	return local.Update(ws.Repo().State(), ws.StateDir()+confirmedFile, func(saved *confirmations) error {
		maps.DeleteFunc(*saved, func(digest string, _ bool) bool { return !stays[digest] })
		return nil
	})
}
