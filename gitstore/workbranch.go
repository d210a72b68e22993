package gitstore

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WorkBranch is the branch that the user is working on. With HEAD detached it is
// the one that is being rebased, or else the last that was left. It is "" if there is none.
func (r *Repo) WorkBranch() (string, error) {
	if branch, err := r.Branch(); err != nil || branch != "" {
		return branch, err
	}
	for _, dir := range []string{"rebase-merge", "rebase-apply"} {
		text, err := readEnd(filepath.Join(r.gitDir, dir, "head-name"))
		if branch, found := strings.CutPrefix(strings.TrimSpace(text), branchPrefix); err != nil || found {
			return branch, err
		}
	}
	log, err := readEnd(filepath.Join(r.gitDir, "logs", string(headRef)))
	for _, line := range slices.Backward(strings.Split(log, "\n")) {
		_, move, _ := strings.Cut(line, "\tcheckout: moving from ")
		if from, _, found := strings.Cut(move, " to "); found && !r.format.valid(Hash(from)) {
			return from, err
		}
	}
	return "", err
}

// readEnd returns the last part of a file that may be long, or "" if there is no such file.
func readEnd(path string) (_ string, err error) {
	const length = 64 << 10
	file, err := os.Open(path)
	if isAbsent(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.NewSectionReader(file, max(info.Size()-length, 0), length))
	return string(text), err
}
