package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/view"
)

const noWriter = "none"

func (a *app) assignCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "assign ID NAME|none",
		Short: "Address a question to one writer, or to any again",
		Long: `The question then waits for that writer, even one that is not running. Another
writer that holds it has to let go.`,
		Example:           "git ws assign k3v tester\ngit ws assign k3v none",
		Args:              takes("ID", "the writer's NAME"),
		ValidArgsFunction: inOrder(a.completeIDs(review.Heading.IsQuestion), a.completeWriters(anyWriter, noWriter)),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			act := review.Assign{ID: review.ID(args[0])}
			if args[1] != noWriter {
				if act.To, err = review.ParseWriterName(args[1]); err != nil {
					return err
				}
			}
			return a.addressing(act.To, func() error { return a.do(act) })
		},
	})
}

// addressing runs a write that addresses a question to a writer, or to none. A name that nobody
// has is taken, since a hooked writer may come later, but remarked on, since it may be a typo.
func (a *app) addressing(name review.WriterName, write func() error) error {
	if name == "" {
		return write()
	}
	known, err := a.writersWhere(anyWriter) // The write would add the name.
	if err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	names := make([]review.WriterName, len(known))
	for i, writer := range known {
		names[i] = writer.Name
	}
	if !slices.Contains(names, name) {
		_ = a.out.Flush() // The last Flush reports a failure.
		fmt.Fprintln(os.Stderr, view.Safe(fmt.Sprintf("warning: no writer is called %s yet, so the question waits until one is. There are %s.",
			name, review.JoinWriters(names))))
	}
	return nil
}
