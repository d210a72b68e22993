package pulls

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"git-ws/review"
	"git-ws/review/team/forge"
	"git-ws/review/workspace"
)

// Wanted says which pull request to bring in, and where.
type Wanted struct {
	// Target is its number or its address. With none it is the workspace's, or else the branch's.
	Target string
	// Current is the workspace that is in use, or nil. With IsNamed, no other will do.
	Current *workspace.Workspace
	IsNamed bool
	// Progress, if set, is told how many threads have been read.
	Progress func(threads int)
}

// Incoming is a pull request that is ready to be committed to its workspace.
type Incoming struct {
	PullRequest forge.PullRequest
	Workspace   *workspace.Workspace
	// Made means that the workspace is new.
	Made     bool
	Write    workspace.Write
	Warnings []string
}

// IsAddress reports whether a text is meant as a pull request's address. No revspec looks so.
func IsAddress(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

// Bring reads a pull request, fetches its commits, and makes its workspace if there is none. It leaves the working tree alone.
func Bring(ctx context.Context, repo *workspace.Repo, connect Connector, wanted Wanted) (Incoming, error) {
	p := &pulling{repo: repo, Wanted: wanted, changes: map[string]review.Change{}}
	if _, err := repo.User(); err != nil {
		return Incoming{}, err
	}
	var err error
	if p.branch, err = repo.Git().WorkBranch(); err != nil {
		return Incoming{}, err
	}
	if p.Progress == nil {
		p.Progress = func(int) {}
	}
	if err := p.read(ctx, connect); err != nil {
		return Incoming{}, err
	}
	in := Incoming{PullRequest: p.pull}
	if p.home, err = p.findHome(); err != nil {
		return Incoming{}, err
	}
	if err := p.fetch(); err != nil {
		return Incoming{}, err
	}
	if in.Workspace, in.Made, err = p.open(); err != nil {
		return Incoming{}, err
	}
	in.Write, err = p.write(in.Workspace)
	in.Warnings = p.warnings
	return in, err
}

// Connector is [Connect], or what stands in for it.
type Connector func(ctx context.Context, repo *workspace.Repo, pullURL string) (forge.Connection, error)

// pulling is a [Bring] in progress.
type pulling struct {
	Wanted
	repo *workspace.Repo
	// branch is the one being worked on, if any.
	branch string
	forge  forge.Connection
	pull   forge.PullRequest
	// isCheckedOut means that it is the pull request of that branch.
	isCheckedOut bool
	home         home
	changes      map[string]review.Change // by commit
	warnings     []string
}

func (p *pulling) read(ctx context.Context, connect Connector) (err error) {
	address, number, err := parseTarget(p.Target)
	if err != nil {
		return err
	}
	if p.Target == "" {
		tied, err := tiedTo(p.Current)
		if err != nil {
			return err
		}
		address = string(tied)
	}
	if p.forge, err = connect(ctx, p.repo, address); err != nil {
		return err
	}
	if number = cmp.Or(number, p.forge.Number); number != 0 {
		if p.pull, err = p.forge.Read(ctx, number, p.Progress); err != nil {
			return err
		}
		p.isCheckedOut = p.pull.Head.Name == p.branch && p.pull.Head.Repository.Is(p.forge.Head)
		if p.Target != "" || p.pull.Open || !p.isCheckedOut {
			return nil
		}
	}
	if p.branch == "" {
		return errors.New("no branch is checked out; give the pull request's number or address")
	}
	switch found, err := p.forge.Find(ctx, p.forge.Head, p.branch); {
	case number != 0 && errors.Is(err, forge.ErrNoPullRequest): // Its pull request is closed, and no other has followed.
		return nil
	case err != nil:
		return err
	default:
		p.isCheckedOut = true
		p.pull, err = p.forge.Read(ctx, found, p.Progress)
		return err
	}
}

func parseTarget(target string) (address string, _ forge.Number, _ error) {
	if target == "" || IsAddress(target) {
		return target, 0, nil
	}
	number, err := strconv.ParseInt(strings.TrimPrefix(target, "#"), 10, 32)
	if err != nil || number < 1 {
		return "", 0, fmt.Errorf("%q names no pull request; give its number, or its address with https://", target)
	}
	return "", forge.Number(number), nil
}

// tiedTo returns the pull request that a workspace, which may be nil, belongs to.
func tiedTo(ws *workspace.Workspace) (review.PullRequest, error) {
	if ws == nil {
		return "", nil
	}
	snapshot, err := ws.Read()
	if err != nil {
		return "", err
	}
	return snapshot.PullRequest(), nil
}
