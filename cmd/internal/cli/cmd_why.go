package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/team"
	"git-ws/review/view"
	"git-ws/review/why"
	"git-ws/review/workspace"
)

func (a *app) whyCommand() *cobra.Command {
	var query why.Query
	cmd := &cobra.Command{
		Use:        "why FILE[:LINE[-LINE]] | --grep RE",
		SuggestFor: []string{"blame"},
		Short:      "Find what was asked and decided about some code",
		Long: `Give the file and lines as they are now. It searches every workspace, including
finished ones. In a new clone, run git ws pull first.`,
		Example:           "git ws why auth/login.go:4\ngit ws why auth/login.go\ngit ws why --grep 'lock(out)?'",
		ValidArgsFunction: inOrder(completeFiles),
		Args: func(cmd *cobra.Command, args []string) error {
			if query.Patterns != nil {
				return takes("[FILE]")(cmd, args)
			}
			return takes("FILE")(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.why(query, args) },
	}
	cmd.Flags().Func("grep", "find those whose words match `RE`, in any case; may be repeated", query.Grep)
	return a.withJSON(cmd)
}

func (a *app) why(query why.Query, places []string) error {
	repo, err := a.repo()
	if err != nil {
		return err
	}
	for _, text := range places {
		request, err := place.ParseRequest(text)
		if err != nil {
			return err
		}
		at, err := why.Spot(repo, request)
		if err != nil {
			return withHint(err, "Name code as it stands today, or search the words with --grep.")
		}
		query.At = append(query.At, at)
	}
	found, err := why.Search(repo, query)
	if err != nil {
		return err
	}
	if found.Workspaces == 0 {
		if err := suggestPull(repo); err != nil {
			return err
		}
	}
	err = a.printPaged(reports.Decisions{Decisions: found.Decisions}, func(p *printer) { p.decisions(found.Decisions) })
	return errors.Join(append(found.Faults, err)...)
}

// suggestPull explains an empty answer in a clone that has yet to fetch the workspaces.
func suggestPull(repo *workspace.Repo) error {
	remotes, err := team.RemoteNames(repo)
	if len(remotes) > 0 {
		fmt.Fprintln(os.Stderr, "hint: This clone has no workspace, since git clone fetches none. Run `git ws pull` first.")
	}
	return err
}

func (p *printer) decisions(decisions []view.Decision) {
	if len(decisions) == 0 {
		p.line(plain.of(view.NothingDecided))
	}
	for i, decision := range decisions {
		if i > 0 {
			p.line()
		}
		p.flow(review.IDLength+2, yellow.of(string(decision.ID)), plain.bold().of("  "+decision.Title))
		p.flow(2, dim.of("  "+decision.Source()))
		for _, answer := range decision.Answers {
			opening := cyan.of("  " + answer.Who() + ": ")
			for _, line := range answer.Lines() {
				p.flow(4, opening, plain.of(line))
				opening = plain.of("    ")
			}
		}
		if decision.Result != "" {
			p.flow(4, magenta.of("  "+string(decision.Writer)+": "), plain.of(decision.Result))
		}
	}
}
