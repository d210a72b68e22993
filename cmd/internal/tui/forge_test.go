//go:build unix

package tui_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/review/team/forge"
	"git-ws/review/team/forge/githubtest"
)

func TestAPullRequestIsPulledAnsweredAndPosted(t *testing.T) {
	s, hub := newScene(t), githubtest.Start(t)
	s.env = append(s.env, "GH_ENTERPRISE_TOKEN="+githubtest.Token("author"), "no_proxy=127.0.0.1")
	s.Git("remote", "add", "origin", hub.CloneURL())
	pull := hub.Publish(s.Repo, "author", githubtest.Repository)
	hub.With(func(*githubtest.State) {
		pull.Start(pull.Review("grace", "COMMENTED", ""), forge.Lines{Path: "login.go", Side: forge.New, Line: 10}, "Why changed?")
	})
	published := func() (all string) {
		hub.With(func(*githubtest.State) { all = strings.Join(pull.Published(), "\n") })
		return all
	}
	answer := make(chan struct{})
	hub.Intercept(func(e githubtest.Exchange) {
		select {
		case <-answer:
			e.Answer(e.Writer)
		case <-t.Context().Done():
		}
	})

	s.open()
	s.press("(")
	s.see("Pulling the comments")
	s.draft("w", "typed while the forge is slow")
	s.press("esc")
	close(answer)
	s.see("Why changed?", "(@grace)")
	s.press("g")
	s.see("↗ " + pull.URL())
	s.see("@ turn into work")
	s.enter("r", "For the audit.")
	s.see(") post 1")

	s.press(")")
	s.see("Reply in grace's thread on login.go:10")
	s.ws("note", "Written after the preview.")
	s.press("1", "y")
	s.see("changed since the preview")
	s.until("the new preview", func(screen tuitest.Screen) bool {
		return screen.Has("In the review's body") && screen.Has("1  Post")
	})
	if all := published(); strings.Contains(all, "For the audit.") {
		t.Fatalf("a stale preview was posted:\n%s", all)
	}
	s.press("1", "y")
	s.see("Posted 2 comments")
	s.contains(published(), "For the audit.", "Written after the preview.")

	s.press("g", "@")
	s.hears("Why changed?")
}
