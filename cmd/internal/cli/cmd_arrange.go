package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
)

func (a *app) priorityCommand() *cobra.Command {
	return a.requesting(&cobra.Command{
		Use:     "priority ID A|B|C|none",
		Short:   "Say which questions the writer takes first",
		Long:    "A is the highest. A question with none counts as B.",
		Example: "git ws priority k3v A",
		Args:    takes("ID", "the priority"),
	}, completeWords("A", "B", "C", action.None))
}

func (a *app) assignCommand() *cobra.Command {
	return a.requesting(&cobra.Command{
		Use:   "assign ID NAME|none",
		Short: "Address a question to one writer, or to any again",
		Long: `The question then waits for that writer, even one that is not running. Another
writer that holds it has to let go.`,
		Example: "git ws assign k3v tester\ngit ws assign k3v none",
		Args:    takes("ID", "the writer's NAME"),
		RunE: func(_ *cobra.Command, args []string) error {
			if _, err := review.ParseWriterName(args[0]); err != nil { // An empty one must not pass for none.
				return err
			}
			a.request.Text = args[0]
			return a.act(a.request)
		},
	}, a.completeWriters(anyWriter, action.None))
}

func (a *app) rewordCommand() *cobra.Command {
	return a.requesting(&cobra.Command{
		Use:   "reword ID [TEXT]",
		Short: "Change the words of a heading or an answer",
		Long: `The first line of TEXT is the new title. Further lines replace the plain text
under it; bullets, links and places stay. Left out, the editor opens.`,
		Example: "git ws reword c2m Explain where the limit comes from",
		Args:    takes("ID", "[TEXT...]"),
		RunE:    func(_ *cobra.Command, words []string) error { return a.actWithText(a.request, words) },
	})
}

func (a *app) moveCommand() *cobra.Command {
	return a.requesting(&cobra.Command{
		Use:     "move ID up|down",
		Short:   "Move a heading past its neighbour",
		Example: "git ws move k3v up",
		Args:    takes("ID", "the direction"),
	}, completeWords(review.Up, review.Down))
}
