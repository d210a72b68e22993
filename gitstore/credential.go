package gitstore

import (
	"errors"
	"net/url"
	"strings"
)

// RemoteURLs returns the address that git fetches from for a remote, and that address as
// it is written, before insteadOf. Either may hold a password.
func (r *Repo) RemoteURLs(remote string) (used, written string, _ error) {
	used, err := r.git("ls-remote", "--get-url", "--", remote).line()
	if err != nil {
		return "", "", err
	}
	all, err := r.git("config", "--null", "--get-all", "remote."+remote+".url").records()
	if err != nil || len(all) == 0 {
		return "", "", err
	}
	return used, all[0], nil
}

// Password returns what git's credential helpers have for an address, or "". Nobody is asked.
func (r *Repo) Password(address *url.URL) (string, error) {
	fill := r.git("credential", "fill").withInput([]byte("url="+address.String()+"\n\n")).
		withSettings("credential.interactive=false").withEnv("GIT_ASKPASS=", "SSH_ASKPASS=", "GCM_INTERACTIVE=never")
	fill.noTerminal = true
	out, err := fill.line()
	if _, failed := errors.AsType[*GitError](err); failed { // Git fails when no helper has one.
		return "", nil
	}
	for line := range strings.SplitSeq(out, "\n") {
		if password, found := strings.CutPrefix(line, "password="); found {
			return password, err
		}
	}
	return "", err
}
