//go:build linux

package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/service"
)

func TestOpeningKeepsTheTokenOutOfArguments(t *testing.T) {
	dir := t.TempDir()
	opened := filepath.Join(dir, "opened")
	script := "#!/bin/sh\nprintf %s \"$1\" >\"$0.new\" && mv \"$0.new\" '" + opened + "'\n"
	if err := os.WriteFile(filepath.Join(dir, "xdg-open"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	s := newSite(t, service.Web{Open: true})

	argument, err := os.ReadFile(opened)
	for deadline := time.Now().Add(time.Minute); err != nil && time.Now().Before(deadline); argument, err = os.ReadFile(opened) {
		time.Sleep(5 * time.Millisecond)
	}
	s.check(err)
	s.lacks(string(argument), strings.Trim(s.base.Path, "/"))
	page, err := os.ReadFile(string(argument))
	s.check(err)
	s.has(string(page), "url="+s.base.String())
	info, err := os.Stat(string(argument))
	if s.check(err); info.Mode().Perm() != 0o600 {
		t.Errorf("the page has the mode %s", info.Mode())
	}
}
