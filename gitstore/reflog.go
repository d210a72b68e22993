package gitstore

import (
	"slices"
	"strings"
)

// logEntry is one move of a ref, to a commit.
type logEntry struct {
	commit  Hash
	subject string
}

// headLog returns the latest of HEAD's reflog, newest first.
func (r *Repo) headLog() ([]logEntry, error) {
	records, err := r.gitOnStored(nil, "log", "--walk-reflogs", "-z", "--max-count=5000", "--no-show-signature", "--format=%H %gs", "HEAD", "--").records()
	entries := make([]logEntry, len(records))
	for i, record := range records {
		commit, subject, _ := strings.Cut(record, " ")
		entries[i] = logEntry{Hash(commit), subject}
	}
	return entries, err
}

// makesCommit reports whether an entry of a reflog made its commit, and did not just go to it.
func makesCommit(action, detail string) bool {
	if strings.HasPrefix(action, "commit") {
		return true
	}
	goes := []string{"reset", "clone", "initial pull", "(start)", "(finish)", "(abort)", "(reset)", "Branch"}
	return !strings.HasPrefix(strings.ToLower(detail), "fast-forward") &&
		!slices.ContainsFunc(goes, func(word string) bool { return strings.HasSuffix(action, word) })
}

// LastTip is the commit that a branch was at when this worktree last left it, or "" if HEAD's reflog does not say.
func (r *Repo) LastTip(branch string) (Hash, error) {
	if head, err := r.Head(); err != nil || head == "" {
		return "", err
	}
	entries, err := r.headLog()
	for i := 1; i < len(entries); i++ {
		if strings.HasPrefix(entries[i-1].subject, "checkout: moving from "+branch+" to ") {
			return entries[i].commit, err
		}
	}
	return "", err
}

// HasCommitted reports whether the reflog shows a commit that was made on a local branch.
func (r *Repo) HasCommitted(branch string) (bool, error) {
	if tip, err := r.ReadRef(Ref(branchPrefix + branch)); err != nil || tip == "" {
		return false, err
	}
	log, err := r.git("log", "--walk-reflogs", "--no-show-signature", "--max-count=100", "--format=%gs", branchPrefix+branch, "--").line()
	return strings.Contains("\n"+log, "\ncommit"), err
}
