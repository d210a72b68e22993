package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/view"
)

func (a *app) acceptCommand() *cobra.Command {
	var act review.Accept
	cmd := &cobra.Command{
		Use:   "accept [ID... | --goal | --rules | --all]",
		Short: "Let pulled work, rules or a goal reach your writer",
		Long: `Anyone who can push to the remote can write anything there, so what you pull
directs no writer of yours until you accept it. Answering a question accepts
it too. With no argument, this shows what is waiting.`,
		Example:           "git ws accept\ngit ws accept k3v\ngit ws accept --all",
		ValidArgsFunction: a.completeIDs(review.Heading.IsPending),
		RunE: func(_ *cobra.Command, args []string) error {
			act.IDs = idsOf(args)
			if len(args) > 0 || act.Goal || act.Rules || act.All {
				return a.do(act)
			}
			return a.showWaiting()
		},
	}
	cmd.Flags().BoolVar(&act.Goal, "goal", false, "accept the pulled goal")
	cmd.Flags().BoolVar(&act.Rules, "rules", false, "accept the pulled rules")
	cmd.Flags().BoolVar(&act.All, "all", false, "accept everything that is waiting")
	return a.withNow(cmd)
}

func (a *app) showWaiting() error {
	_, snapshot, err := a.read()
	if err != nil {
		return err
	}
	all := view.AllWaiting(snapshot.Workspace)
	if a.json {
		return a.printJSON(struct {
			Waiting []view.Waiting `json:"waiting"`
		}{all})
	}
	p, err := a.paged()
	if err != nil {
		return err
	}
	if len(all) == 0 {
		p.line(plain.of("Nothing waits to be accepted."))
		return nil
	}
	for _, waiting := range all {
		switch waiting.Kind {
		case view.WaitingHeading:
		case view.WaitingDrop:
			p.flow(2, dim.of(string(waiting.ID)+"  "), plain.of(waiting.Title))
		default:
			p.line(bold.of(waiting.Title), dim.of(" (--"+string(waiting.Kind)+")"))
			for _, line := range waiting.Details {
				p.flow(4, markStyle(view.Mark(line[0])).of("  "+line))
			}
		}
	}
	p.rows(snapshot.Where(review.Heading.IsPending))
	p.flow(0, dim.of("Your writer sees none of this yet. Read one with `git ws show ID`, then `git ws accept ID`, or --all."))
	return nil
}
