package team_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	reviewteam "git-ws/review/team"
	"git-ws/review/workspace"
)

// only returns the clone's one workspace, whatever it is called by now.
func (m teammate) only(t *testing.T) teammate {
	t.Helper()
	names := must(m.Repo().Names())
	if len(names) != 1 {
		t.Fatalf("a clone has the workspaces %q", names)
	}
	m.Workspace = must(m.Repo().Select(string(names[0])))
	return m
}

func TestTrialOfClonesThatRenameAndKeepOneWorkspace(t *testing.T) {
	names := []workspace.Name{"login", "login-2", "auth", "fix/auth"}
	for seed := range uint64(gittest.Size(2, 20)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			hub, random := gittest.New(t, "--bare"), rand.New(rand.NewPCG(seed, 0))
			mates := []teammate{newTeammate(t, hub, "ada"), newTeammate(t, hub, "bob"), newTeammate(t, hub, "cy")}
			for _, m := range mates {
				m.push()
			}
			raised := 0
			for range 40 {
				switch m := mates[random.IntN(len(mates))].only(t); random.IntN(8) {
				case 0, 1:
					must(action.RenameWorkspace(m.Workspace, names[random.IntN(len(names))]))
				case 2:
					m.pull()
				case 3:
					must(reviewteam.Compact(m.Workspace))
				case 4:
					m.do(review.Raise{Text: "Words"})
					raised++
				default:
					m.push()
				}
			}
			for _, m := range append(mates, mates...) {
				m.only(t).push()
			}
			refs := hub.Git("for-each-ref", "--format=%(refname)")
			for _, m := range mates {
				m = m.only(t)
				if text := string(must(m.Read()).Bytes()); refs != m.Name().Ref() || strings.Count(text, "Words") != raised {
					t.Errorf("the remote has %q. After %d subjects, %s is:\n%s", refs, raised, m.Name(), text)
				}
			}
		})
	}
}
