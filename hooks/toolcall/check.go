package toolcall

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// This file reads git ws check, which runs a command that rules must see as if it stood alone.

// checkArguments reads the words after git ws, if they are a run or a listing of checks.
func checkArguments(words []string) (args arguments, isCheck bool) {
	args = parseArguments(words, "-C --directory -w --workspace --name --output --forget")
	name, inner := shift(args.operands)
	args.operands = inner
	return args, name == "check"
}

// checked returns the command that a run of git ws check runs, if any, and where.
func (c command) checked() (inner []string, in scope) {
	if c.program == "git" {
		if c, _ = c.git(); c.program != "ws" {
			return nil, c.scope
		}
	} else if c.program != "git-ws" && c.program != "git-ws--serve" {
		return nil, c.scope
	}
	args, isCheck := checkArguments(c.args)
	if !isCheck {
		return nil, c.scope
	}
	for _, dir := range last(args.values("-C --directory")) {
		c.scope = c.in(dir)
	}
	return args.operands, c.scope
}

// typedCheck is a command of a line that is run as a check.
type typedCheck struct {
	// inner is that command as it was typed.
	inner string
	// isPlain means that what stands before it can change neither what is run, nor where or how.
	isPlain bool
}

func (r *reader) noteCheck(call *syntax.CallExpr) {
	words := r.texts(call.Args)
	inner, isPlain := words, len(call.Assigns) == 0
	for range maxWrapping {
		cmd := commandOf(inner, r.scope)
		next, in := cmd.checked()
		if len(next) == 0 {
			break
		}
		isPlain = isPlain && in.dir == r.scope.dir && (inner[0] == "git-ws" || slices.Equal(inner[:2], []string{"git", "ws"})) && inner[len(inner)-len(next)-1] == "--"
		inner = next
	}
	if len(inner) == len(words) || r.depth > 0 {
		return
	}
	whole := r.source(call)
	start := min(int(call.Args[len(words)-len(inner)].Pos().Offset()-call.Pos().Offset()), len(whole))
	if r.checks == nil {
		r.checks = map[string]typedCheck{}
	}
	r.checks[whole] = typedCheck{whole[start:], isPlain && !strings.ContainsAny(whole[:start], "$`*?[{")}
}

// allowing gives the ways in which an allow rule may spell a check. One that ends before the
// inner command, such as "git ", does not allow it: that would allow every command.
func (t typedCheck) allowing(call Call, whole string) (spellings part) {
	for _, text := range call.spell(whole) {
		spellings = append(spellings, spelling{text, strings.Index(text, whole) + len(whole) - len(t.inner)})
	}
	if t.isPlain {
		spellings = append(spellings, partOf(call.spell(t.inner))...)
	}
	return spellings
}
