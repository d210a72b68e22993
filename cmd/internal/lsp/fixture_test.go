package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"git-ws/cmd/internal/bintest"
	"git-ws/cmd/internal/lsp/lsptest"
	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

func TestMain(m *testing.M) { bintest.MainIsolated(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const (
	name = "日本 語 [1].go"
	// Line 4 is 31 code units of UTF-16 long, which is neither its bytes nor its characters.
	source = "package login\n\nfunc greet() string {\n\treturn \"é界🙂 welcome back\" // a\n}\n\nconst maxAttempts = 5\n"
)

// scene is a repository with a workspace and a writer, and an editor that has its one file open.
type scene struct {
	*lsptest.Editor
	t      *testing.T
	repo   *gittest.Repo
	file   string
	writer *mcpclient.Client
}

func newScene(t *testing.T) *scene {
	t.Helper()
	t.Parallel()
	s := &scene{t: t, repo: gittest.New(t)}
	s.repo.Write(name, source)
	s.repo.Commit("Start")
	s.repo.Git("config", "ws.reactionTime", "0")
	s.ws("new", "login")
	s.writer = must(mcpclient.Start(t.Context(), mcpclient.Options{Dir: s.repo.Dir, Flags: []string{"-w", "login", "--as", "bot"}}))
	t.Cleanup(func() { must(0, s.writer.Close()) })
	s.file = s.repo.Path(name)
	s.startEditor()
	return s
}

func (s *scene) startEditor() {
	s.Editor = lsptest.Start(s.t, s.repo.Dir)
	s.Open(s.file, source)
}

func (s *scene) ws(args ...string) string {
	s.t.Helper()
	out, err := exec.Command("git-ws", append([]string{"-C", s.repo.Dir}, args...)...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("git ws %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func (s *scene) write(tool string, args mcpclient.Args) string {
	s.t.Helper()
	result, err := s.writer.Do(s.t.Context(), tool, args)
	if err != nil {
		s.t.Fatal(err)
	}
	return string(result.ID())
}

// ask has the writer ask at a line, and waits for that to show.
func (s *scene) ask(label string, line int) string {
	s.t.Helper()
	id := s.write(prompt.QuestionTool, mcpclient.Args{"label": label, "note": []string{"why :: it matters"}, "file": name, "line": line})
	s.see(label)
	return id
}

// see waits for diagnostics that have all of some texts, as in "7:0-21 information Asked: Why?", and returns them so.
func (s *scene) see(texts ...string) string {
	s.t.Helper()
	for {
		shown := "\n"
		for _, d := range s.Diagnostics(s.file) {
			severity := []string{"", "error", "warning", "information", "hint"}[d.Severity]
			shown += fmt.Sprintf("%d:%d-%d %s %s\n", d.Range.Start.Line+1, d.Range.Start.Character, d.Range.End.Character, severity, d.Message)
		}
		s.t.Log(shown)
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(shown, text) }) && (len(texts) > 0 || shown == "\n") {
			return shown
		}
	}
}

func (s *scene) told(text string) {
	s.t.Helper()
	lsptest.Await(s.Editor, "the message "+text, func(n *jsonrpc2.Notification) bool {
		return n.Method() == protocol.MethodWindowShowMessage && strings.Contains(string(n.Params()), text)
	})
}

func (s *scene) asked(method string) *jsonrpc2.Call {
	s.t.Helper()
	return lsptest.Await(s.Editor, method, func(c *jsonrpc2.Call) bool { return c.Method() == method })
}

// opened waits until the editor is asked to show a file, and returns that with the line.
func (s *scene) opened() (string, int) {
	s.t.Helper()
	call := s.asked(protocol.MethodWindowShowDocument)
	var params protocol.ShowDocumentParams
	must(0, protocol.Unmarshal(call.Params(), &params))
	s.Send(jsonrpc2.NewResponse(call.ID(), []byte(`{"success":true}`), nil))
	return params.URI.FsPath(), int(params.Selection.Start.Line) + 1
}

func (s *scene) hover(line int) string {
	s.t.Helper()
	var hover *protocol.Hover
	at := protocol.TextDocumentPositionParams{TextDocument: lsptest.Document(s.file), Position: protocol.Position{Line: uint32(line - 1)}}
	if must(0, s.Call(protocol.MethodTextDocumentHover, &protocol.HoverParams{TextDocumentPositionParams: at}, &hover)); hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

func (s *scene) actions(file string, first, last int, context protocol.CodeActionContext) (actions []protocol.CodeAction) {
	s.t.Helper()
	lines := protocol.Range{Start: protocol.Position{Line: uint32(first - 1)}, End: protocol.Position{Line: uint32(last)}}
	must(0, s.Call(protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{TextDocument: lsptest.Document(file), Range: lines, Context: context}, &actions))
	return actions
}

// find returns the action on some whole lines whose title starts so.
func (s *scene) find(file string, first, last int, title string) protocol.Command {
	s.t.Helper()
	var titles []string
	for _, action := range s.actions(file, first, last, protocol.CodeActionContext{}) {
		if titles = append(titles, action.Title); strings.HasPrefix(action.Title, title) {
			return action.Command
		}
	}
	s.t.Fatalf("no action %q among %q", title, titles)
	return protocol.Command{}
}

func (s *scene) run(command protocol.Command) {
	s.t.Helper()
	must(0, s.Call(protocol.MethodWorkspaceExecuteCommand, &protocol.ExecuteCommandParams{Command: command.Command, Arguments: command.Arguments}, nil))
}

func (s *scene) pick(line int, title string) {
	s.t.Helper()
	s.run(s.find(s.file, line, line, title))
}

// draft picks an action, and returns the file that opens.
func (s *scene) draft(line int, title string) string {
	s.t.Helper()
	s.pick(line, title)
	file, _ := s.opened()
	return file
}

func read(file string) string { return string(must(os.ReadFile(file))) }

// save types at the top of a file and saves it, and does not tell the server.
func save(file, text string) { must(0, os.WriteFile(file, []byte(text+read(file)), 0o600)) }

func want(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if unwanted, is := strings.CutPrefix(text, "not "); strings.Contains(got, unwanted) == is {
			t.Errorf("want %q in:\n%s", text, got)
		}
	}
}
