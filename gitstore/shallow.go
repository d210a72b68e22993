package gitstore

import (
	"os"
	"path/filepath"
)

// IsShallow reports whether the clone lacks the start of its history.
func (r *Repo) IsShallow() bool { return exists(filepath.Join(r.commonDir, "shallow")) }

// ShallowCommits returns the commits at which a shallow clone's history is cut off.
func (r *Repo) ShallowCommits() ([]Hash, error) {
	content, err := os.ReadFile(filepath.Join(r.commonDir, "shallow"))
	if isAbsent(err) {
		return nil, nil
	}
	return splitHashes(content), err
}
