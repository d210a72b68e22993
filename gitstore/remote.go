package gitstore

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Remotes is what git's configuration says about remotes.
type Remotes struct {
	// Names are in the order of the configuration.
	Names []string
	// Default is the current branch's remote, else origin, else the only one, else "".
	Default string
	// Trusted are the values of ws.trustedRemote in the repository's own config. A name
	// such as origin means something else in each repository, so no wider setting counts.
	Trusted []string
}

// Remotes asks git, since their settings can hold secrets and are not cached.
func (r *Repo) Remotes() (Remotes, error) {
	branch, err := r.Branch()
	if err != nil {
		return Remotes{}, err
	}
	fields, err := r.git("config", "--null", "--show-scope", "--get-regexp",
		`^(remote\..*\.url|branch\..*\.remote|ws\.trustedremote)$`).records()
	if err != nil && !foundNothing(err) {
		return Remotes{}, err
	}
	var remotes Remotes
	var upstream string
	for ; len(fields) >= 2; fields = fields[2:] {
		scope, s := fields[0], parseSetting(fields[1])
		name, isRemote := strings.CutPrefix(strings.TrimSuffix(s.key, ".url"), "remote.")
		switch {
		case isRemote && !slices.Contains(remotes.Names, name):
			remotes.Names = append(remotes.Names, name)
		case s.key == "branch."+branch+".remote":
			upstream = s.value
		case s.key == "ws.trustedremote" && (scope == "local" || scope == "worktree"):
			remotes.Trusted = append(remotes.Trusted, s.value)
		}
	}
	switch {
	case slices.Contains(remotes.Names, upstream):
		remotes.Default = upstream
	case slices.Contains(remotes.Names, "origin"):
		remotes.Default = "origin"
	case len(remotes.Names) == 1:
		remotes.Default = remotes.Names[0]
	}
	return remotes, nil
}

// NotOn returns those of the commits that this clone has, and that none of a
// remote's branches had when they were last fetched or pushed.
func (r *Repo) NotOn(remote string, commits []Hash) ([]Hash, error) {
	var input []byte
	for _, commit := range commits {
		if r.format.valid(commit) {
			input = fmt.Appendln(input, commit)
		}
	}
	if input == nil {
		return nil, nil
	}
	out, err := r.git("rev-list", "--ignore-missing", "--stdin", "--not", "--remotes="+remote+"/*").
		withEnv("GIT_NO_LAZY_FETCH=1").withInput(input).line()
	lacking := map[Hash]bool{}
	for hash := range strings.FieldsSeq(out) {
		lacking[Hash(hash)] = true
	}
	return slices.DeleteFunc(slices.Clone(commits), func(commit Hash) bool { return !lacking[commit] }), err
}

// ShallowCommits returns the commits at which a shallow clone's history is cut off.
func (r *Repo) ShallowCommits() ([]Hash, error) {
	content, err := os.ReadFile(filepath.Join(r.commonDir, "shallow"))
	if isAbsent(err) {
		return nil, nil
	}
	var commits []Hash
	for hash := range strings.FieldsSeq(string(content)) {
		commits = append(commits, Hash(hash))
	}
	return commits, err
}

// CheckPlainTree fails unless a commit's tree is one that [Repo.WriteCommit] could have written.
func (r *Repo) CheckPlainTree(commit Hash) error {
	stored, err := r.treeOf(commit)
	if err != nil {
		return err
	}
	files, err := r.Files(commit)
	if err != nil {
		return err
	}
	objects := batch{format: r.format}
	rebuilt, err := objects.addFiles(files, nil)
	if err == nil && rebuilt != stored {
		return fmt.Errorf("the tree of %s holds more than plain files, such as a link or a submodule", commit)
	}
	return err
}

// CommitsNamed returns the commits that this clone has among some abbreviated hashes.
func (r *Repo) CommitsNamed(abbreviations []string) ([]Hash, error) {
	var input []byte
	for _, abbreviation := range abbreviations {
		if isHex(abbreviation) {
			input = fmt.Appendln(input, abbreviation)
		}
	}
	if input == nil {
		return nil, nil
	}
	out, err := r.git("cat-file", "--batch-check=%(objecttype) %(objectname)").withInput(input).line()
	var commits []Hash
	for line := range strings.SplitSeq(out, "\n") {
		if hash, found := strings.CutPrefix(line, "commit "); found {
			commits = append(commits, Hash(hash))
		}
	}
	return commits, err
}
