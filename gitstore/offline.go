package gitstore

import (
	"errors"
	"os"
	"path/filepath"
)

// Offline returns a view of the repository that never fetches: in a partial clone, an object
// that has not been downloaded is [ErrNotFound]. It shares r's open files, so close only r.
func (r *Repo) Offline() *Repo {
	view := &Repo{layout: r.layout, dir: r.dir, packs: r.packs, offline: true}
	view.config.Store(r.config.Load())
	return view
}

// withoutFetching keeps git from asking a promisor remote for an object. A git
// that is too old to know the first variable tries, and is allowed no protocol.
func (c *command) withoutFetching() *command {
	return c.withEnv("GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
}

// isCertainlyMissing reports whether git, too, would fail to find an object that was not found in-process.
func (r *Repo) isCertainlyMissing(err error) bool {
	return r.offline && errors.Is(err, ErrNotFound) && !r.hasAlternates()
}

func (r *Repo) hasAlternates() bool {
	return exists(filepath.Join(r.objectDir, "info", "alternates")) || os.Getenv("GIT_ALTERNATE_OBJECT_DIRECTORIES") != ""
}
