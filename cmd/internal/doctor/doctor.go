// Package doctor checks that git-ws is installed and set up so that it works,
// and says how to fix what is not.
//
// To add a check, write a function that returns findings, and name it in [Examine].
package doctor

import (
	"context"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/hooks"
	"git-ws/hooks/install"
)

// Options say what to examine.
type Options struct {
	Site       install.Site
	Installers []install.Installer
	Adapters   []hooks.Adapter
	// Version is that of the running program.
	Version string
	// Repair takes a workspace that cannot be read back to its last good commit.
	Repair bool
}

// Examine runs every check. It changes nothing of the user's, unless it is to repair.
func Examine(ctx context.Context, opts Options) (findings []finding.Finding) {
	for _, check := range []func(context.Context, Options) []finding.Finding{
		checkGit,
		checkPrograms,
		checkIdentity,
		checkWorkspaces,
		checkWriters,
		checkClients,
		checkRoundTrip,
		checkFaultLog,
	} {
		findings = append(findings, check(ctx, opts)...)
	}
	return findings
}
