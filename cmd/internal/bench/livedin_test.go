package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/prompt"
	"git-ws/review/reviewtest"
	"git-ws/review/workspace"
)

// BenchmarkLivedIn times a review that is well under way, and then the same in a blobless clone.
func BenchmarkLivedIn(b *testing.B) {
	project := newLivedInProject(b)
	whole := &fixture{Repo: project.Repo}
	questions := whole.ask(b, project.topics...)
	project.Git("config", "uploadpack.allowFilter", "true")

	b.Run("whole", func(b *testing.B) { project.measure(b, whole, questions) })
	b.Run("blobless", func(b *testing.B) {
		clone := &fixture{Repo: project.Clone("--filter=blob:none"), ids: whole.ids}
		fetches := func() int {
			packs, err := filepath.Glob(clone.Path(".git/objects/pack/*.promisor"))
			check(b, err)
			return len(packs)
		}
		before := fetches()
		if project.measure(b, clone, questions); fetches() != before {
			b.Errorf("there were %d fetches", fetches()-before)
		}
	})
}

// livedInProject has 20,000 files, and 300 lines to ask about that were written in 100 commits. A third
// of the lines are as they were, a third have been edited, and a third rewritten beyond recognition.
type livedInProject struct {
	*gittest.Repo
	topics []topic
	// uncommitted has the text of the 50 files whose fix is not committed.
	uncommitted map[string]string
}

func newLivedInProject(b *testing.B) livedInProject {
	b.Helper()
	const files, filesInDir, questions, inCommit, fileLines, line = 20_000, 100, 300, 3, 200, 100
	p := livedInProject{Repo: gittest.New(b), uncommitted: map[string]string{}}
	var code []string
	for _, source := range packageFiles(b) {
		code = append(code, strings.Split(source.text, "\n")...)
	}
	name := func(n int) string {
		return fmt.Sprintf("part%d/package%d/file%d.go", n/2000, n/filesInDir, n%filesInDir)
	}
	asked := func(q int) string { return name(q * (files / questions)) }
	text := func(q int, added ...string) string {
		start := q * (len(code) - fileLines) / questions
		return strings.Join(slices.Insert(slices.Clone(code[start:start+fileLines]), line-1, added...), "\n") + "\n"
	}

	var stream strings.Builder
	commit := func(message string) { importCommit(&stream, "refs/heads/main", message) }
	write := func(path, text string) {
		fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", path, len(text), text)
	}
	commit("Start")
	for n := range files {
		write(name(n), fmt.Sprintf("package part\n\nconst number = %d\n", n))
	}
	for q := range questions {
		write(asked(q), text(q))
	}
	const draft = "\tattempts%d := retryForever(request, backoffBetweenAttempts, %d)"
	for q := range questions {
		if q%inCommit == 0 {
			commit("Retry")
			p.topics = append(p.topics, topic{})
		}
		write(asked(q), text(q, fmt.Sprintf(draft, q, q)))
		last := &p.topics[len(p.topics)-1]
		last.places = append(last.places, place.Request{File: asked(q), Line: line})
	}
	for q := range questions {
		if q%30 == 0 {
			commit("Fix")
		}
		fixed := [...]string{"", text(q, fmt.Sprintf(draft+" // bounded", q, q)), text(q, fmt.Sprintf("\tgo limit.Do(%d)", q))}[q%3]
		if fixed != "" && q%12 < 3 {
			p.uncommitted[asked(q)] = fixed
		} else if fixed != "" {
			write(asked(q), fixed)
		}
	}
	p.Pipe(stream.String(), "fast-import", "--quiet")
	p.Git("reset", "--quiet", "--hard")
	p.Git("gc", "--quiet")
	for i, commit := range strings.Fields(p.Git("rev-list", "--reverse", "HEAD"))[1:][:len(p.topics)] {
		p.topics[i].revspec = commit + "^!"
	}
	return p
}

// settleIn gives a clone its uncommitted files, 200 finished workspaces and the review, of which the first 100 questions are answered.
func (p livedInProject) settleIn(b *testing.B, f *fixture, questions []byte) {
	b.Helper()
	for path, text := range p.uncommitted {
		f.Write(path, text)
	}
	for n := range 200 {
		f.ws(b, "new", fmt.Sprint("finished", n))
		var raised struct{ ID string }
		at := p.topics[n%len(p.topics)].places[n/len(p.topics)].File + ":50"
		check(b, json.Unmarshal([]byte(output(b, command(f.Dir, "git-ws", "raise", "Explain", "--at", at, "--json"))), &raised))
		f.ws(b, "settle", raised.ID)
		f.ws(b, "finish", "--yes")
	}
	f.start(b, questions)
	for _, id := range f.ids[:100] {
		f.ws(b, "yes", string(id))
	}
	// Git reads a file that is as new as the index, until it has written that again.
	time.Sleep(time.Second)
	f.Git("status")
}

