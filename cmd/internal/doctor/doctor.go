// Package doctor checks that git-ws is installed and set up so that it works,
// and says how to fix what is not.
//
// To add a check, write a function that returns findings, and name it in [Examine].
package doctor

import (
	"context"
	"errors"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
	"git-ws/review/workspace"
)

// Examine runs every check. It changes nothing of the user's, unless it is to repair.
func Examine(ctx context.Context, opts service.Doctor) (findings []finding.Finding) {
	for _, check := range []func(context.Context, service.Doctor) []finding.Finding{
		checkGit,
		checkPrograms,
		checkIdentity,
		checkLocks,
		checkWorkspaces,
		checkWriters,
		checkClients,
		checkPlugins,
		checkRoundTrip,
		checkFaultLog,
	} {
		findings = append(findings, check(ctx, opts)...)
	}
	return findings
}

// inRepo runs a check that needs the repository, if there is one.
func inRepo(opts service.Doctor, subject finding.Subject, check func(*workspace.Repo) ([]finding.Finding, error)) []finding.Finding {
	if opts.Site.Repo == nil {
		return nil
	}
	var findings []finding.Finding
	repo, err := workspace.Open(opts.Site.Repo.Dir())
	if err == nil {
		findings, err = check(repo)
		err = errors.Join(err, repo.Close())
	}
	if err != nil {
		findings = append(findings, subject.Fault("%v", err))
	}
	return findings
}
