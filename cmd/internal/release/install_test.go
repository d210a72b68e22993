//go:build unix

package main_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"git-ws/cmd/internal/cli"
	"git-ws/gitstore/gittest"
)

// The steps share one path for the checkout, so that Go compiles it once.
func TestInstallFromACloneWorksWithTheCheckoutGone(t *testing.T) {
	m := newMachine(t)
	origin, checkout := m.origin(), filepath.Join(gittest.TempDir(t), "a checkout")
	prefix := filepath.Join(m.home, ".local")
	clone := func() { m.sh(m.home, `git clone --quiet "file://$1" "$2"`, origin.Dir, checkout) }

	clone()
	m.sh(checkout, "make install")
	m.check(os.RemoveAll(checkout))
	m.reviews(prefix+"/bin", "0.0.0+g"+origin.Git("rev-parse", "--short", "HEAD"))
	m.run("man pages", testManPages)
	m.run("completion", testCompletion)
	m.hasPlugins(prefix)

	origin.Git("tag", "v1.2.3")
	clone()
	ping := m.startServer()
	ping()
	m.sh(checkout, "make install 'PREFIX=~/.local/'")
	ping()
	m.reviews(prefix+"/bin", "1.2.3")

	staged := gittest.TempDir(t)
	m.sh(checkout, `umask 077; make install PREFIX='/opt/git ws' DESTDIR="$1"`, staged)
	if got, want := m.files(staged+"/opt/git ws"), m.files(prefix); !slices.Equal(got, want) {
		t.Errorf("DESTDIR has %q, want %q", got, want)
	}
	m.matches(m.sh(staged, "find opt ! -perm -044"), `\A\z`)

	m.sh(checkout, `touch "$1/opt/git ws/bin/other"; make uninstall PREFIX='/opt/git ws' DESTDIR="$1"; make uninstall`, staged)
	if left := append(m.files(staged), m.files(prefix)...); !slices.Equal(left, []string{"opt/git ws/bin/other"}) {
		t.Errorf("uninstall left %q, want only the file that is not ours", left)
	}
}

// startServer leaves the installed binary running, and returns a check that it answers.
func (m machine) startServer() (ping func()) {
	server := exec.Command("git-ws", "mcp")
	server.Dir = gittest.New(m).Dir
	in, err := server.StdinPipe()
	m.check(err)
	out, err := server.StdoutPipe()
	m.check(err)
	m.check(server.Start())
	m.Cleanup(func() {
		m.check(in.Close())
		m.check(server.Wait())
	})
	replies := bufio.NewReader(out)
	return func() {
		_, err := fmt.Fprintln(in, `{"jsonrpc":"2.0","id":1,"method":"ping"}`)
		m.check(err)
		reply, err := replies.ReadString('\n')
		m.check(err)
		m.matches(reply, `"result"`)
	}
}

func testManPages(m machine) {
	m.need("man")
	m.Setenv("MANWIDTH", "200")
	read := func(command string) string {
		overstrike := regexp.MustCompile(".\b")
		return overstrike.ReplaceAllString(m.sh(m.home, command), "")
	}
	m.matches(read("git help ws"), `^ +git-ws - A workspace`)
	m.matches(read("man git-ws-ask"), `^ +git ws ask LABEL --note BULLET\.\.\. \[--at FILE:LINE\]`, `^ +--as NAME$`, `^ +git ws ask "Lock`, `git-ws\(1\)`)

	overview := read("git ws --help")
	m.matches(overview, `^ +-w, --workspace NAME$`, `^EXAMPLES$`)
	for _, cmd := range cli.Commands().Commands() {
		if !cmd.Hidden {
			m.matches(overview, `^ +git-ws-`+cmd.Name()+`\(1\)`)
			m.sh(m.home, `man -w "git-ws-$1"`, cmd.Name())
		}
	}
}
