// Package connect finds a clone's forge and the user's token for it, and keeps that token from going anywhere else.
package connect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"git-ws/gitstore"
	"git-ws/review/team/forge"
	giteaforge "git-ws/review/team/forge/gitea"
	"git-ws/review/team/forge/github"
)

// defaultTimeout is how many seconds one request may take, unless ws.forgeTimeout says.
const defaultTimeout = 60

// Open is the [forge.Connector]. A URL may name any repository, but only on a forge that a remote is on.
func Open(ctx context.Context, git *gitstore.Repo, pullURL string) (forge.Connection, error) {
	config, err := git.Config()
	if err != nil {
		return forge.Connection{}, err
	}
	set, err := parseSetting(config.Get("ws.forge"))
	if err != nil {
		return forge.Connection{}, err
	}
	seconds, err := config.Count("ws.forgeTimeout", defaultTimeout)
	if err != nil {
		return forge.Connection{}, err
	}
	found, at, err := locate(git, set, pullURL)
	if err != nil {
		return forge.Connection{}, err
	}
	if err := checkPrivate(at.site); err != nil {
		return forge.Connection{}, err
	}
	client := newClient(at.site, time.Duration(min(max(seconds, 1), 86400))*time.Second)
	k, err := kindOf(ctx, client, at.site, set.kind)
	if err != nil {
		return forge.Connection{}, err
	}
	token, err := findToken(ctx, git, k, at)
	if err != nil {
		return forge.Connection{}, err
	}
	open := giteaforge.New
	if k == gitHub {
		open = github.New
	}
	found.Forge = discreet{open(client, &at.site, at.repository, token.secret), token}
	return found, nil
}

// remote is one that is on a forge.
type remote struct {
	name string
	address
}

// locate says which repository has the pull requests. It contacts nothing.
func locate(git *gitstore.Repo, set setting, pullURL string) (found forge.Connection, _ address, _ error) {
	names, err := git.Remotes()
	if err != nil {
		return found, address{}, err
	}
	remotes, err := onForges(git, set, append([]string{"upstream", names.ForPull, "origin"}, names.Names...), names.Names)
	if err != nil {
		return found, address{}, err
	}
	if len(remotes) == 0 {
		return found, address{}, errors.New("no remote of this repository is on a forge; add one with `git remote add origin URL`")
	}
	base := remotes[0]
	if pullURL != "" {
		var wanted address
		if wanted, found.Number, err = parsePull(pullURL); err != nil {
			return found, address{}, err
		}
		if base, err = remoteFor(remotes, wanted); err != nil {
			return found, address{}, err
		}
	}
	found.Repository, found.Remote, found.Head = base.repository, base.name, base.repository
	// A branch that was started from upstream's follows that, and is pushed to the fork.
	for _, name := range []string{"origin", names.ForPush} {
		for _, r := range remotes {
			if r.name == name && name != "upstream" && r.site.Hostname() == base.site.Hostname() {
				found.Head = r.repository
			}
		}
	}
	return found, base.address, nil
}

// onForges returns the remotes that have a forge's address, in the order of preferred.
func onForges(git *gitstore.Repo, set setting, preferred, existing []string) (remotes []remote, _ error) {
	for i, name := range preferred {
		if !slices.Contains(existing, name) || slices.Contains(preferred[:i], name) {
			continue
		}
		used, written, err := git.RemoteURLs(name)
		if err != nil {
			return nil, err
		}
		at, ok := parseRemote(used)
		if before, parsed := parseRemote(written); at.site.Host == "" && parsed { // insteadOf leads to a local mirror.
			at, ok = before, true
		}
		if set.site.Host != "" {
			at.site = set.site
		}
		if ok && at.site.Host != "" {
			remotes = append(remotes, remote{name, at})
		}
	}
	return remotes, nil
}

// remoteFor returns the remote that is a repository, or else its address on a remote's forge.
func remoteFor(remotes []remote, wanted address) (remote, error) {
	var found remote
	for _, r := range remotes {
		if r.site != wanted.site {
			continue
		}
		if r.repository.Is(wanted.repository) {
			return r, nil
		}
		wanted.user = r.user
		found = remote{wanted.cloneURL().String(), wanted}
	}
	if found.name == "" {
		return found, fmt.Errorf("no remote of this repository is on %s, so no token is sent there; if you trust it, add a remote for it or name it in ws.forge", wanted.site.String())
	}
	return found, nil
}
