package mcp_test

import (
	"regexp"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review/prompt"
)

func TestAWriterGetsItsApprovedPlanAgainAfterARestart(t *testing.T) {
	u, w := start(t)
	w.refused(prompt.PlanTool, args{"label": "Long", "text": strings.Repeat("a", 40_000)}, "32 KiB")
	told := w.do(prompt.PlanTool, args{"label": "Hashing", "text": "Use MD5.\nCompare."}).Text
	id := regexp.MustCompile(`put up the plan (\w+)`).FindStringSubmatch(told)[1]
	u.ws("raise", "Too quick", "--at", id+":1")
	w.do(prompt.ListTool, nil, "Nothing is yours")
	u.ws("no", id)
	wantNoText(t, w.do(prompt.ListTool, nil, "not approved", "(on line 1) Too quick").Text, "Compare.")

	w.do(prompt.PlanTool, args{"id": id, "text": "Use bcrypt.\n" + strings.Repeat("A step.\n", 4000) + "Compare."})
	u.ws("yes", id)
	wantNoText(t, w.do(prompt.ListTool, nil, "a plan :: approved", "(on line 1, since changed)").Text, "Compare.")
	check(t, w.Close())

	w = u.connect(mcpclient.Options{Name: "claude-code"})
	w.do(prompt.SetWorkspaceTool, args{"name": "login"}, "approved, reads:\n| Use bcrypt.", "| Compare.")
	wantNoText(t, w.do(prompt.ListTool, nil).Text, "Compare.")
}

func TestAPulledPlanWaitsToBeAccepted(t *testing.T) {
	u, w := start(t)
	theirs := user{u.Clone(), t}
	theirs.ws("pull")
	theirs.Write("plan.md", "\xff\xfeO\x00n\x00e\x00\r\x00\n\x00T\x00w\x00o\x00")
	id := theirs.write("-w", "login", "plan", "plan.md")
	theirs.ws("-w", "login", "yes", id)
	u.Git("remote", "add", "theirs", theirs.Dir)
	u.ws("pull", "theirs")
	wantNoText(t, w.do(prompt.ListTool, args{"all": true}).Text, "One")
	u.ws("accept", "--all")
	w.do(prompt.ListTool, nil, "approved, reads:\n| One\n| Two")
}
