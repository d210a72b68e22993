//go:build unix

package tui_test

import (
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/view"
)

// onLine moves down until the cursor is on a row with the text.
func (s *scene) onLine(text string) {
	s.t.Helper()
	s.see(text)
	for screen := s.see(cursor); !screen.Has(cursor, text); screen = s.see(cursor) {
		was := screen.Find(cursor)
		s.press("down")
		s.until("the cursor to move", func(screen tuitest.Screen) bool { return screen.Find(cursor) > was })
	}
}

func (s *scene) hasRules(parts ...string) {
	s.t.Helper()
	s.awaitStored("the rules", func(view.Workspace) bool {
		rules := s.ws("rule")
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(rules, part) })
	})
}

func TestKeysThatAnswer(t *testing.T) {
	s, ids := reviewing(t, 5)
	choice := s.write(prompt.QuestionTool, args{"label": "How long?", "note": "why :: it must end", "options": []string{"an hour", "a day"}})
	s.see("How long?")

	s.enter("r", "typed")
	s.hasAnswers(ids[1], "typed")
	s.press("R", "a", "alt+enter", "b", "enter")
	s.hasAnswers(ids[2], "a\nb")
	s.press("v", "right", "?")
	s.hasAnswers(ids[3], `"change" ?`)
	s.press("y")
	s.hasAnswers(ids[4], "yes")

	s.draft("r", "kept for later")
	s.press("esc")
	s.lose("> kept for later")
	s.press("r", "enter")
	s.hasAnswers(ids[5], "kept for later")

	s.see("2", "a day")
	s.press("3", "2")
	s.hasAnswers(choice, "a day")
}

func TestKeysOnAFinishedQuestion(t *testing.T) {
	s, ids := newScene(t), []string{}
	for n := 1; n <= 2; n++ {
		id := s.ask(n)
		s.ws("yes", id)
		s.work(id)
		s.replace("login.go", "step11()", "mended()")
		s.finish(id, "It is done.")
		ids = append(ids, id)
	}
	s.open()
	s.see("It is done.")
	s.see("+", "mended()")

	s.press("y")
	s.hasState(ids[0], review.Done)
	s.draft("n", "a test")
	s.see("missing")
	s.press("enter")
	s.hasState(ids[1], review.Todo)
	s.hears(ids[1], "a test")
}

func TestKeysThatRaise(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.enter("alt+enter", "In general")
	if places := s.titled("In general").Places; len(places) > 0 {
		t.Errorf("a subject raised on a title has the places %v", places)
	}

	s.press("f")
	s.isOn(1)
	s.onLine("step11()")
	s.enter("c", "One line")
	s.titled("One line")
	s.see(cursor, "One line")
	s.press("f")
	s.isOn(1)
	s.onLine("step11()")
	s.press("v", "down", "down")
	s.enter("c", "Three lines")
	for label, end := range map[string]int{"One line": 0, "Three lines": 13} {
		if at := s.titled(label).Places; len(at) != 1 || at[0].Path != "login.go" || at[0].Line != 11 || at[0].EndLine != end {
			t.Errorf("%q has the places %+v", label, at)
		}
	}
	s.hears("Three lines", "step12()")
}

func TestKeysThatMove(t *testing.T) {
	s, _ := reviewing(t, 4)
	for _, step := range []struct{ key, row string }{
		{"f", title(2)}, {"alt+n", title(3)}, {"b", title(2)}, {"alt+p", title(1)}, {"b", title(4)}, {"f", title(1)},
		{"down", reason(1)}, {"up", title(1)}, {"ctrl+n", reason(1)}, {"ctrl+p", title(1)},
		{"G", title(4)}, {"g", title(1)},
	} {
		s.press(step.key)
		s.see(cursor, step.row)
	}
	s.press("tab")
	s.lose(reason(1))
	s.press("tab")
	s.isOn(1)
	s.enter("/", "REASON FOR 3")
	s.see(cursor, reason(3))
}

func TestAQuestionThatWaitsOnTheWriterStaysFolded(t *testing.T) {
	s, _ := reviewing(t, 2)
	s.press("y")
	s.isOn(2)
	s.press("g")
	s.until("the next title right under the cursor", func(screen tuitest.Screen) bool {
		return screen.Find(cursor, "Queued", title(1)) == screen.Find(title(2))-1
	})
	s.press("tab")
	s.isOn(1)
}

