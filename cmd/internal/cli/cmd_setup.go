package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/service"
	"git-ws/hooks/install"
	"git-ws/review/view"
)

func (a *app) setupCommand() *cobra.Command {
	var project, user, remove bool
	cmd := &cobra.Command{
		Use:   "setup [CLIENT|EDITOR]",
		Short: "Connect an agent's client or an editor to git ws",
		Long: `For a CLIENT, such as claude, it registers the MCP server, the hooks and a /ws
command, and keeps your other settings. By default this is only for you, in this
worktree, and changes no tracked file. With no name, it offers the clients that
it finds.
For an EDITOR (emacs, nvim or vscode) it installs or updates the plug-in, for
all of your repositories. VS Code is both, and gets both.`,
		Example:           "git ws setup claude\ngit ws setup codex --user\ngit ws setup nvim\ngit ws setup claude --remove",
		Args:              takes("[CLIENT|EDITOR]"),
		ValidArgsFunction: inOrder(completeWords(setupNames()...)),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, err := a.chooseSetup(args)
			if err != nil {
				return err
			}
			scope := install.Local
			if project {
				scope = install.Project
			} else if user {
				scope = install.User
			}
			if editor := service.Editor(name); slices.Contains(service.Editors(), editor) {
				return a.inHelper(cmd, func() error { return a.setUpEditor(cmd.Context(), editor, scope, remove) })
			}
			return a.setUpClient(cmd.Context(), installerNamed(name), scope, remove)
		},
	}
	cmd.Flags().BoolVar(&project, "project", false, "write the files that are committed, for everyone")
	cmd.Flags().BoolVar(&user, "user", false, "write your own settings, for every repository")
	cmd.Flags().BoolVar(&remove, "remove", false, "take out what setup put in")
	cmd.MarkFlagsMutuallyExclusive("project", "user")
	return cmd
}

func (a *app) atSite(do func(install.Site) error) error {
	binary, err := besideSelf(mainBinary)
	if err != nil {
		return err
	}
	site, err := install.OpenSite(a.dir, binary)
	if err != nil {
		return err
	}
	return errors.Join(do(site), site.Close())
}

// setupNames are the words for the clients and the editors.
func setupNames() (names []string) {
	for _, installer := range installers() {
		names = append(names, installer.Client().Name)
	}
	for _, editor := range service.Editors() {
		if !slices.Contains(names, string(editor)) {
			names = append(names, string(editor))
		}
	}
	return names
}

// installerNamed is nil for a name that is no client's.
func installerNamed(name string) install.Installer {
	for _, installer := range installers() {
		if installer.Client().Name == name {
			return installer
		}
	}
	return nil
}

func (a *app) chooseSetup(args []string) (string, error) {
	names := setupNames()
	if len(args) > 0 {
		if !slices.Contains(names, args[0]) {
			return "", wrongUsage("%q is not a client or an editor that setup knows; use one of %s", args[0], strings.Join(names, ", "))
		}
		return args[0], nil
	}
	var found []string
	for _, installer := range installers() {
		if client := installer.Client(); client.Installed() {
			found = append(found, client.Name)
		}
	}
	if len(found) == 0 {
		return "", withHint(errors.New("no agent client is on the PATH"), "Install one, or name a client or an editor: %s.", strings.Join(names, ", "))
	}
	chosen, err := which(a, "setup needs a client, and these are installed", found, func(name string) string { return name })
	a.args = append(a.args, chosen) // If the helper takes over, it need not ask again.
	return chosen, withHint(err, "Name one, as in `git ws setup %s`.", found[0])
}

func (a *app) setUpClient(ctx context.Context, installer install.Installer, scope install.Scope, remove bool) error {
	return a.atSite(func(site install.Site) error {
		setup, err := install.New(installer, scope, site)
		if err != nil {
			return err
		}
		if remove {
			return a.removeSetup(setup)
		}
		return a.applySetup(ctx, setup)
	})
}

func (a *app) setUpEditor(ctx context.Context, editor service.Editor, scope install.Scope, remove bool) error {
	if installer := installerNamed(string(editor)); installer != nil {
		if err := a.setUpClient(ctx, installer, scope, remove); err != nil {
			return err
		}
	} else if scope == install.Project {
		return wrongUsage("the plug-in for %s is installed for you, in every repository; leave out --project", editor)
	}
	lines, err := a.services.Plugin(ctx, service.Plugin{Editor: editor, Remove: remove})
	a.printSafely(lines)
	return err
}

func (a *app) applySetup(ctx context.Context, setup *install.Setup) error {
	outcome, err := setup.Apply()
	if err != nil {
		return err
	}
	stands := "is set up"
	if len(outcome.Changes) == 0 {
		stands = "was already set up"
	}
	lines := outcomeLines(setup, stands, outcome)
	for _, place := range outcome.Replaced {
		lines = append(lines, fmt.Sprintf("Replaced %s; --remove brings the old value back.", setup.Describe(place)))
	}
	for _, place := range outcome.Unignored {
		lines = append(lines, fmt.Sprintf("Do not commit %s: a line with ! in a .gitignore makes git show it.", setup.Describe(place)))
	}
	if !setup.Client.Installed() {
		lines = append(lines, fmt.Sprintf("Its program, %s, is not on the PATH.", setup.Client.Program))
	}
	if err := setup.Client.CheckVersion(ctx); err != nil {
		lines = append(lines, fmt.Sprintf("%v. An older one may not be woken by your answers.", err))
	}
	a.printSafely(append(lines, setup.NextSteps...))
	return nil
}

func (a *app) removeSetup(setup *install.Setup) error {
	outcome, err := setup.Remove()
	if err != nil {
		return err
	}
	stands := "is no longer set up"
	if len(outcome.Changes)+len(outcome.Altered) == 0 {
		stands = "has nothing from setup"
	}
	lines := outcomeLines(setup, stands, outcome)
	for _, place := range outcome.Altered {
		lines = append(lines, fmt.Sprintf("Check %s: it was changed after setup, and such changes are left in place.", setup.Describe(place)))
	}
	a.printSafely(lines)
	return nil
}

// outcomeLines say how a client now stands, and which files were changed for that.
func outcomeLines(setup *install.Setup, stands string, outcome install.Outcome) []string {
	lines := []string{fmt.Sprintf("%s %s %s.", setup.Client.Title, stands, setup.Scope.ForWhom())}
	for _, change := range outcome.Changes {
		lines = append(lines, fmt.Sprintf("  %s %s", change.Verb, setup.Describe(install.Place{File: change.File})))
	}
	return lines
}

func (a *app) printSafely(lines []string) {
	for _, line := range lines {
		fmt.Fprintln(a.out, view.Safe(line))
	}
}
