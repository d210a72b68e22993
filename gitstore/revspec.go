package gitstore

import (
	"fmt"
	"strconv"
	"strings"
)

// rangeForm says how a revspec makes a diff out of its revisions.
type rangeForm int

const (
	againstWorktree rangeForm = iota // A
	twoDots                          // A..B
	threeDots                        // A...B
	oneCommit                        // A^!
	againstParent                    // A^-N
	parentsOnly                      // A^@
)

// revspec is a revspec taken apart. Its revisions are still text.
type revspec struct {
	form        rangeForm
	left, right string
	parent      int
}

const maxRevspec = 4096

func checkRevision(text string) error {
	switch {
	case text == "":
		return fmt.Errorf("%w: it is empty; try main...HEAD for a branch, or HEAD^! for one commit", ErrBadRevspec)
	case len(text) > maxRevspec:
		return fmt.Errorf("%w: it is over %d bytes long", ErrBadRevspec, maxRevspec)
	case text[0] == '-':
		return fmt.Errorf("%w %q: it looks like an option; name a revision, such as HEAD", ErrBadRevspec, text)
	case text[0] == '^' || strings.ContainsAny(text, "\x00\r\n"):
		return unknownRevision(text)
	}
	return nil
}

func unknownRevision(text string) error {
	return fmt.Errorf("%w: %q names no commit here; check it with `git rev-parse`, or fetch it", ErrBadRevspec, text)
}

// parseRevspec splits a revspec where git does: at the first two dots, or else before a suffix.
func parseRevspec(text string) revspec {
	if left, right, ok := strings.Cut(text, ".."); ok && text != ".." {
		form := twoDots
		if rest, third := strings.CutPrefix(right, "."); third {
			form, right = threeDots, rest
		}
		return revspec{form: form, left: orHead(left), right: orHead(right)}
	}
	if left, ok := strings.CutSuffix(text, "^!"); ok {
		return revspec{form: oneCommit, left: left}
	}
	if left, ok := strings.CutSuffix(text, "^@"); ok {
		return revspec{form: parentsOnly, left: left}
	}
	if left, digits, ok := strings.Cut(text, "^-"); ok {
		if parent, rest, ok := cutCount(digits); ok && rest == "" && parent > 0 {
			return revspec{form: againstParent, left: left, parent: parent}
		}
	}
	return revspec{form: againstWorktree, left: text}
}

func orHead(revision string) string {
	if revision == "" {
		return string(headRef)
	}
	return revision
}

// cutCount takes the number from the start of text. No digits mean 1.
func cutCount(text string) (count int, rest string, ok bool) {
	rest = strings.TrimLeft(text, "0123456789")
	if rest == text {
		return 1, rest, true
	}
	count, err := strconv.Atoi(text[:len(text)-len(rest)])
	return count, rest, err == nil
}
