package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/printed"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

func (a *app) showCommand() *cobra.Command {
	var asOrg bool
	var at string
	cmd := &cobra.Command{
		Use:   "show [ID] [--org] [--at COMMIT]",
		Short: "Show one question with its code and answers, or all of them",
		Long: `The code is shown as it was when the question was asked, and > marks the lines
in question. If they have since moved, changed or gone, it says so.`,
		Example:           "git ws show k3v\ngit ws show --org > review.org\ngit ws show k3v --at workspaces/login~3",
		Args:              takes("[ID]"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading)),
		RunE: func(_ *cobra.Command, args []string) error {
			ws, snapshot, err := a.readAt(at)
			if err != nil {
				return err
			}
			shown := func(headings ...review.Heading) {
				if at == "" {
					remember(ws, printed.Whole, printed.VersionsOf(headings...))
				}
			}
			if len(args) == 0 {
				shown(snapshot.Headings()...)
				return a.showAll(ws, snapshot, asOrg)
			}
			heading, err := snapshot.Find(review.ID(args[0]))
			if err != nil {
				return err
			}
			shown(heading.Top())
			if asOrg {
				return a.printOrg(heading.Top().Org())
			}
			return a.showOne(ws, snapshot, heading.Top(), "")
		},
	}
	cmd.Flags().BoolVar(&asOrg, "org", false, "print the Org text")
	cmd.Flags().StringVar(&at, "at", "", "show it as it was at `COMMIT` of the workspace's log")
	a.withJSON(cmd).MarkFlagsMutuallyExclusive("org", "json")
	return cmd
}

func (a *app) readAt(commit string) (*workspace.Workspace, *workspace.Snapshot, error) {
	if commit == "" {
		return a.read()
	}
	ws, err := a.workspace()
	if err != nil {
		return nil, nil, err
	}
	snapshot, err := ws.ReadAt(commit)
	return ws, snapshot, err
}

func (a *app) showOne(ws *workspace.Workspace, snapshot *workspace.Snapshot, heading review.Heading, footer string) error {
	if a.json {
		detail, err := view.Detail(heading, code.Locator(ws.Repo()))
		if err != nil {
			return err
		}
		return a.printJSON(detail)
	}
	p, err := a.paged()
	if err != nil {
		return err
	}
	if err := p.page(ws, snapshot.Workspace, []review.Heading{heading}); err != nil || footer == "" {
		return err
	}
	p.line()
	p.flow(0, dim.of(footer))
	return nil
}

func (a *app) showAll(ws *workspace.Workspace, snapshot *workspace.Snapshot, asOrg bool) (err error) {
	repo, headings := ws.Repo(), snapshot.Headings()
	switch {
	case asOrg:
		text, err := repo.Org(snapshot)
		if err != nil {
			return err
		}
		return a.printOrg(string(text))
	case a.json:
		details, locate := make([]view.Heading, len(headings)), code.Locator(repo)
		for i, heading := range headings {
			if details[i], err = view.Detail(heading, locate); err != nil {
				return err
			}
		}
		return a.printJSON(reports.Listing(ws, snapshot, details))
	}
	p, err := a.paged()
	if err != nil {
		return err
	}
	p.title("", ws.Name(), snapshot.Goal())
	p.shared(snapshot.Shared())
	if len(headings) > 0 {
		p.line()
	}
	return p.page(ws, snapshot.Workspace, headings)
}

// printOrg gives a file or a program the exact bytes, so that they can be imported again.
func (a *app) printOrg(text string) error {
	p, err := a.paged()
	if err != nil {
		return err
	}
	if isWatched() {
		text = safeLines(strings.ReplaceAll(text, "\r\n", "\n"))
	}
	p.write(plain, text)
	return nil
}
