package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
)

func (a *app) planCommand() *cobra.Command {
	request := action.Request{Name: action.SetPlan}
	cmd := &cobra.Command{
		Use:   "plan FILE|- [--id ID] [--label LABEL]",
		Short: "Add a plan, to be commented on and approved",
		Long: `FILE is Markdown of up to 32 KiB; - reads stdin. Comment on a line of it with
git ws raise --at ID:LINE. Then git ws yes ID approves the plan, and
git ws no ID sends it back to the agent with your comments.`,
		Example: `git ws plan PLAN.md
git ws raise Keep the old table for a week --at k3v:12
git ws plan PLAN.md --id k3v`,
		Args:              takes("FILE"),
		ValidArgsFunction: inOrder(completeFiles),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if request.Text, err = a.readPlan(args[0]); err != nil {
				return err
			}
			if request.ID == "" {
				if _, err := review.ParsePlan(request.Text); err != nil {
					return err
				} else if err := a.makeFirstWorkspace(); err != nil {
					return err
				}
			}
			return a.act(request)
		},
	}
	cmd.Flags().StringVar((*string)(&request.ID), "id", "", "make it a new version of the plan `ID`")
	cmd.Flags().StringVar(&request.Label, "label", "", "call it `LABEL`, and not by its first line")
	completeFlag(cmd, "id", a.completeIDs(review.Heading.IsPlan))
	return a.withSeen(cmd)
}

func (a *app) readPlan(name string) (string, error) {
	file, err := a.openInput(name)
	if err != nil {
		return "", fmt.Errorf("read the plan: %w", err)
	}
	text, err := readText(file)
	if err = errors.Join(err, file.Close()); errors.Is(err, review.ErrTextTooLarge) {
		return "", errors.New("the plan is far over the limit of 32 KiB; shorten it, or split it")
	} else if err != nil {
		return "", fmt.Errorf("read the plan: %w", err)
	}
	return text, nil
}

// asComment turns a subject that is raised at a plan's line into a comment there. A file of that name comes first.
func (a *app) asComment(request action.Request) (action.Request, error) {
	for _, at := range request.At {
		plan, isPlan := a.planAt(at)
		switch {
		case !isPlan:
			continue
		case len(request.At) > 1 || request.Revspec != "" || request.Writer != "" || request.Hold:
			return request, wrongUsage("a comment on a plan takes one --at, and no --rev, --for or --hold; it waits for your yes or no")
		case at.Line == 0:
			return request, wrongUsage("give a line, as in --at %s:1, or answer the whole plan with git ws answer %[1]s", at.File)
		}
		return action.Request{Name: action.Comment, ID: plan, Line: at.Line, EndLine: at.EndLine}, nil
	}
	return request, nil
}

func (a *app) planAt(at place.Request) (review.ID, bool) {
	if _, err := os.Lstat(a.path(at.File)); err == nil {
		return "", false
	}
	_, heading, err := a.readHeading(review.ID(at.File)) // The raise itself says what is wrong.
	if err != nil || !heading.IsPlan() {
		return "", false
	}
	return heading.ID(), true
}
