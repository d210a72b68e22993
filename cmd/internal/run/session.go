package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/guard"
	"git-ws/hooks"
	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
	"git-ws/review/writers"
)

const (
	// startLimit is how long an agent may take over each request before its first turn.
	startLimit = time.Minute
	// serverLimit is how long after that it may take to start our server, if it does so at once.
	serverLimit = 10 * time.Second
)

// session is the runner's conversation with one start of its agent.
type session struct {
	*runner
	link *link
	id   acp.SessionId
	// While the writer rests, stalled says why it has work left, and missing which of its delegates is not running.
	stalled, missing string
	// isOpen means that the agent can be prompted, and nudgeSpent that a nudge has ended a pause.
	isOpen, nudgeSpent bool
}

// runAgent starts the agent and keeps it at work. When it returns, the agent is gone.
func (r *runner) runAgent(ctx context.Context) (err error) {
	if err := r.run.ResetServed(); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "git-ws-run-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if err := r.prepareGate(scratch); err != nil {
		return err
	}
	process, err := r.startProcess()
	if err != nil {
		return err
	}
	listening, hangUp := context.WithCancel(ctx)
	defer hangUp()
	s := &session{runner: r, link: newLink(listening, process.input, process.output, r.changed.Raise)}
	if err = s.open(ctx); err == nil {
		err = s.serve(ctx)
	}
	status, stopErr := process.stop()
	switch words, logErr := causeIn(process.stderr.lines()), r.logStderr(ctx, err, &process.stderr); {
	case stopErr != nil || logErr != nil:
		return errors.Join(stopErr, logErr)
	case !errors.Is(err, errHungUp):
		return err
	case s.id == "" && (status == guard.NotFound || status == guard.NotFound-1):
		return fmt.Errorf("the agent could not be started: %s; mend ws.writer.%s.command", words, r.run.Profile.Agent)
	case words == "" && s.link.strayLine != "":
		return crashError{fmt.Errorf("the agent ended with status %d, and what it printed is not the Agent Client Protocol: %q", status, s.link.strayLine)}
	default:
		return crashError{errors.New(strings.TrimSuffix(fmt.Sprintf("the agent crashed with status %d: %s", status, words), ": "))}
	}
}

// open shakes hands, and takes up the writer's last conversation or else a new one.
func (s *session) open(ctx context.Context) error {
	hello, err := call[acp.InitializeResponse](ctx, s, acp.AgentMethodInitialize, acp.InitializeRequest{
		ProtocolVersion: acp.ProtocolVersionNumber, ClientInfo: &acp.Implementation{Name: "git-ws", Version: s.Version},
	})
	if err != nil {
		return s.failure(err)
	}
	if hello.ProtocolVersion != acp.ProtocolVersionNumber {
		return fmt.Errorf("the agent speaks version %d of the Agent Client Protocol, and git-ws version %d; upgrade the older", hello.ProtocolVersion, acp.ProtocolVersionNumber)
	}
	if err := s.confirmGate(ctx); err != nil {
		return err
	}
	if err := s.started(); err != nil {
		return err
	}
	opened, err := s.resumeOrBegin(ctx, hello.AgentCapabilities)
	if err != nil {
		return s.failure(err)
	}
	s.id, s.run.Previous = opened.SessionId, writers.Conversation(opened.SessionId)
	if err := s.run.SetConversation(s.run.Previous); err != nil {
		return err
	}
	if err := s.configure(ctx, opened); err != nil {
		return err
	}
	if err := s.awaitServer(ctx); err != nil {
		return err
	}
	if err := s.awaitGate(ctx); err != nil {
		return err
	}
	_, err = s.decide(hooks.Event{Kind: hooks.Started, DropsContext: true})
	return err
}

// awaitServer spends no turn on an agent that is known to drop our server in silence, if it has.
func (s *session) awaitServer(ctx context.Context) error {
	if s.agent.NoTools == "" {
		return nil
	}
	for overdue, late := time.After(serverLimit), false; ; {
		writer, err := s.writer()
		if err != nil || writer.IsServed() {
			return err
		}
		if late {
			return fmt.Errorf("the agent has not started the workspace's tools in %s; %s", s.run.Dir, s.agent.NoTools)
		}
		if late, err = s.idle(ctx, overdue); err != nil {
			return err
		}
	}
}

func (s *session) resumeOrBegin(ctx context.Context, can acp.AgentCapabilities) (acp.NewSessionResponse, error) {
	servers := []acp.McpServer{{Stdio: &acp.McpServerStdio{
		Name: toolcall.ServerName, Command: s.Binary, Args: []string{"-C", s.run.Dir, "mcp"}, Env: s.serverEnvironment(),
	}}}
	meta := s.gate.Meta
	if id := acp.SessionId(s.run.Previous); id != "" && (can.LoadSession || can.SessionCapabilities.Resume != nil) {
		method := acp.AgentMethodSessionLoad
		if can.SessionCapabilities.Resume != nil {
			method = acp.AgentMethodSessionResume // It takes the same, and spares the replay.
		}
		had, err := call[acp.LoadSessionResponse](ctx, s, method, acp.LoadSessionRequest{SessionId: id, Cwd: s.run.Dir, McpServers: servers, Meta: meta})
		if err == nil {
			s.resumeFailed = false
			return acp.NewSessionResponse{SessionId: id, Modes: had.Modes, ConfigOptions: had.ConfigOptions}, s.remark("resumed its conversation")
		}
		if err := s.giveUpConversation(err); err != nil {
			return acp.NewSessionResponse{}, err
		}
	}
	return call[acp.NewSessionResponse](ctx, s, acp.AgentMethodSessionNew, acp.NewSessionRequest{Cwd: s.run.Dir, McpServers: servers, Meta: meta})
}

// serverEnvironment has what the MCP server needs, since an agent may pass on none of its own.
func (s *session) serverEnvironment() []acp.EnvVariable {
	name, value := s.run.Environment()
	environment := []acp.EnvVariable{{Name: name, Value: value}}
	for _, variable := range install.GitVariables() {
		if value, isSet := os.LookupEnv(variable); isSet {
			environment = append(environment, acp.EnvVariable{Name: variable, Value: value})
		}
	}
	return environment
}
