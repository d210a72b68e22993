package toolcall_test

import (
	"slices"
	"testing"

	"git-ws/review"
)

// Nothing that follows a command can hide it, whether or not the line then parses.
func FuzzShellLine(f *testing.F) {
	for _, line := range []string{
		`env -C a A=1 sh -ec 'git -C b ws -w c yes' 2>&1 | tee "$(pwd)/d"`, "cat <<E >${a:-b}\n`ls`\nE",
		`for f in a; do find . -exec sed -i '' x {} \; ; done`, `git config --unset ws.a; git log a..b -- c`, `echo "`,
	} {
		f.Add(line)
	}
	site := newSite(f)
	deny := rulesOf(review.DenyRule, `^Bash\(rm a\)`)
	rules := slices.Concat(deny, rulesOf(review.AllowRule, `Bash\([^r]`))
	f.Fuzz(func(t *testing.T, rest string) {
		call := bash("rm a; git ws yes;\n" + rest)
		expectMatching(t, site, rules, deny, call)
		if what, _ := call.ProtectedAccess(site); what != "runs git ws yes" {
			t.Errorf("the trespass is %q", what)
		}
		if !call.Writes(site) {
			t.Error("the write is not seen")
		}
		bash(rest).ProtectedAccess(site) // Above, the first finding spares the rest a look.
		bash(rest).Writes(site)
	})
}

func BenchmarkJudgeALine(b *testing.B) {
	site := newSite(b)
	call := bash(`cd auth && go test -run 'Login|Lock' ./... 2>&1 | tail -20`)
	rules := slices.Concat(rulesOf(review.DenyRule, `^Bash\(git push`, `^Edit\(vendor/`), rulesOf(review.AllowRule, `Bash\((cd|go test|tail) `))
	for b.Loop() {
		matching, err := call.Matching(rules, site)
		if _, found := call.ProtectedAccess(site); found || call.Writes(site) || len(matching) != 1 || err != nil {
			b.Fatal("misjudged", matching, err)
		}
	}
}
