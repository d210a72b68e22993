//go:build unix

package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"

	"git-ws/gitstore/gittest"
)

// A line as it is typed, and as one press of Tab leaves it. An X typed next shows
// whether a space was added. The shell is in the project, which holds notes.org.
type completion struct{ typed, want string }

var (
	everywhere = []completion{
		{"git ws answ", "git ws answer X"},
		{"git ws answer as", "git ws answer ask00001 X"},
		{"git ws pin ", "git ws pin fact0001 X"},
		{"git ws switch lo", "git ws switch login X"},
		{"git ws -w other pin ", "git ws -w other pin X"},
		{"git ws list --min", "git ws list --mine X"},
		{"git ws list --state=finis", "git ws list --state=finished X"},
		{"git ws new --from no", "git ws new --from notes.org X"},
		{"git ws yes no", "git ws yes noX"},
		{"git --no-pager ws answer as", "git --no-pager ws answer ask00001 X"},
		{"git-ws answer as", "git-ws answer ask00001 X"},
		{"git ws switch ot", "git ws switch other X"},
	}
	withDirectory = append([]completion{{"git -C far ws switch di", "git -C far ws switch distant X"}}, everywhere...)
)

const (
	bashCompletion = "/usr/share/bash-completion/bash_completion"
	gitCompletion  = "/usr/share/bash-completion/completions/git"
	// zshWrapperVariable names git's contrib/completion/git-completion.zsh, which few systems install.
	zshWrapperVariable = "ZSH_GIT_COMPLETION"
)

// testCompletion types into real shells, with git-ws installed in ~/.local.
func testCompletion(m machine) {
	project := gittest.New(m)
	project.Write("notes.org", "* REFINE Lock it?\n:PROPERTIES:\n:ID: ask00001\n:END:\n* It is in memory\n:PROPERTIES:\n:ID: fact0001\n:END:\n")
	m.sh(project.Dir, "git ws new other; git ws new login --from notes.org; git init -q far; git -C far ws new distant")

	const (
		bash      = "bash --norc --noprofile"
		zsh       = "zsh -f"
		compinit  = "bindkey -e; autoload -U compinit; compinit -u -D; "
		installed = "fpath+=(~/.local/share/zsh/site-functions); "
		evaluated = `eval "$(git ws completion zsh)"`
	)
	m.run("bash", func(m machine) {
		m.need(bashCompletion)
		m.need(gitCompletion)
		m.pressTab(project.Dir, bash, ". "+bashCompletion, withDirectory)
	})
	m.run("bash with git's script alone", func(m machine) {
		m.need(gitCompletion)
		m.pressTab(project.Dir, bash, ". "+gitCompletion+`; eval "$(git ws completion bash)"`, withDirectory)
	})
	m.run("zsh", func(m machine) { m.pressTab(project.Dir, zsh, installed+compinit, withDirectory) })
	m.run("zsh with eval", func(m machine) { m.pressTab(project.Dir, zsh, compinit+evaluated, withDirectory) })
	m.run("zsh with git's wrapper", func(m machine) {
		if os.Getenv(zshWrapperVariable) == "" {
			m.Skip(zshWrapperVariable + " does not name git's git-completion.zsh")
		}
		m.need(gitCompletion)
		m.sh(m.home, `mkdir wrapper; cp "$`+zshWrapperVariable+`" wrapper/_git`)
		wrapper := "fpath=(~/wrapper $fpath); zstyle ':completion:*:*:git:*' script " + gitCompletion + "; "
		m.pressTab(project.Dir, zsh, wrapper+installed+compinit, everywhere)
		m.pressTab(project.Dir, zsh, wrapper+compinit+evaluated, everywhere)
	})
	m.run("fish", func(m machine) {
		m.need("fish")
		for _, line := range everywhere {
			offered := m.sh(project.Dir, `fish -c 'complete -C $argv[1]' "$1" | cut -f 1`, line.typed)
			got := line.typed + "X"
			if offered != "" {
				got = line.typed[:strings.LastIndex(line.typed, " ")+1] + offered + " X"
			}
			if got != line.want {
				m.Errorf("%q completes to %q, want %q", line.typed, got, line.want)
			}
		}
	})
}

// pressTab starts a shell on a terminal, runs a line to set it up, and tries each completion.
func (m machine) pressTab(dir, command, setup string, lines []completion) {
	m.Helper()
	words := strings.Fields(command)
	m.need(words[0])
	shell := exec.Command(words[0], words[1:]...)
	shell.Dir, shell.Env = dir, append(os.Environ(), "TERM=xterm", "HISTFILE="+filepath.Join(m.home, "history"))
	terminal, err := pty.StartWithSize(shell, &pty.Winsize{Rows: 50, Cols: 300})
	m.check(err)
	end := func() { _ = shell.Process.Kill() } // It fails only if the shell has ended.
	watchdog := time.AfterFunc(2*time.Minute, end)
	defer func() {
		watchdog.Stop()
		end()
		m.check(terminal.Close())
		_ = shell.Wait() // It was killed.
	}()

	// Each prompt is numbered, since a shell may draw the last one again.
	prompts := 0
	enter := func(keys string) (screen string) {
		prompts++
		_, err := fmt.Fprintf(terminal, "%s\nPS1=prompt-'%d> '\n", keys, prompts)
		m.check(err)
		for chunk := make([]byte, 4096); !strings.Contains(screen, fmt.Sprintf("prompt-%d> ", prompts)); {
			n, err := terminal.Read(chunk)
			screen += string(chunk[:n])
			if err != nil {
				m.Fatalf("after %q: %v\n%s", keys, err, screen)
			}
		}
		return screen
	}
	enter(setup)
	for _, line := range lines {
		const toStart, toEnd = "\x01", "\x05"
		screen := enter(line.typed + "\tX" + toStart + "printf 'typed%s%s.' : '" + toEnd + "'")
		if !strings.Contains(screen, "typed:"+line.want+".") {
			m.Errorf("%q does not complete to %q:\n%q", line.typed, line.want, ansi.Strip(screen))
		}
	}
}
