package writers

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"time"

	"git-ws/review"
	"git-ws/review/process"
	"git-ws/review/workspace"
)

// Phase is where in its life a conversation is when a hook reports.
type Phase int

// The phases of a conversation.
const (
	GoesOn   Phase = iota
	Begins         // new or resumed: it has the binding that it had, if any
	Replaces       // after a clear: it has the binding of the one before it
	Ends
)

// HookInfo is what a hook knows of the session that it runs for.
type HookInfo struct {
	Client       review.WriterName
	Conversation Conversation
	Phase        Phase
	// Subagent is a further id by which the client may name the conversation from now on.
	Subagent Conversation
	// CallID names a call of one of our tools that is about to reach the session's server.
	CallID string
	// Bind is the workspace that the agent was started for, if any.
	Bind workspace.Name
	// Wakes means that the client can be woken from outside.
	Wakes bool
	// LongWait, if set, is how long a wait lasts that follows one that ran out.
	LongWait time.Duration
	// Top is the worktree that the agent works in now, or "" if the event does not say.
	Top string
	// OnlyConversation means that the client has one conversation at a time, so any other of its process is over.
	OnlyConversation bool
	// ServerKnown is true when the MCP server was given its session id.
	ServerKnown bool
	// Terminal is the process in which the user has just typed to such a conversation, or 0 if that is not certain.
	Terminal int
}

// Attachment is the result of [Attach].
type Attachment struct {
	// Session is nil when no running server is known to serve the conversation.
	Session *Session
	// Expected means that the conversation is meant to have a workspace, if only it had a server.
	Expected bool
}

// Attach joins a hook to the MCP server of its session, which holds the binding.
//
// Nothing that a client gives both of them is reliable. Until a tool call proves
// the pair, they are matched as children of one process; see [Session.Identify].
// In a repository with no sessions, Attach reads one file and writes none.
func Attach(repo *workspace.Repo, info HookInfo) (Attachment, error) {
	before, err := loadRoster(repo)
	if err != nil {
		return Attachment{}, err
	}
	// Most events change nothing, so try on a copy before taking the lock.
	table := before.clone()
	id, err := table.attach(info)
	if err == nil && !reflect.DeepEqual(table, before) {
		err = updateRoster(repo, func(locked *roster) (err error) {
			id, err = locked.attach(info)
			table = locked
			return err
		})
	}
	if err != nil {
		return Attachment{}, err
	}
	if id == "" {
		_, remembered := table.Bindings[info.Conversation]
		return Attachment{Expected: remembered || info.Bind != ""}, nil
	}
	if info.Bind != "" && table.Sessions[id].Workspace == info.Bind && info.Phase != Ends &&
		before.Sessions[id] != nil && before.Sessions[id].Workspace != info.Bind {
		_, err = repo.Ensure(info.Bind)
	}
	return Attachment{Session: &Session{repo: repo, id: id}}, err
}

func (t *roster) clone() *roster {
	clone := &roster{Sessions: map[SessionID]*sessionState{}, Bindings: maps.Clone(t.Bindings), Calls: slices.Clone(t.Calls)}
	for id, session := range t.Sessions {
		clone.Sessions[id] = new(*session)
	}
	return clone
}

func (t *roster) attach(info HookInfo) (SessionID, error) {
	info.Conversation = t.rootOf(info.Conversation)
	if info.ServerKnown {
		t.moveBinding(info)
	}
	id, err := t.findServer(info)
	if err != nil {
		return "", err
	}
	session := t.Sessions[id]
	if info.CallID != "" && len(t.Sessions) > 0 && (session == nil || !session.Proven) {
		t.Calls = append(t.Calls[max(0, len(t.Calls)+1-mostCalls):], pendingCall{info.CallID, info.Conversation})
	}
	if session == nil {
		return "", nil
	}
	if session.Conversation != info.Conversation {
		if info.OnlyConversation && session.Conversation != "" {
			t.end(session)
		}
		if session.Ended && info.Phase != Replaces {
			session.Workspace, session.Writer = "", "" // That binding was the last conversation's.
		}
		if info.Phase == Replaces {
			session.Proven = true // It keeps the last one's binding, which is no guess.
		}
		t.join(session, info.Conversation)
		session.Proven = false
		if info.Phase == Begins || info.Phase == Replaces {
			session.Activity = Idle
		}
	}
	if info.Phase == Begins && !session.Hooked && !info.ServerKnown {
		session.Activity = Idle // Its server has had the conversation's id from the start.
	}
	session.noteSubagent(info.Subagent)
	session.Hooked, session.Wakes, session.LongWait = true, session.Wakes || info.Wakes, info.LongWait
	session.Top = cmp.Or(info.Top, session.Top)
	if session.Workspace == "" && info.Bind != "" && !session.Released {
		t.bind(session, info.Bind, session.Wanted)
	}
	if info.Phase == Ends {
		t.end(session)
	}
	return id, nil
}