func (p livedInProject) measure(b *testing.B, f *fixture, questions []byte) {
	p.settleIn(b, f, questions)
	client := f.connect(b)
	defer func() { check(b, client.Close()) }()

	edited, edits := p.topics[0].places[2].File, 0
	edit := func() {
		edits++
		f.Write(edited, fmt.Sprintf("%s// edit %d\n", p.uncommitted[edited], edits))
	}
	status := func() time.Duration { return run(b, command(f.Dir, "git", "status")) }
	for _, row := range []struct {
		name  string
		timed func(*testing.B) time.Duration
	}{
		{"show", func(b *testing.B) time.Duration { return run(b, command(f.Dir, "git-ws", "show")) }},
		{"show-one", func(b *testing.B) time.Duration { return run(b, command(f.Dir, "git-ws", "show", string(f.ids[2]))) }},
		{"list", f.listOnTerminal},
		{"listing", func(b *testing.B) time.Duration { return call(b, client, prompt.ListTool, nil) }},
	} {
		b.Run(row.name, func(b *testing.B) { against(b, "statuses", 1.5, status, func() time.Duration { return row.timed(b) }) })
		b.Run(row.name+"-changed", func(b *testing.B) {
			against(b, "statuses", 4, status, func() time.Duration { edit(); return row.timed(b) })
		})
	}
	b.Run("review", func(b *testing.B) {
		against(b, "statuses", 1.5, status, func() time.Duration { return run(b, command(f.Dir, "git-ws", "review", "--json")) })
	})
	b.Run("list-uncached", func(b *testing.B) {
		against(b, "statuses", 0, status, func() time.Duration { f.Remove(".git/ws/cache/places"); return f.listOnTerminal(b) })
	})

	b.Run("why", func(b *testing.B) {
		file := p.topics[1].places[1].File
		if said := output(b, command(f.Dir, "git-ws", "why", file+":100")); !strings.Contains(said, string(f.ids[4])) {
			b.Fatalf("why does not find %s: %s", f.ids[4], said)
		}
		blame := func() time.Duration { return run(b, command(p.Dir, "git", "blame", file)) } // A blobless clone would fetch.
		against(b, "blames", 1, blame, func() time.Duration { return run(b, command(f.Dir, "git-ws", "why", file+":100")) })
	})

	repo, err := workspace.Open(f.Dir)
	check(b, err)
	defer func() { check(b, repo.Close()) }()
	ws, err := repo.Select("")
	check(b, err)
	step := func(step review.Step) time.Duration {
		write := workspace.Write{Act: review.TakeStep{ID: f.ids[3], Step: step}, By: reviewtest.Claude, Record: &review.Record{}}
		return timeOf(func() {
			_, err := ws.Commit(write)
			check(b, err)
		})
	}
	b.Run("snapshot", func(b *testing.B) {
		against(b, "statuses", 1.5, status, func() time.Duration { edit(); return timeOf(func() { repo.WorkLog().Watch() }) })
	})
	// These are the whole act, with its copies and its write to the workspace.
	b.Run("snapshot-start", func(b *testing.B) {
		against(b, "statuses", 1.5, status, func() time.Duration { defer step(review.PutDown); edit(); return step(review.Work) })
	})
	b.Run("snapshot-end", func(b *testing.B) {
		against(b, "statuses", 1.5, status, func() time.Duration { step(review.Work); edit(); return step(review.PutDown) })
	})

	hook := func(name, fields, want string) {
		b.Run(name, func(b *testing.B) {
			measure(b, 1.25, func() time.Duration {
				var said string
				took := timeOf(func() { said = output(b, f.hook(fields)) })
				if !strings.Contains(said, want) {
					b.Fatalf("the hook does not say %q: %s", want, said)
				}
				return took
			})
		})
	}
	hook("hook-briefs", `"hook_event_name":"SessionStart","source":"compact"`, "(changed)")
	hook("hook-denies", beforeBash, `"deny"`)
	f.ws(b, "rule", "add", "allow", `Bash\((go test|tail)`)
	call(b, client, prompt.StateTool, map[string]any{"id": f.ids[2], "act": "work"})
	hook("hook-allows", beforeBash, `"allow"`)
}

// listOnTerminal times git ws list with its output on a terminal, where it follows places.
func (f *fixture) listOnTerminal(b *testing.B) time.Duration {
	b.Helper()
	list := command(f.Dir, "git-ws", "list")
	list.Env = append(os.Environ(), "GIT_PAGER=cat")
	var shown []byte
	took := timeOf(func() {
		terminal, err := pty.Start(list)
		check(b, err)
		shown, _ = io.ReadAll(terminal) // On Linux the end is an error.
		check(b, list.Wait())
		check(b, terminal.Close())
	})
	if count := strings.Count(string(shown), "(changed)") + strings.Count(string(shown), "(gone)"); count < 200 {
		b.Fatalf("only %d places are said to have changed", count)
	}
	return took
}
