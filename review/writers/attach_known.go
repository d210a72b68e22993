package writers

import "cmp"

// This file is for a client that runs many conversations in one process, each
// with a server of its own, and each sub-agent with one more.

// moveBinding hands a cleared conversation's binding to the one that replaces it,
// and gives it back to a conversation that is taken up again while its server still runs.
func (t *roster) moveBinding(info HookInfo) {
	if info.Phase == Replaces {
		t.inheritBinding(info)
	}
	for _, session := range t.Sessions {
		if session.Conversation != info.Conversation {
			continue
		}
		session.Terminal = cmp.Or(info.Terminal, session.Terminal)
		if session.Replaced || info.Phase == Replaces {
			session.Replaced = false
			if had, found := t.Bindings[info.Conversation]; found {
				t.bind(session, had.Workspace, had.Writer)
			}
		}
	}
}

// inheritBinding does nothing unless the heir's terminal is known to have had just one conversation:
// the client does not say which was cleared, and a guess could take another session's workspace.
func (t *roster) inheritBinding(heir HookInfo) {
	candidates := t.where(func(s *sessionState) bool {
		return s.Terminal == heir.Terminal && s.Conversation != "" && s.Conversation != heir.Conversation && !s.Replaced
	})
	if heir.Terminal == 0 || len(candidates) != 1 {
		return
	}
	cleared := t.Sessions[candidates[0]]
	if cleared.Workspace != "" {
		t.Bindings[heir.Conversation] = cleared.binding
	}
	cleared.Workspace, cleared.Writer, cleared.Replaced = "", "", true
}

// WorkUnder closes a sub-agent's session, and returns that of its parent's
// conversation for its server to use instead. If no server has that
// conversation, or this one already does, it returns the session as it is.
func (s *Session) WorkUnder(parent Conversation) (*Session, error) {
	table, err := loadRoster(s.repo)
	if err != nil {
		return s, err
	}
	serving := table.where(func(other *sessionState) bool { return other.Conversation == parent })
	if len(serving) == 0 || serving[0] == s.id {
		return s, nil
	}
	return &Session{repo: s.repo, id: serving[0], alive: s.alive, waiting: s.waiting}, s.Close()
}
