//go:build unix

package web_test

import (
	"strings"

	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review/prompt"
)

const firstPlan = "# Limit logins\n\n1. Count **failures**\n2. Lock for an hour\n3. Tell the user\n\n| Risk | Cure |\n|---|---|\n| Lockout | Reset |\n\n" +
	"<img src=a onerror=alert(1)> ![b](/b.png) [c](javascript:alert(1))"

func (s *browsing) planning() {
	plan := func(id, text string) string {
		s.call(prompt.PlanTool, mcpclient.Args{"id": id, "label": "The limit", "text": text})
		return string(s.workspaceAt("refs/workspaces/login").Headings()[0].ID())
	}
	isUnder := func(line, comment string) {
		s.until(`$(".plan .line[data-at='" + a + "'] + .remarks")?.textContent.includes(b)`, line, comment)
	}
	id := plan("", firstPlan)
	s.open()
	s.isOn(id)
	s.see(".plan [role=heading]", "Limit logins")
	s.see(".plan", "<img src=a onerror=alert(1)> picture: b (/b.png) c (javascript:alert(1))")
	s.lacks(".plan :is(img, a)")

	s.press("v")
	s.see(".line.picked", "Limit logins")
	s.point(".plan strong", "failures")
	s.press("v" + kb.ArrowDown + "c")
	s.hasDraft("")
	s.see("#composer label", "on lines 3-4")
	s.acting(func() { s.press("Too long\r") })
	isUnder("4", "Too long")

	s.point(".plan .cell", "Lockout")
	s.click(".raise-here", "+")
	s.hasDraft("")
	s.press("By whom?")
	s.acting(func() { s.click("#composer button", "Send") })
	isUnder("9", "By whom?")
	s.acting(func() { s.press("n") })
	s.hears("By whom?")

	second := strings.Replace(firstPlan, "\n", "\n\nFor each account.\n", 1)
	plan(id, second)
	s.see(".plan .added", "For each account.")
	isUnder("6", "Too long")
	s.lacks(`.plan [data-at="7"]`)
	s.press("s")
	s.see(`#shown[aria-busy=false] .plan [data-at="7"]`, "Tell the user")

	// A comment that is being typed follows its line into the next version.
	s.point(".plan .words", "For each account.")
	s.press("c")
	s.hasDraft("")
	s.press("And address")
	plan(id, "Third\n\n"+second)
	s.see("#composer label", "on line 5")
	s.press("\r")
	s.until(`$("#refusal").textContent && document.body.ariaBusy === "false"`)
	s.logged("409")
	s.acting(func() { s.press("\r") })
	isUnder("5", "And address")

	s.click(".plan button", "Show the whole")
	s.see(`#shown[aria-busy=false] .plan button`, "Show what has changed")
	s.acting(func() { s.click(".frame button", "Approve") })
	s.hears("approved")
}
