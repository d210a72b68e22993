package editing_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/editing"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const endLine = "* COMMENT End of the workspace: type above this line\n"

// watched is a mirror that is synced by hand, and what it has told.
type watched struct {
	*editing.Mirror
	t       *testing.T
	ws      *workspace.Workspace
	refused []string
	// onMerge runs once, after the file is read and before it is replaced.
	onMerge func()
}

func watch(t *testing.T, questions ...string) *watched {
	repo := must(workspace.Open(gittest.New(t).Dir))
	t.Cleanup(func() { must(0, repo.Close()) })
	w := &watched{t: t, ws: must(repo.Ensure("login"))}
	for _, label := range questions {
		w.ask("", label)
	}
	w.start()
	t.Cleanup(func() { must(0, w.Close()) })
	return w
}

func (w *watched) start() {
	w.Mirror = must(editing.OpenMirror(w.ws, "", writers.InTurn, func(news editing.News) {
		if news.Refused != nil {
			w.refused = append(w.refused, news.Refused.Error())
		}
		if run := w.onMerge; news.Merged != nil && run != nil {
			w.onMerge = nil
			run()
		}
	}))
}

func (w *watched) ask(id review.ID, label string) {
	writer := writers.Named(w.ws, "claude")
	must(writer.List())
	must(writer.Ask(writers.Draft{ID: id, Label: label, Note: []string{"why :: it matters"}}, ""))
}

func (w *watched) sync()        { must(0, w.Sync()) }
func (w *watched) file() string { return string(must(os.ReadFile(w.Path))) }

func (w *watched) overwrite(text string) { must(0, os.WriteFile(w.Path, []byte(text), 0o600)) }

func (w *watched) replace(text string) {
	must(0, os.WriteFile(w.Path+".tmp", []byte(text), 0o600))
	must(0, os.Rename(w.Path+".tmp", w.Path))
}

// expect checks that the file is the workspace, and that each of the words is in it once.
func (w *watched) expect(words ...string) {
	w.t.Helper()
	snapshot := must(w.ws.Read())
	if _, file, _ := strings.Cut(w.file(), "\n"); file != string(snapshot.Bytes())+endLine {
		w.t.Fatalf("the file is\n%s\nand the workspace\n%s", file, snapshot.Bytes())
	}
	var said []string
	for _, heading := range snapshot.Index() {
		said = append(append(said, heading.Title()), heading.Body().Texts()...)
	}
	for _, word := range words {
		if count := strings.Count(strings.Join(said, "\n"), word); count != 1 {
			w.t.Fatalf("%q is there %d times:\n%s", word, count, snapshot.Bytes())
		}
	}
}

func TestWritingBackMakesNoCommitAndRests(t *testing.T) {
	w := watch(t, "Lock it?")
	w.ask("", "Log it?")
	head := must(w.ws.Head())
	w.sync()
	written := w.file()
	w.sync()
	w.expect("Lock it?", "Log it?")
	if must(w.ws.Head()) != head || w.file() != written {
		t.Error("a write-back led to another write")
	}
	if left := must(filepath.Glob(filepath.Dir(w.Path) + "/.*")); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestASaveAsTheFileIsReplacedIsKept(t *testing.T) {
	for name, save := range map[string]func(*watched, string){"in place": (*watched).overwrite, "by rename": (*watched).replace} {
		t.Run(name, func(t *testing.T) {
			w := watch(t, "Lock it?")
			buffer := w.file() + "surely\n"
			w.onMerge = func() { save(w, buffer+"* Add a test\n") }
			save(w, buffer)
			w.sync()
			w.sync()
			w.expect("surely", "Add a test")

			buffer = w.file() + "* Add docs\n"
			w.onMerge = func() { save(w, buffer+"* Caf\xe9\n") }
			save(w, buffer)
			w.sync()
			w.sync()
			kept := must(filepath.Glob(w.Path + ".unmerged-*"))
			if len(kept) != 1 || !strings.HasSuffix(string(must(os.ReadFile(kept[0]))), "Caf\xe9\n") || !strings.Contains(w.refused[0], kept[0]) {
				t.Errorf("kept %v, and said %q", kept, w.refused)
			}
		})
	}
}

func TestHalfASaveDropsNothing(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells that a file is open for writing")
	}
	w := watch(t, "Lock it?", "Log it?")
	buffer, head := w.file()+"surely\n", must(w.ws.Head())
	half := strings.LastIndex(buffer, "* REFINE")
	file := must(os.Create(w.Path))
	must(file.WriteString(buffer[:half]))
	if w.Sync() == nil || must(w.ws.Head()) != head {
		t.Error("half of the file was read")
	}
	must(file.WriteString(buffer[half:]))
	must(0, file.Close())
	w.sync()
	w.expect("Lock it?", "Log it?", "surely")
}

func TestASaveThatStallsAtAnyByteIsNotMerged(t *testing.T) {
	w := watch(t, "Lock it?", "Log it?")
	w.AsOffLinux()
	buffer, head := strings.Replace(w.file(), endLine, "yes, but not today\n"+endLine, 1), must(w.ws.Head())
	file := must(os.Create(w.Path))
	for i := range len(buffer) - 1 {
		if w.sync(); must(w.ws.Head()) != head || w.file() != buffer[:i] {
			t.Fatalf("it did not wait for the rest of\n%s", buffer[:i])
		}
		must(file.WriteString(buffer[i : i+1]))
	}
	must(0, file.Close())
	w.sync()
	w.expect("Lock it?", "Log it?", "yes, but not today")

	head, w.refused = must(w.ws.Head()), nil
	w.overwrite(w.file() + "drop the table\n")
	if w.sync(); must(w.ws.Head()) != head || len(w.refused) != 1 || !strings.Contains(w.refused[0], "move that line to the end") {
		t.Errorf("text below the end line may be half of an answer, and it said %q", w.refused)
	}
}

