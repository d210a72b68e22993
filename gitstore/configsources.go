package gitstore

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// standardSources returns, sorted, the files in which git looks for settings.
func (r *Repo) standardSources() (sources []string, traceable bool) {
	sources = append(globalSources(), filepath.Join(r.commonDir, "config"), filepath.Join(r.gitDir, "config.worktree"))
	// The system's file depends on how git was built. Before 2.42, git names it only to an editor.
	system, err := gitIn(r.dir, "config", "--system", "--edit").withEnv("GIT_EDITOR=echo").line()
	sources = append(sources, system)
	slices.Sort(sources)
	return slices.Compact(sources), err == nil && !slices.ContainsFunc(sources, isRelative)
}

func isRelative(path string) bool { return !filepath.IsAbs(path) }

// configListing is one run of git config --list.
type configListing struct {
	records []string
	// sources are the files that the settings came from or refer to. They are
	// all that the listing depends on only if it is traceable.
	sources   []string
	traceable bool
}

func (r *Repo) listConfig() (configListing, error) {
	fields, err := gitIn(r.dir, "config", "--list", "--null", "--show-origin").records()
	listing := configListing{traceable: true}
	for ; len(fields) >= 2; fields = fields[2:] {
		origin, record := r.originFile(fields[0]), fields[1]
		if origin != "" && !slices.Contains(listing.sources, origin) {
			listing.sources = append(listing.sources, origin)
			listing.traceable = listing.traceable && exists(origin)
		}
		s := parseSetting(record)
		if isKept(s.key) {
			listing.records = append(listing.records, record)
		}
		if strings.HasPrefix(s.key, "include") && strings.HasSuffix(s.key, ".path") {
			sources, traceable := r.includeSources(s, origin)
			listing.sources = append(listing.sources, sources...)
			listing.traceable = listing.traceable && traceable
		}
	}
	return listing, err
}

// originFile is "" for a setting from the command line or the environment.
func (r *Repo) originFile(origin string) string {
	path, isFile := strings.CutPrefix(origin, "file:")
	if !isFile {
		return ""
	}
	return resolvePath(cmp.Or(r.top, r.dir), filepath.FromSlash(path))
}

// includeSources returns the files that an include depends on, whether or not it applies now.
func (r *Repo) includeSources(include setting, origin string) (sources []string, traceable bool) {
	path := include.value
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		path = os.Getenv("HOME") + "/" + rest
	} else if strings.HasPrefix(path, "~") || strings.HasPrefix(path, "%(") || strings.HasPrefix(path, ":(") {
		return nil, false
	}
	dir, _ := filepath.Split(origin)
	sources = []string{resolvePath(strings.TrimSuffix(dir, string(filepath.Separator)), path)}
	switch condition, _, _ := strings.Cut(include.key, ":"); condition {
	case "include.path", "includeif.gitdir", "includeif.gitdir/i", "includeif.hasconfig":
		return sources, true
	case "includeif.onbranch":
		return append(sources, r.refPath(headRef)), r.fileRefs
	}
	return nil, false
}
