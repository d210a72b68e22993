package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"git-ws/review"
)

// takes checks a command's arguments against their names, as usage writes them:
// NAME is needed, [NAME] may be left out, and a last NAME... may be repeated.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < len(names) && !strings.HasPrefix(names[len(args)], "[") {
			name := strings.TrimSuffix(names[len(args)], "...")
			if name == "ID" {
				return errors.New("ID is missing; git ws list shows the ids")
			}
			return fmt.Errorf("%s is missing", name)
		}
		if repeats := len(names) > 0 && strings.Contains(names[len(names)-1], "..."); !repeats && len(args) > len(names) {
			if cmd.Flags().Lookup("message") != nil {
				return fmt.Errorf("%q is one argument too many; put a note after -m, in quotes", args[len(names)])
			}
			return fmt.Errorf("%q is one argument too many", args[len(names)])
		}
		return nil
	}
}

func idsOf(args []string) []review.ID {
	ids := make([]review.ID, len(args))
	for i, arg := range args {
		ids[i] = review.ID(arg)
	}
	return ids
}

// takesText reports whether a command's usage has free words among its arguments.
func takesText(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{" TEXT", "[TEXT", "WORDS", "LABEL"}, func(name string) bool {
		return strings.Contains(cmd.Use, name)
	})
}

// protectText moves a command's words behind a "--", so that one which starts with
// a dash and cannot be a flag, such as -1 or "--force is fine", is taken as text.
// One that could be a mistyped flag is left to be refused.
func protectText(root *cobra.Command, args []string) []string {
	cmd, rest, err := root.Find(args)
	if err != nil || !takesText(cmd) {
		return args
	}
	var flags, words []string
	for i := 0; i < len(rest); i++ {
		switch arg := rest[i]; {
		case arg == "--":
			words, i = append(words, rest[i+1:]...), len(rest)
		case !looksLikeFlag(arg):
			words = append(words, arg)
		case !needsValue(cmd, arg):
			flags = append(flags, arg)
		case i+1 == len(rest):
			return args // for cobra to say that the value is missing
		default:
			flags, i = append(flags, arg, rest[i+1]), i+1
		}
	}
	return slices.Concat(strings.Fields(strings.TrimPrefix(cmd.CommandPath(), root.CommandPath())), flags, []string{"--"}, words)
}

func looksLikeFlag(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	name, dashed := strings.CutPrefix(name, "-")
	name = strings.TrimPrefix(name, "-")
	return dashed && name != "" && unicode.IsLetter(rune(name[0])) && !strings.ContainsFunc(name, unicode.IsSpace)
}

func needsValue(cmd *cobra.Command, arg string) bool {
	flag := cmd.Flag(strings.TrimPrefix(arg, "--"))
	if len(arg) == len("-w") {
		flag = cmd.Flags().ShorthandLookup(arg[1:])
	}
	return flag != nil && flag.NoOptDefVal == ""
}

func parseSwitch(word string) (bool, error) {
	if word != "on" && word != "off" {
		return false, wrongUsage("%q is neither on nor off", word)
	}
	return word == "on", nil
}

// where returns a copy of a list with only the items that match.
func where[T any](items []T, match func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !match(item) })
}
