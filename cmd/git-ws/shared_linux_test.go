package main_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

const sharingGroup = 61000

// member is a user of a shared repository, whose umask lets nobody else in.
type member struct {
	t   *testing.T
	id  uint32
	dir string
}

func (m member) try(script string) (string, error) {
	shell := exec.Command("sh", "-ec", "umask 077; "+script)
	shell.Dir = m.dir
	// The newest git may be installed where only root can read.
	shell.Env = []string{"HOME=" + m.dir, "PATH=" + m.dir + "/bin:/usr/bin:/bin", "GIT_CONFIG_NOSYSTEM=1"}
	shell.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: m.id, Gid: sharingGroup}}
	out, err := shell.CombinedOutput()
	return string(out), err
}

func (m member) run(script string) string {
	m.t.Helper()
	out, err := m.try(script)
	if err != nil {
		m.t.Fatalf("user %d: %s: %v\n%s", m.id, script, err, out)
	}
	return out
}

func twoMembers(t *testing.T) (first, second member) {
	t.Helper()
	home := gittest.At(t, gittest.TempDir(t))
	if os.Chown(home.Dir, 0, sharingGroup) != nil || os.Geteuid() != 0 {
		t.Skip("only root can act as two users")
	}
	home.Write(".gitconfig", "[user]\nname = Ada\nemail = ada@example.org\n[safe]\ndirectory = *\n")
	install := exec.Command("sh", "-ec", `mkdir bin; cp "$(command -v git-ws)" bin; chmod -R a+rwX .; chmod a+x ..`)
	install.Dir = home.Dir
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	first, second = member{t, 61001, home.Dir}, member{t, 61002, home.Dir}
	if out, err := first.try("git-ws version; git version"); err != nil {
		t.Skip("another user cannot run git-ws here:", err, out)
	}
	return first, second
}

func TestASecondUserOfASharedRepository(t *testing.T) {
	for _, reflogs := range []string{"true", "always"} {
		first, second := twoMembers(t)
		first.run(`git init -q --shared=group r; cd r; chmod g+rwx .; git config core.logAllRefUpdates ` + reflogs + `
			git commit -q --allow-empty -m Start; git init -q --bare --shared=group ../hub; chmod g+rwx ../hub; git remote add origin ../hub
			git ws new login`)
		for _, user := range []member{first, second, first} {
			user.run(`cd r; file=$(mktemp note.XXXX); echo "secret of $(id -u)" >$file
				git ws raise Look --at $file:1; echo changed >$file; chmod g+r $file
				git ws show; git ws push --yes; git ws pull; git ws pack
				GIT_EDITOR='sed -i s/Look/Seen/' git ws edit
				git ws rename login other; git ws delete --yes other; git ws restore other; git ws rename other login; git ws switch login
				git fsck --strict`)
		}
		wantIn(t, second.run(`grep -rhs '^secret of' r/.git/ws || true`), "secret of 61002")
		if read := second.run(`grep -rhs '^secret of' r/.git/ws || true`); strings.Contains(read, "61001") {
			t.Errorf("the second user can read the first one's copies:\n%s", read)
		}
	}
}

func TestAWritersStateIsShared(t *testing.T) {
	repo := gittest.OfKind(t, "shared")
	repo.Git("ws", "new", "login")
	c := startClaude(t, repo, "one", "startup").enter("login")
	defer c.quit()
	c.call(prompt.QuestionTool, mcpclient.Args{"label": "Why three?", "note": "why :: it was two"})
	c.bash("ls")
	err := filepath.Walk(repo.Path(".git/ws"), func(path string, info fs.FileInfo, err error) error {
		// Each user has a cache of their own settings.
		if err == nil && info.Mode()&0o060 != 0o060 && !strings.HasPrefix(info.Name(), "config-") {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachUserOfASharedRepositoryCanRunSetup(t *testing.T) {
	first, second := twoMembers(t)
	first.run(`git init -q --shared=group --template= r; cd r; chmod g+rwx .; git ws setup claude`)
	second.run(`cd r; git ws setup codex; git ws new login`)
	if read := second.run(`cat r/.git/ws/setup/* 2>/dev/null || true`); read != "" {
		t.Errorf("the second user can read the first one's receipt:\n%s", read)
	}
	wantIn(t, first.run(`cd r; git ws setup claude --remove`), "deleted")
	wantIn(t, second.run(`cd r; git ws setup codex --remove`), "deleted")
}
