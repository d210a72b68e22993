package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"git-ws/review"
)

// This file guesses what was meant by a command, an option or an id that does not exist.

// isOneSlip reports whether a word was typed with one letter wrong, missing or added, or two swapped.
func isOneSlip(typed, meant string) bool {
	for typed != "" && meant != "" && typed[0] == meant[0] {
		typed, meant = typed[1:], meant[1:]
	}
	if typed == "" || meant == "" {
		return len(typed)+len(meant) == 1
	}
	isSwap := len(typed) > 1 && meant == typed[1:2]+typed[:1]+typed[2:]
	return isSwap || typed[1:] == meant[1:] || typed[1:] == meant || typed == meant[1:]
}

// likely returns the names that are one slip from what was typed, or else those that start with it.
func likely(typed string, names []string) []string {
	typed = strings.ToLower(typed)
	for _, fits := range []func(string) bool{
		func(name string) bool { return name == typed },
		func(name string) bool { return len(typed) > 2 && isOneSlip(typed, name) },
		func(name string) bool { return len(typed) > 1 && strings.HasPrefix(name, typed) },
	} {
		if found := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !fits(name) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

func didYouMean(err error, names []string) error {
	if len(names) == 0 {
		return err
	}
	return fmt.Errorf("%w; did you mean %s?", err, strings.Join(names, " or "))
}

func unknownCommand(parent *cobra.Command, typed string) error {
	unknown := fmt.Errorf("%q is not a command", typed)
	if !parent.HasParent() && slices.Contains([]string{"ui", "tui", "open"}, typed) {
		return fmt.Errorf("%w; git ws alone opens the terminal UI", unknown)
	}
	var names []string
	for _, cmd := range parent.Commands() {
		if slices.Contains(cmd.SuggestFor, typed) {
			return didYouMean(unknown, []string{cmd.Name()})
		} else if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	return didYouMean(unknown, likely(typed, names))
}

// habitualFlag says what to use for an option that git or a tracker has and this command lacks, or is "".
func habitualFlag(cmd *cobra.Command, typed string) string {
	switch cmd.Name() + " " + typed {
	case "diff stat", "diff name-only", "diff name-status":
		return "git ws review lists the changed files"
	case "diff cached", "diff staged":
		return "git ws review --staged shows what is staged"
	case "settle all":
		return "--finished settles every finished question"
	case "list all", "list a":
		return "it lists everything already"
	}
	return ""
}

func likelyFlags(cmd *cobra.Command, typed string) []string {
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return likely("--"+typed, names)
}

// likelyHeading finds the one heading whose id, or its start, is one slip from what was typed.
func likelyHeading(ws *review.Workspace, typed string) (review.Heading, bool) {
	near := slices.DeleteFunc(slices.Clone(ws.Headings()), func(heading review.Heading) bool {
		id := string(heading.ID())
		return len(typed) < 3 || !isOneSlip(typed, id) && !isOneSlip(typed, id[:min(len(typed), len(id))])
	})
	if len(near) != 1 {
		return review.Heading{}, false
	}
	return near[0], true
}
