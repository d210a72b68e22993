package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func (a *app) bindCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "bind [SESSION]",
		Short: "Connect a running agent to this workspace",
		Long: `SESSION is needed only when several agents are running here. It is a writer's
name, or the start of a session's id (ours, or the client's own).`,
		Example: "git ws bind\ngit ws -w login bind claude-2",
		Args:    takes("[SESSION]"),
		RunE: func(_ *cobra.Command, args []string) error {
			ws, err := a.workspace()
			if err != nil {
				return err
			}
			sessions, err := writers.Sessions(ws.Repo())
			if err != nil {
				return err
			}
			if here := where(sessions, func(s writers.SessionInfo) bool { return s.Top == ws.Repo().Top() }); len(args) == 0 && len(here) > 0 {
				sessions = here
			}
			if len(sessions) == 0 {
				return withHint(errors.New("no agent with the workspace tools is running in this repository"),
					"Run `git ws setup`, then start your agent.")
			}
			session, err := a.pickSession("bind", sessions, args)
			if err != nil {
				return err
			}
			if session.Writer, err = writers.Bind(ws, session.ID); err != nil {
				return err
			}
			session.Workspace = ws.Name()
			return a.saySessions([]writers.SessionInfo{session}, "%s is bound to %s.")
		},
	})
}

func (a *app) unbindCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "unbind [SESSION]",
		Short: "Disconnect an agent, so that it chats normally again",
		Long: `With no SESSION it disconnects every agent of the workspace. That includes
sessions that have ended, so they stay disconnected if you resume them.`,
		Example: "git ws unbind\ngit ws unbind claude-2",
		Args:    takes("[SESSION]"),
		RunE: func(_ *cobra.Command, args []string) error {
			ws, err := a.workspace()
			if err != nil {
				return err
			}
			sessions, err := a.toUnbind(ws, args)
			if err != nil {
				return err
			}
			for _, session := range sessions {
				if err := writers.Unbind(ws.Repo(), session.ID); err != nil {
					return err
				}
			}
			return a.saySessions(sessions, "%s has left %s.")
		},
	})
}

func (a *app) toUnbind(ws *workspace.Workspace, args []string) ([]writers.SessionInfo, error) {
	sessions, err := writers.SessionsIn(ws)
	if err != nil {
		return nil, err
	}
	if len(args) == 0 {
		return sessions, writers.ForgetBindings(ws)
	}
	session, err := a.pickSession("unbind", sessions, args)
	return []writers.SessionInfo{session}, err
}

// pickSession finds the session that the arguments name, and asks when several fit.
func (a *app) pickSession(verb string, sessions []writers.SessionInfo, args []string) (writers.SessionInfo, error) {
	fitting := where(sessions, func(s writers.SessionInfo) bool {
		return len(args) == 0 || string(s.Writer) == args[0] ||
			strings.HasPrefix(string(s.ID), args[0]) || strings.HasPrefix(string(s.Conversation), args[0])
	})
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	problem := "several sessions are running"
	if len(fitting) == 0 {
		problem, fitting = fmt.Sprintf("no running session is %q", args[0]), sessions
	}
	session, err := which(a, problem, fitting, describeSession)
	return session, withHint(err, "Name one, as in `git ws %s SESSION`.", verb)
}

func describeSession(s writers.SessionInfo) string {
	text := fmt.Sprintf("%s  %s, %s", s.ID, s.Client, s.Activity)
	if s.Workspace != "" {
		text += fmt.Sprintf(", as %s in %s", s.Writer, s.Workspace)
	}
	if s.Conversation != "" {
		text += ", conversation " + string(s.Conversation)
	}
	return text
}

// saySessions reports on sessions, in a sentence that takes a writer and a workspace.
func (a *app) saySessions(sessions []writers.SessionInfo, format string) error {
	return a.print(field("sessions", append([]writers.SessionInfo{}, sessions...)), func(p *printer) {
		if len(sessions) == 0 {
			p.line(plain.of("No running writer is bound to this workspace."))
		}
		for _, session := range sessions {
			p.flow(0, plain.of(fmt.Sprintf(format, session.Writer, session.Workspace)))
		}
	})
}
