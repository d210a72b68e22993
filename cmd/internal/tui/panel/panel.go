// Package panel has the small views that open over the outline: the workspaces, rules,
// fields, writers, permission requests, checks, decisions, the preview of a push, and the help.
package panel

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
)

// Panel is a view of which only one of each kind is open at a time.
type Panel interface {
	ui.View
	Kind() string
}

// plain is what a panel is unless it says otherwise: it has no keys of its own,
// loads nothing, and has no heading or code under its cursor.
type plain struct{ kind string }

func (p plain) Kind() string { return p.kind }

func (plain) Scope() keys.Scope                    { return keys.Everywhere }
func (plain) Init(*ui.State) ui.Request            { return nil }
func (plain) Update(*ui.State, tea.Msg) ui.Request { return nil }
func (plain) Focus(*ui.State) ui.Focus             { return ui.Focus{} }

// titleHeight is the number of lines that a panel's title takes.
const titleHeight = 2

// titled draws a panel's name and what it is for, and has body fill the rest.
func titled(name, purpose string, width, height int, body func(height int) []string) []string {
	lines := []string{ui.Fit("  "+ui.Bold.Text(name)+"  "+ui.Dim.Text(purpose), width), ""}
	if height <= titleHeight {
		return lines[:max(height, 0)]
	}
	return append(lines, body(height-titleHeight)...)
}

// onceSeen passes a request on, unless what it is about has only just come under the cursor.
func onceSeen(state *ui.State, request ui.Request) ui.Request {
	if state.HoldsKeys() {
		return ui.Fail{Err: ui.ErrTooEarly}
	}
	return request
}
