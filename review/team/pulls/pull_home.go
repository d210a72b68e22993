package pulls

import (
	"errors"
	"fmt"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/workspace"
)

// This file says where a pull request lives in a clone: its workspace, and the refs of its commits.

// home is a pull request's workspace.
type home struct {
	name workspace.Name
	// branch is the one whose workspace it is. With none, it reviews the refs under [refsOf].
	branch string
}

func (p *pulling) refsOf() string { return fmt.Sprintf("pull-requests/%d/", p.pull.Number) }

func (p *pulling) findHome() (home, error) {
	branch, err := p.localBranch()
	if err != nil {
		return home{}, err
	}
	address := review.PullRequest(p.pull.URL)
	tied, err := tiedTo(p.Current)
	switch {
	case err != nil:
		return home{}, err
	case p.Current == nil:
	case tied == address, tied == "" && (p.IsNamed || p.isCheckedOut), p.Target == "", p.isCheckedOut && string(p.Current.Name()) == p.branch:
		return p.homeIn(p.Current.Name(), branch), nil
	case p.IsNamed:
		return home{}, fmt.Errorf("workspace %s belongs to %s; name another, or none", p.Current.Name(), tied)
	}
	names, err := p.repo.Names()
	if err != nil {
		return home{}, err
	}
	taken := map[workspace.Name]bool{}
	for _, name := range names {
		switch tied, err := tiedTo(p.repo.Workspace(name)); {
		case err == nil && tied == address:
			return p.homeIn(name, branch), nil
		case err != nil || tied != "": // One that cannot be read says so when it is used.
			taken[name] = true
		}
	}
	if name, err := workspace.ParseName(branch); err == nil && !taken[name] {
		return home{name, branch}, nil
	}
	name := workspace.Name(fmt.Sprint("pr-", p.pull.Number))
	for i := 2; taken[name]; i++ {
		name = workspace.Name(fmt.Sprint("pr-", p.pull.Number, "-", i))
	}
	return p.homeIn(name, branch), nil
}

func (p *pulling) homeIn(name workspace.Name, branch string) home {
	if !p.isCheckedOut && string(name) != branch {
		branch = ""
	}
	return home{name, branch}
}

// localBranch names the pull request's branch if this clone would know it by that name, and would
// by default review just that change. Its author's workspace has the same name, so the two merge.
func (p *pulling) localBranch() (string, error) {
	if p.isCheckedOut {
		return p.branch, nil
	}
	head := p.pull.Head
	if !p.pull.Open || !head.Repository.Is(p.forge.Repository) || head.Name == p.branch ||
		!slices.Contains([]string{"origin", "upstream"}, p.forge.Remote) || !gitstore.ValidBranchName(head.Name) {
		return "", nil
	}
	usual, err := p.repo.Git().DefaultBranch()
	if errors.Is(err, gitstore.ErrNoDefaultBranch) || err == nil && usual != p.pull.Base.Name {
		return "", nil
	}
	return head.Name, err
}

func (p *pulling) open() (_ *workspace.Workspace, made bool, _ error) {
	ws, err := p.repo.Create(p.home.name, workspace.Start{})
	if made = err == nil; !made && !errors.Is(err, workspace.ErrExists) {
		return nil, false, err
	}
	if p.isCheckedOut && p.Current == nil {
		return ws, made, ws.Choose()
	}
	return ws, made, nil
}

// end is the head or the base, as the forge's repository has it.
type end struct {
	name, branch string
	ref          gitstore.Ref
	commit       gitstore.Hash
}

func (p *pulling) ends() [2]end {
	head, base := p.pull.Head, p.pull.Base
	return [2]end{
		{"head", head.Name, gitstore.Ref(p.pull.HeadRef), gitstore.Hash(head.Commit)},
		{"base", base.Name, gitstore.Ref("refs/heads/" + base.Name), gitstore.Hash(base.Commit)},
	}
}

func (p *pulling) fetchMissing(from end, to gitstore.Ref) error {
	if p.has(from.commit) {
		return nil
	}
	return p.repo.Git().Transport(p.forge.Remote, nil).FetchRef(from.ref, to)
}

// fetch gets the commits of both ends. For the branch that is checked out, the comments matter more than a failure.
func (p *pulling) fetch() error {
	var err error
	for _, end := range p.ends() {
		err = errors.Join(err, p.fetchEnd(end))
	}
	if err != nil && p.isCheckedOut {
		p.warnings = append(p.warnings, "Some commits could not be fetched, so their threads show the forge's excerpts: "+err.Error())
		return nil
	} else if err != nil {
		return fmt.Errorf("fetch the commits of #%d: %w", p.pull.Number, err)
	}
	return nil
}

func (p *pulling) fetchEnd(from end) error {
	to := gitstore.Ref("refs/" + p.refsOf() + from.name)
	if p.home.branch != "" && !p.isCheckedOut {
		to = gitstore.Ref("refs/remotes/" + p.forge.Remote + "/" + from.branch)
	}
	if err := p.fetchMissing(from, to); err != nil {
		return err
	}
	// The base's remote-tracking branch may be further on. A ref of our own stays where a merged pull request left off.
	if p.isCheckedOut || !p.has(from.commit) || from.name == "base" && p.home.branch != "" {
		return nil
	}
	_, err := p.repo.Git().Update(to, func(gitstore.Hash) (gitstore.Hash, error) { return from.commit, nil })
	return err
}

// has takes a commit that cannot be read for one that is missing: the forge's excerpts stand in for either.
func (p *pulling) has(commit gitstore.Hash) bool {
	_, err := p.repo.Git().ReadCommit(commit)
	return err == nil
}

// changeAt is the pull request's change as it was at a commit. Its base is empty unless this clone can show it.
func (p *pulling) changeAt(commit string) (review.Change, error) {
	if change, known := p.changes[commit]; known {
		return change, nil
	}
	change := review.Change{Revspec: p.refsOf() + "base..." + p.refsOf() + "head", Tip: review.Hash(commit)}
	if p.home.branch != "" {
		change.Revspec, change.Branch = p.pull.Base.Name+"...", p.home.branch
	}
	if p.has(gitstore.Hash(commit)) && p.has(gitstore.Hash(p.pull.Base.Commit)) {
		base, err := p.repo.Git().ForkPoint(p.pull.Base.Commit, gitstore.Hash(commit))
		if err != nil && !errors.Is(err, gitstore.ErrBadRevspec) {
			return change, err
		}
		change.Base = review.Hash(base)
	}
	p.changes[commit] = change
	return change, nil
}
