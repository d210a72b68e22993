package ui

import (
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestSentKnowsARequestWithoutRunningOtherCommands(t *testing.T) {
	if msg, isSent := Sent(Send(Say{Text: "hello"})); !isSent || msg != (Say{Text: "hello"}) {
		t.Errorf("Sent(Send(Say)) = %v, %v", msg, isSent)
	}
	load := func() tea.Msg {
		t.Error("a load was run")
		return nil
	}
	if _, isSent := Sent(load); isSent {
		t.Error("a load was taken for a request")
	}
}
