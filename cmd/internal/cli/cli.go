// Package cli is the command line of both binaries. It turns arguments into
// acts and prints what comes back; it holds no rules.
//
// To add a command, write a function that returns it, and name it in [groups].
package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
)

// app is one run of the command line: its global flags, and what they lead to.
type app struct {
	args     []string
	services *Services
	out      *bufio.Writer
	dir      string
}

// Main runs the command line, and returns the exit code. With no services, the
// commands that need them are handed over to git-ws--serve.
func Main(args []string, services *Services) int {
	a := &app{args: args, services: services, out: bufio.NewWriter(os.Stdout)}
	root := a.rootCommand()
	root.SetArgs(args)
	if err := cmp.Or(root.Execute(), a.out.Flush()); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		return 1
	}
	return 0
}
