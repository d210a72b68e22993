package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
)

func (a *app) fieldCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "field [list | add NAME TYPE | rm NAME | option add|rm NAME OPTION]",
		SuggestFor: []string{"fields"},
		Short:      "Define typed fields, to filter, group and sort by",
		Long:       "With no command, it lists the fields. `git ws set` gives a heading its values.",
		Example: `git ws field add severity 'select(blocker, major, nit)' --default major
git ws field add due date
git ws field option add severity question`,
		Args: takes(),
		RunE: func(*cobra.Command, []string) error { return a.listFields() },
	}
	cmd.AddCommand(a.withJSON(&cobra.Command{
		Use: "list", Short: "List the fields", Example: "git ws field list --json", Args: takes(), RunE: cmd.RunE,
	}), a.fieldAddCommand(), a.fieldRemoveCommand(), a.fieldOptionCommand())
	return a.withJSON(cmd)
}

func (a *app) fieldAddCommand() *cobra.Command {
	request := action.Request{Name: action.AddField}
	cmd := &cobra.Command{
		Use:   "add NAME TYPE [--default VALUE]",
		Short: "Declare a field",
		Long:  "TYPE is text, number, date, checkbox or 'select(a, b, c)'.",
		Example: `git ws field add severity 'select(blocker, major, nit)' --default major
git ws field add owner text`,
		Args:              takes("NAME", "TYPE"),
		ValidArgsFunction: inOrder(cobra.NoFileCompletions, completeWords(review.FieldTypes()...)),
		RunE: func(_ *cobra.Command, args []string) error {
			request.Field, request.Type = review.FieldName(args[0]), args[1]
			return a.act(request)
		},
	}
	cmd.Flags().StringVar(&request.Default, "default", "", "the `VALUE` of a heading that has none of its own")
	return a.withJSON(cmd)
}

func (a *app) fieldRemoveCommand() *cobra.Command {
	request := action.Request{Name: action.RemoveField}
	cmd := &cobra.Command{
		Use:               "rm NAME [--force]",
		Short:             "Remove a field that is not in use",
		Example:           "git ws field rm owner",
		Args:              takes("NAME"),
		ValidArgsFunction: inOrder(a.completeFields()),
		RunE: func(_ *cobra.Command, args []string) error {
			request.Field = review.FieldName(args[0])
			return a.act(request)
		},
	}
	cmd.Flags().BoolVarP(&request.Force, "force", "f", false, "remove it though it is in use; its values stay in the file")
	return a.withJSON(cmd)
}

func (a *app) fieldOptionCommand() *cobra.Command {
	requests := map[string]action.Name{"add": action.AddOption, "rm": action.RemoveOption}
	return a.withJSON(&cobra.Command{
		Use:               "option add|rm NAME OPTION",
		Short:             "Add an option to a select, or remove one that is not in use",
		Example:           "git ws field option add severity 'needs design'\ngit ws field option rm severity nit",
		Args:              takes("add or rm", "NAME", "OPTION"),
		ValidArgsFunction: inOrder(completeWords("add", "rm"), a.completeSelects, a.completeOptions),
		RunE: func(_ *cobra.Command, args []string) error {
			if requests[args[0]] == "" {
				return wrongUsage("%q is neither add nor rm", args[0])
			}
			return a.act(action.Request{Name: requests[args[0]], Field: review.FieldName(args[1]), Text: args[2]})
		},
	})
}

func (a *app) listFields() error {
	_, snapshot, err := a.read()
	if err != nil {
		return err
	}
	listed := reports.FieldsOf(snapshot.Workspace)
	return a.print(listed, func(p *printer) {
		width := 0
		for _, field := range listed.Fields {
			width = max(width, len([]rune(field.Name)))
		}
		for _, field := range listed.Fields {
			spans := []span{bold.of(fmt.Sprintf("%-*s  ", width, field.Name)), cyan.of(field.Shape())}
			if field.Default != "" {
				spans = append(spans, dim.of(noted("default "+field.Default)))
			}
			if unfit := snapshot.Where(func(h review.Heading) bool { return h.Value(field).Unfit }); len(unfit) > 0 {
				spans = append(spans, yellow.of(noted("does not fit on "+shortTitle(review.Join(review.IDsOf(unfit), " ")))))
			}
			p.flow(width+2, spans...)
		}
		for _, broken := range listed.Broken {
			p.flow(2, plain.of(shortTitle(broken.Declaration)), yellow.of(noted("broken: "+broken.Fault)))
		}
		switch {
		case !p.watched:
		case len(listed.Broken) > 0:
			p.flow(0, dim.of("Mend a broken one in `git ws edit`, or remove it with `git ws field rm NAME`."))
		case len(listed.Fields) == 0:
			p.flow(0, plain.of("There are no fields. Declare one with `git ws field add NAME TYPE`."))
		case snapshot.Pending().Settings != nil && !slices.EqualFunc(listed.Fields, snapshot.Accepted().Fields(), review.Field.Equal):
			p.flow(0, dim.of("A pull has changed these. Your writers go by them after `git ws accept --rules`."))
		}
	})
}
