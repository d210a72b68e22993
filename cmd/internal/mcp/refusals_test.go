package mcp_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/prompt"
)

// question is a valid question's arguments, with some replaced.
func question(changes args) args {
	all := args{"label": "Is it right?", "note": []string{bullet}}
	maps.Copy(all, changes)
	return all
}

// in is the same writer within a subtest.
func (w writer) in(t *testing.T) writer {
	w.user.t = t
	return w
}

func TestRefusesWording(t *testing.T) {
	u, w := start(t)
	u.Write("short.go", "1\n2\n3\n")
	full := "why :: " + strings.Repeat("é", 113)
	for name, test := range map[string]struct {
		changes args
		want    []string
	}{
		"no label":          {args{"label": ""}, []string{"label is empty"}},
		"label tells":       {args{"label": "It is right"}, []string{`end in "?"`}},
		"label of 2 lines":  {args{"label": "Is it\nright?"}, []string{"one line"}},
		"long label":        {args{"label": strings.Repeat("界", 200) + "?"}, []string{"201", "200", "界界界"}},
		"no bullet":         {args{"note": nil, "file": "login.go", "url": "https://example.org"}, []string{"at least one bullet"}},
		"no intention":      {args{"note": "just so"}, []string{"intention :: text", "just so"}},
		"strange intention": {args{"note": "because :: so"}, []string{"therefore, risk, rule"}},
		"long bullet":       {args{"note": full + "é"}, []string{"121", "120", "ééé", "rather than abbreviate", "cost nothing"}},
		"long caption":      {args{"file": "login.go", "says": full + "é"}, []string{"caption", "121"}},
		"long body":         {args{"note": []string{full, full, full}}, []string{"360", "300"}},
		"captions count":    {args{"note": []string{full, full}, "file": "login.go", "says": full}, []string{"360"}},
		"options count":     {args{"note": []string{full, full}, "options": []string{full, "b"}}, []string{"361"}},
		"one option":        {args{"options": []string{"a"}}, []string{"2 to 9"}},
		"ten options":       {args{"options": strings.Split("abcdefghij", "")}, []string{"not 10"}},
		"not a web address": {args{"url": "ftp://example.org/a"}, []string{"https://"}},
		"too tall":          {args{"also": slices.Repeat([]args{{"file": "login.go", "line": 30}}, 9)}, []string{"the limit is 80"}},
		"missing file":      {args{"file": "missing.go", "line": 1}, []string{"missing.go"}},
		"past the end":      {args{"file": "short.go", "line": 99}, []string{"99", "3 lines"}},
		"line alone":        {args{"line": 3}, []string{"needs a file"}},
		"strange side":      {args{"file": "login.go", "side": "left"}, []string{"left", "old"}},
		"outside":           {args{"file": ".git/config", "line": 1}, []string{".git"}},
		"unknown revspec":   {args{"revspec": "nowhere...HEAD"}, []string{"nowhere"}},
		"option as revspec": {args{"revspec": "--output=x"}, []string{"--output=x"}},
		"new and held":      {args{"act": "work"}, []string{"always goes to the user"}},
		"new and put down":  {args{"act": "put-down"}, []string{"always goes to the user"}},
		"unknown id":        {args{"id": "zzzzzzzz"}, []string{"zzzzzzzz", prompt.ListTool}},
		"all at once":       {args{"label": "No", "note": "so", "file": "missing.go"}, []string{`end in "?"`, "Bullet 1", "missing.go"}},
	} {
		t.Run(name, func(t *testing.T) { w.in(t).refused(prompt.QuestionTool, question(test.changes), test.want...) })
	}
	w.refused(prompt.FactTool, args{"label": "Is it so?"}, `end in "?"`)
	w.refused(prompt.FactTool, args{"label": "DONE at last"}, "DONE")
	w.refused(prompt.FactTool, args{"label": "It is so", "about": "zzzzzzzz"}, "zzzzzzzz")

	// At each limit exactly, with a web address that does not count.
	w.add(prompt.QuestionTool, args{
		"label": strings.Repeat("界", 199) + "？", "note": []string{full, full, "why :: " + strings.Repeat("é", 53)},
		"url": "https://example.org/" + strings.Repeat("a", 300), "says": full,
	})
}

func TestRefusesActsOnWhatIsNotTheWriters(t *testing.T) {
	u, w := start(t)
	asked, settled, later := w.ask("Asked?"), w.ask("Settled?"), w.ask("Later?")
	u.ws("settle", settled)
	u.ws("later", later)
	finished := w.hold("Finished?")
	w.finish(finished, "Done.")
	fact := w.add(prompt.FactTool, args{"label": "A fact"})
	answer := string(u.show(finished).Thread[0].ID)
	others := u.boundWriter().hold("Another's?")

	for id, why := range map[string]string{
		asked: "waits on the user", finished: "waits on the user", settled: "settled", later: "put it off",
		others: "held by claude-2", fact: "is a fact", answer: "is an entry", "zzzzzzzz": "No heading",
	} {
		for _, act := range review.Steps() {
			w.refused(prompt.StateTool, args{"id": id, "act": act}, why)
		}
		w.refused(prompt.QuestionTool, question(args{"id": id, "act": "work"}), why)
		if id != asked && id != finished {
			w.refused(prompt.QuestionTool, question(args{"id": id}), why)
		}
	}
	w.refused(prompt.FactTool, args{"id": asked, "label": "A fact"}, "not a fact")

	w.do(prompt.QuestionTool, question(args{"id": asked}), "rewrote "+asked)
	u.wantState(asked, review.Refine)
}

