package gitstore

import (
	"fmt"
	"maps"
	"slices"
)

// CreateRefs makes the refs that plan returns in one run of git, and returns once they are on disk.
// Plan runs in its turn among updates. It fails if any of the refs exists, or cannot be made.
func (r *Repo) CreateRefs(plan func() (map[Ref]Hash, error)) error {
	defer r.lockQueue()()
	planned, err := plan()
	if err != nil || len(planned) == 0 {
		return err
	}
	refs := slices.Sorted(maps.Keys(planned))
	var changes, dirs []string
	for _, ref := range refs {
		if err := ref.check(); err != nil {
			return err
		}
		changes = append(changes, fmt.Sprintf("create %s %s", ref, planned[ref]))
	}
	if err := r.transact(changes...); err != nil {
		return fmt.Errorf("make %d refs: %w", len(refs), err)
	}
	// Git syncs the files, but not their names.
	for _, ref := range refs {
		dirs = append(dirs, r.WatchDirs(ref)...)
	}
	return syncPaths(dirs...)
}
