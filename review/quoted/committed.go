package quoted

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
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
	err := left.through(func(paths []string) ([]gitstore.FileVersion, error) {
		origins, err := git.WithoutUnreached(slices.Sorted(maps.Keys(s.origins)), branches)
		if err != nil {
			return nil, err
		}
		return git.VersionsAt(append(origins, branches...), paths)
	})
	if err == nil {
		err = left.through(func(paths []string) ([]gitstore.FileVersion, error) {
			return git.RecentVersions(branches, recentCommits, paths)
		})
	}
	return slices.Concat(slices.Collect(maps.Values(left.sought))...), err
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
	content = strings.ToValidUTF8(content, "\ufffd")
	lacking := make(map[string]bool, len(quotes))
	for _, quote := range quotes {
		lacking[quote.Line] = true
	}
	for line := range strings.Lines(content) {
		delete(lacking, plain(line))
	}
	return slices.DeleteFunc(quotes, func(quote Quote) bool {
		start, isCut := strings.CutSuffix(quote.Line, cutMark)
		return quote.Blob == "" && (!lacking[quote.Line] || isCut && strings.Contains(content, start))
	})
}
