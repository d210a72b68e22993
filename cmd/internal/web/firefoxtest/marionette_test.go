//go:build e2e && linux

// Package firefoxtest_test drives the web page in Firefox, where the only network is a private loopback.
package firefoxtest_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"git-ws/cmd/internal/agenttest"
)

func TestMain(m *testing.M) { agenttest.Main(m) }

const (
	patience = 3 * time.Minute
	// marionetteAddress is Firefox's default. Nothing else can have it in the test's own network.
	marionetteAddress = "127.0.0.1:2828"
	// enter is that key in the WebDriver standard.
	enter = "\ue007"
)

// firefox speaks Marionette, in which each message is its length, a colon and JSON.
type firefox struct {
	t       *testing.T
	conn    net.Conn
	replies *bufio.Reader
}

type object = map[string]any

func startFirefox(t *testing.T) *firefox {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		if program, err = exec.LookPath("firefox"); err != nil {
			t.Skip("there is no firefox on the PATH")
		}
	}
	f, home := &firefox{t: t}, t.TempDir()
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", home)
	cmd.Env, cmd.SysProcAttr = []string{"HOME=" + home, "PATH=/usr/bin:/bin"}, &syscall.SysProcAttr{Setpgid: true}
	f.check(cmd.Start())
	t.Cleanup(func() {
		f.check(syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
		t.Log("firefox:", cmd.Wait())
	})
	f.await("Marionette to listen", func() bool {
		f.conn, err = net.Dial("tcp", marionetteAddress)
		return err == nil
	})
	t.Cleanup(func() { f.check(f.conn.Close()) })
	f.replies = bufio.NewReader(f.conn)
	f.read() // The greeting.
	f.call("WebDriver:NewSession", object{})
	return f
}

func (f *firefox) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *firefox) await(what string, met func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(patience); !met(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (f *firefox) read() []byte {
	f.t.Helper()
	f.check(f.conn.SetReadDeadline(time.Now().Add(patience)))
	var length int
	_, err := fmt.Fscanf(f.replies, "%d:", &length)
	f.check(err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.replies, message)
	f.check(err)
	return message
}

// call sends a command, and returns the value of its result.
func (f *firefox) call(command string, parameters object) any {
	f.t.Helper()
	message, err := json.Marshal([]any{0, 1, command, parameters})
	f.check(err)
	_, err = fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	f.check(err)
	var failure, result object
	f.check(json.Unmarshal(f.read(), &[]any{new(int), new(int), &failure, &result}))
	if failure != nil {
		f.t.Fatalf("%s %v: %v", command, parameters, failure["message"])
	}
	return result["value"]
}

// see waits until the page is idle, with a text in a displayed element. It returns that element.
func (f *firefox) see(selector, text string) (element any) {
	f.t.Helper()
	const script = `const [selector, text] = arguments;
		if (document.querySelector("[aria-busy=true]")) return null;
		return [...document.querySelectorAll(selector)].find((e) => e.checkVisibility() && e.textContent.includes(text)) ?? null;`
	f.await(fmt.Sprintf("%q in %s", text, selector), func() bool {
		element = f.call("WebDriver:ExecuteScript", object{"script": script, "args": []string{selector, text}})
		return element != nil
	})
	return element
}

func (f *firefox) click(selector, text string) {
	f.t.Helper()
	f.perform("pointer", []object{
		{"type": "pointerMove", "origin": f.see(selector, text), "x": 0, "y": 0},
		{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	})
}

func (f *firefox) press(keys string) {
	f.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.perform("key", actions)
}

func (f *firefox) perform(device string, actions []object) {
	f.t.Helper()
	f.call("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}})
}
