package prompt_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/reviewtest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var ada, claude, words = reviewtest.Ada, reviewtest.Claude, reviewtest.Words

// transcript gathers named texts for one golden file.
type transcript struct {
	t    *testing.T
	text strings.Builder
}

// golden returns a transcript that is compared with testdata/NAME.golden when the test ends.
func golden(t *testing.T, name string) *transcript {
	out, file := &transcript{t: t}, filepath.Join("testdata", name+".golden")
	t.Cleanup(func() {
		if *update {
			if err := os.WriteFile(file, []byte(out.text.String()), 0o644); err != nil {
				t.Error(err)
			}
		}
		want, err := os.ReadFile(file)
		if diff := udiff.Unified(file, "got", string(want), out.text.String()); err != nil || diff != "" {
			t.Errorf("run with -update if this is meant (%v):\n%s", err, diff)
		}
	})
	return out
}

func (out *transcript) add(name, text string) {
	out.text.WriteString("== " + name + "\n" + text + "\n\n")
}

// of adds what a call that can fail returns.
func (out *transcript) of(name string) func(string, error) {
	return func(text string, err error) {
		if err != nil {
			out.t.Fatal(err)
		}
		out.add(name, text)
	}
}

// reader reads a scene as Claude, with every place two lines further down, and changed in a file named so.
func reader(s *reviewtest.Scene) prompt.Reader {
	return prompt.Reader{WriterView: s.WriterView(claude), Locate: func(_ review.Heading, place review.Place) (review.Position, error) {
		position := review.Position{Status: review.Moved, Path: place.Path, Line: place.Line + 2}
		if place.Path == "changed.go" {
			position.Status = review.Changed
		}
		return position, nil
	}}
}

func refusalOf[T any](_ T, err error) *review.Refusal {
	refusal, _ := errors.AsType[*review.Refusal](err)
	return refusal
}

func written(t *testing.T) *reviewtest.Scene {
	text, err := os.ReadFile("../../testdata/workspaces/written.org")
	if err != nil {
		t.Fatal(err)
	}
	return reviewtest.New(t, string(text))
}
