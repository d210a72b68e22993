package writers

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// SessionVariable has the id of a runner's session, in the environment of its agent.
const SessionVariable = "GIT_WS_SESSION"

// runState is what other processes know of a runner, and what they ask of it.
type runState struct {
	// Branch is the one in the writer's own worktree, if it has one.
	Branch string `json:"branch,omitempty"`
	// Trouble says why it is not getting on.
	Trouble    string           `json:"trouble,omitempty"`
	Permission *permissionState `json:"permission,omitempty"`
	// Served means that the agent, since it was last started, has started our MCP server.
	Served bool `json:"served,omitempty"`
	// Stop means that the user has asked the runner to stop.
	Stop bool `json:"stop,omitempty"`
}

// Run is a session that a runner holds for its agent.
type Run struct {
	*Session
	Profile Profile
	// Command is the user's shell line for the agent, or "" for a known agent's own.
	Command string
	// Dir is where the agent works.
	Dir string
	// Previous is the conversation that the writer last had here with this agent, if any.
	Previous Conversation
}

// AlreadyRunningError refuses a second runner for one writer.
type AlreadyRunningError struct{ Writer review.WriterName }

func (e *AlreadyRunningError) Error() string {
	return fmt.Sprintf("%s is running here already; stop it with `git ws run --stop %[1]s`, "+
		"or name a second writer with `git config %s %[1]s`", e.Writer, profileKey("NAME", "agent"))
}

// PlanRun says how a writer would be run here. Nothing is started, and the plan has no session yet.
func PlanRun(ws *workspace.Workspace, name review.WriterName) (*Run, error) {
	if snapshot, err := ws.Read(); err != nil {
		return nil, err
	} else if snapshot.IsFinished() {
		return nil, review.ErrFinished
	}
	table, err := loadRoster(ws.Repo())
	if err != nil {
		return nil, err
	}
	profile, err := LoadProfile(ws.Repo(), name)
	if err != nil {
		return nil, err
	}
	conversation, last := table.lastBinding(ws.Name(), name)
	run := &Run{Profile: profile.withLastAgent(last), Dir: ws.Repo().Top()}
	if err := run.Profile.WhyUnrunnable(); err != nil {
		return nil, err
	}
	live := table.where(func(s *sessionState) bool { return s.Conversation == conversation })
	if last.Client == run.Profile.Agent && len(live) == 0 { // To resume one that is open elsewhere would fork it.
		run.Previous = conversation
	}
	if key := run.Profile.commandKey; key != "" {
		if run.Command, err = ws.Repo().Git().OwnSetting(key); err != nil {
			return nil, err
		}
	}
	if run.Dir == "" && run.Profile.Worktree == "" {
		return nil, fmt.Errorf("there is no working tree here for %s to work in; set %s to true", name, profileKey(name, "worktree"))
	}
	if _, err = run.Profile.readInstructions(); err == nil {
		_, err = run.Profile.readSkills()
	}
	return run, err
}

// BeginRun gives a planned run its worktree and its session, which lasts until it is closed or this process ends.
func BeginRun(ws *workspace.Workspace, run *Run) (err error) {
	state := &runState{}
	if path := run.Profile.Worktree; path != "" {
		if state.Branch, err = ws.Repo().Git().EnsureWorktree(path, run.Profile.Branch()); err != nil {
			return fmt.Errorf("make the worktree of %s: %w", run.Profile.Name, err)
		}
		run.Dir = path
	}
	run.Session, err = startSession(ws.Repo(), sessionState{
		binding: binding{Client: run.Profile.Agent}, Wanted: run.Profile.Name, Top: run.Dir,
		Hooked: true, Wakes: true, Proven: true, Activity: Starting, Run: state,
	})
	if err != nil {
		return err
	}
	err = updateRoster(ws.Repo(), func(table *roster) error {
		if len(table.runners(ws.Name(), run.Profile.Name)) > 0 {
			return &AlreadyRunningError{run.Profile.Name}
		}
		table.bind(table.Sessions[run.id], ws.Name(), run.Profile.Name)
		return nil
	})
	if err == nil {
		err = run.ClaimStats()
	}
	if err != nil {
		return errors.Join(err, run.Close())
	}
	return nil
}

