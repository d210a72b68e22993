package cli

import (
	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/printed"
	"git-ws/review/view"
)

func (a *app) acceptCommand() *cobra.Command {
	cmd := a.requesting(requestCommand{
		use:   "accept [ID... | --goal | --rules | --all]",
		short: "Let your agent see what you pulled from teammates",
		long: `Anyone who can push to the remote can write anything there, so your agent sees
no pulled question, goal or rule until you accept it. With no argument, this
lists what is waiting. Answering a question accepts it too. Accepting a pull
request's comment by its ID turns it into work for the agent.`,
		example: "git ws accept\ngit ws accept k3v\ngit ws accept --all",
		now:     true,
		run: func(*cobra.Command, []string) error {
			if a.request.All || len(a.request.Targets()) > 0 {
				return a.act(a.request)
			}
			return a.showWaiting()
		},
	})
	cmd.Args = cobra.ArbitraryArgs
	cmd.Flags().BoolVar(&a.request.Goal, "goal", false, "accept the pulled goal")
	cmd.Flags().BoolVar(&a.request.Rules, "rules", false, "accept the pulled rules")
	cmd.Flags().BoolVar(&a.request.All, "all", false, "accept everything that is waiting")
	return cmd
}

func (a *app) showWaiting() error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	all, headings := view.AllWaiting(snapshot.Workspace), snapshot.Where(review.Heading.IsPending)
	rows, whole := printed.Versions{}, printed.Versions{}
	for _, waiting := range all {
		whole[listedFor(action.Accept)] = review.AnyVersion
		if waiting.Kind == view.WaitingHeading {
			rows[printed.Key(waiting.ID)] = waiting.Version
		} else {
			whole[printed.Key(waiting.ID)] = waiting.Version
		}
	}
	remember(ws, printed.Row, rows)
	remember(ws, printed.Whole, whole)
	return a.printPaged(reports.Waiting{Waiting: all}, func(p *printer) {
		comments := snapshot.Where(review.Heading.IsOpenComment)
		if len(all) == 0 && len(comments) > 0 {
			p.flow(0, plain.of("No writer sees the pull request's "+review.Count(len(comments), "open comment")+". `git ws accept ID` turns one into work."))
			return
		} else if len(all) == 0 {
			p.line(plain.of("Nothing waits to be accepted."))
			return
		}
		p.waiting(all)
		p.rows(headings)
		p.flow(0, dim.of("Your writer sees none of this yet. Read one with `git ws show ID`, then `git ws accept ID`, or --all."))
	})
}

// waiting prints the pulled changes that are not headings of the workspace.
func (p *printer) waiting(all []view.Waiting) {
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
}
