package doctor

import (
	"context"
	"errors"
	"slices"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/cmd/internal/plugins"
	"git-ws/cmd/internal/service"
	"git-ws/hooks/install"
	"git-ws/review/view"
)

func checkClients(ctx context.Context, opts service.Doctor) (findings []finding.Finding) {
	for _, installer := range opts.Installers {
		findings = append(findings, checkClient(ctx, installer, opts.Site)...)
	}
	if len(findings) == 0 {
		const clients finding.Subject = "clients"
		return []finding.Finding{clients.Note("no agent client is on the PATH").WithFix("Install one, and run `git ws setup`.")}
	}
	return findings
}

func checkPlugins(ctx context.Context, _ service.Doctor) []finding.Finding { return plugins.Check(ctx) }

// checkClient says nothing of a client that is neither installed nor set up.
func checkClient(ctx context.Context, installer install.Installer, site install.Site) (findings []finding.Finding) {
	client := installer.Client()
	about, installed := finding.Subject(client.Name), client.Installed()
	var applied []*install.Setup
	for _, scope := range install.Scopes() {
		var state install.State
		setup, err := install.New(installer, scope, site)
		if err == nil {
			state, err = setup.Inspect()
		}
		switch {
		case errors.Is(err, install.ErrNoWorktree), errors.Is(err, errors.ErrUnsupported):
		case err != nil && (installed || state.Applied):
			findings = append(findings, about.Fault("%v", err))
		case state.Applied:
			applied = append(applied, setup)
			findings = append(findings, checkSetup(setup, state))
		}
	}
	switch {
	case len(findings) == 0 && installed:
		findings = append(findings, about.Note("installed, but not set up").WithFix("Run `git ws setup %s`.", client.Name))
	case len(findings) > 0 && !installed:
		findings = append(findings, about.Note("%s is not on the PATH", client.Program).WithFix("Install %s.", client.Title))
	}
	if len(applied) > 0 {
		findings = append(findings, checkVersion(ctx, client)...)
	}
	if _, hooked := installer.(install.Hooked); hooked && len(applied) > 1 {
		findings = append(findings, about.Note("set up more than once, so each hook may run twice").
			WithFix("Keep one, as with `%s --remove`.", applied[0].Command()))
	}
	// Two scopes can share a file, and so its fault.
	return slices.Compact(findings)
}

func checkVersion(ctx context.Context, client install.Client) []finding.Finding {
	about, err := finding.Subject(client.Name), client.CheckVersion(ctx)
	if _, tooOld := errors.AsType[*install.TooOldError](err); tooOld {
		return []finding.Finding{about.Fault("%v", err).WithFix("Update %s.", client.Title)}
	} else if err != nil {
		return []finding.Finding{about.Note("%v", err).WithFix("See that `%s --version` works.", client.Program)}
	}
	return nil
}

func checkSetup(setup *install.Setup, state install.State) finding.Finding {
	about := finding.Subject(setup.Client.Name)
	if wrong := slices.Concat(state.Missing, state.Stale); len(wrong) > 0 {
		return about.Fault("missing or out of date: %s", describe(setup, wrong)).WithFix("Run `%s`.", setup.Command())
	}
	return about.OK("set up %s", setup.Scope.ForWhom())
}

func describe(setup *install.Setup, places []install.Place) string {
	var names []string
	for _, place := range places {
		if name := setup.Describe(place); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return view.FirstFew(names)
}
