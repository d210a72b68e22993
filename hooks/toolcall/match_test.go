package toolcall_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-ws/hooks/toolcall"
	"git-ws/review"
)

func rulesOf(kind review.RuleKind, matches ...string) (rules []review.Rule) {
	for _, match := range matches {
		rules = append(rules, review.Rule{Kind: kind, Match: match})
	}
	return rules
}

func expectMatching(t *testing.T, site toolcall.Site, rules, want []review.Rule, calls ...toolcall.Call) {
	t.Helper()
	for _, call := range calls {
		if got, err := call.Matching(rules, site); err != nil || !slices.Equal(got, want) {
			t.Errorf("%.200v: got %v, %v; want %v", call, got, err, want)
		}
	}
}

func TestDenyAndSteerFindACommandAnywhereInALine(t *testing.T) {
	site := newSite(t)
	rules := append(rulesOf(review.DenyRule, `^Bash\(git push`), rulesOf(review.SteerRule, `^git push`)...)
	expectMatching(t, site, rules, rules, lines(
		`git push`, `make && git  push origin`, "make\ngit push", `yes | git push &`, `(cd auth; git push)`,
		`echo $(git push)`, "echo `git push`", `cat <(git push)`, `x="$(git push)"`, "cat <<E\n$(git push)\nE",
		`if true; then git push; fi`, `f() { git push; }`, `time git push`,
		`sh -c 'git push'`, `bash -euo pipefail -lc "sh -c 'git push'"`, `eval "git push"`, "bash <<E\ngit push\nE", `sh <<< 'git push'`,
		`A=1 git push`, `env -u B A=1 git push`, `sudo -u ada -- git push`, `timeout -s KILL 5 nohup git push`,
		`echo origin | xargs -n 1 git push`, `find . -exec git push \;`, `command git push`,
		`"git" 'push'`, `\git pu\sh`, "git \\\n push", `/usr/bin/git push`, `git -C auth -c a.b=c --no-pager push`,
		"git push\necho 'unclosed", `if true; then git push`, strings.Repeat("(", 1<<20)+"git push",
	)...)
	expectMatching(t, site, rules, nil, lines(
		``, `git status`, `echo git push`, `git commit -m "git push"`, `ls # git push`, "cat <<E\ngit push\nE",
		`grep 'a; git push' docs`, `echo '$(git push)'`, `sh run.sh git push`, `command -v git push`,
	)...)
}

func TestAllowMustCoverEveryCommand(t *testing.T) {
	site := newSite(t)
	rules := rulesOf(review.AllowRule, `Bash\(go test`, `tail\b`)
	expectMatching(t, site, rules, rules[:1], lines(
		`go test ./...`, `go test ./a && go test ./b`, `go test 2>&1`, `go test >/dev/null <in`, `(go test -run 'A|B')`,
	)...)
	expectMatching(t, site, rules, rules, bash(`go test | tail -3`))
	expectMatching(t, site, rules, nil, lines(
		``, `go test; rm x`, `go test | sh`, `rm 'Bash(go test'`, `rm tail`, `sudo go test`, `./go test`, `sh -c 'go test'`,
		`PATH=. go test`, `PATH=.; go test`, `export PATH=.; go test`, `((x=1)); go test`,
		`go test $(tail x)`, "go test `tail x`", `go test <(tail x)`, `go test ${x:-$(tail x)}`, "go test <<E\n$(tail x)\nE",
		`go test >out`, `go test >>/tmp/out`, `go test &>out`, `go test >&out`, `go test <>out`, `{ go test; } >out`,
		`go test 'unclosed`,
	)...)

	anything := rulesOf(review.AllowRule, `^Bash$`)
	expectMatching(t, site, anything, anything, bash(`make; ls`))
	expectMatching(t, site, anything, nil, lines(`make >out`, `ls $(pwd)`)...)
}

func TestPathsAreFromTheTop(t *testing.T) {
	site := newSite(t)
	site.Dir = filepath.Join(site.Top, "auth")
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(site.Top, link); err != nil {
		t.Fatal(err)
	}
	deny, allow := rulesOf(review.DenyRule, `^Edit\(auth/`), rulesOf(review.AllowRule, `Edit\(auth/`)
	both := slices.Concat(deny, allow)
	for _, path := range []string{"login.go", "../ws/../auth/./a", site.Dir + "/a", "~/project/auth/a", link + "/auth/new/a"} {
		expectMatching(t, site, both, both, on(toolcall.Edit, path))
	}
	expectMatching(t, site, both, deny, on(toolcall.Edit, "login.go", "../main.go"))
	expectMatching(t, site, both, nil, on(toolcall.Edit, "../main.go"), on(toolcall.Edit, "/auth/a"), on(toolcall.Read, "a"))
}

func TestALineIsReadFromTheDirectoryThatItsCallNames(t *testing.T) {
	site, rules := newSite(t), rulesOf(review.DenyRule, `^Read\(auth/key\)$`)
	expectMatching(t, site, rules, rules,
		toolcall.Call{Tool: toolcall.Bash, Argument: "cat key", Dir: "auth"},
		toolcall.Call{Tool: toolcall.Bash, Argument: "cat ../auth/key", Dir: filepath.Join(site.Top, "ws")})
	expectMatching(t, site, rules, nil, bash("cat key"), toolcall.Call{Tool: toolcall.Bash, Argument: "cat auth/key", Dir: "ws"})
}

func TestWaysToWriteAMatch(t *testing.T) {
	site := newSite(t)
	fetch := toolcall.Call{Tool: toolcall.WebFetch, Argument: "https://example.org/a"}
	for _, test := range []struct {
		match     string
		hit, miss toolcall.Call
	}{
		{`^WebFetch$`, fetch, bash("ls")},
		{`Web(Fetch|Search)`, fetch, bash("ls")},
		{`^mcp__db__`, on(toolcall.MCP("db", "query")), fetch},
		{`Bash(go test ./...)`, bash("go test ./..."), bash("go test ./... -exec x")},
		{`^Bash(make|ls .*)$`, bash("ls -l"), bash("make install")},
		{`Edit(auth/login.go)`, on(toolcall.Edit, "auth/login.go"), on(toolcall.Edit, "auth/login.go.bak")},
		{`Grep\(TODO\)`, toolcall.Call{Tool: toolcall.Grep, Argument: "TODO", Paths: []string{"auth"}}, on(toolcall.Grep, "auth")},
	} {
		for _, kind := range review.RuleKinds() {
			rules := rulesOf(kind, test.match)
			expectMatching(t, site, rules, rules, test.hit)
			expectMatching(t, site, rules, nil, test.miss)
		}
	}
}

func TestRulesThatDoNotCompile(t *testing.T) {
	site := newSite(t)
	expectMatching(t, site, rulesOf(review.AllowRule, `Bash(`), nil, bash("ls"))

	rules := rulesOf(review.DenyRule, `Bash(`, `ls`)
	got, err := bash("ls").Matching(rules, site)
	if err == nil || !strings.Contains(err.Error(), `deny rule "Bash("`) || !slices.Equal(got, rules[1:]) {
		t.Errorf("got %v, %v; want the second rule, and an error that names the first", got, err)
	}
}
