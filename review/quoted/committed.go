package quoted

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"git-ws/gitstore"
)

const (
	// recentCommits is how far back the branches are searched, so that the time does not grow with a project's age.
	recentCommits = 1000
	maxFileSize   = 64 << 20
	// cutMark stands where a long line was cut.
	cutMark = "…"
)

// Uncommitted returns the quotes that are neither cleared nor found in their file in a commit that one of the
// branches reaches. It looks at the branches' tips, at the commits that the quotes were read at, and at the
// latest thousand. What it would have to fetch counts as not found.
func (s *Set) Uncommitted(git *gitstore.Repo, branches []gitstore.Hash, cleared func(Quote) bool) ([]Quote, error) {
	left := search{git: git, sought: map[string][]Quote{}, searched: map[gitstore.FileVersion]bool{}}
	for quote := range s.quotes {
		if !cleared(quote) {
			left.sought[quote.Path] = append(left.sought[quote.Path], quote)
		}
	}
	var origins []gitstore.Hash
	atOrigins := func(paths []string) (_ []gitstore.FileVersion, err error) {
		if origins, err = git.Reached(slices.Sorted(maps.Keys(s.origins)), branches); err != nil {
			return nil, err
		}
		return git.VersionsAt(origins, paths)
	}
	acrossRenames := func(paths []string) ([]gitstore.FileVersion, error) {
		return git.VersionsAcrossRenames(s.changesBetween(origins, paths))
	}
	atTips := func(paths []string) ([]gitstore.FileVersion, error) { return git.VersionsAt(branches, paths) }
	recent := func(paths []string) ([]gitstore.FileVersion, error) {
		return git.RecentVersions(branches, recentCommits, paths)
	}
	for _, list := range []func([]string) ([]gitstore.FileVersion, error){atOrigins, atTips, acrossRenames, recent} {
		if err := left.through(list); err != nil {
			return nil, err
		}
	}
	return slices.Concat(slices.Collect(maps.Values(left.sought))...), nil
}

// changesBetween returns the diffs from one of some commits to another that some files' hunks were cut from.
func (s *Set) changesBetween(commits []gitstore.Hash, paths []string) []gitstore.Range {
	found := map[gitstore.Range]bool{}
	for _, path := range paths {
		for _, change := range s.changes[path] {
			if base, tip := gitstore.Hash(change.Base), gitstore.Hash(change.Tip); slices.Contains(commits, base) && slices.Contains(commits, tip) {
				found[gitstore.Range{Base: base, Tip: tip}] = true
			}
		}
	}
	return slices.Collect(maps.Keys(found))
}

type search struct {
	git *gitstore.Repo
	// sought are the quotes that have not been found yet, by their file.
	sought   map[string][]Quote
	searched map[gitstore.FileVersion]bool
}

// through looks in the versions that list gives of the files that still have quotes to find.
func (s search) through(list func(paths []string) ([]gitstore.FileVersion, error)) error {
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(s.sought)), func(path string) bool {
		return len(s.sought[path]) == 0 || !fs.ValidPath(path) || path == "." || strings.Contains(path, "\x00")
	})
	if len(paths) == 0 {
		return nil
	}
	versions, err := list(paths)
	if err != nil {
		return err
	}
	blobs := make([]gitstore.Hash, len(versions))
	for i, version := range versions {
		blobs[i] = version.Blob
	}
	stored, err := s.git.StoredBlobs(blobs)
	if err != nil {
		return err
	}
	for _, version := range versions {
		sought := slices.DeleteFunc(s.sought[version.Path], func(quote Quote) bool { return quote.Blob == version.Blob })
		if stored[version.Blob] && !s.searched[version] && slices.ContainsFunc(sought, func(quote Quote) bool { return quote.Blob == "" }) {
			content, err := s.git.ReadBlob(version.Blob, maxFileSize)
			if err != nil && !errors.Is(err, gitstore.ErrTooLarge) {
				return err
			}
			sought = notIn(string(content), sought)
		}
		s.sought[version.Path], s.searched[version] = sought, true
	}
	return nil
}

// notIn returns those of a file's quotes that one of its versions lacks.
func notIn(content string, quotes []Quote) []Quote {
	lacking := make(map[string]bool, len(quotes))
	for _, quote := range quotes {
		lacking[quote.Line] = true
	}
	for line := range strings.Lines(content) {
		delete(lacking, plain(line))
	}
	return slices.DeleteFunc(quotes, func(quote Quote) bool {
		return quote.Blob == "" && (!lacking[quote.Line] || isAlteredFrom(content, quote.Line))
	})
}

// isAlteredFrom reports whether a line that was cut, or had bytes spelled out, has nothing but text of a file.
func isAlteredFrom(content, line string) bool {
	if !strings.Contains(line, cutMark) && !strings.Contains(line, `\x`) {
		return false
	}
	for piece := range strings.SplitSeq(line, cutMark) {
		if !strings.Contains(content, piece) && !strings.Contains(content, unescapeBytes(piece)) {
			return false
		}
	}
	return true
}

// unescapeBytes turns each \xf6 into the byte that it spells.
func unescapeBytes(text string) string {
	var out strings.Builder
	for text != "" {
		if value, _, rest, err := strconv.UnquoteChar(text, 0); err == nil && strings.HasPrefix(text, `\x`) {
			out.WriteByte(byte(value))
			text = rest
		} else {
			out.WriteByte(text[0])
			text = text[1:]
		}
	}
	return out.String()
}
