package cli

import "github.com/spf13/cobra"

// marking completes a command that marks headings, and with --undo takes that back.
func (a *app) marking(undo string, cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.request.Undo, "undo", false, undo)
	return a.requesting(cmd)
}

func (a *app) settleCommand() *cobra.Command {
	cmd := a.withNote(a.marking("make settled questions Finished again", &cobra.Command{
		Use:        "settle ID... | --finished [-m NOTE]",
		SuggestFor: []string{"done", "close", "resolve"},
		Short:      "Say that questions need nothing more",
		Long:       "A proposal that nobody has decided on is rejected.",
		Example:    "git ws settle k3v c2m\ngit ws settle k3v -m 'Not worth it'\ngit ws settle --finished\ngit ws settle --undo k3v",
		Args: func(cmd *cobra.Command, args []string) error {
			if a.request.Finished {
				return nil
			}
			return takes("ID...")(cmd, args)
		},
	}))
	cmd.Flags().BoolVar(&a.request.Finished, "finished", false, "settle every Finished question")
	cmd.MarkFlagsMutuallyExclusive("finished", "undo")
	cmd.MarkFlagsMutuallyExclusive("message", "undo")
	return cmd
}

func (a *app) laterCommand() *cobra.Command {
	return a.marking("hand them to the writer again", &cobra.Command{
		Use:     "later ID...",
		Short:   "Put questions off, out of every writer's reach",
		Example: "git ws later k3v\ngit ws later --undo k3v",
	})
}

func (a *app) readCommand() *cobra.Command {
	return a.marking("mark them as unread", &cobra.Command{
		Use:     "read ID...",
		Short:   "Mark facts as read, so that they no longer wait on you",
		Example: "git ws read r5t",
	})
}

func (a *app) pinCommand() *cobra.Command {
	return a.marking("let them go", &cobra.Command{
		Use:     "pin ID...",
		Short:   "Keep facts, even when nothing links to them",
		Example: "git ws pin r5t",
	})
}
