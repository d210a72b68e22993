//go:build unix

package main_test

import (
	"archive/zip"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

// machine is a user with an empty home, whose PATH starts with ~/.local/bin.
type machine struct {
	*testing.T
	home string
}

func newMachine(t *testing.T) machine {
	m := machine{t, gittest.Isolate(t)}
	m.need("make")
	t.Setenv("PATH", filepath.Join(m.home, ".local", "bin")+":"+os.Getenv("PATH"))
	for _, name := range []string{
		"MAKEFLAGS", "MAKELEVEL", "PREFIX", "DESTDIR", "SUDO", "MANPATH", "MANOPT", "FPATH", "ZDOTDIR", "INPUTRC",
		"XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "BASH_COMPLETION_USER_DIR", "NVIM_APPNAME",
	} {
		t.Setenv(name, "") // which has it put back afterwards
		m.check(os.Unsetenv(name))
	}
	return m
}

// run is a subtest on the same machine.
func (m machine) run(name string, test func(machine)) {
	m.Run(name, func(t *testing.T) { test(machine{t, m.home}) })
}

func (m machine) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

// need skips the test if a program or a file is missing, except in CI, which installs them all.
func (m machine) need(name string) {
	m.Helper()
	_, err := exec.LookPath(name)
	if filepath.IsAbs(name) {
		_, err = os.Stat(name)
	}
	if err != nil && os.Getenv("CI") == "" {
		m.Skipf("%s is not installed", name)
	}
	m.check(err)
}

// sh runs a script in a directory, and returns what it printed, without the last newline.
func (m machine) sh(dir, script string, args ...string) string {
	m.Helper()
	shell := exec.Command("sh", append([]string{"-ec", script, "sh"}, args...)...)
	var stderr strings.Builder
	shell.Dir, shell.Stderr = dir, &stderr
	output, err := shell.Output()
	if err != nil {
		m.Fatalf("%s %q: %v\n%s%s", script, args, err, output, &stderr)
	}
	return strings.TrimSuffix(string(output), "\n")
}

func (m machine) matches(text string, patterns ...string) {
	m.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			m.Errorf("no match for %q in:\n%s", pattern, text)
		}
	}
}

// origin is a repository of one commit with the sources as they are now, committed or not.
func (m machine) origin() *gittest.Repo {
	origin := gittest.New(m)
	m.sh("../../..", `cp -R Makefile go.mod go.sum .gitattributes .gitignore ./*.md cmd docs editors gitstore hooks org review "$1"`, origin.Dir)
	origin.Commit("The sources")
	return origin
}

// export unpacks what git archive makes of a repository, in a new directory under parent.
func (m machine) export(repo *gittest.Repo, parent string) string {
	m.Helper()
	if !strings.Contains(repo.Read("cmd/internal/release/version.sh"), "$Format:") {
		m.Skip("these sources are an export themselves, so their version is fixed")
	}
	file, dir := filepath.Join(m.TempDir(), "export.zip"), filepath.Join(parent, rand.Text())
	repo.Git("archive", "--output", file, "HEAD")
	archive, err := zip.OpenReader(file)
	m.check(err)
	m.check(errors.Join(os.CopyFS(dir, archive), archive.Close()))
	return dir
}

// files lists what is under a directory, but for directories.
func (m machine) files(dir string) (names []string) {
	m.check(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// reviews checks that both binaries in a directory are of a version, and runs a review with them.
func (m machine) reviews(bin, version string) {
	m.Helper()
	project := gittest.New(m)
	project.Write("login.go", "package login\n\nconst limit = 5\n")
	project.Commit("Add a limit")
	m.matches(m.sh(project.Dir, `PATH=$1:$PATH
		command -v git-ws
		git ws version
		echo "helper: $("$1/git-ws--serve" version)"
		git ws new
		git ws ask "Is five enough?" --note "why :: nothing says so" --at login.go:3
		git ws next
		git ws answer "$(git show workspaces/main:workspace.org | sed -n 's/^ *:ID: *//p')" make it ten
		git ws export --format html`, bin),
		"^"+regexp.QuoteMeta(bin+"/git-ws")+"$",
		"^git ws version "+regexp.QuoteMeta(version)+"$",
		"^helper: git ws version "+regexp.QuoteMeta(version)+"$",
		"const limit = 5", "(?s)<html.*make it ten")
}

// hasPlugins checks that a prefix has the plug-ins that its binaries set up, and that those have the manual.
func (m machine) hasPlugins(prefix string) {
	m.Helper()
	shipped := filepath.Join(prefix, "share", "git-ws", "editors")
	m.matches(m.sh(m.TempDir(), `export HOME=$PWD PATH=$1/bin:$PATH
		git ws setup emacs
		git ws setup nvim
		diff -r .emacs.d/elpa/git-ws "$2/emacs"
		diff -r .local/share/nvim/site/pack/git-ws/start/git-ws "$2/nvim"
		cat "$2/emacs/git-ws-autoloads.el" "$2/nvim/doc/tags"
		git ws help --search uninstalling`, prefix, shipped),
		`^\(autoload 'git-ws "git-ws[a-z-]*" nil t\)$`, `^git-ws\t`, `install\.md#from-source`)

	extension, err := zip.OpenReader(filepath.Join(shipped, "git-ws.vsix"))
	m.check(err)
	_, err = fs.Stat(extension, "extension/package.json")
	m.check(errors.Join(err, extension.Close()))
	m.matches(m.sh(prefix, `find share/git-ws share/doc/git-ws -name lint -o -name test -o -name '.*' -o -name '*.go'`), `\A\z`)
}
