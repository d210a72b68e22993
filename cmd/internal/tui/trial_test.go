//go:build unix

package tui_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// TestTrialOfKeys presses random keys while a writer changes the questions and their code. Every act
// must land on words and code that the terminal had drawn before its key, and no typed text may be lost.
//
// It depends on no timing. With no reaction time, each change is drawn before the next key.
// With an hour's, keys race the changes, and none may count on what has changed.
func TestTrialOfKeys(t *testing.T) {
	var total tally
	for seed := range uint64(gittest.Size(2, 10)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := newRound(t, seed, []time.Duration{0, slowly}[seed%2], &total)
			for range gittest.Size(100, 300) {
				r.step()
			}
			r.checkTypedText()
		})
	}
	t.Logf("%+v", total)
	if total.acts == 0 || total.changes == 0 || total.texts == 0 {
		t.Error("the trial has checked nothing")
	}
}

type tally struct{ keys, changes, acts, subjectsOnCode, applies, texts int }

const trialQuestions = 4

// tokens are what every title (w), result (r), patch (p) and line of code (c) is made of. Each is unique, and names its question.
var tokens = regexp.MustCompile(`q(\d)([wrpc])\d+x`)

// underCursor returns the token in the cursor's row, its question and its kind, or nil.
func underCursor(screen tuitest.Screen) []string {
	if row := screen.Find(cursor); row >= 0 {
		return tokens.FindStringSubmatch(screen[row].String())
	}
	return nil
}

// round is one seed's repository, writer and user.
type round struct {
	*scene
	random *rand.Rand
	total  *tally
	store  *workspace.Workspace
	ids    []string
	serial int

	// screen is the last that the user looked at, and drawn has every token that was on any.
	screen tuitest.Screen
	drawn  map[string]bool
	// typing means that a prompt is open. It was opened by a key on openedOn.
	typing   bool
	openedOn tuitest.Screen
	typed    []string
}

func newRound(t *testing.T, seed uint64, reaction time.Duration, total *tally) *round {
	r := &round{scene: newScene(t), random: rand.New(rand.NewPCG(seed, 0)), total: total}
	r.reaction, r.size = reaction, tuitest.Size{Width: 80, Height: 18}
	for n := range trialQuestions {
		for range 14 {
			r.addLine(n)
		}
	}
	r.Commit("Add the code")
	for n := range trialQuestions {
		r.ids = append(r.ids, r.write(prompt.QuestionTool, r.wording(n, "")))
	}
	repo, err := workspace.Open(r.Dir)
	r.check(err)
	t.Cleanup(func() { r.check(repo.Close()) })
	r.store, err = repo.Select("login")
	r.check(err)
	r.start()
	return r
}

func (r *round) token(question int, kind string) string {
	r.serial++
	return fmt.Sprintf("q%d%s%dx", question, kind, r.serial)
}

func (r *round) start() {
	r.open()
	r.drawn, r.typing = map[string]bool{}, false
	r.look()
}

// look waits until the UI has taken all input so far. It pastes a new text, which either goes into a prompt or is quoted in a refusal.
func (r *round) look() {
	r.t.Helper()
	r.serial++
	text := fmt.Sprintf("t%dx", r.serial)
	r.check(r.terminal.Paste(text + " "))
	before, wasTyping := r.screen, r.typing
	r.until("the paste "+text, func(screen tuitest.Screen) bool {
		r.screen = screen
		return screen.Has(text) && !screen.Has("Reading the diff")
	})
	if r.typing = !r.screen.Has("Open a prompt first", text); r.typing {
		r.typed = append(r.typed, text)
	}
	if r.typing && !wasTyping {
		r.openedOn = slices.Concat(r.screen, before)
	}
	for _, token := range tokens.FindAllString(r.screen.String(), -1) {
		r.drawn[token] = true
	}
}

func (r *round) read() *workspace.Snapshot {
	snapshot, err := r.store.Read()
	r.check(err)
	return snapshot
}

func (r *round) step() {
	if r.random.IntN(60) == 0 {
		r.check(r.terminal.Signal(os.Kill))
		r.start()
	}
	if r.random.IntN(4) == 0 {
		r.change()
		if r.reaction == 0 {
			r.check(r.terminal.Type(ansi.Focus)) // It has the UI read the workspace again.
			r.look()
		}
	}
	before, saw, drawn, wasTyping := r.read(), r.screen, maps.Clone(r.drawn), r.typing
	input := r.input()
	r.total.keys++
	r.look()
	if after := r.read(); after.Commit != before.Commit {
		if wasTyping && input != "enter" {
			r.t.Fatalf("%s was an act at a prompt:\n%s", input, saw)
		}
		if fault := r.judge(before, after, saw, drawn, wasTyping); fault != "" {
			r.t.Fatalf("%s %s:\n%s", input, fault, saw)
		}
	}
}

// input presses a key or uses the mouse, and says which.
func (r *round) input() string {
	choices := "y y y y n t m ? u r r c c N i f f b G down down up tab d esc esc ctrl+g click click wheel wheel"
	if r.screen.Has("viewed") {
		choices += " x } { > < e _ T X s + - ]"
	}
	if r.typing {
		choices = "enter enter enter esc y t click wheel"
	}
	if under := underCursor(r.screen); under != nil && under[2] == "c" && !r.typing {
		choices += strings.Repeat(" c", 20)
	}
	all := strings.Fields(choices)
	input, y := all[r.random.IntN(len(all))], r.random.IntN(18)
	switch {
	case input == "click":
		r.check(r.terminal.Mouse(ansi.MouseLeft, 30, y))
	case input == "wheel":
		r.check(r.terminal.Mouse(ansi.MouseWheelDown, 30, y))
	case input == "y" && !r.typing && r.mayBeLoadingAPatch():
		return "nothing"
	default:
		r.press(input)
	}
	return input
}

