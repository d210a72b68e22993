package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
)

// offerOfFields offers what each of the workspace's fields gives.
func (a *app) offerOfFields(typed string, candidates []string, each func(review.Field) []string) ([]string, cobra.ShellCompDirective) {
	_, snapshot, err := a.read()
	if err != nil {
		return offer(nil, typed, err)
	}
	for _, field := range snapshot.Fields() {
		candidates = append(candidates, each(field)...)
	}
	return offer(candidates, typed, nil)
}

// completeFields offers some other names, and those of the fields.
func (a *app) completeFields(others ...review.FieldName) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.offerOfFields(typed, stringsOf(others), func(field review.Field) []string { return []string{string(field.Name)} })
	}
}

func (a *app) completeSelects(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.offerOfFields(typed, nil, func(field review.Field) []string {
		if field.Type != review.SelectField {
			return nil
		}
		return []string{string(field.Name)}
	})
}

// completeOptions follows `rm NAME`.
func (a *app) completeOptions(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.offerOfFields(typed, nil, func(field review.Field) []string {
		if args[0] != "rm" || !strings.EqualFold(args[1], string(field.Name)) {
			return nil
		}
		return field.Options
	})
}

// completeValues offers NAME=, and after that the field's choices.
func (a *app) completeValues(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	if !strings.Contains(typed, "=") {
		names, directive := a.offerOfFields(typed, nil, func(field review.Field) []string { return []string{string(field.Name) + "="} })
		return names, directive | cobra.ShellCompDirectiveNoSpace
	}
	return a.offerOfFields(typed, nil, func(field review.Field) []string {
		choices := field.Choices()
		if field.Type == review.DateField {
			choices = []string{"today", "tomorrow", "now"}
		}
		for i, choice := range choices {
			choices[i] = string(field.Name) + "=" + choice
		}
		return choices
	})
}
