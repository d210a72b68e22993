package mcp_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"git-ws/review/prompt"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// wire speaks to a server line by line, for what a client's library would hide.
type wire struct {
	t   *testing.T
	in  io.WriteCloser
	out *json.Decoder
}

type response struct {
	ID     int
	Method string
	Result json.RawMessage
	Error  struct {
		Code    int
		Message string
	}
}

// dial starts a server that is bound to login, and returns its answer to the greeting too.
func (u user) dial(flags ...string) (wire, response) {
	w := startWire(u.t, u.Dir, append([]string{"-w", "login"}, flags...)...)
	return w, w.greet(mcp.ProtocolVersion20250618, "{}")
}

func startWire(t *testing.T, dir string, flags ...string) wire {
	server := exec.Command("git-ws", append([]string{"mcp"}, flags...)...)
	server.Dir = dir
	in, err := server.StdinPipe()
	check(t, err)
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	watchdog := time.AfterFunc(patience, func() { t.Error("the server hangs; killing it:", server.Process.Kill()) })
	w := wire{t, in, json.NewDecoder(out)}
	t.Cleanup(func() {
		defer watchdog.Stop()
		if err := in.Close(); !errors.Is(err, os.ErrClosed) {
			check(t, err)
		}
		_, err := io.Copy(io.Discard, out)
		check(t, err)
		check(t, server.Wait())
	})
	return w
}

func (w wire) send(line string) {
	w.t.Helper()
	_, err := io.WriteString(w.in, line+"\n")
	check(w.t, err)
}

func (w wire) call(id int, tool, arguments string) {
	w.t.Helper()
	w.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, tool, arguments))
}

func (w wire) next() (next response) {
	w.t.Helper()
	check(w.t, w.out.Decode(&next))
	return next
}

func (w wire) receive(id int) response {
	w.t.Helper()
	next := w.next()
	if next.ID != id {
		w.t.Fatalf("want the answer to %d, got that to %d: %s%v", id, next.ID, next.Result, next.Error)
	}
	return next
}

func TestToolsList(t *testing.T) {
	w, greeting := newUser(t).dial()
	wantText(t, string(greeting.Result), `"name":"ws"`, prompt.Instructions)
	w.send(`{"jsonrpc":"2.0","id":2,"method":"tools/list"}`)
	list := w.receive(2).Result
	if len(list) >= 9000 {
		t.Errorf("tools/list is %d bytes; keep it under 9,000", len(list))
	}

	const golden = "testdata/tools-list.json"
	got, err := json.MarshalIndent(list, "", "  ")
	check(t, err)
	got = append(got, '\n')
	if *update {
		check(t, os.WriteFile(golden, got, 0o666))
	}
	want, err := os.ReadFile(golden)
	check(t, err)
	if string(got) != string(want) {
		t.Errorf("tools/list differs from %s; run this test with -update, and read the diff", golden)
	}
}

func TestPipelinedCallsAreAnsweredInOrderAfterInputEnds(t *testing.T) {
	u := newUser(t)
	w, _ := u.dial()
	const wait, last = 2, 22
	w.call(wait, prompt.WaitTool, `{"seconds":600}`)
	for id := wait + 1; id < last; id++ {
		w.call(id, prompt.FactTool, fmt.Sprintf(`{"label":"Fact %d"}`, id))
	}
	_, err := fmt.Fprintf(w.in, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{"all":true}}}`, last, prompt.ListTool)
	check(t, err) // The last line has no end.
	check(t, w.in.Close())

	for id := wait + 1; id < last; id++ {
		wantText(t, string(w.receive(id).Result), "added ")
	}
	wantText(t, string(w.receive(last).Result), "Fact 3", "Fact 21")
	w.receive(wait)
}

func TestManyWaitsHoldUpNothing(t *testing.T) {
	u := newUser(t)
	w, _ := u.dial()
	const firstWait, waits = 100, 300 // more than the watchers that Linux allows a user by default
	for id := range waits {
		w.call(firstWait+id, prompt.WaitTool, `{"seconds":600}`)
	}
	w.call(2, prompt.ListTool, `{}`)
	w.receive(2)

	id := u.write("raise", "Wake up")
	for range waits {
		wantText(t, string(w.next().Result), "yours "+id)
	}
}

func TestSubscriptionIsAcknowledgedAndEnds(t *testing.T) {
	w, _ := newUser(t).dial()
	w.send(`{"jsonrpc":"2.0","id":2,"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true},` +
		`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`)
	if method := w.next().Method; method != string(mcp.MethodNotificationSubscriptionsAcknowledged) {
		t.Errorf("the first message has the method %q", method)
	}
	wantText(t, string(w.receive(2).Result), "subscriptionId")
}

func TestBadMessagesLeaveTheServerRunning(t *testing.T) {
	u := newUser(t)
	w, _ := u.dial()
	before := u.refs()
	params := `"params":{"name":"set_workspace_fact","arguments":{"id":9,"label":"` + strings.Repeat("a", 32<<20) + `","line":1}}`
	for id, message := range map[int]string{
		2: `{"jsonrpc":"2.0","id":2,"method":"tools/call",` + params + `}`,
		3: `{"method":"tools/call",` + params + `,"jsonrpc":"2.0","id":3}`,
	} {
		w.send(message)
		wantText(t, w.receive(id).Error.Message, "32 MiB")
	}
	w.send("")
	w.send("not JSON")
	if code := w.next().Error.Code; code != mcp.PARSE_ERROR {
		t.Errorf("a line that is not JSON gets the code %d", code)
	}

	w.call(4, prompt.FactTool, `{"label":"`+strings.Repeat("a", 1<<20)+`"}`)
	if refusal := string(w.receive(4).Result); len(refusal) > 10_000 || !strings.Contains(refusal, "the limit is 200") {
		t.Errorf("a long label is refused in %d bytes: %.500s", len(refusal), refusal)
	}
	if u.refs() != before {
		t.Error("a refused message moved the workspace")
	}
}
