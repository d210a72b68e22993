package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Commands returns the tree of commands, to describe them and not to run them.
func Commands() *cobra.Command { return new(app).rootCommand() }

func (a *app) helpCommand() *cobra.Command {
	var search, all bool
	cmd := &cobra.Command{
		Use:     "help [COMMAND | --all | PAGE.md[#SECTION] | --search WORDS...]",
		Short:   "Explain a command, or search and read the manual",
		Example: "git ws help answer\ngit ws help --all\ngit ws help --search share a review with a colleague\ngit ws help team.md",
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
			case all && len(args) == 0:
				a.fullHelp(cmd.Root())
				return nil
			}
			topic, rest, err := cmd.Root().Find(args)
			if err != nil {
				return &usageError{err}
			} else if len(rest) == 0 {
				return topic.Help()
			}
			unknown := &usageError{unknownCommand(topic, rest[0])}
			return a.served(func(*cobra.Command, []string) error {
				link := strings.Join(args, "-") + ".md"
				if _, err := a.services.Manual.Read(link); err != nil {
					return unknown
				}
				return a.readManual(link)
			})(cmd, args)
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
	cmd.Flags().BoolVarP(&all, "all", "a", false, "list every command, and the options that all of them take")
	cmd.Flags().BoolVar(&search, "search", false, "find the parts of the manual that fit the words")
	return a.withJSON(cmd)
}

func usageLine(cmd *cobra.Command) string {
	return cmd.CommandPath() + strings.TrimPrefix(cmd.Use, cmd.Name())
}

func (a *app) help(cmd *cobra.Command, _ []string) {
	if cmd.HasParent() {
		a.fullHelp(cmd)
		return
	}
	a.introduce(cmd)
	fmt.Fprintln(a.out)
	for _, name := range everydayCommands() {
		a.listMember(cmd.Commands()[slices.IndexFunc(cmd.Commands(), func(c *cobra.Command) bool { return c.Name() == name })])
	}
	fmt.Fprintln(a.out, "\nNew here? `git ws demo` shows a review, and `git ws setup` connects your agent.")
	fmt.Fprintln(a.out, "`git ws help --all` lists every command.\n"+commandHint+"\n"+searchHint)
}

// everydayCommands are the commands of an ordinary day, in the order of one. With them the help fits 24 lines.
func everydayCommands() []string {
	return []string{"status", "list", "next", "show", "answer", "yes", "no", "raise", "review", "diff", "settle", "finish"}
}

const commandHint = "`git ws help COMMAND` explains one, with examples."

func (a *app) introduce(cmd *cobra.Command) {
	fmt.Fprintf(a.out, "usage: %s\n\n%s.\n", usageLine(cmd), cmd.Short)
	if cmd.Long != "" {
		fmt.Fprintln(a.out, cmd.Long)
	}
}

func (a *app) listMember(cmd *cobra.Command) {
	fmt.Fprintf(a.out, "  %-*s %s\n", cmd.NamePadding(), cmd.Name(), cmd.Short)
}

// fullHelp prints all that there is to say of a command: its own commands, examples and options.
func (a *app) fullHelp(cmd *cobra.Command) {
	a.introduce(cmd)
	for _, group := range cmd.Groups() {
		fmt.Fprintf(a.out, "\n%s\n", group.Title)
		for _, member := range cmd.Commands() {
			if member.GroupID == group.ID {
				a.listMember(member)
			}
		}
	}
	if cmd.HasParent() && cmd.HasSubCommands() {
		fmt.Fprintln(a.out, "\nCommands")
		for _, member := range cmd.Commands() {
			a.listMember(member)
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
		fmt.Fprintln(a.out, "\n`git ws help --all` shows the options that every command takes.")
	} else {
		fmt.Fprintln(a.out, "\n"+commandHint+"\n"+searchHint)
	}
}

const helpWidth = 80

func hideHelpFlag(flag *pflag.Flag) { flag.Hidden = flag.Hidden || flag.Name == "help" }
