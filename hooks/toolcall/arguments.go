package toolcall

import (
	"slices"
	"strings"
)

// wordSet is a set of words, separated by spaces. A constant costs nothing at start-up.
type wordSet string

func (n wordSet) has(word string) bool {
	for name := range strings.SplitSeq(string(n), " ") {
		if name == word {
			return word != ""
		}
	}
	return false
}

type option struct{ name, value string }

// arguments are a program's words as getopt would read them. A flag library
// would not do, since only the few options that matter here are known.
type arguments struct {
	options  []option
	operands []string
}

// parseArguments reads options wherever they stand. Valued are those that take a value.
func parseArguments(words []string, valued wordSet) arguments {
	var args arguments
	for len(words) > 0 {
		switch {
		case words[0] == "--":
			args.operands, words = append(args.operands, words[1:]...), nil
		case isOption(words[0]):
			words = args.readOption(words, valued)
		default:
			args.operands, words = append(args.operands, words[0]), words[1:]
		}
	}
	return args
}

// parseLeading reads options up to the first operand, as a program does that runs another.
func parseLeading(words []string, valued wordSet) arguments {
	var args arguments
	for len(words) > 0 && isOption(words[0]) {
		words = args.readOption(words, valued)
	}
	args.operands = words
	return args
}

func isOption(word string) bool { return len(word) > 1 && word[0] == '-' }

// readOption takes one long option or one run of short ones, and returns the words that are left.
func (a *arguments) readOption(words []string, valued wordSet) []string {
	word, rest := words[0], words[1:]
	var last option
	if strings.HasPrefix(word, "--") {
		last.name, last.value, _ = strings.Cut(word, "=")
	} else {
		for word = word[1:]; len(word) > 1 && !valued.has("-"+word[:1]); word = word[1:] {
			a.options = append(a.options, option{name: "-" + word[:1]})
		}
		last = option{"-" + word[:1], word[1:]}
	}
	if valued.has(last.name) && last.value == "" && !strings.HasSuffix(word, "=") && len(rest) > 0 {
		last.value, rest = rest[0], rest[1:]
	}
	a.options = append(a.options, last)
	return rest
}

// has reports whether any of the options was given.
func (a arguments) has(options wordSet) bool {
	return slices.ContainsFunc(a.options, func(o option) bool { return options.has(o.name) })
}

// values returns what was given to any of the options.
func (a arguments) values(options wordSet) []string {
	var values []string
	for _, option := range a.options {
		if options.has(option.name) {
			values = append(values, option.value)
		}
	}
	return values
}

// shift splits off the first word, which is "" if there is none.
func shift(words []string) (first string, rest []string) {
	if len(words) == 0 {
		return "", nil
	}
	return words[0], words[1:]
}
