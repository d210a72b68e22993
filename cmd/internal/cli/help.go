package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Commands returns the tree of commands, to describe them and not to run them.
func Commands() *cobra.Command { return new(app).rootCommand() }

func (a *app) helpCommand() *cobra.Command {
	var search bool
	cmd := &cobra.Command{
		Use:     "help [COMMAND | PAGE.md[#SECTION] | --search WORDS...]",
		Short:   "Explain a command, or search and read the manual",
		Example: "git ws help answer\ngit ws help --search share a review with a colleague\ngit ws help team.md",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch words := strings.Join(args, " "); {
			case search && strings.TrimSpace(words) == "":
				return wrongUsage("WORDS is missing")
			case search:
				return a.served(func(*cobra.Command, []string) error { return a.searchManual(words) })(cmd, args)
			case len(args) == 1 && isManualLink(words):
				return a.served(func(*cobra.Command, []string) error { return a.readManual(words) })(cmd, args)
			case a.json:
				return wrongUsage("--json goes with --search or a page")
			}
			topic, rest, err := cmd.Root().Find(args)
			if err != nil || len(rest) > 0 {
				return &usageError{unknownCommand(cmd.Root(), strings.Join(args, " "))}
			}
			return topic.Help()
		},
		ValidArgsFunction: inOrder(func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			var topics []string
			for _, topic := range cmd.Root().Commands() {
				if !topic.Hidden {
					topics = append(topics, cobra.CompletionWithDesc(topic.Name(), topic.Short))
				}
			}
			return topics, cobra.ShellCompDirectiveNoFileComp
		}),
	}
	cmd.Flags().BoolVar(&search, "search", false, "find the parts of the manual that fit the words")
	return a.withJSON(cmd)
}

func usageLine(cmd *cobra.Command) string {
	return cmd.CommandPath() + strings.TrimPrefix(cmd.Use, cmd.Name())
}

func (a *app) help(cmd *cobra.Command, _ []string) {
	fmt.Fprintf(a.out, "usage: %s\n\n%s.\n", usageLine(cmd), cmd.Short)
	if cmd.Long != "" {
		fmt.Fprintln(a.out, cmd.Long)
	}
	for _, group := range cmd.Groups() {
		fmt.Fprintf(a.out, "\n%s\n", group.Title)
		for _, member := range cmd.Commands() {
			if member.GroupID == group.ID {
				fmt.Fprintf(a.out, "  %-*s %s\n", member.NamePadding(), member.Name(), member.Short)
			}
		}
	}
	if cmd.Example != "" {
		fmt.Fprintf(a.out, "\nExamples\n  %s\n", strings.ReplaceAll(cmd.Example, "\n", "\n  "))
	}
	if flags := cmd.LocalFlags(); flags.HasAvailableFlags() {
		flags.VisitAll(hideHelpFlag)
		if usages := flags.FlagUsagesWrapped(helpWidth); usages != "" {
			fmt.Fprintf(a.out, "\nOptions\n%s", usages)
		}
	}
	if cmd.HasParent() {
		fmt.Fprintln(a.out, "\n`git ws help` shows the options that every command takes.")
	} else {
		fmt.Fprintln(a.out, "\n`git ws help COMMAND` explains one, with examples.\n"+searchHint)
	}
}

const helpWidth = 80

func hideHelpFlag(flag *pflag.Flag) { flag.Hidden = flag.Hidden || flag.Name == "help" }
