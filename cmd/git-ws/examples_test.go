//go:build unix

package main_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"git-ws/cmd/internal/cli"
	"git-ws/gitstore/gittest"
)

// example is one shell statement that users are shown.
type example struct {
	where string // file:line, or the help of a command
	text  string
	calls [][]string // the arguments of each `git ws` in it
}

// examplesOf returns the statements of a page's sh blocks, in order. The path is from the top of the repository.
func examplesOf(t *testing.T, page string) (examples []example) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("../..", page))
	if err != nil {
		t.Fatal(err)
	}
	text := string(content)
	for _, block := range regexp.MustCompile("(?ms)^ *```sh\n(.*?)^ *```").FindAllStringSubmatchIndex(text, -1) {
		blankLines := strings.Repeat("\n", strings.Count(text[:block[2]], "\n")) // so that lines count as in the page
		examples = append(examples, parseExamples(t, page, blankLines+text[block[2]:block[3]])...)
	}
	return examples
}

func parseExamples(t *testing.T, source, script string) (examples []example) {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), source)
	if err != nil {
		t.Fatalf("an example is not shell: %v", err)
	}
	for _, statement := range file.Stmts {
		found := example{
			where: fmt.Sprintf("%s:%d", source, statement.Pos().Line()),
			text:  script[statement.Pos().Offset():statement.End().Offset()],
		}
		for node := range syntax.Preorder(statement) {
			if call, isCall := node.(*syntax.CallExpr); isCall {
				if args, isOurs := argumentsOfGitWS(call.Args); isOurs {
					found.calls = append(found.calls, args)
				}
			}
		}
		examples = append(examples, found)
	}
	return examples
}

// argumentsOfGitWS also finds it further on, as in `claude mcp add ws -- git ws mcp`.
func argumentsOfGitWS(words []*syntax.Word) (args []string, found bool) {
	for i, word := range words {
		switch {
		case found:
			arg, err := expand.Literal(nil, word)
			if err != nil {
				arg = "substituted" // It takes a command to tell.
			}
			args = append(args, arg)
		case i > 0 && words[i-1].Lit() == "git" && word.Lit() == "ws":
			found = true
		}
	}
	return args, found
}

// Each call is run outside any repository, and with no agent on the PATH. There a
// well-formed command has nothing to act on, and a malformed one exits with 2.
func TestEveryExampleIsWellFormed(t *testing.T) {
	home := gittest.Isolate(t)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(home))
	onlyOnPath(t, "git", "git-ws", "sh")
	misused := func(args []string) (string, bool) {
		command := exec.Command("git-ws", args...)
		command.Dir = home
		output, err := command.CombinedOutput()
		exit, exited := errors.AsType[*exec.ExitError](err)
		return string(output), err != nil && (!exited || exit.ExitCode() != 1)
	}
	for _, wrong := range parseExamples(t, "wrong", "git ws lsit; git ws list --mien | cat; git ws yes; git ws yes a b") {
		if _, caught := misused(wrong.calls[0]); !caught {
			t.Fatalf("%s would pass for a good example", wrong.text)
		}
	}

	var examples []example
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md", "cmd/internal/release/*.md"} {
		pages, err := filepath.Glob("../../" + pattern)
		if err != nil || len(pages) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, page := range pages {
			examples = append(examples, examplesOf(t, strings.TrimPrefix(page, "../../"))...)
		}
	}
	for _, cmd := range cli.Commands().Commands() {
		examples = append(examples, parseExamples(t, "the examples of git ws help "+cmd.Name(), cmd.Example)...)
	}
	tried := map[string]bool{}
	for _, example := range examples {
		for _, args := range example.calls {
			call := fmt.Sprintf("%q", args)
			if tried[call] {
				continue
			}
			tried[call] = true
			if output, wrong := misused(args); wrong {
				t.Errorf("%s: %s\n%s", example.where, example.text, output)
			}
		}
	}
}

// onlyOnPath hides every other program from the rest of a test.
func onlyOnPath(t *testing.T, programs ...string) {
	dir := t.TempDir()
	for _, program := range programs {
		path, err := exec.LookPath(program)
		if err == nil {
			err = os.Symlink(path, filepath.Join(dir, program))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
}
