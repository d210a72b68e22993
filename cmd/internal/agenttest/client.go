package agenttest

import (
	"bytes"
	"os"
	"os/exec"
	"time"
)

// Launch says how to start a client.
type Launch struct {
	// Prompt, if set, is run with no terminal, after which the client exits.
	Prompt string
	// Resume continues the last conversation.
	Resume bool
	// Bind is the value of GIT_WS_BIND, if any.
	Bind string
	// Mode is the permission mode, for a client that has them. By default it is the one that asks.
	Mode string
}

// Client is what the tests need to know to drive one agent client.
type Client struct {
	// Name is the client's word in git ws setup.
	Name    string
	Dialect Dialect
	// Prepare leaves in the home what a user's first run would: a login, and trust in the repository.
	Prepare func(*Sandbox)
	// Connect points the client at the [Model] with that address, and returns what its environment needs for that.
	Connect func(s *Sandbox, modelURL string) []string
	// Agent is the [Sandbox.Tool] that git ws run starts, and Model one that it can be told to use.
	Agent, Model string
	// Command gives a [Sandbox.Command] that starts the client.
	Command func(*Sandbox, Launch) *exec.Cmd
	// Greet, if set, answers what the client asks in its terminal before it takes input.
	Greet func(*Sandbox, *Terminal)
	// Ready is on the screen once the client takes input.
	Ready string
	// ReadyInMode is there instead when the launch names a mode.
	ReadyInMode string
	// Ours is the model's call of one of the workspace's tools.
	Ours func(tool string, args Args) Reply
	// Shell is the model's call of a shell line.
	Shell func(line string) Reply
	// Write is the model's call that makes a file of one line.
	Write func(path, line string) Reply
}

// Session is a running client, and the model that it talks to.
type Session struct {
	*Model
	// Terminal is nil if the session was started on a prompt.
	*Terminal

	client  Client
	process *os.Process
	output  bytes.Buffer
	err     error
}

// Start starts a client with a model of its own: on the launch's prompt if it has one, and otherwise in a terminal.
func (s *Sandbox) Start(client Client, launch Launch) *Session {
	s.tb.Helper()
	session := s.newSession(client)
	cmd := client.Command(s, launch)
	cmd.Env = append(cmd.Env, client.Connect(s, session.URL)...)
	if launch.Bind != "" {
		cmd.Env = append(cmd.Env, "GIT_WS_BIND="+launch.Bind)
	}
	if launch.Prompt == "" {
		session.Terminal = s.Open(cmd)
		if client.Greet != nil {
			client.Greet(s, session.Terminal)
		}
		if launch.Mode == "" {
			session.Await(client.Ready)
		} else {
			session.Await(client.ReadyInMode)
		}
		return session
	}
	session.start(cmd)
	return session
}

func (s *Sandbox) newSession(client Client) *Session {
	return &Session{Model: NewModel(s.tb, client.Dialect), client: client}
}

// start runs the session's program with no terminal.
func (s *Session) start(cmd *exec.Cmd) {
	s.tb.Helper()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &s.output, &s.output, time.Second
	check(s.tb, cmd.Start())
	s.process = cmd.Process
	go func() {
		s.err = cmd.Wait()
		close(s.exited)
	}()
	s.tb.Cleanup(func() {
		if cmd.Process.Kill() == nil {
			s.tb.Log("the client still ran at the end of the test")
		}
		<-s.exited
		s.tb.Logf("the client printed:\n%s", &s.output)
	})
}

// Call has the model call one of the workspace's tools, and returns what it is told.
func (s *Session) Call(tool string, args Args) string {
	s.tb.Helper()
	return s.Do(s.client.Ours(tool, args))
}

// Shell has the model run a shell line, and returns what it is told.
func (s *Session) Shell(line string) string {
	s.tb.Helper()
	return s.Do(s.client.Shell(line))
}

// Wait waits for a session that was started on a prompt to end well, with no
// more asked of the model, and returns what the client printed.
func (s *Session) Wait() string {
	s.tb.Helper()
	s.awaitExit()
	check(s.tb, s.err)
	return s.output.String()
}

// WaitForFailure is [Session.Wait] for a session that must end badly.
func (s *Session) WaitForFailure() string {
	s.tb.Helper()
	s.awaitExit()
	if s.err == nil {
		s.tb.Fatal("the client ended well")
	}
	return s.output.String()
}

func (s *Session) awaitExit() {
	s.tb.Helper()
	select {
	case <-s.exited:
	case asked := <-s.asked:
		s.tb.Fatalf("the client went on, with: %s", asked.News)
	case <-time.After(patience):
		s.tb.Fatal("the client did not exit")
	}
}
