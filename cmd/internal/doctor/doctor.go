// Package doctor checks that git-ws is installed and set up so that it works,
// and says how to fix what is not.
//
// To add a check, write a function that returns findings, and name it in [Examine].
package doctor

import (
	"context"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/service"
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
