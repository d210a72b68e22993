//go:build unix

package plugins

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
)

func sampleSources() fstest.MapFS {
	sources := fstest.MapFS{}
	for name, content := range (Files{
		"emacs/git-ws.el": `;;; git-ws.el --- A "sample"  -*- lexical-binding: t -*-
;; Version: 1.2
;; Package-Requires: ((emacs "27.1"))

;;;###autoload
(defun git-ws ()
  "Say hello."
  (interactive)
  (princ "hello"))

;;;###autoload
(defun git-ws-plain () 1)
(defun git-ws-hidden () (interactive))

;;;###autoload (put 'git-ws 'marked t)
`,
		"emacs/git-ws-more.el":   "\n;;;###autoload\n(define-minor-mode git-ws-more-mode\n  \"More.\" :global t)\n(provide 'git-ws-more)\n",
		"emacs/test/story.el":    "unshipped",
		"emacs/lint":             "unshipped",
		"nvim/plugin/git-ws.lua": "vim.g.sample = 'loaded'\n",
		"nvim/lua/old.lua":       "return 1\n",
		"nvim/.luacheckrc":       "unshipped",
		"nvim/doc/git-ws.txt":    "*git-ws.txt*  A sample\t*git-ws* *:GitWs*\n*a/b\\c* not*this* 2 * 3 *\nAs in: >lua\n  *example*\n\n  *too*\n<\n  *after* *git-ws-z*\n",
		"vscode/package.json":    `{"name": "sample", "publisher": "git-ws", "version": "1.2.0", "engines": {"vscode": "^1.80.0"}, "main": "main.js"}`,
		"vscode/main.js":         "exports.activate = () => {};\n",
	}) {
		sources[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return sources
}

// user has an empty home, and sources that a test may change.
type user struct {
	*testing.T
	home    string
	sources fstest.MapFS
}

func newUser(t *testing.T) user {
	u := user{t, t.TempDir(), sampleSources()}
	t.Setenv("HOME", u.home)
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "NVIM_APPNAME"} {
		t.Setenv(name, "") // which has it put back afterwards
		u.must(os.Unsetenv(name))
	}
	return u
}

func (u user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u user) has(text, want string) {
	u.Helper()
	if !strings.Contains(text, want) {
		u.Errorf("no %q in:\n%s", want, text)
	}
}

func (u user) installs(editor service.Editor, want string) {
	u.Helper()
	lines, err := pluginFor(editor, u.sources).install(u.Context())
	u.must(err)
	u.has(strings.Join(lines, "\n"), want)
}

func (u user) removes(editor service.Editor, want string) {
	u.Helper()
	lines, err := pluginFor(editor, u.sources).remove(u.Context())
	u.must(err)
	u.has(strings.Join(lines, "\n"), want)
}

func (u user) finds(editor service.Editor, want ...finding.Status) {
	u.Helper()
	findings := pluginFor(editor, u.sources).check(u.Context())
	if !slices.EqualFunc(findings, want, func(f finding.Finding, status finding.Status) bool { return f.Status == status }) {
		u.Errorf("doctor finds %v, want %v", findings, want)
	}
}

func (u user) write(name, content string) {
	path := filepath.Join(u.home, name)
	u.must(os.MkdirAll(filepath.Dir(path), 0o700))
	u.must(os.WriteFile(path, []byte(content), 0o700))
}

func (u user) run(program string, args ...string) string {
	u.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		u.Skipf("%s is not installed", program)
	}
	command := exec.CommandContext(u.Context(), program, args...)
	command.Dir = u.home
	said, err := command.CombinedOutput()
	if err != nil {
		u.Fatalf("%s: %v\n%s", program, err, said)
	}
	return string(said)
}

func TestAFolderIsUpdatedAndRemovedWithoutATrace(t *testing.T) {
	u := newUser(t)
	u.finds(service.Neovim)
	u.installs(service.Neovim, "is installed")
	u.installs(service.Neovim, "already up to date")
	u.finds(service.Neovim, finding.OK)

	delete(u.sources, "nvim/lua/old.lua")
	u.sources["nvim/plugin/git-ws.lua"].Data = []byte("-- newer\n")
	u.finds(service.Neovim, finding.Fault)
	u.installs(service.Neovim, "is updated")
	if got := u.run("sh", "-c", "cd .local/share/nvim/site/pack/*/start/* && find . | sort | xargs && cat plugin/*"); got !=
		". ./doc ./doc/git-ws.txt ./doc/tags ./plugin ./plugin/git-ws.lua\n-- newer\n" {
		t.Errorf("after the update:\n%s", got)
	}

	u.removes(service.Neovim, "is removed")
	u.removes(service.Neovim, "nothing from setup")
	if left := u.run("ls", "-A"); left != "" {
		t.Errorf("removal left %s", left)
	}
}

