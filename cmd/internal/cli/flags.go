package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"git-ws/review"
	"git-ws/review/place"
)

func (a *app) globalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVarP(&a.dir, "directory", "C", ".", "run as if started in `DIR`")
	flags.StringVarP(&a.name, "workspace", "w", "", "use the workspace `NAME`")
	flags.Var(&a.color, "color", "use colour: `WHEN` is always, never or auto")
	flags.Lookup("color").NoOptDefVal = string(always)
	flags.BoolVar(&a.noPager, "no-pager", false, "do not page the output")
	completeFlag(root, "directory", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	completeFlag(root, "workspace", a.completeNames)
	completeFlag(root, "color", completeWords(always, never, auto))
}

// withJSON gives a command --json.
func (a *app) withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.json, "json", false, "print JSON")
	return cmd
}

// withNow gives a command that has something for the writer --now.
func (a *app) withNow(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.now, "now", false, "interrupt a busy writer, instead of waiting for its turn to end")
	return cmd
}

// withYes gives a command that asks first --yes, and --json.
func (a *app) withYes(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVarP(&a.yes, "yes", "y", false, "do not ask first")
	return a.withJSON(cmd)
}

// placeFlags gives a command --at and --rev.
func placeFlags(cmd *cobra.Command, places *[]place.Request, revspec *string) {
	cmd.Flags().Func("at", "point at `FILE:LINE[-LINE]`; may be repeated", func(text string) error {
		request, err := parsePlace(text)
		*places = append(*places, request)
		return err
	})
	cmd.Flags().StringVar(revspec, "rev", "", "the change that it is about, as a `REVSPEC` such as main...HEAD")
	completeFlag(cmd, "at", completeFiles)
}

// parsePlace also takes a place as grep and compilers print it: with a last colon, or a column.
func parsePlace(text string) (place.Request, error) {
	request, err := place.ParseRequest(strings.TrimSuffix(text, ":"))
	if err != nil || request.Line == 0 {
		return place.ParseRequest(text)
	}
	if uncolumned, err := place.ParseRequest(request.File); err == nil && uncolumned.Line > 0 {
		return uncolumned, nil
	}
	return request, nil
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if invalid, is := errors.AsType[*pflag.InvalidValueError](err); is {
		return explainInvalidValue(invalid)
	}
	unknown, is := errors.AsType[*pflag.NotExistError](err)
	switch {
	case !is:
		return err
	case cmd.Name() == "check" && cmd.Flags().NArg() > 0:
		return errCommandNeedsDashes
	case habitualFlag(cmd, unknown.GetSpecifiedName()) != "":
		return fmt.Errorf("%w; %s", err, habitualFlag(cmd, unknown.GetSpecifiedName()))
	case unknown.GetSpecifiedShortnames() == "":
		err = didYouMean(err, likelyFlags(cmd, unknown.GetSpecifiedName()))
	}
	if takesText(cmd) {
		return fmt.Errorf("%w\nIf it is part of your text, quote the whole text or put -- before it", err)
	}
	return err
}

// explainInvalidValue names the value once. Our own parsers do, and the library's errors keep its words.
func explainInvalidValue(invalid *pflag.InvalidValueError) error {
	if _, isRefusal := errors.AsType[*review.Refusal](invalid.Unwrap()); isRefusal {
		return fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	return invalid
}
