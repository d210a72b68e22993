package doctor

import (
	"context"
	"errors"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/workspace"
)

const workspaces finding.Subject = "workspace"

// checkWorkspaces reads every workspace and, if asked to, repairs those that it cannot.
func checkWorkspaces(_ context.Context, opts service.Doctor) []finding.Finding {
	return inRepo(opts, workspaces, func(repo *workspace.Repo) (findings []finding.Finding, err error) {
		names, err := repo.Names()
		for _, name := range names {
			ws, err := repo.Select(string(name))
			if err != nil {
				return findings, err
			}
			found := checkWorkspace(ws, opts.Repair)
			findings = append(findings, found)
			if found.Status != finding.Fault {
				findings = append(findings, checkMemory(ws)...)
			}
		}
		return findings, err
	})
}

// checkLocks makes only a note of a lock, since a git may be using it.
func checkLocks(_ context.Context, opts service.Doctor) []finding.Finding {
	const locks finding.Subject = "locks"
	return inRepo(opts, locks, func(repo *workspace.Repo) ([]finding.Finding, error) {
		err := repo.CheckLocks()
		if errors.Is(err, gitstore.ErrLocked) {
			return []finding.Finding{locks.Note("%v", err)}, nil
		}
		return nil, err
	})
}

func checkWorkspace(ws *workspace.Workspace, repair bool) finding.Finding {
	snapshot, err := ws.Read()
	_, unreadable := errors.AsType[*workspace.UnreadableError](err)
	switch {
	case err == nil:
		return checkContent(ws, snapshot)
	case workspace.IsLaterFormat(err):
		return workspaces.Fault("%v", err).WithFix("Upgrade git-ws.")
	case !unreadable:
		return workspaces.Fault("%s: %v", ws.Name(), err)
	}

	good, searchErr := ws.LastGood()
	movedTo, movedErr := ws.MovedTo()
	switch {
	case searchErr != nil || movedErr != nil:
		return workspaces.Fault("%v", errors.Join(err, searchErr, movedErr))
	case movedTo != "" && !repair:
		return workspaces.Fault("%v", err).WithFix("A rewrite of history has moved its files into %s/. Run `git ws doctor --repair` to move them back.", movedTo)
	case movedTo != "":
		return repairWorkspace(ws, "has its files back from "+movedTo+"/, at")
	case good == "":
		return workspaces.Fault("%v", err).WithFix("None of its commits can be read. Run `git update-ref -d %s`, then `git ws pull` if it was pushed.", ws.Name().Ref())
	case !repair:
		return workspaces.Fault("%v", err).WithFix("Run `git ws doctor --repair` to go back to its last good commit, %.7s.", good)
	}
	return repairWorkspace(ws, "is back at its last good commit,")
}

func repairWorkspace(ws *workspace.Workspace, outcome string) finding.Finding {
	repaired, err := ws.Repair()
	switch {
	case err != nil:
		return workspaces.Fault("%v", err)
	case repaired.Aside == "":
		return workspaces.Note("%s %s %.7s", ws.Name(), outcome, repaired.Commit)
	}
	return workspaces.Note("%s %s %.7s; what it was is kept as %s", ws.Name(), outcome, repaired.Commit, repaired.Aside)
}

func checkContent(ws *workspace.Workspace, snapshot *workspace.Snapshot) finding.Finding {
	holders := map[review.Holder]review.ID{}
	for _, heading := range snapshot.Headings() {
		if holder := heading.HeldBy(); holder != (review.Holder{}) {
			if other := holders[holder]; other != "" {
				return workspaces.Note("%s: %s holds both %s and %s", ws.Name(), holder, other, heading.ID()).
					WithFix("Hand one back with `git ws later %[1]s`, then `git ws later --undo %[1]s`.", heading.ID())
			}
			holders[holder] = heading.ID()
		}
		for _, place := range heading.Outline().Places {
			if place.Excerpt.Picture == "" {
				continue
			}
			if _, err := code.StoredPicture(ws.Repo(), snapshot, place.Excerpt.Picture); err != nil {
				return workspaces.Note("%s: the picture of %s cannot be read: %v", ws.Name(), heading.ID(), err).
					WithFix("Have it asked again, or drop it.")
			}
		}
	}
	return workspaces.OK("%s has %s", ws.Name(), review.Count(len(snapshot.Headings()), "heading"))
}
