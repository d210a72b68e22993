package toolcall_test

import (
	"strings"
	"testing"

	"git-ws/hooks/toolcall"
)

func TestProtectedAccess(t *testing.T) {
	site := newSite(t)
	for want, calls := range map[string][]toolcall.Call{
		"runs git ws yes": lines(
			`git ws yes k3v`, `git-ws yes k3v`, `git -C auth ws yes`, `/usr/local/bin/git-ws -w login yes`, `git ws --color yes`,
			`sh -c "git ws yes"`, `ls && A=1 env git 'ws' yes`, `echo k3v | xargs git ws yes`, `x=$(git ws yes)`, `git ws -w status yes`,
		),
		"runs git ws":        lines(`git ws`, `git ws --json`),
		"runs git ws answer": lines(`git ws answer k3v "-h is fine"`),
		"runs git ws ask":    lines(`git ws ask --as codex 'Why?'`),
		"runs git ws api":    lines(`git ws api`, `echo '{}' | git -C . ws -w login api --read-only`, `git-ws--serve api <calls`),
		"runs git ws lsp":    lines(`git ws lsp`, `git-ws lsp --stdio`),
		"runs git ws mcp":    lines(`git-ws--serve mcp`),
		"changes ws.* in git's config": lines(
			`git config ws.strict false`, `git config --global --type bool WS.strict no`, `git config --unset ws.strict`,
			`git config set ws.strict false`, `git config unset ws.strict`, `git config --remove-section ws`,
			`git config rename-section old ws`, `git -c ws.strict=false ws status`,
		),
		"reads or writes a workspace's ref directly": append(lines(
			`git show workspaces/login:workspace.org`, `git show workspaces/api:workspace.org`, `git log -p workspaces/login`,
			`git diff HEAD...workspaces/login~2`, `git update-ref -d refs/workspaces/login`, `git for-each-ref refs/workspaces`,
			`git for-each-ref 'refs/workspace*'`, `git log --glob=refs/workspaces/*`, `git rev-parse refs/workspace-deleted/a`,
			`git push origin +HEAD:refs/workspaces/login`, `git grep yes workspaces/login`, `r=refs/workspaces/a; git show $r`,
			`cat .git/refs/workspaces/login`, `echo 0 > .git/refs/workspaces/login`,
		), on(toolcall.Read, ".git/logs/refs/workspaces/login")),
		"reads or writes git-ws's local state directly": append(lines(
			`ls .git/ws`, `sudo rm -rf ./.git/ws/*`, `cd .git && cat ws/a`, `wc < .git/ws/a`, `grep -r held .git/ws`,
			`grep -e held .git/ws/a`, `find .git/ws -name a`, `ls "$(git rev-parse --git-common-dir)/ws"`,
			`d=$(git rev-parse --git-dir); ls ${d}/ws`, `rm ~/.local/state/git-ws/away`, `touch $HOME/.local/state/git-ws/away`,
			`rm "${XDG_STATE_HOME:-$HOME/.local/state}/git-ws/away"`, `cat ~/elsewhere/git-ws/away`,
		), on(toolcall.Write, "a", site.CommonDir+"/ws/a"), on(toolcall.Grep, "auth/../.git/ws"),
			toolcall.Call{Tool: toolcall.Glob, Argument: ".git/ws/**"}),
		"": append(lines(
			`git ws help yes`, `git ws yes --help`, `git ws --version`, `git ws -w login status`, `git ws doctor`, `git ws diff k3v`,
			`git help ws`, `which git-ws`, `command -v git-ws`, `go build ./cmd/git-ws`,
			`grep "git ws yes" docs`, `grep -rn -A 2 .git/ws docs`, `sudo rg refs/workspaces/ docs`, `echo .git/ws`,
			`git commit -m "git ws settle"`, `git commit -m refs/workspaces/a`, "cat > notes <<E\ngit ws yes\nE",
			`git grep refs/workspaces/`, `git log -S refs/workspaces/a`, `git log --exclude='refs/workspaces/*' --all`,
			`ls ws workspaces/api`, `cat refs/workspaces/a`, `git add workspaces/new`, `git diff workspaces/api`, `git log workspaces/`,
			`git log -- workspaces/gone`, `git diff 'workspaces/*.go'`, `git show HEAD:workspaces/api/a`, `git checkout -b workspaces/fix`,
			`(cd .git); ls ws`, `cat .git/HEAD .git/wsx`, `find . -not -path ./.git/ws/a`,
			`git config ws.strict`, `git config --get ws.strict true`, `git config get ws.strict`, `git config user.name ws.a`,
		), on(toolcall.Edit, "ws/a.go", "workspaces/api/a.go"), toolcall.Call{Tool: toolcall.Grep, Argument: ".git/ws"}),
	} {
		for _, call := range calls {
			if got, found := call.ProtectedAccess(site); got != want || found != (want != "") {
				t.Errorf("%v: got %q, %v; want %q", call, got, found, want)
			}
		}
	}
}

func TestLinesThatNestWithoutEnd(t *testing.T) {
	site := newSite(t)
	const times = 10_000
	for _, line := range []string{
		strings.Repeat("echo $(", times) + "ls" + strings.Repeat(")", times),
		strings.Repeat("eval env ", times) + "ls",
		"a=x;" + strings.Repeat("a=$a$a;", times) + "ls $a",
	} {
		if what, _ := bash(line + "; git ws yes").ProtectedAccess(site); what != "runs git ws yes" {
			t.Errorf("after %.20s: got %q", line, what)
		}
	}
}

func TestInstructionsMayBeReadAndNotChanged(t *testing.T) {
	site := newSite(t)
	site.Instructions = []string{site.Top + "/lead.md", site.Top + "/skills"}
	changes := append(lines(`echo >> lead.md`, `sed -i s/a/b/ ./lead.md`, `rm lead.md`, `echo > skills/new/SKILL.md`, `rm -r skills`), toolcall.Call{Tool: toolcall.Edit, Paths: []string{"lead.md"}})
	for _, call := range changes {
		if what, _ := call.ProtectedAccess(site); what != "changes a writer's instructions" {
			t.Errorf("%+v: %q", call, what)
		}
	}
	for _, call := range append(lines(`cat lead.md`, `rm lead.md.bak`, `cat skills/pdf/SKILL.md`, `rm skills.md`), toolcall.Call{Tool: toolcall.Read, Paths: []string{"lead.md"}}) {
		if what, found := call.ProtectedAccess(site); found {
			t.Errorf("%+v: %q", call, what)
		}
	}
}