func TestTheUsersFilesAreNeitherOverwrittenNorRemoved(t *testing.T) {
	const main = ".emacs.d/elpa/git-ws/git-ws.el"
	u := newUser(t)
	refuses := func() {
		if _, err := emacs(u.sources).install(t.Context()); err == nil || !strings.Contains(err.Error(), "move it away") {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	u.write(main, "mine")
	refuses()
	u.removes(service.Emacs, "nothing from setup")
	u.has(u.run("cat", main), "mine")

	u.run("rm", main)
	u.installs(service.Emacs, "is installed")
	u.write(main, "patched")
	u.write(".emacs.d/elpa/git-ws/notes", "added")
	refuses()
	u.removes(service.Emacs, "git-ws.el: it was changed after setup")
	if left := u.run("sh", "-c", "cat .emacs.d/elpa/git-ws/*"); left != "patchedadded" {
		t.Errorf("removal left %q", left)
	}
}

func TestEmacsFindsThePackageInEachOfItsDirectories(t *testing.T) {
	for _, files := range [][]string{{}, {".config/emacs/init.el"}, {".config/emacs/init.el", ".emacs"}, {".config/emacs/init.el", ".emacs.d/init.el"}} {
		t.Run(strings.Join(files, "+"), func(t *testing.T) {
			u := newUser(t)
			for _, name := range files {
				u.write(name, "")
			}
			u.installs(service.Emacs, "is installed")
			// Batch mode leaves out the activation that a normal start has.
			u.has(u.run("emacs", "--batch", "--no-site-file", "-f", "package-activate-all", "--eval", `(progn
				(princ (list (mapcar #'commandp '(git-ws git-ws-more-mode git-ws-plain)) (mapcar #'fboundp '(git-ws-plain git-ws-hidden))
					(get 'git-ws 'marked) (package-installed-p 'git-ws '(1 2))))
				(custom-set-variables '(git-ws-more-mode t))
				(princ git-ws-more-mode)
				(git-ws))`), "((t t nil) (t nil) t t)thello")
		})
	}
}

func TestNeovimFindsThePackageOfEachConfiguration(t *testing.T) {
	u := newUser(t)
	loaded := func() string {
		return u.run("nvim", "--headless", "-i", "NONE", "+silent help :GitWs", "+lua io.write(vim.g.sample, ' ', vim.fn.expand('%:t'))", "+qa!")
	}
	u.installs(service.Neovim, "is installed")
	t.Setenv("NVIM_APPNAME", "other")
	u.installs(service.Neovim, "/other/site/")
	u.has(loaded(), "loaded git-ws.txt")
	u.removes(service.Neovim, "is removed")

	t.Setenv("NVIM_APPNAME", "")
	u.has(loaded(), "loaded git-ws.txt")
	u.run("nvim", "--headless", "-i", "NONE", "+helptags .local/share/nvim/site/pack/git-ws/start/git-ws/doc", "+qa!")
	u.finds(service.Neovim, finding.OK)
}

// onlyCode leaves a script named code alone on the PATH. The script has the PATH of before.
func (u user) onlyCode(script string) {
	u.write("bin/code", "#!/bin/sh\nPATH='"+os.Getenv("PATH")+"'\n"+script)
	u.Setenv("PATH", filepath.Join(u.home, "bin"))
}

func TestAFailingOrMissingVSCodeIsNamed(t *testing.T) {
	u := newUser(t)
	u.onlyCode(`echo the disk is full; exit 3`)
	if _, err := (extension{u.sources}).install(t.Context()); err == nil || !strings.Contains(err.Error(), "the disk is full") {
		t.Errorf("got %v, want what the editor said", err)
	}
	u.finds(service.VSCode, finding.Note)

	t.Setenv("PATH", t.TempDir())
	u.installs(service.VSCode, "The extension is not installed: put code")
	u.finds(service.VSCode)
}