// mayBeLoadingAPatch reports whether a patch could be drawn between the last look and a key, which with no reaction time is soon enough.
func (r *round) mayBeLoadingAPatch() bool {
	showsPatch := slices.ContainsFunc(tokens.FindAllStringSubmatch(r.screen.String(), -1), func(token []string) bool { return token[2] == "p" })
	return r.reaction == 0 && !showsPatch && slices.ContainsFunc(r.read().Where(review.Heading.AsksToApply), func(h review.Heading) bool {
		return r.screen.Has(tokens.FindString(h.Title())[:2])
	})
}

// judge says what is wrong with the act that led from one snapshot to the next, if anything.
func (r *round) judge(before, after *workspace.Snapshot, saw tuitest.Screen, drawn map[string]bool, wasTyping bool) string {
	var event review.Event
	for moment, err := range r.store.History() {
		r.check(err)
		event = moment.Event
		break
	}
	r.total.acts++
	if event.Verb == review.Undid {
		return ""
	}
	if event.Verb == review.Raised {
		subject, _ := after.Get(event.IDs[0])
		return r.judgePlaces(subject.Outline().Places)
	}
	heading, _ := before.Get(event.IDs[0])
	title := tokens.FindStringSubmatch(heading.Title())
	if title == nil { // It is a subject of the user's.
		return ""
	}
	needed := []string{title[0]}
	if entries := heading.Entries(); heading.State() == review.Closing && len(entries) > 0 && entries[len(entries)-1].IsResult() {
		needed = append(needed, tokens.FindString(entries[len(entries)-1].Title()))
	}
	if event.Verb == review.DidApply {
		r.total.applies++
		needed = append(needed, tokens.FindString(r.Read("proposed"+title[1]+".txt")))
		r.Remove("proposed" + title[1] + ".txt")
	}
	for _, token := range needed {
		if !drawn[token] {
			return "acted on " + token + ", which was never drawn"
		}
	}
	if !saw.Has("q" + title[1]) {
		return "acted on " + title[0] + ", of which nothing was in sight"
	}
	if under := underCursor(saw); under != nil && under[1] != title[1] && !wasTyping {
		return "acted on " + title[0] + ", and not on what was under the cursor"
	}
	return ""
}

// judgePlaces checks a subject against the screens on either side of the key that opened its prompt.
func (r *round) judgePlaces(places []review.Place) string {
	for _, at := range places {
		for _, line := range at.Quote {
			r.total.subjectsOnCode++
			if !r.openedOn.Has(strings.TrimSpace(line)) {
				return "raised a subject on " + line + ", which was not drawn"
			}
		}
	}
	return ""
}

func (r *round) checkTypedText() {
	kept := r.Git("log", "--patch", "workspaces/login")
	drafts, err := screen.DraftsOf(r.store).All()
	r.check(err)
	for _, draft := range drafts {
		kept += draft.Request.Text
	}
	r.contains(kept, r.typed...)
	r.total.texts += len(r.typed)
}

// The writer's side.

func (r *round) addLine(question int) {
	name := fmt.Sprintf("code%d.txt", question)
	below, _ := os.ReadFile(r.Path(name)) // The first line makes the file.
	r.Write(name, r.token(question, "c")+"\n"+string(below))
}

func (r *round) wording(question int, id string) args {
	return args{
		"id": id, "label": "Keep " + r.token(question, "w") + "?", "note": "why :: it is new",
		"file": fmt.Sprintf("code%d.txt", question), "line": 7, "revspec": "main...HEAD",
	}
}

// try makes a call that the question's state may not allow.
func (r *round) try(tool string, arguments args) {
	_, err := r.writer.Call(r.t.Context(), tool, arguments)
	r.check(err)
}

// change alters a question or its code, most often the one that is under the cursor.
func (r *round) change() {
	r.total.changes++
	n := r.random.IntN(trialQuestions)
	if under := underCursor(r.screen); r.random.IntN(4) > 0 && under != nil {
		n = int(under[1][0] - '0')
	}
	id, kind := r.ids[n], r.random.IntN(8)
	if kind < 6 {
		r.ws("answer", id, "Go on.")
		r.try(prompt.ListTool, nil)
		r.try(prompt.StateTool, args{"id": id, "act": "work"})
	}
	switch kind {
	case 0, 1:
		r.try(prompt.QuestionTool, r.wording(n, id))
	case 2, 3:
		r.try(prompt.StateTool, args{"id": id, "act": "close"})
		r.try(prompt.StateTool, args{"id": id, "act": "close-for-sure", "result": "Done as " + r.token(n, "r")})
	case 4, 5:
		r.try(prompt.ProposeTool, args{"id": id, "label": "Add " + r.token(n, "w") + "?", "note": "why :: it is missing", "actions": []args{
			{"action": "create", "file": fmt.Sprintf("proposed%d.txt", n), "text": r.token(n, "p") + "\n"},
		}})
	case 6:
		r.addLine(n)
	default:
		r.addLine(n)
		r.Commit("Add a line")
		r.Git("rebase", "--quiet", "--force-rebase", "main")
	}
}
