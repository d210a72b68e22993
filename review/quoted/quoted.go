// Package quoted finds what a workspace quotes of files that nobody has committed.
// It is the one check before anything leaves the clone, by a push or in an export.
//
// A quoted line or picture is committed if it stands in that file in a commit that
// a branch reaches. The index, a stash and a commit that was amended away do not count.
// The lines that a proposal adds are its writer's words, and no quote.
//
// Gather what is to leave in a [Set], take out what may go anyway, and call [Set.Uncommitted].
package quoted

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
)

// Quote is a line of a file or, with Blob, all of a picture.
type Quote struct {
	Path, Line string
	Blob       gitstore.Hash
}

// Line is the quote of a line. Its indentation and its line end make no difference.
func Line(path, text string) Quote { return Quote{Path: path, Line: plain(text)} }

func plain(text string) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.ToValidUTF8(text, "\ufffd"), "\ufeff"))
}

// IsBlank reports whether the quote gives nothing away.
func (q Quote) IsBlank() bool { return q.Line == "" && q.Blob == "" }

// Digest stands for the quote, where a yes to it is remembered.
func (q Quote) Digest() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", q.Path, q.Line, q.Blob))
	return hex.EncodeToString(sum[:16])
}

// Paths returns the files that some quotes are from, sorted.
func Paths(quotes []Quote) []string {
	paths := map[string]bool{}
	for _, quote := range quotes {
		paths[quote.Path] = true
	}
	return slices.Sorted(maps.Keys(paths))
}

// Source is a workspace at one commit.
type Source struct {
	*review.Workspace
	// Files is that commit's tree.
	Files map[string]gitstore.Hash
	// Patch reads a proposal's patch, by its path in the tree. One that is missing or too large is empty.
	Patch func(name string) ([]byte, error)
}

// Set gathers quotes. The zero value is empty.
type Set struct {
	quotes map[Quote]bool
	// origins are the commits that the quotes may have been read at.
	origins map[gitstore.Hash]bool
	// changes are the diffs that each file's hunks were cut from.
	changes map[string][]review.Change
	// read are the headings that have been added, by a hash of their text.
	read map[[sha256.Size]byte]bool
	// last are the headings of the workspace that was added last. Comparing with them is quicker than hashing.
	last []review.Heading
	// ids are those of the headings that the quotes are from.
	ids map[review.ID]bool
}

// PassOver has [Set.Add] leave out the headings that stand unchanged in a workspace.
func (s *Set) PassOver(ws *review.Workspace) { s.unread(ws.Headings()) }

// unread returns each text of a heading only the first time that it is given.
func (s *Set) unread(headings []review.Heading) (unread []review.Heading) {
	if s.read == nil {
		*s = Set{
			quotes: map[Quote]bool{}, origins: map[gitstore.Hash]bool{}, changes: map[string][]review.Change{},
			read: map[[sha256.Size]byte]bool{}, ids: map[review.ID]bool{},
		}
	}
	for i, heading := range headings {
		if i < len(s.last) && heading.Same(s.last[i]) {
			continue
		}
		if key := sha256.Sum256([]byte(heading.Org())); !s.read[key] {
			s.read[key], unread = true, append(unread, heading)
		}
	}
	s.last = headings
	return unread
}

// Add adds what a workspace quotes. It reads no heading twice, so the commits of a history can be added one by one.
func (s *Set) Add(source Source) error { return s.add(source, source.Headings()) }

// AddToCover is [Set.Add], but may stop once the set has all of another's quotes.
// It starts with the headings that those are from, which is enough after an answer.
func (s *Set) AddToCover(source Source, other *Set) error {
	if err := s.add(source, source.Where(func(heading review.Heading) bool { return other.ids[heading.ID()] })); err != nil {
		return err
	}
	for quote := range other.quotes {
		if !s.Has(quote) {
			return s.Add(source)
		}
	}
	return nil
}

func (s *Set) add(source Source, headings []review.Heading) error {
	for _, heading := range s.unread(headings) {
		s.ids[heading.ID()] = true
		if err := s.addHeading(source, heading.Quoted()); err != nil {
			return err
		}
	}
	return nil
}

// put leaves out a quote that is blank.
func (s *Set) put(quote Quote) {
	if !quote.IsBlank() {
		s.quotes[quote] = true
	}
}

func (s *Set) addHeading(source Source, quoted review.Quoted) error {
	for _, line := range quoted.Lines {
		s.put(Line(line.File, line.Text))
	}
	for _, place := range quoted.Pictures {
		s.put(Quote{Path: place.Path, Blob: source.Files[place.Excerpt.Picture]})
	}
	proposed := map[Quote]bool{}
	for _, name := range quoted.Patches {
		patch, err := source.Patch(name)
		if err != nil {
			return err
		}
		files, _, unreadable := gitdiff.Parse(bytes.NewReader(patch))
		if unreadable != nil || len(files) == 0 || slices.ContainsFunc(files, func(file *gitdiff.File) bool { return file.IsBinary }) {
			s.put(Quote{Path: name, Blob: source.Files[name]}) // Nothing says what is in it.
		}
		for _, file := range files {
			s.addPatch(file, proposed)
		}
	}
	for _, said := range quoted.SaidOn {
		if line := Line(said.File, said.Text); !proposed[line] {
			s.put(line)
		}
	}
	for path, changes := range quoted.Changes {
		s.changes[path] = append(s.changes[path], changes...)
	}
	for _, commit := range quoted.Commits {
		s.origins[gitstore.Hash(commit)] = true
	}
	return nil
}

// addPatch adds what a patch shows of a file as it is. The lines that it would add go into proposed.
func (s *Set) addPatch(file *gitdiff.File, proposed map[Quote]bool) {
	for _, hunk := range file.TextFragments {
		s.put(Line(file.OldName, hunk.Comment))
		for _, line := range hunk.Lines {
			if line.Old() && !review.IsFieldPart(file.OldName) {
				s.put(Line(file.OldName, line.Line))
			} else {
				proposed[Line(file.NewName, line.Line)] = true
			}
		}
	}
}

// Has reports whether a quote is in the set.
func (s *Set) Has(quote Quote) bool { return s.quotes[quote] }

// IsEmpty reports whether nothing is quoted.
func (s *Set) IsEmpty() bool { return len(s.quotes) == 0 }

// Digests returns the [Quote.Digest] of each quote.
func (s *Set) Digests() map[string]bool {
	digests := make(map[string]bool, len(s.quotes))
	for quote := range s.quotes {
		digests[quote.Digest()] = true
	}
	return digests
}
