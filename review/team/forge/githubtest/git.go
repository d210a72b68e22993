package githubtest

import (
	"fmt"
	"path/filepath"

	"git-ws/gitstore/gittest"
	"git-ws/review/team/forge"
)

// CloneURL is where anybody can fetch the server's repository.
func (s *Server) CloneURL() string {
	return s.URL.JoinPath(Repository.Owner, Repository.Name+".git").String()
}

// Publish copies main and the current branch to the server, and opens the branch's pull request or moves its head.
// A branch of any other repository is a fork's, and only the pull request's ref has it.
func (s *Server) Publish(local *gittest.Repo, author string, from forge.Repository) (pull *Pull) {
	hub := filepath.Join(s.gitRoot, Repository.Owner, Repository.Name+".git")
	local.Git("init", "--quiet", "--bare", "--template=", hub)
	base := forge.Branch{Repository: Repository, Name: "main", Commit: local.Git("rev-parse", "main")}
	head := forge.Branch{Repository: from, Name: local.Git("branch", "--show-current"), Commit: local.Git("rev-parse", "HEAD")}
	s.With(func(state *State) {
		if same := where(state.Pulls, func(p *Pull) bool { return p.Head.Name == head.Name && p.Head.Repository == from }); len(same) > 0 {
			pull = same[0]
			pull.Base, pull.Head = base, head
		} else {
			pull = state.Open(author, base, head)
		}
	})
	push := []string{"push", "--quiet", "--force", hub, "main", fmt.Sprintf("HEAD:refs/pull/%d/head", pull.Number)}
	if from == Repository {
		push = append(push, head.Name)
	}
	local.Git(push...)
	return pull
}