func TestRefusesTheUsersActs(t *testing.T) {
	u, w := start(t)
	id := w.hold("Mine?")
	for _, act := range []string{"settle", "DONE", "maybe"} {
		w.refused(prompt.StateTool, args{"id": id, "act": act}, strings.ToLower(act), "user's own")
		w.refused(prompt.QuestionTool, question(args{"id": id, "act": act}), "user's own")
	}
	w.refused(prompt.StateTool, args{"id": id, "act": "finish"}, "work, put-down, refine, close, close-for-sure")
	w.do(prompt.StateTool, args{"id": id, "act": "Put-Down"}, "put-down "+id)
	u.wantState(id, review.Todo)
}

func TestRefusesWorkOutOfTurn(t *testing.T) {
	u, w := start(t)
	held, urgent := w.hold("Held?"), u.write("raise", "Urgent")
	u.ws("priority", urgent, "A")
	w.refused(prompt.StateTool, args{"id": urgent, "act": "work"}, "one question at a time", held)
	w.act(held, "put-down")
	w.refused(prompt.StateTool, args{"id": held, "act": "work"}, "higher priority", urgent)
	w.refused(prompt.QuestionTool, question(args{"id": held, "act": "work"}), "higher priority", urgent)
	w.act(urgent, "work")
}

func TestClosingTakesTwoSteps(t *testing.T) {
	u, w := start(t)
	id := w.hold("Done?")
	ask, sure := args{"id": id, "act": "close"}, args{"id": id, "act": "close-for-sure"}
	w.refused(prompt.StateTool, sure, "only after close")

	w.refused(prompt.StateTool, ask, "refine", "close-for-sure", "result")
	w.act(id, "put-down") // Any other act spends the asking.
	w.refused(prompt.StateTool, sure, "only after close")

	w.refused(prompt.StateTool, ask)
	u.boundWriter().refused(prompt.StateTool, sure, "is for claude")
	w.refused(prompt.StateTool, args{"id": id, "act": "close-for-sure", "result": strings.Repeat("a", 121)}, "121")
	w.do(prompt.StateTool, sure, "Nothing is yours now", prompt.WaitTool)
	u.wantState(id, review.Closing)
}

func TestRefusesHandingOverWithNoBullet(t *testing.T) {
	_, w := start(t)
	id := w.hold("Bare?")
	w.do(prompt.QuestionTool, args{"id": id, "label": "Bare now?", "act": "work"})
	w.refused(prompt.StateTool, args{"id": id, "act": "refine"}, "at least one bullet")
}

func TestRefusesOnceToBuryAnAnswer(t *testing.T) {
	u, w := start(t)
	for tool, arguments := range map[string]args{prompt.StateTool: {"act": "refine"}, prompt.QuestionTool: question(nil)} {
		id := w.hold("Buried?")
		arguments["id"] = id
		u.ws("answer", id, "one more thing")
		w.refused(tool, arguments, "me: one more thing")
		w.do(tool, arguments)
		u.wantState(id, review.Refine)
	}
}

func TestDeletesOnlyWhatIsTheWritersToTidy(t *testing.T) {
	u, w := start(t)
	id := w.hold("Open?")
	w.finish(id, "Done.")
	thread := u.show(id).Thread
	fact := w.add(prompt.FactTool, args{"label": "A fact"})
	u.ws("pin", fact)

	w.refused(prompt.DeleteTool, args{"id": id}, "not settled")
	w.refused(prompt.DeleteTool, args{"id": thread[0].ID}, "user's answer")
	w.refused(prompt.DeleteTool, args{"id": fact}, "pinned")
	w.refused(prompt.DeleteTool, args{"id": "zzzzzzzz"}, "No heading")

	u.ws("pin", "--undo", fact)
	u.ws("settle", id)
	for _, id := range []string{string(thread[1].ID), fact, id} {
		w.do(prompt.DeleteTool, args{"id": id}, "dropped "+id)
	}
	u.wantIDs(nil)
}

func TestRefusesDiffsAndPagesThatAreNotThere(t *testing.T) {
	_, w := start(t)
	w.ask("Listed?")
	w.refused(prompt.DiffTool, args{"revspec": "HEAD"}, "is empty", change)
	w.refused(prompt.DiffTool, args{"revspec": change, "paths": "other.go"}, "is empty")
	w.refused(prompt.DiffTool, args{"revspec": change, "paths": "../other.go"}, "outside the repository")
	w.refused(prompt.DiffTool, args{"revspec": "nowhere"}, "nowhere")
	w.refused(prompt.DiffTool, args{"revspec": change, "page": 2}, "no page 2")
	w.refused(prompt.ListTool, args{"all": true, "page": 2}, "no page 2")
}
