package toolcall

import (
	"path"
	"slices"
	"strings"
)

// command is one run of a program.
type command struct {
	scope
	// program is the name without its directory, and args are without their quoting.
	program string
	args    []string
	// wraps says that its arguments are another command, which the script has too.
	wraps bool
}

func commandOf(words []string, in scope) command {
	program, args := shift(words)
	return command{scope: in, program: path.Base(program), args: args}
}

func (c command) String() string {
	return strings.Join(append([]string{c.program}, c.args...), " ")
}

// run adds a command, and what that runs in turn. Input is its here-document.
func (r *reader) run(words []string, input string) {
	for len(words) > 0 && strings.Contains(words[0], "=") {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	cmd := commandOf(words, r.scope)
	if cmd.program == "cd" || cmd.program == "pushd" {
		dir, _ := shift(append(parseArguments(cmd.args, "").operands, "~"))
		r.scope = r.scope.in(dir)
	}
	if r.depth < maxWrapping {
		inner := *r
		inner.depth++
		cmd.wraps = inner.unwrap(cmd, input)
	} else {
		r.opaque = true
	}
	r.commands = append(r.commands, cmd)
}

// unwrap adds what a command runs, and reports whether that is all that it does.
func (r *reader) unwrap(cmd command, input string) bool {
	switch cmd.program {
	case "sh", "bash", "zsh", "dash", "ksh":
		args := parseLeading(cmd.args, "-o -O --rcfile")
		line, _ := shift(args.operands)
		if line != "" && !args.has("-c") {
			return false // It runs a file.
		}
		if line == "" {
			line = input
		}
		r.readLine(line)
	case "eval":
		r.readLine(strings.Join(cmd.args, " "))
	case "watch":
		r.readLine(strings.Join(parseLeading(cmd.args, "-n --interval").operands, " "))
	case "git", "git-ws", "git-ws--serve":
		var inner []string
		inner, r.scope = cmd.checked()
		r.run(inner, input)
		return false
	case "find":
		r.unwrapFind(cmd.args)
		return false
	default:
		valued, isWrapper := wrapperOptions(cmd.program)
		if !isWrapper {
			return false
		}
		args := parseLeading(cmd.args, valued)
		switch {
		case cmd.program == "timeout":
			_, args.operands = shift(args.operands)
		case cmd.program == "command" && args.has("-v -V"):
			return false // It only looks the program up.
		case cmd.program == "env":
			for _, dir := range args.values("-C --chdir") {
				r.scope = r.scope.in(dir)
			}
		}
		r.run(args.operands, input)
	}
	return true
}

// wrapperOptions knows the programs that run their operands, and which of their options take a value.
func wrapperOptions(program string) (valued wordSet, isWrapper bool) {
	switch program {
	case "env":
		return "-u --unset -C --chdir", true
	case "sudo", "doas":
		return "-u --user -g --group -p --prompt -C -D --chdir", true
	case "timeout":
		return "-s --signal -k --kill-after", true
	case "xargs":
		return "-I -n -P -L -d -a -s -E", true
	case "nice":
		return "-n --adjustment", true
	case "stdbuf":
		return "-i -o -e", true
	case "time":
		return "-f -o", true
	case "exec":
		return "-a", true
	case "command", "builtin", "nohup", "setsid":
		return "", true
	case "if", "then", "elif", "else", "while", "until", "do", "!": // in a line that could not be parsed
		return "", true
	default:
		return "", false
	}
}

// unwrapFind adds the commands of -exec, with the first starting point in the place of {}.
func (r *reader) unwrapFind(args []string) {
	start := findStarts(args)[0]
	var words []string
	inCommand := false
	for _, arg := range args {
		switch {
		case !inCommand:
			inCommand, words = wordSet("-exec -execdir -ok -okdir").has(arg), nil
		case arg == ";" || arg == "+":
			r.run(words, "")
			inCommand = false
		case arg == "{}":
			words = append(words, start)
		default:
			words = append(words, arg)
		}
	}
}

// findStarts returns the directories that find searches.
func findStarts(args []string) []string {
	for len(args) > 0 && wordSet("-H -L -P").has(args[0]) {
		args = args[1:]
	}
	if end := slices.IndexFunc(args, func(arg string) bool { return isOption(arg) || arg == "(" || arg == "!" }); end >= 0 {
		args = args[:end]
	}
	return orWorkingDir(args)
}

// orWorkingDir returns the files, or the working directory if there are none.
func orWorkingDir(files []string) []string {
	if len(files) == 0 {
		return []string{"."}
	}
	return files
}

// files returns the words that may name a file, leaving out patterns, programs and messages.
func (c command) files() []string {
	switch c.program {
	case "echo", "printf":
		return nil
	case "find":
		return findStarts(c.args)
	case "grep", "egrep", "fgrep", "rg", "ag":
		args := parseArguments(c.args, "-e --regexp -f --file -A -B -C -m -g --glob -t --type --include --exclude --exclude-dir")
		return args.withoutProgram("-e --regexp -f --file --files")
	case "sed":
		// On macOS, -i takes an empty word.
		words := slices.DeleteFunc(slices.Clone(c.args), func(word string) bool { return word == "" })
		return parseArguments(words, "-e --expression -f --file").withoutProgram("-e --expression -f --file")
	case "perl":
		return parseArguments(c.args, "-e -E -M -I").withoutProgram("-e -E")
	case "awk":
		return parseArguments(c.args, "-f -F -v").withoutProgram("-f")
	default:
		args := parseArguments(c.args, "--exclude")
		return append(args.operands, args.values("--file --output --target-directory")...)
	}
}

// withoutProgram returns the operands without the first, unless an option has given the pattern or program.
func (a arguments) withoutProgram(givenBy wordSet) []string {
	if a.has(givenBy) {
		return a.operands
	}
	_, files := shift(a.operands)
	return files
}

// git reads a run of git as a run of its subcommand, and returns the settings given with -c.
func (c command) git() (sub command, settings []string) {
	args := parseLeading(c.args, "-C -c --git-dir --work-tree --namespace --config-env")
	sub.scope = c.scope
	for _, dir := range args.values("-C") {
		sub.scope = sub.in(dir)
	}
	sub.program, sub.args = shift(args.operands)
	return sub, args.values("-c --config-env")
}
