package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"git-ws/cmd/internal/service"
	"git-ws/review/action"
	"git-ws/review/writers"
)

// askPermission has a run writer wait on a call.
func (s *site) askPermission(call, detail string) *writers.Run {
	s.Helper()
	run, err := writers.PlanRun(s.ws, "gemini")
	s.check(err)
	s.check(writers.BeginRun(s.ws, run))
	s.Cleanup(func() { s.check(run.End(nil)) })
	s.check(run.AskPermission(call, detail))
	return run
}

func (s *site) pendingPermission() writers.PermissionID {
	s.Helper()
	status, err := writers.StatusOf(s.ws, s.snapshot())
	s.check(err)
	if asked := status.Writers[0].Permission; asked != nil {
		return asked.ID
	}
	return ""
}

func TestAnAnswerIsForTheRequestThatWasShown(t *testing.T) {
	s := newSite(t, service.Web{})
	run := s.askPermission("Bash(make)", "")
	shown := s.pendingPermission()
	s.check(run.AskPermission("Bash(rm -r .)", ""))
	for _, id := range []writers.PermissionID{shown, ""} {
		s.has(s.expect(http.StatusUnprocessableEntity, s.post(action.Request{Name: action.Permit, Permission: id})), "answered or withdrawn")
	}
	s.has(s.expect(http.StatusOK, s.post(action.Request{Name: action.Deny, Permission: s.pendingPermission()})), "gemini was refused")
}

func TestReadOnlyShowsWritersAndDirectsNone(t *testing.T) {
	s := newSite(t, service.Web{ReadOnly: true})
	s.askPermission("Bash(echo <b>\nrm x)", "+<script>\x1b\n")
	parts := s.listen("writers=true")(func(news update) bool { return news.Parts != nil }).Parts
	page := string(parts["requests"] + parts["writers"])
	s.has(page, ">Bash(echo &lt;b&gt;<", ">rm x)<", `&lt;script&gt;\x1b`, "waiting for a permission")
	s.lacks(page, "<button")
	id := s.pendingPermission()
	for _, req := range []action.Request{{Name: action.Permit, Permission: id}, {Name: action.Stop, Writer: "gemini"}, {Name: action.Start, Writer: "claude"}} {
		s.expect(http.StatusNotFound, s.post(req))
	}
	if s.pendingPermission() != id {
		t.Error("the request was answered")
	}
}

func TestAWriterIsStoppedOnlyByName(t *testing.T) {
	s := newSite(t, service.Web{})
	s.has(s.expect(http.StatusUnprocessableEntity, s.post(action.Request{Name: action.Stop})), "cannot name a writer")
	s.has(s.expect(http.StatusOK, s.post(action.Request{Name: action.Stop, Writer: "claude"})), "claude was not running")
}

func TestOutputIsSentOnceAndOnlyItsEnd(t *testing.T) {
	s := newSite(t, service.Web{})
	writer := writers.Named(s.ws, "claude")
	for n := range outputLines + 10 {
		s.check(writer.Log(writers.Output{Kind: writers.ToolCalled, Text: "Read(" + strconv.Itoa(n) + ")"}))
	}
	await := s.listen("writers=true")
	next := func() string { return string(await(func(news update) bool { return news.Output != nil }).Output.Lines) }
	first := next()
	s.has(first, `id="output-10"`, "Read(1009)", "<b>claude</b>")
	s.lacks(first, "Read(9)")

	s.check(writer.Log(writers.Output{Kind: writers.ToolUpdated, Text: "Read(1005)", Outcome: writers.CallFailed}))
	changed := next()
	if s.has(changed, `id="output-1005"`, "failed"); strings.Count(changed, "<li") != 1 {
		t.Errorf("more than the one line is sent:\n%s", changed)
	}
}

func TestAssigningToAnUnknownNameWarns(t *testing.T) {
	s := newSite(t, service.Web{})
	s.git.Git("config", "ws.writer.ada.agent", "claude")
	id := s.ask("Is ten right?", 3)
	if taken := s.press(threadOf(id), "Another…", "ada"); taken.Warns {
		t.Errorf("a known name gave %q", taken.Said)
	}
	s.has(s.press(threadOf(id), "Another…", "adda").Said, "No writer here is called “adda”")
}