// runners returns the runners of a writer in a workspace, or with no name all that are there.
func (t *roster) runners(workspace workspace.Name, writer review.WriterName) []SessionID {
	return t.where(func(s *sessionState) bool {
		return s.Run != nil && s.Workspace == workspace && (writer == "" || s.Writer == writer || s.Wanted == writer)
	})
}

// JoinRun returns the session of the runner that this process descends from,
// or nil if there is none in this repository.
func JoinRun(repo *workspace.Repo) (*Session, error) {
	id := SessionID(os.Getenv(SessionVariable))
	if id == "" {
		return nil, nil
	}
	table, err := loadRoster(repo)
	if state := table.Sessions[id]; err != nil || state == nil || state.Run == nil {
		return nil, err
	}
	return &Session{repo: repo, id: id, waiting: make(chan struct{}, 1)}, nil
}

// ServeRun is [JoinRun] for the agent's MCP server, and tells the runner that the agent has its tools.
func ServeRun(repo *workspace.Repo) (*Session, error) {
	session, err := JoinRun(repo)
	if session == nil {
		return nil, err
	}
	return session, session.setServed(true)
}

// ResetServed says that the agent is about to be started, and has no tools yet.
func (r *Run) ResetServed() error { return r.setServed(false) }

func (s *Session) setServed(served bool) error {
	return s.update(func(_ *roster, own *sessionState) { own.Run.Served = served })
}

// IsServed reports whether a runner's agent had started our MCP server when the writer was looked up.
func (w *Writer) IsServed() bool { return w.state.Run != nil && w.state.Run.Served }

// Environment is what lets the agent's server and hooks join the run.
func (r *Run) Environment() (name, value string) { return SessionVariable, string(r.id) }

// SetConversation says which conversation the agent is in, so that it can be resumed. The briefing is owed again.
func (r *Run) SetConversation(conversation Conversation) error {
	return r.update(func(_ *roster, own *sessionState) {
		own.Conversation, own.Since, own.Briefed = conversation, time.Now(), false
	})
}

// Report says what the writer is doing, and what holds it up, if anything.
func (r *Run) Report(activity Activity, trouble string) error {
	return r.update(func(_ *roster, own *sessionState) { own.Activity, own.Run.Trouble = activity, trouble })
}

// WriterAfterMove is [Session.Writer], but waits if the workspace is being renamed or deleted:
// its ref goes a moment before the session is rebound.
func (r *Run) WriterAfterMove() (*Writer, error) {
	const longestMove = time.Second // A ref that was removed with git itself is never followed.
	for limit := time.Now().Add(longestMove); ; time.Sleep(local.LockRetry) {
		writer, err := r.Writer()
		if err != nil {
			return nil, err
		}
		if gone, err := writer.Workspace.IsGone(); err != nil || !gone || time.Now().After(limit) {
			return writer, err
		}
	}
}

// StopRequested reports whether the user had asked the writer's runner to stop when it was looked up.
func (w *Writer) StopRequested() bool { return w.state.Run != nil && w.state.Run.Stop }

// CleanUpKilledRun clears up after a runner that was killed, unless another session has taken its place.
// It goes by the stats, which follow a workspace that is renamed.
func CleanUpKilledRun(repo *workspace.Repo, session SessionID) error {
	if err := repo.State().AwaitRelease(session.serverLock()); err != nil {
		return err
	}
	names, err := repo.Names()
	for _, name := range names {
		ws := repo.Workspace(name)
		all, loadErr := loadStats(ws)
		err = errors.Join(err, loadErr)
		for writer, stats := range all {
			if stats.Session == session {
				err = errors.Join(err, Named(ws, writer).cleanUpKilledRun())
			}
		}
	}
	return err
}

func (w *Writer) cleanUpKilledRun() error {
	running, err := runningIn(w.Workspace)
	if err != nil || slices.Contains(running, w.name) {
		return err
	}
	return errors.Join(w.PutDownHeld(), w.updateStats(func(stats *RunStats) { stats.Trouble = "its runner was killed" }))
}

// FreeAbandoned puts down the questions of runners that ended while the workspace was deleted.
func FreeAbandoned(ws *workspace.Workspace) error {
	all, err := loadStats(ws)
	for writer := range all {
		err = errors.Join(err, Named(ws, writer).PutDownHeld())
	}
	return err
}
