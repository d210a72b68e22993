package install

import (
	"errors"
	"os/exec"

	"git-ws/gitstore"
)

// Site is where the user stands.
type Site struct {
	// Repo is nil outside a repository.
	Repo *gitstore.Repo
	// Binary is the absolute path of git-ws.
	Binary string
}

// OpenSite finds the repository at dir, if there is one. Binary is the path of git-ws.
func OpenSite(dir, binary string) (Site, error) {
	// A package manager's link on the PATH outlives the version that it points at.
	if onPath, err := exec.LookPath(Program); err == nil && gitstore.SameFile(onPath, binary) {
		binary = onPath
	}
	repo, err := gitstore.Open(dir)
	if errors.Is(err, gitstore.ErrNoRepository) {
		err = nil
	}
	return Site{repo, binary}, err
}

// Close releases the repository.
func (s Site) Close() error {
	if s.Repo == nil {
		return nil
	}
	return s.Repo.Close()
}

// Installed reports whether a program of the client's is on the PATH.
func (c Client) Installed() bool { return len(c.OnPath()) > 0 }

// OnPath lists the client's programs that are on the PATH.
func (c Client) OnPath() (found []string) {
	for _, program := range append([]string{c.Program}, c.Variants...) {
		if _, err := exec.LookPath(program); err == nil {
			found = append(found, program)
		}
	}
	return found
}
