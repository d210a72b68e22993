package ui

import (
	"reflect"

	tea "charm.land/bubbletea/v2"
)

type ready struct{ msg tea.Msg }

func (r ready) deliver() tea.Msg { return r.msg }

// Send makes a command of a message. Unless it is batched, the program carries it out before the next key.
func Send(msg tea.Msg) tea.Cmd { return ready{msg}.deliver }

// Sent returns the message of a command that [Send] made. Bubble Tea runs each command
// in a goroutine of its own, where a request could be overtaken by the keys that follow it.
func Sent(cmd tea.Cmd) (msg tea.Msg, isSent bool) {
	if reflect.ValueOf(cmd).Pointer() != reflect.ValueOf(Send(nil)).Pointer() {
		return nil, false
	}
	return cmd(), true
}
