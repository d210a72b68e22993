package cli

import (
	"cmp"

	"github.com/spf13/cobra"
)

// group is the commands under one title of the help.
type group struct {
	title    string
	commands []*cobra.Command
}

// groups is every command, in the order of the help.
func (a *app) groups() []group {
	return []group{
		{"Read", []*cobra.Command{
			a.statusCommand(),
			a.listCommand(),
			a.nextCommand(),
			a.showCommand(),
			a.tourCommand(),
			a.reviewCommand(),
			a.diffCommand(),
			a.viewedCommand(),
			a.checkCommand(),
			a.logCommand(),
			a.whyCommand(),
			a.webCommand(),
			a.exportCommand(),
		}},
		{"Answer", append(a.answerCommands(),
			a.raiseCommand(),
			a.sendCommand(),
			a.noteCommand(),
			a.planCommand(),
			a.approveCommand(),
			a.editCommand(),
			a.goalCommand(),
		)},
		{"Tidy", append(a.tidyCommands(),
			a.setCommand(),
			a.fieldCommand(),
			a.cleanCommand(),
			a.undoCommand(),
		)},
		{"Workspaces", []*cobra.Command{
			a.newCommand(),
			a.switchCommand(),
			a.finishCommand(),
			a.renameCommand(),
			a.deleteCommand(),
			a.restoreCommand(),
			a.compactCommand(),
			a.packCommand(),
		}},
		{"Decide on proposals", a.proposalCommands()},
		{"Share", []*cobra.Command{
			a.pushCommand(),
			a.pullCommand(),
			a.syncCommand(),
			a.acceptCommand(),
			a.prCommand(),
		}},
		{"Run agents", []*cobra.Command{
			a.runCommand(),
			a.writersCommand(),
			a.permitCommand(),
			a.assignCommand(),
		}},
		{"Steer agents", []*cobra.Command{
			a.setupCommand(),
			a.doctorCommand(),
			a.bindCommand(),
			a.unbindCommand(),
			a.nudgeCommand(),
			a.ruleCommand(),
			a.awayCommand(),
		}},
		{"For agents and scripts", []*cobra.Command{
			a.apiCommand(),
			a.mcpCommand(),
			a.lspCommand(),
			a.hookCommand(),
			a.askCommand(),
			a.factCommand(),
			a.actCommand(),
		}},
		{"About git ws", []*cobra.Command{
			a.demoCommand(),
			a.helpCommand(),
			a.completionCommand(),
			a.versionCommand(),
		}},
	}
}

// groupsFor is as many of the groups as some arguments need. Setting up every command
// takes a fifteenth of the time of a quick one, so those that are run all day do without.
func (a *app) groupsFor(args []string) []group {
	daily := map[string]func() *cobra.Command{
		"status": a.statusCommand, "list": a.listCommand, "next": a.nextCommand, "show": a.showCommand, "raise": a.raiseCommand, "mcp": a.mcpCommand,
		"why": a.whyCommand, "check": a.checkCommand,
	}
	switch {
	case len(args) == 0:
	case daily[args[0]] != nil:
		return []group{{args[0], []*cobra.Command{daily[args[0]]()}}}
	case args[0] == "answer" || args[0] == "yes" || args[0] == "no":
		return []group{{args[0], a.answerCommands()}}
	}
	return a.groups()
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:         mainBinary + " [COMMAND]",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "git ws"},
		Short:       "A workspace in git where coding agents ask and people answer",
		Long:        "With no command it opens the terminal UI, or prints the list if piped.",
		Version:     currentVersion(),
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return unknownCommand(cmd, args[0])
			}
			return nil
		},
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			// Cobra checks these only later, when they would not count as wrong usage.
			err := cmp.Or(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			a.started = err == nil
			return err
		},
		RunE:              a.openOrList,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.SetOut(a.out)
	root.SetHelpFunc(a.help)
	root.SetFlagErrorFunc(explainFlagError)
	a.globalFlags(root)

	cobra.EnableCommandSorting = false
	for _, group := range a.groupsFor(a.args) {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
			if cmd.Name() == "help" {
				root.SetHelpCommand(cmd)
			}
		}
	}
	root.AddCommand(a.guardCommand())
	return a.withJSON(root)
}