// end parts a session from its conversation, which gets its binding back when it is resumed.
func (t *roster) end(session *sessionState) {
	t.rememberBindings()
	session.Conversation, session.Proven, session.Ended = "", false, true
}

// findServer finds the server of the hook's conversation. It returns "" if there is none, or if several could be.
func (t *roster) findServer(info HookInfo) (SessionID, error) {
	if joined := t.where(func(s *sessionState) bool { return s.Conversation == info.Conversation }); len(joined) > 0 {
		return joined[0], nil
	}
	free := func(s *sessionState) bool { return s.Conversation == "" && s.Run == nil }
	takesOver := info.Phase == Replaces || info.OnlyConversation && len(t.Sessions) > 0
	if info.ServerKnown || info.Phase == Ends || !takesOver && len(t.where(free)) == 0 {
		return "", nil
	}
	client, err := process.Client()
	if err != nil {
		return "", err
	}
	sibling := func(s *sessionState) bool { return s.Process == client.ID }
	for _, match := range []func(*sessionState) bool{
		func(s *sessionState) bool {
			return free(s) && s.Ended == (info.Phase == Replaces) && t.isBoundAsWanted(s, info)
		},
		func(s *sessionState) bool { return free(s) && (!s.Ended || info.Phase != GoesOn) },
		func(*sessionState) bool { return takesOver },
	} {
		if found := t.where(func(s *sessionState) bool { return sibling(s) && match(s) }); len(found) == 1 {
			return found[0], nil
		}
	}
	return "", nil
}

// isBoundAsWanted reports whether a server has the workspace that the hook's conversation should have.
func (t *roster) isBoundAsWanted(session *sessionState, info HookInfo) bool {
	return info.Phase == Replaces || session.Workspace == cmp.Or(info.Bind, t.Bindings[info.Conversation].Workspace)
}

// join makes a session the one of a conversation, which brings its binding along.
func (t *roster) join(session *sessionState, conversation Conversation) {
	if session.Conversation != "" && !session.Proven {
		delete(t.Bindings, session.Conversation) // It came of a wrong guess.
	}
	for _, other := range t.Sessions {
		if other != session && other.Conversation == conversation {
			other.Conversation, other.Proven = "", false
			if other.Workspace != "" {
				delete(t.Bindings, conversation)
			}
		}
	}
	session.Conversation, session.Ended, session.Since = conversation, false, time.Now()
	if had, found := t.Bindings[conversation]; found && (session.Workspace == "" || session.Workspace == had.Workspace) {
		t.bind(session, had.Workspace, had.Writer)
	}
}

// Caller is what a client says of itself in a tool call. Either field may be empty.
type Caller struct {
	Conversation Conversation
	// CallID is the one that a hook saw as [HookInfo.CallID].
	CallID string
}

// Identify proves which conversation the session serves, from one of its tool calls.
func (s *Session) Identify(caller Caller) error {
	table, err := loadRoster(s.repo)
	if err != nil {
		return err
	}
	conversation := caller.Conversation
	pending := func(call pendingCall) bool { return call.ID == caller.CallID }
	index := slices.IndexFunc(table.Calls, pending)
	if index >= 0 {
		conversation = table.Calls[index].Conversation
	}
	if own := table.Sessions[s.id]; own == nil || conversation == "" || own.Proven && own.Conversation == conversation {
		return nil
	}
	return s.update(func(table *roster, own *sessionState) {
		if own.Conversation != conversation {
			table.join(own, conversation)
		}
		own.Proven, own.Hooked = true, own.Hooked || index >= 0
		table.Calls = slices.DeleteFunc(table.Calls, pending)
	})
}
