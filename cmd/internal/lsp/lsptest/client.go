// Package lsptest starts git ws lsp and talks to it as an editor does, for tests and benchmarks.
package lsptest

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const patience = time.Minute

// Editor is the client of one server process. It fails its test when the server does not go along.
type Editor struct {
	// Capabilities are the server's.
	Capabilities protocol.ServerCapabilities

	tb      testing.TB
	process *exec.Cmd
	in      io.WriteCloser
	stream  jsonrpc2.Stream
	// unread are the messages that have come, and that nothing has waited for yet.
	unread   []jsonrpc2.Message
	lastID   int64
	versions map[string]int32
}

// Start starts a server elsewhere, and names a directory to it as the root.
func Start(tb testing.TB, root string) *Editor {
	tb.Helper()
	e := &Editor{tb: tb, process: exec.Command("git-ws", "lsp"), versions: map[string]int32{}}
	e.process.Dir, e.process.Stderr = os.TempDir(), os.Stderr
	in, inErr := e.process.StdinPipe()
	out, outErr := e.process.StdoutPipe()
	e.check(errors.Join(inErr, outErr, e.process.Start()))
	e.in, e.stream = in, jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in})
	tb.Cleanup(e.HangUp)

	var result protocol.InitializeResult
	folders := protocol.WorkspaceFoldersInitializeParams{WorkspaceFolders: protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(root)}})}
	e.check(e.Call(protocol.MethodInitialize, &protocol.InitializeParams{WorkspaceFoldersInitializeParams: folders}, &result))
	e.Capabilities = result.Capabilities
	e.Notify(protocol.MethodInitialized, struct{}{})
	return e
}

func (e *Editor) check(err error) {
	e.tb.Helper()
	if err != nil {
		e.tb.Fatal(err)
	}
}

// Pid is the id of the server's process.
func (e *Editor) Pid() int { return e.process.Process.Pid }

// HangUp closes the server's input, as the death of an editor does, and waits for it to end well.
func (e *Editor) HangUp() {
	e.tb.Helper()
	if e.process.ProcessState == nil {
		defer e.deadline()()
		e.check(e.in.Close())
		for _, _, err := e.stream.Read(context.Background()); err == nil; {
			_, _, err = e.stream.Read(context.Background())
		}
		e.check(e.process.Wait())
	}
}

// deadline kills a server that stays silent, which ends any wait for it.
func (e *Editor) deadline() (cancel func() bool) {
	return time.AfterFunc(patience, func() { _ = e.process.Process.Kill() }).Stop // It fails only if the server has ended.
}

// Raw sends bytes as they are.
func (e *Editor) Raw(bytes string) {
	e.tb.Helper()
	_, err := io.WriteString(e.in, bytes)
	e.check(err)
}

// Send sends any message.
func (e *Editor) Send(message jsonrpc2.Message) {
	e.tb.Helper()
	_, err := e.stream.Write(context.Background(), message)
	e.check(err)
}

// Encode spells any of the protocol's types.
func (e *Editor) Encode(value any) []byte {
	e.tb.Helper()
	data, err := protocol.Marshal(value)
	e.check(err)
	return data
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) {
	e.tb.Helper()
	e.Send(jsonrpc2.NewNotification(method, e.Encode(params)))
}

// Call returns the error that the server responds with. Result may be nil.
func (e *Editor) Call(method string, params, result any) error {
	e.tb.Helper()
	e.lastID++
	id := jsonrpc2.NewNumberID(e.lastID)
	e.Send(jsonrpc2.NewCall(id, method, e.Encode(params)))
	response := Await(e, "the response to "+method, func(r *jsonrpc2.Response) bool { return r.ID() == id })
	if response.Err() == nil && result != nil {
		e.check(protocol.Unmarshal(response.Result(), result))
	}
	return response.Err()
}

// Await takes the first message of a type that fits, be it one that has come already.
func Await[M jsonrpc2.Message](e *Editor, what string, fits func(M) bool) M {
	e.tb.Helper()
	defer e.deadline()()
	for i := 0; ; i++ {
		if i == len(e.unread) {
			e.unread = append(e.unread, e.read(what))
		}
		if message, is := e.unread[i].(M); is && fits(message) {
			e.unread = slices.Delete(e.unread, i, i+1)
			return message
		}
	}
}

func (e *Editor) read(what string) jsonrpc2.Message {
	e.tb.Helper()
	message, _, err := e.stream.Read(context.Background())
	if err == nil { // It borrows the stream's buffer.
		message, err = jsonrpc2.DecodeMessage(jsonrpc2.AppendMessage(nil, message))
	}
	if err != nil {
		e.tb.Fatalf("waiting for %s: %v; there came:\n%s", what, err, strings.Join(e.Unread(""), "\n"))
	}
	return message
}

// Unread returns the messages that nothing has waited for, and that have some text in their JSON.
func (e *Editor) Unread(text string) (all []string) {
	for _, message := range e.unread {
		if spelled := string(jsonrpc2.AppendMessage(nil, message)); strings.Contains(spelled, text) {
			all = append(all, spelled)
		}
	}
	return all
}

// Open opens a buffer.
func (e *Editor) Open(file, text string) {
	e.tb.Helper()
	e.Notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: uri.File(file), Version: e.versions[file], Text: text},
	})
}

// Edit changes a buffer, and does not save it.
func (e *Editor) Edit(file, text string) {
	e.tb.Helper()
	e.versions[file]++
	e.Notify(protocol.MethodTextDocumentDidChange, &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: Document(file), Version: e.versions[file]},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: text}},
	})
}

// Document names a file.
func Document(file string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(file)}
}

// Diagnostics waits for the next ones that are for the present text of a buffer.
func (e *Editor) Diagnostics(file string) []protocol.Diagnostic {
	e.tb.Helper()
	var params protocol.PublishDiagnosticsParams
	Await(e, "the diagnostics of "+file, func(n *jsonrpc2.Notification) bool {
		if n.Method() != protocol.MethodTextDocumentPublishDiagnostics {
			return false
		}
		params = protocol.PublishDiagnosticsParams{}
		e.check(protocol.Unmarshal(n.Params(), &params))
		return params.URI == uri.File(file) && params.Version == protocol.NewOptional(e.versions[file])
	})
	return params.Diagnostics
}
