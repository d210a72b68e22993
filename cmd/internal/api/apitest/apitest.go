// Package apitest is a client of a real git ws api, for tests and benchmarks.
package apitest

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"testing"
	"time"

	"git-ws/cmd/internal/api"
)

const patience = time.Minute

// Params are a call's.
type Params map[string]any

// Message is an answer or a notification.
type Message struct {
	ID     json.RawMessage `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  *api.Error      `json:"error"`
	Method string          `json:"method"`
	State  api.State       `json:"params"`
}

// Client fails its test if the server does not answer, or does not end well.
type Client struct {
	Process *os.Process

	tb    testing.TB
	in    io.Writer
	lines chan []byte
	calls int
	// unread are the messages that were passed over on the way to another.
	unread []Message
}

// Start runs the git-ws that is on the PATH, until the test ends.
func Start(tb testing.TB, dir string, env []string, flags ...string) *Client {
	tb.Helper()
	c := &Client{tb: tb, lines: make(chan []byte)}
	cmd := exec.Command("git-ws", append([]string{"api"}, flags...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), os.Stderr
	in, err := cmd.StdinPipe()
	c.check(err)
	out, err := cmd.StdoutPipe()
	c.check(err)
	c.check(cmd.Start())
	c.in, c.Process = in, cmd.Process
	go func() {
		defer close(c.lines)
		for reader := bufio.NewReaderSize(out, 64<<10); ; {
			line, err := reader.ReadBytes('\n')
			if err != nil {
				return
			}
			c.lines <- line
		}
	}()
	tb.Cleanup(func() {
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop() // Wait then tells.
		c.check(in.Close())
		for range c.lines { // The server cannot end until they are read.
		}
		c.check(cmd.Wait())
	})
	return c
}

func (c *Client) check(err error) {
	c.tb.Helper()
	if err != nil {
		c.tb.Fatal(err)
	}
}

// WriteLine sends any text.
func (c *Client) WriteLine(line string) {
	c.tb.Helper()
	_, err := io.WriteString(c.in, line+"\n")
	c.check(err)
}

// ReadLine waits for the server's next line.
func (c *Client) ReadLine() []byte {
	c.tb.Helper()
	select {
	case line, open := <-c.lines:
		if !open {
			c.tb.Fatal("the server has ended")
		}
		return line
	case <-time.After(patience):
		c.tb.Fatal("the server says nothing")
		return nil
	}
}

// Send makes a call, and returns its id without waiting.
func (c *Client) Send(method string, params any) int {
	c.tb.Helper()
	c.calls++
	line, err := json.Marshal(Params{"jsonrpc": "2.0", "id": c.calls, "method": method, "params": params})
	c.check(err)
	c.WriteLine(string(line))
	return c.calls
}

// Await returns the first message that matches, and keeps the others.
func (c *Client) Await(matches func(Message) bool) Message {
	c.tb.Helper()
	for {
		if i := slices.IndexFunc(c.unread, matches); i >= 0 {
			found := c.unread[i]
			c.unread = slices.Delete(c.unread, i, i+1)
			return found
		}
		var next Message
		c.check(json.Unmarshal(c.ReadLine(), &next))
		c.unread = append(c.unread, next)
	}
}

// Answer waits for the answer to a call.
func (c *Client) Answer(id int) Message {
	c.tb.Helper()
	return c.Await(func(m Message) bool { return string(m.ID) == strconv.Itoa(id) })
}

// Call makes a call that must succeed, and returns its result.
func Call[Result any](c *Client, method string, params any) (result Result) {
	c.tb.Helper()
	answer := c.Answer(c.Send(method, params))
	if answer.Error != nil {
		c.tb.Fatalf("%s: %s (%s)", method, answer.Error.Message, answer.Error.Data.Reason)
	}
	c.check(json.Unmarshal(answer.Result, &result))
	return result
}
