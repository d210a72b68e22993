// Package install sets git-ws up in an agent client's settings, and takes it out again.
//
// An [Installer] only says what belongs where. A [Setup] puts that in place, keeps
// every other byte, and writes a receipt by which it can undo exactly what it did.
package install

import (
	"slices"
	"strings"
	"time"
)

// ToolTimeout is how long a client should let a call of our tools run, so that
// it does not cut a writer off that waits for the user.
const ToolTimeout = 24 * time.Hour

// Installer says what one client needs.
type Installer interface {
	Client() Client
	// Plan changes nothing. For a scope that the client does not have, its error wraps [errors.ErrUnsupported].
	Plan(Scope, Target) (Plan, error)
}

// Hooked is an installer whose client has hooks.
type Hooked interface {
	Installer
	// ShellPayload is what the client sends to git ws hook before its main agent
	// runs a shell line. Doctor plays it, and expects a denial.
	ShellPayload(conversation, dir, line string) ([]byte, error)
}

// Client names an agent client.
type Client struct {
	// Name is its word in git ws setup, and Title what people call it.
	Name, Title string
	// Program is on the PATH where the client is installed.
	Program string
	// Variants are the programs of its other editions.
	Variants []string
	// Least is the oldest version that works in full, if one is stated.
	Least Version
}

// Scope says for whom a client is set up.
type Scope string

// The scopes.
const (
	Local   Scope = "local"   // this user in this worktree; nothing that git tracks changes
	Project Scope = "project" // everyone who clones the repository
	User    Scope = "user"    // this user in every repository
)

// Scopes lists the scopes, the narrowest first.
func Scopes() []Scope { return []Scope{Local, Project, User} }

// flag is what selects the scope on the command line, with a space before it.
func (s Scope) flag() string {
	if s == Local {
		return ""
	}
	return " --" + string(s)
}

// ForWhom completes "set up".
func (s Scope) ForWhom() string {
	switch s {
	case Project:
		return "for everyone who clones this repository"
	case User:
		return "for you in every repository"
	default:
		return "for you in this worktree"
	}
}

// Target is where a client is set up.
type Target struct {
	// Top is the top of the worktree. It is empty in the scope User.
	Top    string
	Home   string
	Getenv func(string) string
	// Command calls git-ws. In the scope Project it holds no path.
	Command Command
}

// Command is a program and its first arguments.
type Command []string

// With adds arguments.
func (c Command) With(args ...string) Command { return append(slices.Clip(c), args...) }

// Program is the first word.
func (c Command) Program() string { return c[0] }

// Args are the words after the first.
func (c Command) Args() []string { return c[1:] }

// Shell is the command as a line for a POSIX shell.
func (c Command) Shell() string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./"
	words := make([]string, len(c))
	for i, word := range c {
		if word == "" || strings.Trim(word, plain) != "" {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words[i] = word
	}
	return strings.Join(words, " ")
}

// HookLine is the command as a hook's shell line. It never exits 2, as a Go program
// does when it crashes, since clients take that as an order to block the agent.
func (c Command) HookLine() string { return c.Shell() + " || exit 1" }

// Plan is what a client needs in one scope.
type Plan struct {
	Entries []Entry
	// NextSteps are sentences that tell the user how to go on.
	NextSteps []string
}

// Entry is one thing to put in place: a [JSONValue], [JSONItem], [TOMLValue] or [File].
// Files are named by absolute paths. Files, directories, objects, arrays and tables
// are made as needed.
type Entry interface{ settings() ([]setting, error) }

// JSONValue is a member of an object, in a file of JSON that may have comments.
// An object that has more members than Value's counts as in place.
type JSONValue struct {
	File string
	Path []string
	// Value is anything that encoding/json writes. A struct keeps its order.
	Value any
}

// JSONItem is an item of the array at Path.
type JSONItem struct {
	File  string
	Path  []string
	Value any
	// Mark, if set, is text that only this item has in its array, such as " hook claude".
	// An item that has it but differs from Value is replaced, rather than joined by a second.
	Mark string
}

// HookItem is a client's hooks for one event, in the form that all clients have for them.
func HookItem(file, client, event string, group any) JSONItem {
	return JSONItem{File: file, Path: []string{"hooks", event}, Value: group, Mark: " hook " + client}
}

// TOMLValue is a key in a file of TOML. A struct or a map is a table, and sets each of its keys.
type TOMLValue struct {
	File string
	Path []string
	// Value is anything that go-toml writes.
	Value any
}

// File is a whole file of ours. Setup refuses to overwrite one that it did not write.
type File struct{ File, Content string }
