package toolcall

import (
	"testing"

	"git-ws/review"
)

func TestRulesSeeTheCommandOfACheck(t *testing.T) {
	site := Site{Dir: "/project", Top: "/project", CommonDir: "/project/.git"}
	for _, test := range []struct {
		kind        review.RuleKind
		match, line string
		want        bool
	}{
		{review.DenyRule, `^rm `, "git ws check --name -- -- rm -rf x", true},
		{review.DenyRule, `^git push`, "git -C sub ws -w x check -- env A=1 git push", true},
		{review.DenyRule, `^rm `, "git-ws check -- sh -c 'true; rm x'", true},
		{review.DenyRule, `Read\(\.env\)`, "git ws check -- cat .env", true},
		{review.AllowRule, `make test$`, "git ws check --name 'unit tests' -- make test", true},
		{review.AllowRule, `Bash\(make test\)`, "git ws check -- make test", true},
		{review.AllowRule, `git ws check -- make`, "git ws check -- make test", true},
		{review.AllowRule, `git `, "git ws check", true},
		{review.AllowRule, `git `, "git ws check -- rm x", false},
		{review.AllowRule, `git `, "git ws check -- git ws check -- rm x", false},
		{review.AllowRule, `make test`, "git ws check -- make test; rm x", false},
		{review.AllowRule, `make test`, "PATH=. git ws check -- make test", false},
		{review.AllowRule, `make test`, "./git ws check -- make test", false},
		{review.AllowRule, `make test`, "git ws -C /other check -- make test", false},
		{review.AllowRule, `make test`, "git ws check --name $WORDS -- make test", false},
	} {
		matching, err := Call{Tool: Bash, Argument: test.line}.Matching([]review.Rule{{Kind: test.kind, Match: test.match}}, site)
		if err != nil || len(matching) > 0 != test.want {
			t.Errorf("%s %q on %q: got %v, %v", test.kind, test.match, test.line, matching, err)
		}
	}
	for line, want := range map[string]bool{
		"git ws check":                        false,
		"git ws check --output tests":         false,
		"git ws check -- make --forget":       false,
		"git ws check --forget tests":         true,
		"git ws check -- git ws settle k3v":   true,
		"git ws check -- git ws pr pull":      true,
		"git ws check -- rm -r .git/ws":       true,
		"git -c ws.sign=0 ws check -- make":   true,
		"git ws --name check settle -- check": true,
	} {
		if what, found := (Call{Tool: Bash, Argument: line}).ProtectedAccess(site); found != want {
			t.Errorf("%q: got %q", line, what)
		}
	}
	if !(Call{Tool: Bash, Argument: "git ws check -- gofmt -w ."}).Writes(site) {
		t.Error("approval mode does not see a write in a check")
	}
}
