// Package service says what the command line hands to each command that needs heavy
// libraries. It stands apart so that git-ws, which must start quickly, can name
// those commands without linking them.
package service

import (
	"context"
	"io"

	"git-ws/cmd/internal/doctor/finding"
	"git-ws/hooks"
	"git-ws/hooks/install"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/quoted"
	"git-ws/review/workspace"
)

// Set is all of those commands. Only git-ws--serve has one.
type Set struct {
	UI     func(context.Context, UI) error
	Web    func(context.Context, Web) error
	API    func(context.Context, API) error
	MCP    func(context.Context, MCP) error
	LSP    func(context.Context, LSP) error
	Demo   func(context.Context, Demo) error
	Run    func(context.Context, Run) error
	Doctor func(context.Context, Doctor) []finding.Finding
	// Plugin returns the lines that say what it did, even if a part of it failed.
	Plugin func(context.Context, Plugin) ([]string, error)
	Manual Manual

	HTML, Markdown func(Export) error
}

// UI says what the terminal UI is to open.
type UI struct {
	Repo *workspace.Repo
	// Name is the workspace's. With none it is the chosen one, or else the user picks one.
	Name  string
	Color bool
	// Diff, if set, is what to open on.
	Diff *code.Query
	// Adapters know how each client's writer is resumed.
	Adapters []hooks.Adapter
}

// Web says how to serve the web page.
type Web struct {
	Repo *workspace.Repo
	// Name is the workspace to start in, or "" for the one that commands mean.
	Name    string
	Version string
	// Port is 0 for any that is free.
	Port           int
	ReadOnly, Open bool
	// Diff, if set, is what to open on.
	Diff *code.Query
	// Out gets the address alone, and Log whatever else there is to say.
	Out, Log io.Writer
}

// API says where to serve the control API.
type API struct {
	// Dir is a directory in the repository, which need not exist yet. Repo, if set, is used instead.
	Dir  string
	Repo *workspace.Repo
	// Name is the workspace of a call that names none, or "" for the one that commands mean at the time.
	Name    string
	Version string
	// Binary is the path of git-ws, for [workspace.Repo.UseBinary].
	Binary   string
	ReadOnly bool
	// In and Out carry the protocol.
	In  io.Reader
	Out io.Writer
}

// MCP says where and for whom to serve the writer's tools.
type MCP struct {
	// Dir is a directory in the repository.
	Dir string
	// Bind names a workspace to start bound to. With none, the writer chooses one.
	Bind string
	// As names the writer. With none, it is named after its client.
	As      string
	Version string
	// Binary is the path of git-ws, for [workspace.Repo.UseBinary].
	Binary string
	// In and Out carry the protocol. Log takes failures that no call is there to hear of.
	In       io.Reader
	Out, Log io.Writer
}

// LSP says where to serve an editor.
type LSP struct {
	// Dir is a directory in the repository. With none, it is the editor's root.
	Dir string
	// Name is the workspace's. With none, it is whichever commands mean at the time.
	Name    string
	Version string
	// Binary is the path of git-ws, for [workspace.Repo.UseBinary].
	Binary string
	// In and Out carry the protocol.
	In  io.Reader
	Out io.Writer
}

// Demo says how to play the demo.
type Demo struct {
	// Binary is the path of git-ws.
	Binary string
	In     io.Reader
	Out    io.Writer
	// Interactive opens the UI for the person at the terminal that In and Out are. Otherwise a script plays that side too.
	Interactive bool
}

// Run says which writer to run, and for how long.
type Run struct {
	Workspace *workspace.Workspace
	// Writer is "" for the one that worked here last, or the only one that there could be.
	Writer review.WriterName
	Model  string
	// Once stops when nothing is the writer's. Fresh starts a new conversation.
	Once, Fresh bool
	// AllowUngated runs an agent even under a deny rule that it cannot be held to.
	AllowUngated bool
	// MaxTurns is how many may follow each other with no word from the user.
	MaxTurns int
	// Binary is the path of git-ws.
	Binary, Version string
	// Ready is called once the writer is running, with the name that it got.
	Ready func(review.WriterName) error
	// Started, if set, is called once the program of its agent is known to run. An error before that is a failure to start.
	Started func() error
}

// Doctor says what to examine.
type Doctor struct {
	Site       install.Site
	Installers []install.Installer
	Adapters   []hooks.Adapter
	// Version is that of the running program.
	Version string
	// Repair takes a workspace that cannot be read back to its last good commit.
	Repair bool
}

// Export says what to export, and where to.
type Export struct {
	Workspace *workspace.Workspace
	Snapshot  *workspace.Snapshot
	// Redactor takes out the quoted lines and pictures that may not leave the clone.
	Redactor quoted.Redactor
	Out      io.Writer
}