func TestAFileThatWasClosedHalfWrittenIsNotMerged(t *testing.T) {
	w := watch(t, "Lock it?", "Log it?")
	buffer, head := w.file(), must(w.ws.Head())
	w.overwrite(buffer[:strings.LastIndex(buffer, "* REFINE")])
	if w.sync(); must(w.ws.Head()) != head || len(w.refused) != 1 {
		t.Errorf("a heading was dropped, and it said %q", w.refused)
	}
}

func TestASaveThatCannotBeMergedIsLeftAlone(t *testing.T) {
	w := watch(t, "Lock it?", "Log it?")
	buffer := w.file()
	_, unstamped, _ := strings.Cut(buffer, "\n")
	front, _, _ := strings.Cut(buffer, "* ")
	for why, text := range map[string]string{"not UTF-8": buffer + "Caf\xe9\n", "#+COPY:": unstamped, "cut off": front} {
		w.refused = nil
		w.overwrite(text)
		w.sync()
		w.ask("", fmt.Sprintf("Is it %d?", len(text)))
		w.sync()
		if w.file() != text || len(w.refused) != 1 || !strings.Contains(w.refused[0], why) {
			t.Errorf("it said %q, not %q once, and left\n%s", w.refused, why, w.file())
		}
	}
	w.overwrite(buffer + "Café\n")
	w.sync()
	w.expect("Lock it?", "Café", fmt.Sprintf("Is it %d?", len(front)))
}

func TestADeletedOrEmptiedFileComesBack(t *testing.T) {
	w := watch(t, "Lock it?")
	must(0, os.Remove(w.Path))
	w.sync()
	w.expect("Lock it?")
	w.overwrite("\n")
	w.sync()
	w.expect("Lock it?")
}

func TestCuttingAndPastingOverTwoSavesKeepsTheHeading(t *testing.T) {
	w := watch(t, "Lock it?", "Log it?")
	buffer := w.file()
	w.overwrite(buffer[:strings.LastIndex(buffer, "* REFINE")] + endLine)
	w.sync()
	if strings.Contains(w.file(), "Log it?") {
		t.Error("it was not dropped")
	}
	w.overwrite(buffer)
	w.sync()
	w.expect("Lock it?", "Log it?")
}

func TestASaveFromAForgottenVersionIsRefused(t *testing.T) {
	w := watch(t, "Lock it?")
	old := w.file()
	versions := filepath.Join(filepath.Dir(w.Path), "versions")
	must(0, os.Chtimes(must(filepath.Glob(versions + "/*"))[0], time.Time{}, time.Unix(1, 0)))
	must(0, os.WriteFile(filepath.Join(versions, "large.json"), make([]byte, 32<<20), 0o600))
	w.ask("", "Log it?")
	w.sync()
	w.overwrite(w.file() + "surely\n")
	w.sync()
	w.expect("surely")

	w.overwrite(old + "too late\n")
	w.sync()
	if len(w.refused) != 1 || w.file() != old+"too late\n" {
		t.Errorf("it said %q, and left\n%s", w.refused, w.file())
	}
}

// typeInto adds a line at the end of a random heading's own text, or of its last entry's.
func typeInto(random *rand.Rand, buffer, line string) string {
	lines := slices.Collect(strings.Lines(buffer))
	var starts []int
	for i, line := range lines {
		if strings.HasPrefix(line, "* ") {
			starts = append(starts, i)
		}
	}
	ends := starts[1:] // The last is the end line.
	return strings.Join(slices.Insert(lines, ends[random.IntN(len(ends))], line+"\n"), "")
}

func TestStaleSavesAndWritersLoseAndRepeatNothing(t *testing.T) {
	for seed := range uint64(gittest.Size(8, 300)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, w := rand.New(rand.NewPCG(seed, 0)), watch(t, "Lock it?")
			buffer, modified := w.file(), false
			var words []string
			save := func() {
				[]func(string){w.overwrite, w.replace}[random.IntN(2)](buffer)
				modified = false
			}
			for step := range 60 {
				word := fmt.Sprintf("word-%d.", step)
				switch random.IntN(12) {
				case 0, 1:
					buffer, modified, words = typeInto(random, buffer, word), true, append(words, word)
				case 2:
					buffer, modified, words = typeInto(random, buffer, []string{"* ", "** me: "}[random.IntN(2)]+word), true, append(words, word)
				case 3, 4:
					save()
				case 5:
					w.onMerge = save
				case 6:
					if !modified {
						buffer = w.file()
					}
				case 7:
					w.ask("", word+"?")
					words = append(words, word)
				case 8:
					if waiting := must(w.ws.Read()).InState(review.Todo); len(waiting) > 0 {
						w.ask(waiting[random.IntN(len(waiting))].ID(), word+"?")
						words = append(words, word)
					}
				case 9:
					must(0, w.Close())
					w.start()
				default:
					w.sync()
				}
			}
			save()
			w.sync()
			w.sync()
			w.expect(words...)
			if len(w.refused) > 0 {
				t.Error(w.refused)
			}
		})
	}
}
