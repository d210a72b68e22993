package workspace

// This file is for a client that runs many conversations in one process, each
// with a server of its own, and each sub-agent with one more.

// moveBinding hands a cleared conversation's binding to the one that replaces it,
// and gives it back to a conversation that is taken up again while its server still runs.
func (t *roster) moveBinding(contact Contact) error {
	if contact.Phase == Replaces {
		if err := t.inheritBinding(contact.Conversation); err != nil {
			return err
		}
	}
	for _, session := range t.Sessions {
		if session.Conversation == contact.Conversation && (session.Replaced || contact.Phase == Replaces) {
			session.Replaced = false
			if had, found := t.Bindings[contact.Conversation]; found {
				t.bind(session, had.Workspace, had.Writer)
			}
		}
	}
	return nil
}

// inheritBinding does nothing unless just one conversation can have been cleared:
// the client does not say which, and a guess could take another session's workspace.
func (t *roster) inheritBinding(heir Conversation) error {
	process, err := clientProcess()
	if err != nil {
		return err
	}
	candidates := t.where(func(s *sessionState) bool {
		return s.Process == process && s.Conversation != "" && s.Conversation != heir && !s.Replaced
	})
	if len(candidates) != 1 {
		return nil
	}
	cleared := t.Sessions[candidates[0]]
	if cleared.Workspace != "" {
		t.Bindings[heir] = cleared.binding
	}
	cleared.Workspace, cleared.Writer, cleared.Replaced = "", "", true
	return nil
}

// WorkUnder closes a sub-agent's session, and returns that of its parent's
// conversation for its server to use instead. If no server has that
// conversation, or this one already does, it returns the session as it is.
func (s *Session) WorkUnder(parent Conversation) (*Session, error) {
	table, err := s.repo.roster()
	if err != nil {
		return s, err
	}
	serving := table.where(func(other *sessionState) bool { return other.Conversation == parent })
	if len(serving) == 0 || serving[0] == s.id {
		return s, nil
	}
	return &Session{repo: s.repo, id: serving[0], alive: s.alive, waiting: s.waiting}, s.Close()
}
