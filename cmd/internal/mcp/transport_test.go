package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

const initialized = `{"jsonrpc":"2.0","method":"notifications/initialized"}`

func (w wire) greet(version, capabilities string) response {
	w.t.Helper()
	w.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":%q,"capabilities":%s,`+
		`"clientInfo":{"name":"claude-code","version":"1"}}}`, version, capabilities))
	return w.receive(1)
}

func ping(id int) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"ping"}`, id) }

func longWait(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{"seconds":600}}}`, id, prompt.WaitTool)
}

func TestACancelledWaitGetsNoAnswerAndLosesNone(t *testing.T) {
	u := newUser(t)
	w, _ := u.dial()
	w.send(longWait(2))
	u.awaitWriters("login", "claude waiting")
	w.send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}`)
	u.awaitWriters("login", "claude working")
	id := u.write("raise", "Wake up")
	w.send(longWait(3))
	wantText(t, string(w.receive(3).Result), id)
	check(t, w.in.Close())
	if w.out.More() {
		t.Errorf("the server went on to say %+v", w.next())
	}
}

func TestBatches(t *testing.T) {
	for _, version := range mcp.LegacyProtocolVersions() {
		t.Run(version, func(t *testing.T) {
			u := newUser(t)
			w := startWire(t, u.Dir, "-w", "login")
			wantRefused := func(batch string) {
				t.Helper()
				w.send(batch)
				if got := w.receive(0); got.Error.Code != mcp.INVALID_REQUEST {
					t.Fatalf("%s gave %+v", batch, got)
				}
			}
			wantRefused("[" + ping(2) + "]")
			w.greet(version, "{}")
			wantRefused("[]")
			if version > mcp.ProtocolVersion20250326 {
				wantRefused("[" + ping(2) + "]")
				return
			}
			w.send("[" + initialized + "]")
			w.send("[" + strings.Join([]string{longWait(2), initialized, ping(3), "7"}, ", ") + "]")
			w.send(ping(4))
			w.receive(4)
			id := u.write("raise", "Wake up")
			var got []response
			check(t, w.out.Decode(&got))
			if len(got) != 3 || got[0].ID != 3 || got[1].Error.Code != mcp.INVALID_REQUEST || got[2].ID != 2 {
				t.Fatalf("the batch gave %+v", got)
			}
			wantText(t, string(got[2].Result), id)
		})
	}
}

func rootsOf(dirs ...string) string {
	roots := []string{`{"uri":"https://example.org/"}`}
	for _, dir := range dirs {
		roots = append(roots, fmt.Sprintf(`{"uri":%q}`, (&url.URL{Scheme: "file", Path: dir}).String()))
	}
	return `{"roots":[` + strings.Join(roots, ",") + `]}`
}

// giveRoots answers the server's request for them with a result or an error.
func (w wire) giveRoots(member, value string) {
	w.t.Helper()
	request := w.next()
	if request.Method != string(mcp.MethodListRoots) {
		w.t.Fatalf("want a request for the roots, got %+v", request)
	}
	w.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,%q:%s}`, request.ID, member, value))
}

func TestAServerOutsideARepositoryAsksForRoots(t *testing.T) {
	u, other, outside := newUser(t), newUser(t), gittest.TempDir(t)
	u.Write("a b/file", "")
	w := startWire(t, outside)
	w.greet(mcp.ProtocolVersion20250618, `{"roots":{}}`)
	w.send(initialized)
	w.giveRoots("result", rootsOf(outside, outside+"/missing"))

	w.call(2, prompt.SetWorkspaceTool, `{"name":"login"}`)
	w.giveRoots("error", `{"code":-32603,"message":"not today"}`)
	wantText(t, string(w.receive(2).Result), "not today", "git ws -C DIR mcp")

	w.call(3, prompt.SetWorkspaceTool, `{"name":"login"}`)
	w.giveRoots("result", rootsOf(u.Dir, other.Dir))
	wantText(t, string(w.receive(3).Result), "several", other.Dir)

	// The second call is ahead of the answer, and must still run after the first.
	w.call(4, prompt.SetWorkspaceTool, `{"name":"login"}`)
	w.call(5, prompt.DiffTool, `{"revspec":"`+change+`"}`)
	w.giveRoots("result", rootsOf(outside, u.Path("a b"), u.Path("a b")))
	wantText(t, string(w.receive(4).Result), "Bound to workspace login")
	wantText(t, string(w.receive(5).Result), "login.go")

	w.send(`{"jsonrpc":"2.0","id":1,"error":{"code":-32603,"message":"too late"}}`)
	w.send(ping(6))
	w.receive(6)
}

func TestRootsBindAServerAtItsStart(t *testing.T) {
	u := newUser(t)
	w := startWire(t, gittest.TempDir(t), "-w", "login")
	w.greet(mcp.ProtocolVersion20250618, `{"roots":{}}`)
	w.send(initialized)
	w.giveRoots("result", rootsOf(u.Dir))
	w.send(ping(2))
	w.receive(2)
	u.awaitWriters("login", "claude working")
}

func TestRootsAreNotAskedFor(t *testing.T) {
	for name, test := range map[string]struct {
		capabilities string
		flags        []string
	}{
		"of a client with none":     {capabilities: "{}"},
		"in place of the directory": {`{"roots":{}}`, []string{"-C", gittest.TempDir(t)}},
	} {
		t.Run(name, func(t *testing.T) {
			w := startWire(t, gittest.TempDir(t), test.flags...)
			w.greet(mcp.ProtocolVersion20250618, test.capabilities)
			w.send(initialized)
			w.call(2, prompt.SetWorkspaceTool, `{"name":"login"}`)
			wantText(t, string(w.receive(2).Result), "not in a git repository")
		})
	}
}

func TestACallAsksForRootsWhereThereIsNoHandshake(t *testing.T) {
	u := newUser(t)
	w := startWire(t, gittest.TempDir(t))
	call := func(id int, more string) json.RawMessage {
		w.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{"name":"login"}%s,"_meta":{`+
			`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{"roots":{}}}}}`, id, prompt.SetWorkspaceTool, more))
		return w.receive(id).Result
	}
	wantText(t, string(call(1, "")), "input_required", `"roots":{"method":"roots/list"}`)
	wantText(t, string(call(2, `,"inputResponses":{"roots":`+rootsOf()+`}`)), "not in a git repository")
	wantText(t, string(call(3, `,"inputResponses":{"roots":`+rootsOf(u.Dir)+`}`)), "Bound to workspace login")
}
