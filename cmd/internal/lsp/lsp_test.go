package lsp_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/lsp/lsptest"
	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

func TestAQuestionFollowsEditsAndIsAnswered(t *testing.T) {
	s := newScene(t)
	id := s.ask("Is the greeting right?", 4)
	s.Edit(s.file, "// one\r\n// two\r\n"+strings.ReplaceAll(source, "\n", "\r\n"))
	s.see("\n6:1-32 information Asked: Is the greeting right?\n")
	want(t, s.hover(6), "Is the greeting right?", "it matters", "not welcome back")
	want(t, s.hover(4), "not greeting")

	draft := s.draft(6, "Reply…")
	want(t, read(draft), "# Is the greeting right?")
	save(draft, "Say hello\nIt is shorter.")
	s.see("6:1-32 hint Queued: Is the greeting right?")
	want(t, s.ws("show", id), "Say hello", "It is shorter.", "not Saving")
	if left := must(os.ReadDir(filepath.Dir(draft))); len(left) > 0 {
		t.Errorf("the draft is still there: %v", left)
	}
	if again := s.draft(6, "Reply…"); again == draft {
		t.Error("the editor would show its old buffer")
	}

	s.pick(6, "Settle")
	s.see()
	want(t, s.hover(6), "Decided here", "Is the greeting right?", "Say hello")
	want(t, s.hover(1), "not Decided")
}

func TestASubjectQuotesTheBufferAsItWasSelected(t *testing.T) {
	s := newScene(t)
	typed := source + "var neverSaved = 1\nvar norThis = 2\n"
	s.Edit(s.file, typed)
	late := s.find(s.file, 8, 8, "Leave a note on line 8")
	s.run(s.find(s.file, 8, 9, "Raise a subject on lines 8-9"))
	draft, _ := s.opened()
	s.Edit(s.file, "// more\n"+typed)
	save(draft, "Name these")
	s.see("9:0-18 hint Queued: Name these")
	want(t, s.ws("show"), ":8-9", "var neverSaved = 1", "var norThis = 2")

	s.run(late)
	s.told("select them again")
}

func TestAnActLandsOnlyOnWhatWasSeen(t *testing.T) {
	s := newScene(t)
	id := s.ask("Is five enough?", 7)
	yes, draft := s.find(s.file, 7, 7, "Yes"), s.draft(7, "Reply…")
	s.ws("reword", id, "Is five too many?")
	s.see("too many")
	s.run(yes)
	s.told("has just changed")

	save(draft, "It is")
	s.told("Your text is kept")
	again, _ := s.opened()
	want(t, read(again), "It is\n", "has changed since", "Is five too many?")
	want(t, s.ws("show", id), "REFINE", "not It is")

	// The menu is new, but the words that were read are not.
	s.hover(7)
	s.ws("reword", id, "Is five far too many?")
	s.see("far too many")
	s.pick(7, "Yes")
	s.told("has just changed")

	save(again, "")
	again, _ = s.opened()
	save(again, "Yes. ")
	s.see("Queued")
	want(t, s.ws("show", id), "Yes. It is")
}

func TestAnActWaitsForTheUserToHaveSeenAChange(t *testing.T) {
	s := newScene(t)
	s.HangUp()
	s.repo.Git("config", "ws.reactionTime", "3600000")
	s.startEditor()
	id := s.ask("Is five enough?", 7)
	s.pick(7, "Later")
	s.told("has just changed")

	// What the user has read, or has done, they know of.
	s.hover(7)
	s.pick(7, "Yes")
	s.pick(7, "Settle")
	want(t, s.ws("show", id), "DONE")
}

func TestTypedTextOutlivesTheEditor(t *testing.T) {
	s := newScene(t)
	id := s.ask("Is five enough?", 7)
	draft := s.draft(7, "Reply…")
	guide := read(draft)
	s.Open(draft, guide)
	s.Edit(draft, "Half an ans"+guide)
	s.HangUp()
	want(t, s.ws("show", id), "not Half")

	s.startEditor()
	draft = s.draft(7, "Reply…")
	want(t, read(draft), "Half an ans\n")

	// With no guide, the file may be another screen's, and only the editor's word sends it.
	must(0, os.WriteFile(draft, []byte("Half an answer\n"), 0o600))
	s.Open(draft, read(draft))
	s.hover(1)
	want(t, s.ws("show", id), "not Half")
	s.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: lsptest.Document(draft)})
	s.see("Queued")

	// Saving it once more sends nothing, and saving as the editor quits does.
	must(0, os.WriteFile(draft, []byte("Half an answer"+guide), 0o600))
	s.Edit(draft, read(draft))
	s.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: lsptest.Document(draft)})
	s.told("this draft is closed")
	must(0, os.Remove(draft))
	save(s.draft(7, "Reply…"), "Last words")
	s.HangUp()
	if shown := s.ws("show", id); strings.Count(shown, "Half an answer") != 1 || strings.Count(shown, "Last words") != 1 {
		t.Errorf("want each answer once in:\n%s", shown)
	}
}

