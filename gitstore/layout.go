package gitstore

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// layout says where the parts of a repository are, and in which formats.
type layout struct {
	top, gitDir, commonDir, objectDir string
	// refDir and refCommonDir hold the refs of gitDir and commonDir. They differ from
	// those only where extensions.refStorage names a directory.
	refDir, refCommonDir string

	format objectFormat
	// fileRefs is true when refs are loose files and packed-refs, and not a reftable.
	fileRefs bool
}

// askLayout has git find the repository.
func askLayout(dir string) (layout, error) {
	out, err := gitIn(dir, "rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir",
		"--git-path", "objects", "--show-object-format", "--show-ref-format", "--show-toplevel").line()
	switch {
	case stderrHas(err, "not a git repository"):
		return layout{}, noRepository(dir, nil)
	case stderrHas(err, "must be run in a work tree"):
		out += "\n"
	case err != nil:
		return layout{}, err
	}
	lines := strings.Split(out, "\n")
	if len(lines) != 6 {
		return layout{}, fmt.Errorf("cannot tell where the repository of %q is; git 2.31 or later is needed", dir)
	}
	format, known := objectFormatNamed(lines[3])
	if !known {
		return layout{}, fmt.Errorf("the repository's object format, %s, is not supported", lines[3])
	}
	found := layout{
		gitDir:    filepath.FromSlash(lines[0]),
		commonDir: filepath.FromSlash(lines[1]),
		objectDir: filepath.FromSlash(lines[2]),
		format:    format,
		// A git from before reftable repeats the option that it does not know.
		fileRefs: lines[4] == "files" || lines[4] == "--show-ref-format",
		top:      filepath.FromSlash(lines[5]),
	}
	return found, found.findRefs()
}

// findRefs follows a ref storage such as files://DIR, which no command of git reports.
func (l *layout) findRefs() error {
	storage, set := os.LookupEnv("GIT_REFERENCE_BACKEND")
	file := filepath.Join(l.commonDir, "config")
	if content, err := os.ReadFile(file); !set && err == nil && mayNameRefDir(content) {
		storage, err = gitIn(l.commonDir, "config", "--file", file, "--get", "extensions.refStorage").line()
		if err != nil && !isNoMatch(err) {
			return err
		}
	}
	l.refDir, l.refCommonDir = l.gitDir, l.commonDir
	_, dir, _ := strings.Cut(storage, "://")
	if dir == "" {
		return nil
	}
	dir, err := filepath.EvalSymlinks(resolvePath(l.commonDir, dir))
	if err != nil {
		return fmt.Errorf("find the refs, which git keeps in %s: %w", storage, err)
	}
	l.refDir, l.refCommonDir = dir, dir
	if l.gitDir != l.commonDir {
		l.refDir = filepath.Join(dir, "worktrees", filepath.Base(l.gitDir))
	}
	return nil
}

// mayNameRefDir reports whether a config file may name a directory for refs, which is then worth asking git.
func mayNameRefDir(config []byte) bool {
	_, rest, _ := strings.Cut(strings.ToLower(string(config)), "refstorage")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Contains(line, "://")
}

func noRepository(dir string, cause error) error {
	if cause != nil {
		return fmt.Errorf("%w: %w", ErrNoRepository, cause)
	}
	return fmt.Errorf("%w: run this inside one, or make one in %s with `git init`", ErrNoRepository, dir)
}
