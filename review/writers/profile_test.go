package writers_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// configured is the scene as a process that starts after the settings, in pairs of a key and a value, sees it.
func (s scene) configured(settings ...string) scene {
	for pair := range slices.Chunk(settings, 2) {
		s.git.Git("config", "--add", pair[0], pair[1])
	}
	repo := must(workspace.Open(s.git.Dir))
	s.Cleanup(func() { must(0, repo.Close()) })
	s.repo, s.ws = repo, repo.Workspace(s.ws.Name())
	return s
}

func TestAProfileIsReadFromGitConfig(t *testing.T) {
	s := newScene(t).configured(
		"ws.writer.ann.command", "my-agent", "ws.writer.ann.worktree", "true",
		"ws.writer.ann.delegates", "bob, cy", "ws.writer.ann.delegates", "di",
		"ws.writer.bob.agent", "ann", "ws.writer.bob.worktree", "../apart",
		"ws.writer.cy.description", "Has no agent",
	)
	profiles := must(writers.Profiles(s.repo))
	ann, bob, cy := profiles[0], profiles[1], profiles[2]
	if ann.Worktree != s.repo.Top()+"-ann" || !slices.Equal(ann.Delegates, []review.WriterName{"bob", "cy", "di"}) {
		t.Errorf("ann is %+v", ann)
	}
	if bob.Worktree != filepath.Join(s.repo.Top(), "..", "apart") || must(writers.PlanRun(s.ws, "bob")).Command != "my-agent" {
		t.Errorf("bob is %+v", bob)
	}
	if _, err := writers.PlanRun(s.ws, "cy"); cy.CanRun() || err == nil || !strings.Contains(err.Error(), "ws.writer.cy.command") {
		t.Errorf("running cy gave %v", err)
	}
}

func TestInstructionsAreInTheBriefingOrRefusedWithTheirSetting(t *testing.T) {
	s := newScene(t).configured("ws.writer.claude.instructions", "role.md")
	for content, cause := range map[string]string{strings.Repeat("x", 64<<10+1): "64 KiB", "caf\xe9": "UTF-8"} {
		s.git.Write("role.md", content)
		_, err := writers.PlanRun(s.ws, "claude")
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "ws.writer.claude.instructions") {
			t.Errorf("want a refusal that names %s, got %v", cause, err)
		}
	}
	s.git.Write("role.md", "Write the tests first.\n")
	if text := must(s.serve("claude").SetWorkspace(s.ws.Name())); !strings.Contains(text, "Write the tests first.") {
		t.Errorf("the first reply is:\n%s", text)
	}
}
