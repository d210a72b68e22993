//go:build unix

package web_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/view"
)

// drawn is what the page showed as a key or a button went down. It is read from the text on screen, and from no version.
type drawn struct {
	ID    review.ID `json:"id"`
	Title string    `json:"title"`
	// Patch has the lines that a proposal adds, and Picked the lines that were picked.
	Patch  []string `json:"patch"`
	Picked []string `json:"picked"`
	// Results are all the writer's results that have been in sight so far.
	Results []string `json:"results"`
}

// recorder notes what is drawn at each input, counts how long the page has been idle, and can hold its reads back.
const recorder = `{
	const texts = (selector) => $$(selector).map((e) => e.textContent.trim()), results = new Set();
	const look = () => {
		const view = $(".body")?.getBoundingClientRect();
		for (const result of $$(".entry.writer > .text")) {
			const box = result.getBoundingClientRect();
			if (box.top >= view.top - 1 && box.bottom <= view.bottom + 1) results.add(result.textContent);
		}
	};
	new MutationObserver(look).observe($("#shown"), {childList: true, subtree: true});
	const isInSight = (e) => e && e.getBoundingClientRect().bottom > $(".body").getBoundingClientRect().top && e.getBoundingClientRect().top < $(".body").getBoundingClientRect().bottom;
	const addressed = (event) => event?.type === "click" ? event.target.closest(".talk") : [$(".addressed"), $(".picked")].some(isInSight) ? $(".addressed") : null;
	const title = (holder) => [...(holder?.querySelector(".title")?.childNodes ?? [])].filter((e) => e.className !== "priority").map((e) => e.textContent).join("").trim();
	const note = (event, holder = addressed(event) ?? $(".frame")) => (look(), window.drawn = {
		id: holder?.dataset.id, title: title(holder), results: [...results], picked: texts(".line.picked > code:last-of-type"),
		patch: texts(".proposal:not(.entry *) .line.added > code"),
	});
	for (const input of ["keydown", "click"]) window.addEventListener(input, note, {capture: true});
	note();
	setInterval(() => (window.idle = $("[aria-busy=true]") ? 0 : window.idle + 1), 5);
	const send = window.fetch;
	window.fetch = async (url, options) => (options || (await window.gate), send(url, options));
	return true;
}`

// trial is a user who works the page at random, while a writer changes what it shows.
type trial struct {
	*browsing
	random *rand.Rand
	// checked is the last commit that has been looked at.
	checked string
	serial  int
	typed   []string
	// written has every text of the workspace so far.
	written strings.Builder
	acts    int
}

// TestTrialOfTheWebPage checks each act of the user's against what was drawn before the input that made it.
func TestTrialOfTheWebPage(t *testing.T) {
	gittest.Isolate(t)
	browser := startChromium(t)
	for seed := range uint64(gittest.Size(1, 3)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := &trial{browsing: newBrowsing(browser, t), random: rand.New(rand.NewPCG(seed, 1))}
			s.ask(3)
			s.propose("", "first.go")
			s.open()
			s.holds(`(() => ` + recorder + `)()`)
			s.checked = s.repo.Git("rev-parse", "refs/workspaces/login")
			s.press("y") // So that there is an act to check, however the races go.
			s.checkActs()
			steps := gittest.Size(24, 200)
			for range steps {
				s.step()
			}
			s.await("every typed word to be sent or kept", func() bool {
				kept := s.written.String() + strings.Join(s.drafts(), " ")
				return !slices.ContainsFunc(s.typed, func(word string) bool { return !strings.Contains(kept, word) })
			})
			s.forgive("status of 4") // The browser logs each refusal.
			t.Logf("%d steps: %d acts checked, %d words typed", steps, s.acts, len(s.typed))
			if s.acts == 0 {
				t.Error("no act was checked")
			}
		})
	}
}

func pick[T any](s *trial, choices ...T) T { return choices[s.random.IntN(len(choices))] }

// word is a text that stands nowhere else.
func (s *trial) word() string {
	s.serial++
	return fmt.Sprintf("w%dx", s.serial)
}

func (s *trial) rest() {
	s.holds(`window.idle = 0`)
	s.until(`window.idle > 4`)
}

// step readies an input, and has the writer strike before it or at the same time.
func (s *trial) step() {
	input := s.ready()
	change := s.change(evaluate[string](s.tab, `$(".frame")?.dataset.id ?? ""`))
	switch s.random.IntN(3) {
	case 0: // The page has not caught up.
		s.holds(`void (window.gate = new Promise((open) => (window.openGate = open)))`)
		s.check(change())
		input()
		s.holds(`window.openGate()`)
	case 1:
		s.check(change())
		s.rest()
		input()
	default:
		var writer sync.WaitGroup
		var err error
		writer.Go(func() { err = change() })
		input()
		writer.Wait()
		s.check(err)
	}
	s.checkActs()
	for s.holds(`$("#composer:not([hidden]), .menu[open], dialog[open]")`) {
		s.press(kb.Escape)
	}
}

