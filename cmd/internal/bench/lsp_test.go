package bench

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"git-ws/cmd/internal/lsp/lsptest"
)

// BenchmarkLSP edits the file that has the most questions.
func BenchmarkLSP(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		counts, path := map[string]int{}, ""
		for _, at := range f.places {
			if counts[at.File]++; counts[at.File] > counts[path] {
				path = at.File
			}
		}
		file, text := f.Path(path), f.Read(path)
		open := func(b *testing.B) *lsptest.Editor {
			editor := lsptest.Start(b, f.Dir)
			editor.Open(file, text)
			if shown := len(editor.Diagnostics(file)); shown != counts[path] {
				b.Fatalf("%s has %d diagnostics, want %d", path, shown, counts[path])
			}
			return editor
		}

		b.Run("start", func(b *testing.B) {
			measure(b, 0, func() time.Duration {
				var editor *lsptest.Editor
				defer func() { editor.HangUp() }()
				return timeOf(func() { editor = open(b) })
			})
		})
		for _, name := range []string{"edit", "edit-with-lenses"} {
			b.Run(name, func(b *testing.B) {
				editor, added := open(b), 0
				measure(b, 5, func() time.Duration {
					added = added%7 + 1
					edited := strings.Repeat("// typed\n", added) + text
					if name == "edit-with-lenses" {
						defer askForLenses(b, editor, file)
					}
					return timeOf(func() {
						editor.Edit(file, edited)
						if line := int(editor.Diagnostics(file)[0].Range.Start.Line) + 1; line != editEvery+added {
							b.Fatalf("the first question is at line %d, want %d", line, editEvery+added)
						}
					})
				})
				process(editor.Pid()).reportPeak(b, "MiB")
			})
		}
		b.Run("answer", func(b *testing.B) {
			editor := open(b)
			measure(b, 0, func() time.Duration {
				defer askForLenses(b, editor, file)
				return timeOf(func() {
					f.ws(b, "answer", f.middle(), "yes")
					editor.Diagnostics(file)
				})
			})
			process(editor.Pid()).reportPeak(b, "MiB")
		})
		if runtime.GOOS == "linux" {
			b.Run("idle", func(b *testing.B) { reportIdle(b, process(open(b).Pid())) })
		}
	})
}

// askForLenses is what an editor that shows them does after each change.
func askForLenses(b *testing.B, editor *lsptest.Editor, file string) {
	b.Helper()
	var lenses []protocol.CodeLens
	check(b, editor.Call(protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: lsptest.Document(file)}, &lenses))
	if len(lenses) == 0 {
		b.Fatal("there are no lenses")
	}
}