func TestKeysThatArrange(t *testing.T) {
	s, ids := reviewing(t, 3)
	s.press("m")
	s.see("Later", title(1))
	s.press("g", "m")
	s.see(cursor, "Queued", title(1))
	s.press("t")
	s.see("Settled", title(1))
	s.isOn(2)
	s.press("g", "t")
	s.see(cursor, "Finished", title(1))

	s.enter(",", "A")
	s.see("[#A]", title(1))
	s.enter("e", " Really?")
	s.titled(title(1) + " Really?")
	s.press("alt+down", "alt+down")
	s.holds(ids[2], ids[3], ids[1])
	s.press("alt+up")
	s.holds(ids[2], ids[1], ids[3])
	s.press("u")
	s.holds(ids[2], ids[3], ids[1])
}

func TestKeysOnFacts(t *testing.T) {
	s := newScene(t)
	pinned, loose := s.tell("Worth keeping", ""), s.tell("Nothing needs this", "")
	s.open()
	s.press("p")
	s.await("a pin", func(h view.Heading) bool { return string(h.ID) == pinned && h.Pinned })
	s.press("t")
	s.await("a read fact", func(h view.Heading) bool { return string(h.ID) == pinned && h.Read })
	s.see(cursor, "Nothing needs this")
	s.holds(pinned, loose)

	s.press("F")
	s.see("Drop 1 ", "unread")
	s.press("y")
	s.holds(pinned)
}

func TestKeysThatDrop(t *testing.T) {
	s, ids := reviewing(t, 3)
	s.press("k")
	s.see("Drop", title(1))
	s.press("n", "f", "k")
	s.see("Drop", title(2))
	s.press("y")
	s.holds(ids[1], ids[3])
	s.isOn(3)
	s.press("ctrl+k")
	s.holds(ids[1])
	s.hasAnswers(ids[1])
	s.press("u")
	s.holds(ids[1], ids[3])
}

func TestKeysInTheDiff(t *testing.T) {
	s := newScene(t)
	s.Write("other.go", "elsewhere()\n")
	s.Commit("Add another file")
	id := s.ask(1)
	s.open()
	s.press("d")
	s.see("This hunk")
	s.see("step10(changed)")
	s.enter("c", "From the diff")
	if at := s.titled("From the diff").Places; len(at) != 1 || at[0].Line != 10 {
		t.Errorf("the subject has the places %+v", at)
	}
	s.press("+")
	s.see("step20(changed)")
	s.press("+")
	s.see("Whole change", "2 files")
	s.press("y")
	s.hasAnswers(id, "yes")
	s.press("]")
	s.see("elsewhere()")
	s.press("q")
	s.lose("Whole change")
	s.see("Queued", "From the diff")
}

func TestTheEditorOpensWhereTheLineIsNow(t *testing.T) {
	s := newScene(t)
	s.useEditor(`echo "opened $*"; read -r line; printf '\033[2J'`)
	s.ask(1)
	s.Write("login.go", "one()\ntwo()\n"+s.Read("login.go"))
	s.open()
	s.isOn(1)
	s.press("enter")
	s.see("opened", "+12")
	s.press("enter")
	s.isOn(1)
	for _, key := range []string{"enter", "o"} {
		s.onLine("step11()")
		s.press(key)
		s.see("opened", "+13")
		s.press("enter")
		s.isOn(1)
	}
}

func TestTheEditorOpensInACloneThatLacksTheCommit(t *testing.T) {
	s := newScene(t)
	s.useEditor(`echo "opened $*"; read -r line`)
	s.ask(1)
	s.Write("login.go", "one()\ntwo()\n"+s.Read("login.go"))
	s.Git("commit", "-qa", "--amend", "--no-edit")
	s.Git("reflog", "expire", "--expire=now", "--all")
	s.Git("prune")
	s.open()
	s.onLine("step11()")
	s.press("o")
	s.see("opened", "+13")
	s.press("enter")
}

func TestKeysForTheGoal(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.enter("w", "Ship it safely")
	s.awaitStored("the goal", func(workspace view.Workspace) bool { return workspace.Goal == "Ship it safely" })
	s.press("ctrl+w")
	s.hears("Ship it safely")
}

