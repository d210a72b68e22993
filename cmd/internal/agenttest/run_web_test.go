//go:build e2e && linux

package agenttest_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"git-ws/cmd/internal/web/chromiumtest"
)

func TestE2ERunFromTheWebPage(t *testing.T) {
	program := chromiumtest.Find()
	if program == "" {
		t.Fatal("there is no chromium on the PATH")
	}
	browser, quit, err := chromiumtest.Start(program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := quit(); err != nil {
			t.Error(err)
		}
	})
	playRun(t, func(s stage) {
		s.Git("config", "ws.reactionTime", "0")
		s.Git("config", "ws.writer."+s.player.Name+".model", s.player.Model)
		id := s.raise("Make a file")
		runner := s.NewRunner(s.player.Client)
		agent, card := runner.Session, "[data-writer="+s.player.Name+"]"
		page := s.openPage(browser, runner.Env)

		page.click("#show-writers", "Writers")
		page.click(card+" button", "Start")
		s.expect(agent.Hear().News, "Make a file")
		s.take(agent, id)
		page.see(card+" a", "Make a file")

		agent.Send(s.guarded("touch permitted"))
		page.see(".request .call", "Bash(touch permitted)")
		s.changed("")
		page.click(".request button", "Permit")
		agent.Hear()
		s.changed("?? permitted")
		page.see("#output [data-outcome=allowed]", "allowed")
		page.see("#said", "was permitted")

		// The model is left to think, and an answer that is sent now cuts that short.
		page.click("#footer label", "Now")
		page.click(".frame button", "Reply")
		page.see("#draft:focus", "")
		page.do(chromedp.KeyEvent("Leave the rest"))
		page.click("#composer button", "Send")
		agent.AwaitHangUp()
		s.expect(agent.Hear().News, "Leave the rest")
		page.see("#output", "turn cancelled: the user has something that cannot wait")

		page.click(card+" button", "Stop")
		agent.AwaitHangUp()
		page.see("#said", s.player.Name+" has stopped")
		page.see(card+" button", "Resume")
		s.expect(s.WS("list", "--state", "TODO"), id)
	})
}

// page is the web page of a stage, in a tab.
type page struct {
	stage
	tab context.Context
}

// openPage serves the page until the test ends. The agents that it starts get that environment.
func (s stage) openPage(browser context.Context, env []string) page {
	s.Helper()
	server := s.Command("git-ws", "web")
	server.Env, server.Stderr = env, os.Stderr
	printed, err := server.StdoutPipe()
	s.succeed(err)
	s.succeed(server.Start())
	tab, closeTab := chromedp.NewContext(browser)
	s.Cleanup(func() {
		closeTab()
		s.WS("run", "--stop")
		s.succeed(server.Process.Signal(os.Interrupt))
		s.succeed(server.Wait())
	})
	address, err := bufio.NewReader(printed).ReadString('\n')
	s.succeed(err)
	p := page{s, tab}
	p.do(chromedp.Navigate(strings.TrimSpace(address)))
	p.see("#shown[aria-busy=false] .frame", "")
	return p
}

func (s stage) succeed(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (p page) do(step chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.succeed(chromedp.Do(p.tab, step))
}

// see waits for a text in an element that is displayed.
func (p page) see(selector, text string) {
	p.Helper()
	p.await(selector, text, "true")
}

// click waits until the element can be pressed, and presses it.
func (p page) click(selector, text string) {
	p.Helper()
	p.await(selector, text, `!e.disabled && document.body.ariaBusy === "false" && (e.click(), true)`)
}

// await waits until a condition holds of e, a displayed element with that text.
func (p page) await(selector, text, condition string) {
	p.Helper()
	script := fmt.Sprintf(`[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && e.textContent.includes(%q) && %s)`, selector, text, condition)
	for limit := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		met, err := chromedp.Run(p.tab, chromedp.Evaluate[bool](script))
		if p.succeed(err); met {
			return
		}
		if time.Now().After(limit) {
			shown, err := chromedp.Run(p.tab, chromedp.Evaluate[string]("document.body.innerText"))
			p.Fatalf("waited in vain for %q in %s (%v); the page reads:\n%s", text, selector, err, shown)
		}
	}
}
