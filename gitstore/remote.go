package gitstore

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Remotes is what git's configuration says about remotes.
type Remotes struct {
	// Names are in the order of the configuration.
	Names []string
	// ForPull is the current branch's remote, else origin, else the only one, else "".
	ForPull string
	// ForPush is where git push goes. It is not among Names if a setting has a URL or a mistake.
	ForPush string
	// HasPushURLs means that [Repo.SeparatePushURL] may find one.
	HasPushURLs bool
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
		`^(remote\..*\.(push)?url|url\..*\.pushinsteadof|remote\.pushdefault|branch\..*\.(push)?remote|ws\.trustedremote)$`).records()
	if err != nil && !isNoMatch(err) {
		return Remotes{}, err
	}
	var remotes Remotes
	var upstream, pushRemote, pushDefault string
	for ; len(fields) >= 2; fields = fields[2:] {
		scope, s := fields[0], parseSetting(fields[1])
		name, isRemote := strings.CutPrefix(strings.TrimSuffix(s.key, ".url"), "remote.")
		switch {
		case strings.HasSuffix(s.key, ".pushurl") || strings.HasSuffix(s.key, ".pushinsteadof"):
			remotes.HasPushURLs = true
		case s.key == "remote.pushdefault":
			pushDefault = s.value
		case s.key == "branch."+branch+".pushremote":
			pushRemote = s.value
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
		remotes.ForPull = upstream
	case slices.Contains(remotes.Names, "origin"):
		remotes.ForPull = "origin"
	case len(remotes.Names) == 1:
		remotes.ForPull = remotes.Names[0]
	}
	if upstream == "." { // The branch follows a local one, which says nothing of remotes.
		upstream = ""
	}
	remotes.ForPush = cmp.Or(pushRemote, pushDefault, upstream, remotes.ForPull)
	return remotes, nil
}

// SeparatePushURL returns the first address that git pushes to for a remote, or "" if
// that is the one which it fetches from. They differ with pushurl and pushInsteadOf.
func (r *Repo) SeparatePushURL(remote string) (string, error) {
	out, err := r.git("remote", "--verbose").line()
	var fetches string
	for line := range strings.SplitSeq(out, "\n") {
		rest, isIts := strings.CutPrefix(line, remote+"\t")
		if url, pushes := strings.CutSuffix(rest, " (push)"); isIts && !pushes {
			fetches = rest // A partial clone's filter may follow.
		} else if isIts && strings.HasPrefix(fetches, url+" (fetch)") {
			break
		} else if isIts {
			return url, err
		}
	}
	return "", err
}

// NotOn returns those of the commits that this clone has, and that none of a
// remote's branches had when they were last fetched or pushed.
func (r *Repo) NotOn(remote string, commits []Hash) ([]Hash, error) {
	branches, _ := r.Refs("refs/remotes/" + remote + "/") // This only spares a run of git, which judges a damaged ref itself.
	tips := setOf(slices.Collect(maps.Values(branches)))
	valid := slices.DeleteFunc(r.validHashes(commits), func(commit Hash) bool { return tips[commit] })
	if len(valid) == 0 {
		return nil, nil
	}
	listed, err := r.git("rev-list", "--ignore-missing", "--stdin", "--not", "--remotes="+remote+"/*").
		withEnv("GIT_NO_LAZY_FETCH=1").withInput(joinLines(valid)).hashes()
	lacking := setOf(listed)
	return slices.DeleteFunc(valid, func(commit Hash) bool { return !lacking[commit] }), err
}
