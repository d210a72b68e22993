package demo

import (
	"bytes"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/cmd/internal/bintest"
	"git-ws/cmd/internal/service"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/view"
)

func TestMain(m *testing.M) { bintest.Main(m) }

func TestPlayedRunNeedsNothingAndLeavesNothing(t *testing.T) {
	own := gittest.New(t)
	home, temporary := t.TempDir(), t.TempDir()
	demo := exec.Command("git", "ws", "demo")
	demo.Dir = own.Dir
	demo.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+temporary, "GIT_DIR="+own.Path(".git"), "GIT_WS=other")
	output, err := demo.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	wantText(t, string(output), "The writer is a script", "Hide the session cookie from the page's scripts?",
		`+	log.Printf("login by %q", name)`, "HttpOnly: true", "$ git ws apply", "You: applied the proposal", "$ git log", "git ws setup")
	_, why, _ := strings.Cut(string(output), "$ git ws why")
	wantText(t, why, "Stop writing the password to the log?", "The log has only the name now.")
	if lines := bytes.Count(output, []byte("\n")); lines > 200 {
		t.Errorf("the run is %d lines, too long to read", lines)
	}
	for _, dir := range []string{home, temporary} {
		if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
			t.Errorf("the demo left %v in %s (%v)", left, dir, err)
		}
	}
	if touched := own.Git("for-each-ref") + own.Git("status", "--porcelain"); touched != "" {
		t.Errorf("the demo touched the repository that it was started in:\n%s", touched)
	}
}

// reviewing gives a writer that has asked its questions, and those questions.
func reviewing(t *testing.T) (*writer, []view.Heading) {
	t.Helper()
	stage, err := newStage(t.TempDir(), service.Demo{Binary: "git-ws"})
	check(t, err)
	check(t, stage.makeProject(t.Context()))
	w, err := startWriter(t.Context(), stage)
	check(t, err)
	t.Cleanup(func() { check(t, w.client.Close()) })
	check(t, w.review(t.Context()))
	questions, err := stage.list(t.Context(), "--state", "REFINE")
	check(t, err)
	if len(questions) != 6 {
		t.Fatalf("the writer asked %d questions, want 6", len(questions))
	}
	return w, questions
}

// after runs a user's command, lets the writer catch up, and returns what it reports.
func after(t *testing.T, w *writer, command ...string) string {
	t.Helper()
	_, err := w.stage.output(t.Context(), append([]string{"ws"}, command...)...)
	check(t, err)
	w.stage.reports = nil
	check(t, w.work(t.Context(), 0))
	return strings.Join(w.stage.reports, "\n")
}

func TestEveryChoiceEditsTheCode(t *testing.T) {
	w, questions := reviewing(t)
	for _, question := range questions {
		id, topic := string(question.ID), w.topics[question.ID]
		wantText(t, after(t, w, "what", id), "Explained")
		if topic.patched {
			wantText(t, after(t, w, "answer", id, "yes"), "only understand: apply")
			for i, command := range [][]string{{"apply", id, "-m", "Thanks"}, {"revert", id}} {
				wantText(t, after(t, w, command...), topic.choices[i].result)
				code, err := w.stage.read(topic.file)
				check(t, err)
				wantText(t, code, topic.choices[i].code)
			}
			continue
		}
		for _, choice := range append(topic.choices, topic.choices[0]) {
			wantText(t, after(t, w, "answer", id, choice.answer), choice.result)
			code, err := w.stage.read(topic.file)
			check(t, err)
			if formatted, err := format.Source([]byte(code)); err != nil || string(formatted) != code || strings.Count(code, choice.code) != 1 {
				t.Fatalf("%q on %q leaves (%v):\n%s", choice.answer, question.Title, err, code)
			}
		}
	}
	vet := exec.Command("go", "vet")
	vet.Dir = w.stage.dir
	if output, err := vet.CombinedOutput(); err != nil {
		t.Errorf("the edited project does not build: %v\n%s", err, output)
	}
}

func TestWriterCopesWithAnything(t *testing.T) {
	w, questions := reviewing(t)
	first, second := string(questions[0].ID), questions[1].ID
	wantText(t, after(t, w, "answer", first, "it depends\nabc — me: yes"), "only understand: yes, no")
	wantText(t, after(t, w, "what", first, "log"), "Explained")
	wantText(t, after(t, w, "what", first), "no more to say")

	wantText(t, after(t, w, "raise", "Add a logout"), todoFile)
	todo, err := os.ReadFile(filepath.Join(w.stage.dir, todoFile))
	check(t, err)
	wantText(t, string(todo), "- Add a logout\n")

	_, err = w.stage.output(t.Context(), "ws", "yes", string(second))
	check(t, err)
	check(t, w.step(t.Context(), second, review.Work, ""))
	if reports := after(t, w, "drop", string(second)); reports != "" {
		t.Errorf("the writer went on with a dropped question: %s", reports)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, text string, want ...string) {
	t.Helper()
	for _, part := range want {
		if !strings.Contains(text, part) {
			t.Fatalf("want %q in:\n%s", part, text)
		}
	}
}