func TestKeysForRules(t *testing.T) {
	s, _ := reviewing(t, 1)
	for key, kind := range map[string]string{"S": "steer", "B": "deny", "W": "allow"} {
		s.press(key)
		if s.enter("a", "^Web"+key); kind != "allow" {
			s.check(s.terminal.Type("Ask first.\r"))
		}
		s.hasRules(kind, "^Web"+key)
		s.press("q")
	}
	s.press("B")
	s.press("e")
	s.enter("enter", " Always.")
	s.hasRules("Ask first. Always.")
	s.press("d")
	s.awaitStored("no deny rule", func(view.Workspace) bool { return !strings.Contains(s.ws("rule"), "deny") })
}

func TestKeysThatOpenPanels(t *testing.T) {
	s, _ := reviewing(t, 1)
	for key, shown := range map[string]string{"h": "Answer yes", "f1": "Answer yes", "O": "Writers", "a": "Writers"} {
		s.press(key)
		s.lose(reason(1))
		s.see(shown)
		s.press("q")
		s.isOn(1)
	}
}

func TestTheHelpOpensOnTheEverydayKeysOfTheView(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.press("h")
	for _, row := range []string{"Answer yes", "Show the diff for this question", "Finish the review", "h all keys"} {
		s.see(row)
	}
	s.lose("Revert an applied proposal")
	s.press("h")
	s.see("Revert an applied proposal")
	s.see("h close")
	s.press("h")
	s.isOn(1)
	s.press("d", "h")
	for _, row := range []string{"Answer yes", "Mark the file as viewed", "Finish the review"} {
		s.see(row)
	}
}

func TestAKeyWithNoUseSaysSo(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.press("j")
	s.see("ws.keys vim")
	s.press("~")
	s.see("~ does nothing here. h shows the keys.")
	s.press("y")
	s.see("d read the change", "Q finish")
}

func TestTheCodePane(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.press("ctrl+g")
	s.see(title(1), "Changes", "Files", "Output")
	s.Write("login.go", s.Read("login.go")+"uncommitted()\n")
	s.see("uncommitted()")
	s.press("tab")
	s.lose("Uncommitted")
	s.see("│"+cursor, "login.go")
	s.press("enter")
	s.see("step1()")
	s.press("tab")
	s.see("→ asked")

	s.check(s.terminal.Resize(tuitest.Size{Width: 99, Height: 36}))
	s.lose(reason(1))
	s.press("ctrl+g")
	s.isOn(1)
	s.lose("Changes")
}

func TestKeysThatTurnPages(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.shrink(40, 12)
	s.press("space")
	s.lose(title(1))
	s.see("step10(changed)")
	s.press("pgup")
	s.see(cursor, title(1))
}

func TestKeysThatChangeWorkspace(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.callOn(s.connect("other"), prompt.QuestionTool, args{"label": "Is this elsewhere?", "note": "why :: it is"})
	s.press("space")
	s.see("Asked", "Is this elsewhere?")
	s.press("P")
	s.see("login")
	s.press("g")
	s.see(cursor, "login")
	s.press("enter")
	s.isOn(1)
}

func TestTheUserPicksWhenNoWorkspaceIsChosen(t *testing.T) {
	s := newScene(t)
	s.ask(1)
	s.ws("new", "other")
	s.Repo = s.Worktree("elsewhere")
	s.open()
	s.see("other")
	s.see(cursor, "login")
	s.press("enter")
	s.isOn(1)
}

func TestKeysCanBeRebound(t *testing.T) {
	s := newScene(t)
	s.Git("config", "ws.keys", "vim")
	s.Git("config", "ws.key.yes", "Y")
	id := s.ask(1)
	s.open()
	s.press("j")
	s.see(cursor, reason(1))
	s.press("k")
	s.see(cursor, title(1))
	s.press("y", "Y")
	s.hasAnswers(id, "yes")
	if count := s.quitAndCountAnswers(); count != 1 {
		t.Errorf("y and Y gave %d answers", count)
	}
}

func TestAQuestionCallsTheUser(t *testing.T) {
	s, _ := reviewing(t, 1)
	s.tell("Only a fact", "")
	s.see("Only a fact")
	s.ask(2)
	s.contains(s.calls(title(2))[0], title(2))
}

func TestTheFooterDrawsArrowKeys(t *testing.T) {
	s, ids := reviewing(t, 1)
	s.ws("drop", ids[1])
	s.see("↓ down")
}
