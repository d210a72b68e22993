package writers

import (
	"testing"

	"git-ws/review/workspace"
)

func TestClearMovesABindingOnlyWhenItsOwnerIsPlain(t *testing.T) {
	const terminal = 30
	serving := func(conversation Conversation, workspace workspace.Name) *sessionState {
		return &sessionState{binding: binding{Workspace: workspace}, Terminal: terminal, Conversation: conversation, Proven: true}
	}
	table := &roster{
		Sessions: map[SessionID]*sessionState{"first": serving("first", "login"), "second": serving("second", "")},
		Bindings: map[Conversation]binding{},
	}
	table.rememberBindings()
	typedIn := terminal
	report := func(conversation Conversation, phase Phase) workspace.Name {
		id, err := table.attach(HookInfo{Conversation: conversation, Phase: phase, ServerKnown: true, Terminal: typedIn})
		if err != nil || string(id) != string(conversation) {
			t.Fatalf("%s was attached to %q: %v", conversation, id, err)
		}
		return table.Sessions[id].Workspace
	}

	for _, typedIn = range []int{0, terminal + 1} {
		if got := report("second", Replaces); got != "" {
			t.Errorf("a clear in the terminal %d took %q from another", typedIn, got)
		}
	}
	typedIn = terminal
	if got := report("second", Replaces); got != "login" || table.Sessions["first"].Workspace != "" {
		t.Errorf("after a clear the new conversation has %q, and the old %q", got, table.Sessions["first"].Workspace)
	}
	if got := report("first", GoesOn); got != "login" {
		t.Errorf("the old conversation was taken up again, and has %q", got)
	}
	table.Sessions["third"] = serving("third", "")
	if got := report("third", Replaces); got != "" {
		t.Errorf("either of two may have been cleared, yet the new conversation has %q", got)
	}
}
