package gitstore

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// FileVersion is one content that a file has had.
type FileVersion struct {
	Path string
	Blob Hash
}

// VersionsAt returns the contents that some files have in some commits. It fetches nothing.
func (r *Repo) VersionsAt(commits []Hash, paths []string) ([]FileVersion, error) {
	words, err := r.revList(r.validHashes(commits), "--no-walk=unsorted", "--format=%T")
	if err != nil {
		return nil, err
	}
	var pairs []Hash
	for commit := range slices.Chunk(words, 3) { // "commit", its hash, and its tree's
		pairs = append(pairs, r.EmptyTree()+" "+commit[len(commit)-1])
	}
	return r.versionsInDiffs(pairs, paths)
}

// RecentVersions returns the contents that some files have had before and after each
// of the latest commits that the tips lead to, newest first. It fetches nothing.
func (r *Repo) RecentVersions(tips []Hash, commits int, paths []string) ([]FileVersion, error) {
	recent, err := r.revList(tips, "--max-count="+strconv.Itoa(commits))
	if err != nil {
		return nil, err
	}
	return r.versionsInDiffs(recent, paths)
}

// versionsInDiffs lists both sides of what git diff-tree finds for some lines of input, each once.
func (r *Repo) versionsInDiffs(diffs []Hash, paths []string) ([]FileVersion, error) {
	if len(diffs) == 0 {
		return nil, nil
	}
	var versions []FileVersion
	seen := map[FileVersion]bool{}
	for paths := range slices.Chunk(paths, pathsAtOnce) {
		args := []string{"diff-tree", "--stdin", "-r", "-m", "-z", "--raw", "--root", "--no-abbrev", "--no-renames", "--no-commit-id", "--"}
		records, err := r.gitOnStored(joinLines(diffs), append(args, paths...)...).records()
		if err != nil && !isUnfetched(err) {
			return nil, err
		}
		for ; len(records) >= 2; records = records[2:] {
			// The two trees of a pair are named first, and then come ":MODE MODE BLOB BLOB STATUS".
			_, change, _ := strings.Cut(records[0], ":")
			fields := strings.Fields(change)
			for side := 1; side >= 0 && len(fields) == 5; side-- {
				version := FileVersion{Path: records[1], Blob: Hash(fields[2+side])}
				if isFile := strings.HasPrefix(fields[side], "100"); isFile && !seen[version] {
					versions, seen[version] = append(versions, version), true
				}
			}
		}
	}
	return versions, nil
}

// isUnfetched reports whether git stopped at an object that a partial clone has not fetched.
func isUnfetched(err error) bool { return stderrHas(err, "promisor remote", "unable to read") }

// VersionsAcrossRenames returns, for each file that some changes between commits
// rename, its old content under its new name and the reverse. It fetches nothing.
func (r *Repo) VersionsAcrossRenames(changes []Range) ([]FileVersion, error) {
	if len(changes) == 0 {
		return nil, nil
	}
	var diffs []string
	for _, change := range changes {
		diffs = append(diffs, string(change.Tip+" "+change.Base)) // The second stands in for the first one's parent.
	}
	records, err := r.gitOnStored(joinLines(diffs), "diff-tree", "--stdin", "-r", "-z", "--raw", "--no-abbrev", "--no-commit-id", "--find-renames", "--diff-filter=R").records()
	if err != nil && !isUnfetched(err) {
		return nil, err
	}
	var versions []FileVersion
	for ; len(records) >= 3; records = records[3:] {
		if fields := strings.Fields(records[0]); len(fields) == 5 {
			versions = append(versions, FileVersion{Path: records[2], Blob: Hash(fields[2])}, FileVersion{Path: records[1], Blob: Hash(fields[3])})
		}
	}
	return versions, nil
}

// StoredBlobs says which of some blobs can be read with no fetch.
func (r *Repo) StoredBlobs(blobs []Hash) (map[Hash]bool, error) {
	stored := map[Hash]bool{}
	var unsure []Hash
	for _, blob := range r.validHashes(blobs) {
		if stored[blob] = exists(r.loosePath(blob)) || r.packs.has(blob); !stored[blob] {
			unsure = append(unsure, blob)
		}
	}
	elsewhere, err := r.revList(unsure, "--objects")
	maps.Copy(stored, setOf(elsewhere))
	return stored, err
}
