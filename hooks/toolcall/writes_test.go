package toolcall_test

import (
	"testing"

	"git-ws/hooks/toolcall"
)

func TestWrites(t *testing.T) {
	site := newSite(t)
	for want, calls := range map[bool][]toolcall.Call{
		true: append(lines(
			`echo a > b`, `make &>> log`, "cat > a <<E\nb\nE", `echo > $PWD/a`, `echo > ~/project/a`, `ls | tee -a /tmp/a b`,
			`sed -i s/a/b/ c`, `sed -Ei.bak -e s/a/b/ c`, `sed -i '' s/a/b/ c`, `perl -pi -e s/a/b/ c`, `gofmt -w .`,
			`rm -rf auth`, `mv a /tmp`, `cp /tmp/a .`, `cp -t auth /tmp/a`, `touch a`, `mkdir -p a/b`, `chmod +x a`, `ln -s /tmp/a b`,
			`patch -p1 < /tmp/a`, `dd if=/dev/zero of=a`, `curl -so a https://example.org`, `find . -name a -delete`,
			`find auth -exec rm {} +`, `ls | xargs rm`, `for f in *.go; do sed -i s/a/b/ "$f"; done`, `sudo sh -c 'echo > a'`,
			`(cd /tmp); rm a`, `cd /tmp && rm ~/project/a`,
			`git apply /tmp/a`, `git checkout -- a`, `git -C auth restore .`, `git stash`, `git clean -fd`,
			`git rm a`, `git reset --hard`, `git restore -SW a`, `git switch main`, `git checkout -b new main`, `git checkout -fb new`,
		), on(toolcall.Edit, "a"), on(toolcall.Write, "/tmp/a", site.Top+"/b")),
		false: append(lines(
			`ls -l`, `go test ./... 2>&1 >/dev/null`, `echo a >&2`, `echo 'a > b'`, `wc < a`, `make > /tmp/log`, `ls | tee ../log`,
			`sed -n 1p a`, `sed -i s/a/b/ /tmp/c`, `sed -i '' s/a/b/ /tmp/c`, `perl -Mstrict -e print`, `gofmt -l .`, `grep -i rm a`,
			`cp a /tmp`, `mkdir -m 700 /tmp/a`, `chmod 600 /tmp/a`, `cd /tmp && rm a`, `cd "$(mktemp -d)"; touch a`,
			`t=$(mktemp); echo > $t`, `echo > "$TMPDIR/a"`, `find /tmp -exec rm {} \;`, `patch --dry-run < a`, `curl -o - https://example.org`,
			`git status`, `git diff`, `git apply --check a`, `git stash list`, `git clean -nd`, `git -C /tmp/other pull`,
			`git add -A`, `git commit -am a`, `git rm --cached a`, `git reset HEAD a`, `git restore --staged a`, `git apply --cached a`,
			`git switch -c new`, `git checkout -b new`,
		), on(toolcall.Read, "a"), on(toolcall.Write, "/tmp/a"), on(toolcall.Write, site.Top+"-other/a")),
	} {
		for _, call := range calls {
			if got := call.Writes(site); got != want {
				t.Errorf("%v: got %v", call, got)
			}
		}
	}
}
