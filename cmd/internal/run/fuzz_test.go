package run

import (
	"bufio"
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"git-ws/cmd/internal/service"
	"git-ws/gitstore/gittest"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// FuzzWhatTheAgentSends plays an agent that answers a prompt with any bytes, and ends.
func FuzzWhatTheAgentSends(f *testing.F) {
	const (
		update = `{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":`
		reply  = `{"jsonrpc":"2.0","id":1,"result":{"stopReason":"end_turn"}}` + "\n"
	)
	for _, seed := range []string{
		"Welcome\n\n\x1b[2J\xff\n" + reply,
		update + `"agent_message_chunk","content":{"type":"text","text":"One\nand a half"}}}}` + "\n" + reply + reply,
		update + `"agent_thought_chunk","content":[7]}}}` + "\n" + update + `"compaction_update","status":"completed"}}}`,
		update + `"tool_call","toolCallId":"1","kind":"execute","status":"completed","rawInput":{"command":["rm","a b"]}}}}` + "\n" + reply,
		update + `"tool_call_update","toolCallId":"1","kind":"edit","status":"failed","content":[{"type":"diff","path":"a","newText":"b"}]}}}`,
		`{"jsonrpc":"2.0","id":"a","method":"session/request_permission","params":{"sessionId":"s","toolCall":{"toolCallId":"1","title":"make"},` +
			`"options":[{"optionId":"y","name":"Yes","kind":"allow_once"}]}}` + "\n" + `{"jsonrpc":"2.0","method":"$/cancel_request","params":{"requestId":"a"}}`,
		`{"jsonrpc":"2.0","id":1,"method":"fs/read_text_file","params":null}` + "\n" + `{"jsonrpc":"2.0","id":1,"result":[]}`,
		`{"jsonrpc":"2.0","id":1,"error":{"code":-32603,"message":"Internal error","data":{"details":"429"}}}`,
	} {
		f.Add([]byte(seed))
	}
	r := runnerOnOneQuestion(f)
	before, err := r.Workspace.Head()
	if err != nil {
		f.Fatal(err)
	}

	f.Fuzz(func(t *testing.T, sent []byte) {
		ctx, hangUp := context.WithTimeout(t.Context(), time.Minute)
		defer hangUp()
		heard, to := io.Pipe()
		from, says := io.Pipe()
		defer func() { _ = errors.Join(to.Close(), from.Close()) }() // Closing a pipe cannot fail.
		go func() {
			prompt := bufio.NewReader(heard)
			_, _ = prompt.ReadString('\n')
			go io.Copy(io.Discard, prompt) //nolint:errcheck // It ends with the test.
			_, err := says.Write(sent)
			says.CloseWithError(err)
		}()

		r.budget = budget{most: 1}
		s := &session{runner: r, link: newLink(ctx, to, from, r.changed.Raise), id: "s"}
		if _, err := s.takeTurn(ctx, "Go on"); ctx.Err() != nil {
			t.Fatalf("the turn did not end with its agent: %v", err)
		}
		snapshot, err := r.Workspace.Read()
		if err != nil || snapshot.Commit != before {
			t.Fatalf("the workspace has changed: %v", err)
		}
		if status, err := writers.StatusOf(r.Workspace, snapshot); err != nil || status.Writers[0].Permission != nil {
			t.Fatalf("a request outlives its turn: %+v, %v", status.Writers, err)
		}
	})
}

func runnerOnOneQuestion(f *testing.F) *runner {
	f.Helper()
	check := func(err error) {
		f.Helper()
		if err != nil {
			f.Fatal(err)
		}
	}
	git := gittest.New(f)
	git.Git("config", "ws.writer.ada.command", "unused")
	repo, err := workspace.Open(git.Dir)
	check(err)
	ws, err := repo.Create("login", workspace.Start{Org: "* TODO Do it\n:PROPERTIES:\n:ID: k3v9x2mq\n:END:\n"})
	check(err)
	r := &runner{Run: service.Run{Workspace: ws, Writer: "ada"}, changed: writers.NewSignal()}
	check(r.plan())
	check(writers.BeginRun(ws, r.run))
	f.Cleanup(func() { check(errors.Join(r.run.End(nil), repo.Close())) })
	_, err = writers.Named(ws, "ada").Step("k3v9x2mq", "work", "")
	check(err)
	return r
}
