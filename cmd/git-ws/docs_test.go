package main_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestEveryCommandHasAnExampleAndIsInTheReference(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	repo := gittest.New(t)
	command, flag := regexp.MustCompile(`(?m)^  ([a-z-]+)  +[A-Z]`), regexp.MustCompile(`(?m)^  (?:-\w,|   ) (--[a-z-]+)`)
	checkFlags := func(help, text, where string) {
		for _, match := range flag.FindAllStringSubmatch(help, -1) {
			if !regexp.MustCompile(match[1] + `[^a-z-]`).MatchString(text) {
				t.Errorf("docs/commands.md does not name %s %s", match[1], where)
			}
		}
	}

	overview := repo.Git("ws", "help", "--all")
	checkFlags(overview, string(page), "at all")
	commands := command.FindAllStringSubmatch(overview, -1)
	if len(commands) == 0 {
		t.Fatalf("no commands in the help:\n%s", overview)
	}
	for _, match := range commands {
		name := match[1]
		help := repo.Git("ws", "help", name)
		if _, examples, _ := strings.Cut(help, "\nExamples\n"); !strings.Contains(examples, "git ws "+name) {
			t.Errorf("the help of %s has no example", name)
		}
		row := regexp.MustCompile("(?m)^\\| `" + name + "[ `].*").Find(page)
		if row == nil {
			t.Errorf("docs/commands.md has no row for %s", name)
		}
		checkFlags(help, string(row)+" --json --seen ", "in the row of "+name) // Those have sections of their own.
	}
}

func TestTheHelpFitsOneScreen(t *testing.T) {
	help := gittest.New(t).Git("ws", "help")
	if tooWide := regexp.MustCompile(`.{81}`); strings.Count(help, "\n") >= 23 || tooWide.MatchString(help) || !strings.Contains(help, "\n  answer ") {
		t.Errorf("the help must list the everyday commands in 80 by 24, with room for a prompt:\n%s", help)
	}
}
