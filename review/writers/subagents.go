package writers

import "slices"

// This file is for a client that tells a hook only which agent started a sub-agent, and that may be a sub-agent too.

const mostSubagents = 64

func (s *sessionState) noteSubagent(id Conversation) {
	if id != "" && !slices.Contains(s.Subagents, id) {
		s.Subagents = slices.Concat(s.Subagents[max(0, len(s.Subagents)+1-mostSubagents):], []Conversation{id})
	}
}

// rootOf gives the conversation that a sub-agent works for, and any other as it is.
func (t *roster) rootOf(id Conversation) Conversation {
	for _, session := range t.Sessions {
		if session.Conversation != "" && slices.Contains(session.Subagents, id) {
			return session.Conversation
		}
	}
	return id
}
