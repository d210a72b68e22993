//go:build e2e && linux

// Package vscode_test drives the extension in code-server, which is VS Code in a browser.
package vscode_test

import (
	"bufio"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/web/chromiumtest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
)

func TestMain(m *testing.M) { agenttest.Main(m) }

// install makes an empty home, and has setup put the extension in it. It returns the directory of the editor's data.
func install(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("code-server"); err != nil || chromiumtest.Find() == "" {
		t.Skip("needs code-server and Chromium on the PATH")
	}
	home := gittest.Isolate(t)
	t.Setenv("XDG_DATA_HOME", home)
	t.Setenv("EXTENSIONS_GALLERY", "{}")
	data := filepath.Join(home, "code-server")

	// conda-forge's script would put extensions in its own prefix, which everybody shares.
	program, err := exec.LookPath("code-server")
	must(t, err)
	wrapper := "#!/bin/sh\nexec '" + program + "' --extensions-dir '" + data + "/extensions' \"$@\"\n"
	bin := t.TempDir()
	must(t, os.WriteFile(filepath.Join(bin, "code-server"), []byte(wrapper), 0o700))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	// Extensions get the PATH of a login shell.
	t.Setenv("SHELL", "/bin/sh")
	must(t, os.WriteFile(filepath.Join(home, ".profile"), []byte("export PATH='"+os.Getenv("PATH")+"'\n"), 0o600))

	if said := gittest.New(t).Git("ws", "setup", "vscode"); !strings.Contains(said, "installed in code-server") {
		t.Fatalf("setup said: %s", said)
	}
	return data
}

// configure keeps the editor from saving by itself, and from covering the code.
func configure(t *testing.T, data string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Join(data, "User"), 0o700))
	must(t, os.WriteFile(filepath.Join(data, "User", "settings.json"), []byte(`{
		"workbench.startupEditor": "none", "files.autoSave": "off", "chat.disableAIFeatures": true, "git.enabled": false,
		"workbench.secondarySideBar.defaultVisibility": "hidden", "editor.minimap.enabled": false, "comments.openView": "never"}`), 0o600))
}

// serve starts the editor, and returns the address that opens a folder or a workspace, and a way to kill all of it.
func serve(t *testing.T, kind, path string) (address string, kill func()) {
	t.Helper()
	server := exec.Command("code-server", "--bind-addr", "127.0.0.1:0", "--auth", "none",
		"--disable-telemetry", "--disable-update-check", "--disable-workspace-trust")
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	log, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	kill = sync.OnceFunc(func() {
		must(t, syscall.Kill(-server.Process.Pid, syscall.SIGKILL))
		if _, killed := errors.AsType[*exec.ExitError](server.Wait()); !killed {
			t.Error("code-server had already ended")
		}
	})
	t.Cleanup(kill)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if home := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(lines.Text()); home != "" {
			go func() {
				for lines.Scan() {
					continue // A full pipe would stop the editor.
				}
			}()
			return home + "?" + kind + "=" + url.QueryEscape(path), kill
		}
	}
	t.Fatal("code-server gave no address")
	return "", nil
}

// writer starts an agent's MCP server, and returns a way to call its tools.
func writer(t *testing.T, repo *gittest.Repo) func(tool string, args mcpclient.Args) review.ID {
	t.Helper()
	client, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: repo.Dir, Flags: []string{"--as", "claude", "-w", "login"}})
	must(t, err)
	t.Cleanup(func() { must(t, client.Close()) })
	return func(tool string, args mcpclient.Args) review.ID {
		t.Helper()
		if args["act"] == "close-for-sure" { // It counts only after a close, which is always refused.
			_, err := client.Call(t.Context(), tool, mcpclient.Args{"id": args["id"], "act": "close"})
			must(t, err)
		}
		result, err := client.Do(t.Context(), tool, args)
		must(t, err)
		return result.ID()
	}
}
