package gitstore

import (
	"fmt"
	"strings"
)

// LiftDirectory stores a commit's history again with the files of dir at the
// top, and returns the new tip. That undoes git filter-repo's
// --to-subdirectory-filter: commits that were not signed get their old hashes.
// It deletes the replace refs that would show the moved commits in their place.
func (r *Repo) LiftDirectory(tip Hash, dir string) (Hash, error) {
	history, err := r.git("rev-list", "--topo-order", "--reverse", string(tip)).withEnv("GIT_NO_REPLACE_OBJECTS=1").hashes()
	if err != nil {
		return "", err
	}
	replaced, err := r.Refs("refs/replace/")
	if err != nil {
		return "", err
	}
	lifted := map[Hash]Hash{}
	var deletions []string
	for _, moved := range history {
		if lifted[moved], err = r.liftCommit(moved, dir, lifted); err != nil {
			return "", err
		}
		if ref := "refs/replace/" + Ref(lifted[moved]); replaced[ref] == moved {
			deletions = append(deletions, fmt.Sprintf("delete %s %s", ref, moved))
		}
	}
	if len(deletions) > 0 {
		err = r.transact(deletions...)
	}
	return lifted[tip], err
}

func (r *Repo) liftCommit(hash Hash, dir string, lifted map[Hash]Hash) (Hash, error) {
	moved, err := r.ReadCommit(hash)
	if err != nil {
		return "", err
	}
	files, err := r.Files(hash)
	if err != nil {
		return "", err
	}
	commit := NewCommit{
		Keep: map[string]Hash{}, Author: moved.Author, Committer: moved.Committer,
		When: moved.When, Authored: moved.Authored, Message: moved.Message,
	}
	for path, blob := range files {
		commit.Keep[strings.TrimPrefix(path, dir+"/")] = blob
	}
	for _, parent := range moved.Parents {
		if lifted[parent] != "" { // A shallow clone lacks some.
			commit.Parents = append(commit.Parents, lifted[parent])
		}
	}
	return r.WriteCommit(commit)
}
