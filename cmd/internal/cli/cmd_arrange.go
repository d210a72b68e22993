package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
)

const noPriority = "none"

func (a *app) priorityCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:               "priority ID A|B|C|none",
		Short:             "Say which questions the writer takes first",
		Long:              "A is the highest. A question with none counts as B.",
		Example:           "git ws priority k3v A",
		Args:              takes("ID", "the priority"),
		ValidArgsFunction: inOrder(a.completeIDs(review.Heading.IsQuestion), completeWords("A", "B", "C", noPriority)),
		RunE: func(_ *cobra.Command, args []string) error {
			act := review.Prioritize{ID: review.ID(args[0])}
			if !strings.EqualFold(args[1], noPriority) {
				act.Priority = review.Priority(args[1])
			}
			return a.do(act)
		},
	})
}

func (a *app) rewordCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "reword ID [TEXT]",
		Short: "Change the words of a heading or an answer",
		Long: `The first line of TEXT is the new title. Further lines replace the plain text
under it; bullets, links and places stay. Left out, the editor opens.`,
		Example:           "git ws reword c2m Explain where the limit comes from",
		Args:              takes("ID", "[TEXT...]"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading)),
		RunE: func(_ *cobra.Command, args []string) error {
			id := review.ID(args[0])
			return a.withText(args[1:], func() (draft, error) { return a.rewording(id) }, func(text string) error {
				return a.do(review.Reword{ID: id, Text: text})
			})
		},
	})
}

// rewording starts a draft from the words that a heading has now.
func (a *app) rewording(id review.ID) (draft, error) {
	start, heading, err := a.draftOn("reword", id)
	if err != nil {
		return draft{}, err
	}
	lines := []string{heading.Title()}
	for _, line := range heading.Outline().Lines {
		if !line.Bullet {
			lines = append(lines, line.Text)
		}
	}
	start.text = strings.Join(lines, "\n")
	return start, nil
}

func (a *app) moveCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:               "move ID up|down",
		Short:             "Move a heading past its neighbour",
		Example:           "git ws move k3v up",
		Args:              takes("ID", "the direction"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading), completeWords(review.Up, review.Down)),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.do(review.Move{ID: review.ID(args[0]), Direction: review.Direction(args[1])})
		},
	})
}
