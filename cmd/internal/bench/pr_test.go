package bench

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review/team/forge"
	"git-ws/review/team/forge/githubtest"
)

// BenchmarkPullRequest times a pull of 500 threads of three comments each, from the stand-in for GitHub.
func BenchmarkPullRequest(b *testing.B) {
	f := newFixture(b, 500)
	server := githubtest.Start(b)
	pull := server.Publish(f.Repo, "author", githubtest.Repository)
	server.With(func(*githubtest.State) {
		var reviews []*githubtest.Review
		for _, login := range []string{"reviewer", "author", "reviewer"} {
			reviews = append(reviews, pull.Review(login, "COMMENTED", ""))
		}
		words := strings.Repeat("Is this line still needed after the change? ", 5)
		for _, at := range f.places {
			thread := pull.Start(reviews[0], forge.Lines{Path: at.File, Side: forge.New, Line: at.Line}, words)
			line := strings.Split(f.Read(at.File), "\n")[at.Line-1]
			thread.Hunk = fmt.Sprintf("@@ -%d +%[1]d @@\n-%s\n+%s", at.Line, strings.TrimSuffix(line, " // checked"), line)
			pull.Reply(reviews[1], thread, words)
			pull.Reply(reviews[2], thread, words)
		}
	})
	b.Setenv("GH_ENTERPRISE_TOKEN", githubtest.Token("author"))
	fresh := func() *gittest.Repo {
		clone := f.Clone()
		clone.Git("remote", "set-url", "origin", server.CloneURL())
		clone.Git("config", "ws.forge", "github")
		clone.Git("ws", "new", "change")
		return clone
	}
	commits := func(clone *gittest.Repo) int {
		count, err := strconv.Atoi(clone.Git("rev-list", "--count", "--first-parent", "refs/workspaces/change"))
		check(b, err)
		return count
	}
	for _, name := range []string{"first", "second"} {
		b.Run(name, func(b *testing.B) {
			clone := fresh()
			next := func() *gittest.Repo {
				if name == "first" {
					return fresh()
				}
				return clone
			}
			var requests, made int
			measure(b, 0, func() time.Duration {
				clone := next()
				before := commits(clone)
				server.TakeOperations()
				took := run(b, command(clone.Dir, "git-ws", "pr", "pull", "1"))
				requests, made = len(server.TakeOperations()), commits(clone)-before
				return took
			})
			b.ReportMetric(float64(requests), "requests")
			b.ReportMetric(float64(made), "commits-made")
			reportMemory(b, command(next().Dir, "git-ws", "pr", "pull", "1"))
		})
	}
}