// ready moves about and types, and returns the last input of a step, which alone can make an act.
func (s *trial) ready() (input func()) {
	keys := func(keys string) func() { return func() { s.press(keys) } }
	clicking := func(selector string) func() {
		nth := s.random.IntN(100)
		return func() { s.pointAtNth(selector, nth) }
	}
	pick(s, keys(""), keys("f"), keys("f"), keys("b"), keys("d"), clicking("#rows > li"))()
	if s.rest(); s.holds(`$(".reading")`) {
		s.press(pick(s, "", "}", "{", "x", "e", ">", "_", "|", "X", "s", "]", "q", "q"))
		s.rest()
	}
	switch s.random.IntN(6) {
	case 0, 1:
		s.write("r")
		return pick(s, keys(kb.Enter), keys(kb.Enter), keys(kb.Escape), clicking(".acts > [data-takes-text]"), clicking("#rows > li"))
	case 2:
		clicking(".line:not(details:not([open]) *) > .gutter")()
		s.write("c")
		return keys(kb.Enter)
	}
	return pick(s, keys("y"), keys("y"), keys("n"), keys("t"), keys("m"), keys("fy"), clicking(".acts > [data-takes-text]"))
}

// write opens a field with a key, and types a word in it.
func (s *trial) write(key string) {
	s.press(key)
	if s.rest(); s.holds(`!$("#composer").hidden`) {
		word := s.word()
		s.typed = append(s.typed, word)
		s.press(" " + word)
	}
}

// change returns something for the writer to do, most often to the heading that is open. The rules may refuse it.
func (s *trial) change(open string) func() error {
	word := s.word()
	call := func(tool string, calls ...mcpclient.Args) func() error {
		return func() error {
			for _, args := range calls {
				if _, err := s.writer.Call(s.t.Context(), tool, args); err != nil {
					return err
				}
			}
			return nil
		}
	}
	question := func(id string) func() error {
		return call(prompt.QuestionTool, mcpclient.Args{
			"id": id, "label": "Keep " + word + "?", "note": "why :: it is new",
			"file": "login.go", "line": 10, "end_line": 40, "revspec": pick(s, "main...HEAD", "HEAD"),
		})
	}
	proposal := call(prompt.ProposeTool, mcpclient.Args{"id": open, "label": "Check first?", "note": "why :: it is safer",
		"actions": []mcpclient.Args{{"action": "create", "file": word + ".go", "text": word + "()\n"}}})
	handBack := call(prompt.StateTool, mcpclient.Args{"id": open, "act": "work"}, mcpclient.Args{"id": open, "act": "refine", "result": word})
	edit := func() error {
		s.repo.Write("login.go", word+"()\n"+s.repo.Read("login.go"))
		return nil
	}
	rebase := func() error {
		_, err := s.repo.Try("commit", "--amend", "--allow-empty", "--message", word, "login.go")
		if err == nil {
			_, err = s.repo.Try("rebase", "--force-rebase", "main")
		}
		return err
	}
	return pick(s, question(open), question(open), question(""), question(""), proposal, proposal, handBack, edit, rebase)
}

// checkActs waits for the page, and holds each new commit of the user's against what was drawn.
func (s *trial) checkActs() {
	s.rest()
	shown := evaluate[drawn](s.tab, `window.drawn`)
	for entry := range strings.SplitSeq(s.repo.Git("log", "--reverse", "-z", "--format=%H %B", s.checked+"..refs/workspaces/login"), "\x00") {
		commit, message, found := strings.Cut(entry, " ")
		if !found {
			continue
		}
		switch event := review.ParseEvent(message); event.Verb {
		case review.Asked, review.Rewrote, review.Verb(review.Work), review.Verb(review.HandOver), review.Verb(review.PutDown):
		default:
			s.acts++
			after := s.workspaceAt(commit)
			s.written.Write(after.Bytes())
			if fault := s.faultIn(event, shown, after); fault != "" {
				s.t.Fatalf("%s\n%s\nThe page showed %+v", message, fault, shown)
			}
		}
		s.checked = commit
	}
}

// faultIn says how an act is on something other than what was drawn, if it is.
func (s *trial) faultIn(event review.Event, d drawn, after *review.Workspace) string {
	if event.Verb == review.Raised {
		subject, _ := after.Get(event.IDs[0])
		var quoted []string
		for _, place := range subject.Body().Places {
			for _, line := range view.CodeLines(place) {
				if line.Anchored {
					quoted = append(quoted, line.Text)
				}
			}
		}
		if len(d.Picked) > 0 && !slices.Equal(quoted, d.Picked) {
			return fmt.Sprintf("The subject is on %q.", quoted)
		}
		return ""
	}
	question, _ := s.workspaceAt(s.checked).Get(event.IDs[0])
	if question.ID() != d.ID || strings.TrimSpace(question.Title()) != d.Title { // A page draws no space around a title.
		return fmt.Sprintf("The act is on %q.", question.Title())
	}
	if question.AsksToApply() {
		if patch := s.repo.Git("show", s.checked+":"+question.Proposal().Patch); len(d.Patch) != 1 || !strings.Contains(patch, "+"+d.Patch[0]) {
			return "The act is on the patch\n" + patch
		}
	}
	if entries := question.Entries(); len(entries) > 0 {
		if last := entries[len(entries)-1]; last.Kind() == review.WriterEntryKind && !last.IsEarlierWording() && !slices.Contains(d.Results, last.Title()) {
			return fmt.Sprintf("The result %q has never been in sight.", last.Title())
		}
	}
	return ""
}