func TestDroppingAsksFirst(t *testing.T) {
	s := newScene(t)
	s.ask("Is five enough?", 7)
	s.ask("Is the greeting right?", 4)
	respond := func(result string, err error) {
		s.Send(jsonrpc2.NewResponse(s.asked(protocol.MethodWindowShowMessageRequest).ID(), []byte(result), err))
	}
	s.pick(7, "Drop")
	respond("null", nil)
	s.pick(7, "Drop")
	respond(`{"title":"Drop"}`, nil)
	want(t, s.see("greeting"), "not five")

	s.pick(4, "Drop")
	respond("", jsonrpc2.NewError(jsonrpc2.MethodNotFound, "no"))
	s.told("again to confirm")
	s.pick(4, "Drop")
	s.see()
}

func TestTheWalkGoesToLinesAndToThreads(t *testing.T) {
	s := newScene(t)
	s.ask("Is the greeting right?", 4)
	s.ask("Is five enough?", 7)
	s.write(prompt.QuestionTool, mcpclient.Args{"label": "Shall I go on?", "note": []string{"why :: it is late"}})
	s.Edit(s.file, "\n"+source)
	step := func(command string, wantLine int) string {
		t.Helper()
		s.run(protocol.Command{Command: "git-ws.walk." + command})
		file, line := s.opened()
		if line != wantLine {
			t.Errorf("%s went to %s:%d, want line %d", command, file, line, wantLine)
		}
		return file
	}
	step("next", 5)
	step("next", 8)
	step("previous", 5)
	step("next", 8)
	s.pick(8, "Yes")
	thread := step("next", 1)
	want(t, read(thread), "Shall I go on?", "it is late")
	s.Open(thread, read(thread))
	s.run(s.find(thread, 2, 2, "No"))
	s.pick(5, "Later")
	s.run(protocol.Command{Command: "git-ws.walk.next"})
	s.told("Nothing waits on you")
	if s.HangUp(); len(must(os.ReadDir(filepath.Dir(thread)))) > 0 {
		t.Error("the thread's file is left behind")
	}
}

func TestLensesAndActionsThatNobodyAskedFor(t *testing.T) {
	s := newScene(t)
	id := s.write(prompt.QuestionTool, mcpclient.Args{"label": "How many?", "note": []string{"why :: it matters"}, "options": []string{"Three", "Ten"}, "file": name, "line": 7})
	s.see("How many?")
	if got := s.actions(s.file, 7, 7, protocol.CodeActionContext{Only: []protocol.CodeActionKind{"source.fixAll"}}); len(got) > 0 {
		t.Errorf("saving would run %v", got)
	}
	if got := s.actions(s.file, 2, 1, protocol.CodeActionContext{TriggerKind: protocol.CodeActionTriggerKindAutomatic}); len(got) > 0 {
		t.Errorf("resting on a plain line offers %v", got)
	}
	var lenses []protocol.CodeLens
	must(0, s.Call(protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: lsptest.Document(s.file)}, &lenses))
	var titles []string
	for _, lens := range lenses {
		titles = append(titles, fmt.Sprint(lens.Range.Start.Line+1, " ", lens.Command.Title))
	}
	if !slices.Equal(titles[:4], []string{"7 Asked: How many?", "7 Three", "7 Ten", "7 Reply…"}) {
		t.Fatalf("the lenses are %q", titles)
	}
	s.run(lenses[2].Command)
	want(t, s.ws("list", "--state", "TODO"), id[:3])
}

func TestStoredTextStaysText(t *testing.T) {
	s := newScene(t)
	s.ws("raise", "--at", name+":7", "[a](command:x) <b>\x1b[2J\n[[command:y][b]] ![c](http://localhost/c)\nvim: set ft=sh:\nLocal Variables:")
	want(t, s.see("Queued"), "not \x1b")
	want(t, s.hover(7), `\[a\](command:x) &lt;b\>`, "not <b>", "not (command:y", "not ![c]", "not \x1b")
	for _, file := range []string{s.draft(7, "Reply…"), s.draft(7, "Read the thread")} {
		want(t, read(file), "vim : set", "Local Variables :")
	}
	want(t, s.find(s.file, 7, 7, "Later").Title, "not ](", "not <")
	s.pick(7, "Later")
	s.told("[a] (command:x) ‹b>")
}

