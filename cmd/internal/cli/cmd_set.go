package cli

import (
	"errors"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
)

func (a *app) setCommand() *cobra.Command {
	cmd := a.requesting(requestCommand{
		use:   "set ID NAME=VALUE... | --shared [KEY=VALUE...]",
		short: "Set the fields of a heading, or the shared state",
		long: `An empty VALUE clears the field, so that its default holds. A date is 2027-01-31,
with a time or not, or today or now. A checkbox is yes or no.`,
		example: "git ws set k3v severity=nit due=today owner=",
		text:    "NAME=VALUE...", run: a.setFields,
	})
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return a.completeIDs(review.Heading.TakesFields)(cmd, args, typed)
		}
		return a.completeValues(cmd, args, typed)
	}
	return a.withShared(cmd)
}

func (a *app) setFields(_ *cobra.Command, pairs []string) error {
	for _, pair := range pairs {
		if err := a.request.Fields.Add(pair); err != nil {
			return wrongUsage("%s", strings.TrimSuffix(err.Error(), "."))
		}
	}
	return a.act(a.request)
}

// withShared gives set its --shared, under which it takes no heading.
func (a *app) withShared(cmd *cobra.Command) *cobra.Command {
	isShared := cmd.Flags().Bool("shared", false, "set facts about the whole workspace, each KEY=VALUE; with none, list them")
	cmd.Example += "\ngit ws set --shared phase=review\ngit ws set --shared phase="
	check, run := cmd.Args, cmd.RunE
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if *isShared {
			return nil
		}
		return check(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case !*isShared:
			return run(cmd, args)
		case len(args) == 0:
			return a.showShared()
		case strings.Contains(strings.Join(args, ""), "\n"):
			return withHint(errors.New("a shared value is one line"), "Take the line breaks out.")
		}
		return a.act(action.Request{Name: action.SetShared, Text: strings.Join(args, "\n")})
	}
	return cmd
}

func (a *app) showShared() error {
	_, snapshot, err := a.read()
	if err != nil {
		return err
	}
	state, values := snapshot.Shared(), map[string]string{}
	maps.Copy(values, state.Map())
	return a.print(struct {
		Shared map[string]string `json:"shared"`
	}{values}, func(p *printer) {
		if len(state) == 0 && isWatched() {
			p.flow(0, plain.of("Nothing is shared. Set a value with `git ws set --shared KEY=VALUE`."))
		}
		p.shared(state)
	})
}

func (p *printer) shared(state review.SharedState) {
	for _, shared := range state {
		p.flow(4, dim.of(shared.Key+"="), plain.of(shared.Value))
	}
}
