package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/fsnotify/fsnotify"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Topic is a kind of change.
type Topic string

// The topics. The last two are sent only to those who ask.
const (
	Choice   Topic = "choice"   // another workspace is meant, or none
	Headings Topic = "headings" // all that the workspace holds
	Writers  Topic = "writers"
	Others   Topic = "others" // another workspace
	Marks    Topic = "viewed"
	Output   Topic = "output"
	Code     Topic = "code"
)

// State is how things stand: the result of subscribe, and the parameters of changed.
type State struct {
	What      []Topic        `json:"what,omitempty" jsonschema:"What has changed: choice, headings, writers, others, viewed, output or code"`
	Top       string         `json:"top" jsonschema:"The top of the working tree, which paths are relative to"`
	Workspace workspace.Name `json:"workspace" jsonschema:"The one that a call means now. It is empty if there is none."`
	Commit    review.Hash    `json:"commit"`
	Counts    view.Counts    `json:"counts"`
	Waiting   int            `json:"waiting" jsonschema:"How many headings and permission requests wait on the user"`
	Reason    review.Reason  `json:"reason,omitempty" jsonschema:"Why no workspace can be read, as an error would give it"`
	Message   string         `json:"message,omitempty" jsonschema:"The same, in words"`
}

// Interest says what to watch beside the workspaces and their writers.
type Interest struct {
	Output bool `json:"output,omitempty" jsonschema:"Also when a writer's output grows"`
	Code   bool `json:"code,omitempty" jsonschema:"Also when a file is saved or a branch moves. It watches up to 1,000 directories."`
}

// Watch calls changed with how things stand, once it is watching, and again after each change. Changes that
// come while it runs are told as one. It returns when the context ends or watching fails. Name may be "".
func (s *Server) Watch(ctx context.Context, name string, interest Interest, changed func(State)) error {
	w := &watch{Server: s, name: name, interest: interest, changed: changed}
	repo, err := s.Repo()
	if err != nil {
		if repo, err = w.awaitRepo(ctx); err != nil {
			return err
		}
	}
	var watchers sync.WaitGroup
	defer watchers.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	woken, told := writers.NewSignal(), make(chan Topic, 8)
	s.listen(told, true)
	defer s.listen(told, false)
	if interest.Code && repo.Top() != "" {
		moves, err := code.NewWatch(repo)
		if err != nil {
			return err
		}
		defer func() { fail(moves.Close()) }()
		if _, err := moves.Start(); err != nil {
			return err
		}
		watchers.Go(func() { fail(relayMoves(moves, told)) })
	}
	watchers.Go(func() { fail(writers.ObserveChoice(ctx, repo, woken.Raise)) })
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-woken:
			w.look()
		case topic := <-told:
			w.look(topic)
		}
	}
}

// trySend does not wait. A full channel already holds a reason to look.
func trySend(to chan<- Topic, topic Topic) {
	select {
	case to <- topic:
	default:
	}
}

func relayMoves(moves *code.Watch, to chan<- Topic) error {
	for {
		if _, err := moves.Next(); err != nil {
			return err
		}
		trySend(to, Code)
	}
}

func (s *Server) listen(to chan<- Topic, on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if on {
		s.watchers[to] = true
	} else {
		delete(s.watchers, to)
	}
}

func (s *Server) announce(topic Topic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for to := range s.watchers {
		trySend(to, topic)
	}
}

// watch is what one subscriber has been told.
type watch struct {
	*Server
	name     string
	interest Interest
	changed  func(State)

	// stamps stand for what each topic was. They are nil before the first look.
	stamps map[Topic]string
	offset writers.OutputOffset
}

// look tells of what differs. File events come for much else, such as a cache, and a client that reads must not wake itself.
func (w *watch) look(also ...Topic) {
	stamps := map[Topic]string{}
	state, err := w.read(stamps)
	if err != nil {
		failure := ErrorOf(err)
		state.Reason, state.Message = failure.Data.Reason, failure.Message
	}
	stamps[Choice] = fmt.Sprint(state.Workspace, " ", state.Reason)
	for _, topic := range []Topic{Choice, Headings, Writers, Others, Marks, Output} {
		if w.stamps != nil && stamps[topic] != w.stamps[topic] {
			state.What = append(state.What, topic)
		}
	}
	if state.What = append(state.What, also...); w.stamps == nil || len(state.What) > 0 {
		w.stamps = stamps
		w.changed(state)
	}
}

func (w *watch) read(stamps map[Topic]string) (state State, _ error) {
	c := &call{Server: w.Server, name: w.name}
	readErr := c.read()
	if c.repo == nil {
		return state, readErr
	}
	if state.Top = c.repo.Top(); c.ws != nil {
		state.Workspace = c.ws.Name()
	}
	var err error
	if stamps[Others], err = otherHeads(c.repo, state.Workspace); err != nil || readErr != nil {
		return state, errors.Join(readErr, err)
	}
	status, statusErr := writers.StatusOf(c.ws, c.snapshot)
	away, awayErr := writers.Away()
	state.Commit, state.Counts, state.Waiting = status.Commit, status.Counts, status.Counts.ForUser()+len(status.Asking())
	activity, encodeErr := json.Marshal(status.Writers)
	status.Writers = nil
	stamps[Headings], stamps[Writers] = fmt.Sprint(status), fmt.Sprint(away, string(activity))
	var marksErr error
	if stamps[Marks], marksErr = viewed.Stamp(c.ws); w.interest.Output {
		_, w.offset, err = writers.ReadOutput(c.ws, w.offset)
		stamps[Output] = fmt.Sprint(w.offset)
	}
	return state, errors.Join(statusErr, awayErr, encodeErr, marksErr, err)
}

func otherHeads(repo *workspace.Repo, own workspace.Name) (string, error) {
	names, err := repo.Names()
	var heads strings.Builder
	for _, name := range names {
		if name != own {
			head, readErr := repo.Git().ReadRef(name.GitRef())
			fmt.Fprintln(&heads, name, head, readErr)
		}
	}
	return heads.String(), err
}

// awaitRepo says that there is no repository, and waits for one to be made in the server's directory.
func (w *watch) awaitRepo(ctx context.Context) (_ *workspace.Repo, err error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch for a repository: %w", err)
	}
	defer func() { err = errors.Join(err, events.Close()) }()
	dotGit, err := filepath.Abs(filepath.Join(w.opts.Dir, ".git"))
	if err != nil {
		return nil, err
	}
	for {
		for _, dir := range []string{filepath.Dir(dotGit), dotGit} {
			_ = events.Add(dir) // One that is missing or unreadable has nothing to tell, and the client still hears why.
		}
		if repo, err := w.Repo(); err == nil {
			return repo, nil
		} else if w.stamps == nil {
			w.look()
		}
		for isGits := false; !isGits; {
			select {
			case <-ctx.Done():
				return nil, context.Cause(ctx)
			case event := <-events.Events:
				isGits = strings.HasPrefix(event.Name, dotGit)
			case <-events.Errors: //nolint:errcheck // Events were lost, so look again.
				isGits = true
			case <-w.appeared: // A call has found one further up.
				isGits = true
			}
		}
	}
}