func TestEveryMethodOfTheAPIIsACommand(t *testing.T) {
	s := newScene(t)
	for _, method := range api.Methods() {
		command := "git-ws." + strings.ReplaceAll(method, " ", ".")
		if method != "$/cancelRequest" && !slices.Contains(s.Capabilities.ExecuteCommandProvider.Commands, command) {
			t.Errorf("there is no command %s", command)
		}
	}
	call := func(command, params string) (string, error) {
		var result protocol.LSPAny
		err := s.Call(protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: command, Arguments: []protocol.LSPAny{[]byte(params)}}, &result)
		return string(result), err
	}
	want(t, must(call("git-ws.subscribe", "{}")), `"login"`)
	want(t, must(call("git-ws.raise", fmt.Sprintf(`{"text":"Why five?","at":[{"file":%q,"line":7}]}`, name))), `"changed":true`)
	s.see("7:0-21 hint Queued: Why five?")
	lsptest.Await(s.Editor, "a change", func(n *jsonrpc2.Notification) bool { return n.Method() == "git-ws/changed" })
	must(call("git-ws.unsubscribe", "{}"))
	want(t, must(call("git-ws.draft.list", "{}")), `"drafts":[]`)
	_, err := call("git-ws.show", `{"id":"zzzzzz"}`)
	if refusal, is := errors.AsType[*jsonrpc2.Error](err); !is || !strings.Contains(string(refusal.Data), `"reason":"unknown id"`) {
		t.Errorf("an unknown id gives %v", err)
	}
}

func TestABadMessageGetsAnErrorAndTheServerGoesOn(t *testing.T) {
	s := newScene(t)
	s.ask("Is five enough?", 7)
	frame := func(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }
	for bad, text := range map[string]string{
		frame(`{"jsonrpc":`):                         "not a JSON-RPC message",
		frame(`[]`):                                  "not a JSON-RPC message",
		frame(""):                                    "not a JSON-RPC message",
		frame(strings.Repeat(" ", 9<<20)):            "over the limit",
		"Content-Length: many\r\n\r\n{\"a\":1}":      "no Content-Length",
		"Content-Length: -1\r\n\r\n":                 "no Content-Length",
		"hello\r\n\r\n" + strings.Repeat("x", 1<<16): "no Content-Length",
		frame(`{"jsonrpc":"2.0","id":"a","method":"textDocument/hover","params":[1]}`):                                  "cannot be read",
		frame(`{"jsonrpc":"2.0","id":"b","method":"nothing"}`):                                                          "no method",
		frame(`{"jsonrpc":"2.0","id":"c","method":"workspace/executeCommand","params":{"command":"git-ws.lsp.offer"}}`): "cannot be read",
	} {
		s.Raw(bad)
		lsptest.Await(s.Editor, text, func(r *jsonrpc2.Response) bool { return r.Err() != nil && strings.Contains(r.Err().Error(), text) })
		want(t, s.hover(7), "Is five enough?")
	}
	want(t, s.hover(1<<20), "not five")
	s.run(s.find(s.file, 1<<20, 1<<21, "Raise a subject on line 7"))
	s.told("may have missed an edit")
	s.Raw(frame(fmt.Sprintf(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":%q,"version":0},"contentChanges":[{"text":"half \ud83d and \u00ff`+"\xff"+`"}]}}`, lsptest.Document(s.file).URI)))
	want(t, read(s.draft(1, "Raise a subject")), "# half \ufffd and ÿ")
}

func TestOneMessageWithNoRepositoryOrNoWorkspace(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	for dir, text := range map[string]string{gittest.TempDir(t): "repository", repo.Dir: "has no workspace"} {
		s := &scene{t: t, repo: repo, file: filepath.Join(dir, name), Editor: lsptest.Start(t, dir)}
		s.Open(s.file, source)
		s.told(text)
		for range 3 {
			s.Edit(s.file, "\n"+source)
			want(t, s.hover(1)+fmt.Sprint(s.actions(s.file, 1, 1, protocol.CodeActionContext{})), "[]")
		}
		if dir == repo.Dir {
			repo.Write(name, source)
			s.ws("raise", "--at", name+":7", "Why five?")
			s.see("8:0-21 hint Queued: Why five?")
			s.ws("new", "other")
			s.see()
		}
		if more := s.Unread(protocol.MethodWindowShowMessage); len(more) > 0 {
			t.Errorf("after %q there came %q", text, more)
		}
	}
}
