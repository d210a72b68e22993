//go:build unix

package web_test

import (
	"os"
	"os/exec"
	"path/filepath"
)

func (s *browsing) openingOnTheReview() {
	openers := s.t.TempDir()
	for _, name := range []string{"xdg-open", "open"} {
		s.check(os.WriteFile(filepath.Join(openers, name), []byte("#!/bin/sh\n"), 0o700))
	}
	s.repo.Write("new.go", "brandNew()\n")
	server := exec.Command("git-ws", "review", "--web")
	server.Env = append(os.Environ(), "PATH="+openers+string(os.PathListSeparator)+os.Getenv("PATH"))
	s.serve(server)
	s.see("#shown", "step10(changed)")
	s.see("#shown", "brandNew()")
}
