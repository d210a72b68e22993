package mcp_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review"
	"git-ws/review/prompt"
)

func (u user) writerAs(name string) writer {
	u.t.Helper()
	return u.connect(mcpclient.Options{Name: "claude-code", Flags: []string{"-w", "login", "--as", name}})
}

func TestDelegatingWakesTheDelegateAndThenTheWriter(t *testing.T) {
	u := newUser(t)
	u.Git("config", "ws.writer.lead.delegates", "tester, docs")
	u.Git("config", "ws.writer.tester.description", "Writes tests")
	lead, tester := u.writerAs("lead"), u.writerAs("tester")
	lead.do(prompt.ListTool, nil, "- tester: Writes tests\n- docs")
	part := args{"to": "tester", "label": "Cover the lockout", "note": bullet}
	lead.refused(prompt.DelegateTool, part, "hold no question")
	whole := lead.hold("Lock it?")
	lead.refused(prompt.DelegateTool, args{"to": "other", "label": "Part", "note": bullet}, "tester, docs")

	woken := tester.begin(prompt.WaitTool, nil)
	id := lead.add(prompt.DelegateTool, part, "You still hold "+whole)
	wantText(t, woken().Text, "yours "+id, "Cover the lockout")
	if shown := u.show(id); shown.For != "tester" || shown.PartOf != review.ID(whole) {
		t.Errorf("the part is %+v", shown)
	}

	woken = lead.begin(prompt.WaitTool, nil)
	u.awaitWriters("login", "lead waiting", "tester working")
	tester.act(id, "work")
	tester.finish(id, "added TestLockout")
	wantText(t, woken().Text, "is back: finished « added TestLockout »")
}

func TestOnlyAWriterWithDelegatesIsOfferedTheTool(t *testing.T) {
	u := newUser(t)
	u.Git("config", "ws.writer.lead.delegates", "tester")
	for name, want := range map[string]bool{"lead": true, "tester": false} {
		w, _ := u.dial("--as", name)
		w.send(`{"jsonrpc":"2.0","id":2,"method":"tools/list"}`)
		tools := string(w.receive(2).Result)
		if strings.Contains(tools, prompt.DelegateTool) != want || len(tools) >= 9000 {
			t.Errorf("%s is offered %d bytes:\n%s", name, len(tools), tools)
		}
	}
}

func TestAToolThatIsNotOfferedIsRefusedInWords(t *testing.T) {
	u, w := start(t)
	u.Git("config", "ws.proposals", "false")
	w.refused(prompt.ProposeTool, args{"label": "Change it?", "note": bullet, "patch": "x"}, prompt.NoProposals)
	w.refused(prompt.DelegateTool, args{"to": "tester", "label": "Part", "note": bullet}, "no writer to delegate to")
}

func TestANewSessionGetsInstructionsAndPinnedFacts(t *testing.T) {
	u, first := start(t)
	u.ws("pin", first.add(prompt.FactTool, args{"label": "Logins are rate-limited", "note": "rule :: five a minute"}))
	first.add(prompt.FactTool, args{"label": "Not worth keeping"})
	u.ws("new", "notes")
	u.ws("pin", u.write("fact", "Errors are wrapped"))
	u.Git("config", "ws.memory", "notes")
	u.Write("lead.md", "\ufeffKeep commits small.\r\nRun the tests.\r\n")
	u.Git("config", "ws.writer.lead.instructions", "lead.md")

	lead := u.writerAs("lead")
	told := lead.do(prompt.ListTool, nil, "for you:\nKeep commits small.\nRun the tests.\n\n",
		"pinned — Errors are wrapped\npinned — Logins are rate-limited\n  - rule :: five a minute").Text
	wantNoText(t, told, "Not worth keeping")
	wantNoText(t, lead.do(prompt.ListTool, nil).Text, "pinned —")
}
