package gitstore

import (
	"fmt"
	"path/filepath"
	"strings"
)

// layout says where the parts of a repository are, and in which formats.
type layout struct {
	top, gitDir, commonDir, objectDir string

	format objectFormat
	// fileRefs is true when refs are loose files and packed-refs, and not a reftable.
	fileRefs bool
}

// askLayout has git find the repository.
func askLayout(dir string) (layout, error) {
	out, err := gitIn(dir, "rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir",
		"--git-path", "objects", "--show-object-format", "--show-ref-format", "--show-toplevel").line()
	switch {
	case said(err, "not a git repository"):
		return layout{}, noRepository(dir, nil)
	case said(err, "must be run in a work tree"):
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
	return layout{
		gitDir:    filepath.FromSlash(lines[0]),
		commonDir: filepath.FromSlash(lines[1]),
		objectDir: filepath.FromSlash(lines[2]),
		format:    format,
		// A git from before reftable repeats the option that it does not know.
		fileRefs: lines[4] == "files" || lines[4] == "--show-ref-format",
		top:      filepath.FromSlash(lines[5]),
	}, nil
}

func noRepository(dir string, cause error) error {
	if cause != nil {
		return fmt.Errorf("%w: %w", ErrNoRepository, cause)
	}
	return fmt.Errorf("%w: run this inside one, or make one in %s with `git init`", ErrNoRepository, dir)
}
