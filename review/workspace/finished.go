package workspace

import (
	"maps"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review/internal/local"
)

// finishedFile says of each workspace's commit whether its file is finished, so that those are not read.
const finishedFile = "cache/finished.json"

// Heads returns the commit of every workspace.
func (r *Repo) Heads() (map[Name]gitstore.Hash, error) {
	refs, err := r.git.Refs(RefPrefix)
	heads := make(map[Name]gitstore.Hash, len(refs))
	for ref, head := range refs {
		heads[Name(strings.TrimPrefix(string(ref), RefPrefix))] = head
	}
	return heads, err
}

// OpenAndFinished returns the workspaces that are open and those that are finished, each sorted.
// One that cannot be read is open, so that its trouble shows.
func (r *Repo) OpenAndFinished() (open, finished []Name, _ error) {
	heads, err := r.Heads()
	if err != nil {
		return nil, nil, err
	}
	cached, err := local.Load[map[gitstore.Hash]bool](r.state, finishedFile)
	if err != nil {
		return nil, nil, err
	}
	known := make(map[gitstore.Hash]bool, len(heads))
	for _, name := range slices.Sorted(maps.Keys(heads)) {
		head := heads[name]
		isFinished, found := cached[head]
		if !found {
			snapshot, err := r.Snapshot(head)
			isFinished, found = err == nil && snapshot.IsFinished(), err == nil
		}
		if found {
			known[head] = isFinished
		}
		if isFinished {
			record, err := local.Load[acceptance](r.state, r.Workspace(name).acceptanceFile())
			if err != nil {
				return nil, nil, err
			}
			isFinished = !record.Pending.HoldsBackFinish()
		}
		if isFinished {
			finished = append(finished, name)
		} else {
			open = append(open, name)
		}
	}
	if len(heads) > 1 && !maps.Equal(known, cached) {
		_ = local.Save(r.state, finishedFile, known) // A repository that is read-only goes without.
	}
	return open, finished, nil
}

// Unfinished returns the workspaces that are open, sorted, and with them the one that is on screen, if any.
func (r *Repo) Unfinished(shown Name) ([]Name, error) {
	open, finished, err := r.OpenAndFinished()
	if slices.Contains(finished, shown) {
		open = append(open, shown)
		slices.Sort(open)
	}
	return open, err
}
