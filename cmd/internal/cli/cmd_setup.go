package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/hooks/install"
	"git-ws/review/view"
)

func (a *app) setupCommand() *cobra.Command {
	var project, user, remove bool
	cmd := &cobra.Command{
		Use:   "setup [CLIENT]",
		Short: "Set an agent's client up to use workspaces",
		Long: `It registers the MCP server, the hooks and a /ws command, and keeps every other
setting. By default that is for you, in this worktree, and nothing that git
tracks changes. With no CLIENT, it offers those that it finds.`,
		Example:           "git ws setup claude\ngit ws setup codex --user\ngit ws setup claude --remove",
		Args:              takes("[CLIENT]"),
		ValidArgsFunction: inOrder(completeWords(installerNames(installers())...)),
		RunE: func(cmd *cobra.Command, args []string) error {
			installer, err := a.chooseInstaller(args)
			if err != nil {
				return err
			}
			scope := install.Local
			if project {
				scope = install.Project
			} else if user {
				scope = install.User
			}
			return a.atSite(func(site install.Site) error {
				setup, err := install.New(installer, scope, site)
				if err != nil {
					return err
				}
				if remove {
					return a.removeSetup(setup)
				}
				return a.applySetup(cmd.Context(), setup)
			})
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

func installerNames(installers []install.Installer) (names []string) {
	for _, installer := range installers {
		names = append(names, installer.Client().Name)
	}
	return names
}

func (a *app) chooseInstaller(args []string) (install.Installer, error) {
	all := installers()
	names := installerNames(all)
	if len(args) > 0 {
		if i := slices.Index(names, args[0]); i >= 0 {
			return all[i], nil
		}
		return nil, wrongUsage("%q is not a client that setup knows; use one of %s", args[0], strings.Join(names, ", "))
	}
	found := slices.DeleteFunc(all, func(installer install.Installer) bool { return !installer.Client().Installed() })
	if len(found) == 0 {
		return nil, withHint(errors.New("no agent client is on the PATH"), "Install one, or name it: %s.", strings.Join(names, ", "))
	}
	chosen, err := which(a, "setup needs a client, and these are installed", found, func(i install.Installer) string { return i.Client().Name })
	return chosen, withHint(err, "Name one, as in `git ws setup %s`.", found[0].Client().Name)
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
