// Package api is the control API: one table of methods, which it runs, describes, and serves as JSON-RPC 2.0.
//
// It holds no rule. An act is a row of [action.Table], and a result that a command also gives is in package reports.
package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/workspace"
)

// Protocol changes when a client that is written for the last one would break.
const Protocol = 1

// Server runs the methods in one repository, which need not exist yet. It is safe for concurrent use.
type Server struct {
	opts service.API

	// posts is held to read by each HTTP request.
	posts sync.RWMutex

	mu     sync.Mutex
	opened *workspace.Repo
	// appeared is closed once it is open.
	appeared chan struct{}
	// watchers hear of what no file event tells.
	watchers map[chan<- Topic]bool

	openPlaces keptPlaces
}

// New returns a server, which must be closed once its calls have returned.
func New(opts service.API) *Server {
	return &Server{opts: opts, opened: opts.Repo, appeared: make(chan struct{}), watchers: map[chan<- Topic]bool{}}
}

// Close waits for what is being served over HTTP, and releases the repository unless that was handed in.
func (s *Server) Close() error {
	s.posts.Lock()
	defer s.posts.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opened == nil || s.opts.Repo != nil {
		return nil
	}
	return s.opened.Close()
}

// Repo returns the repository. Until there is one, it looks again each time.
func (s *Server) Repo() (*workspace.Repo, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opened == nil {
		repo, err := workspace.Open(s.opts.Dir)
		if err != nil {
			return nil, err
		}
		repo.UseBinary(s.opts.Binary)
		s.opened = repo
		close(s.appeared)
	}
	return s.opened, nil
}

// Workspace returns the workspace of a name or, with none, the one that the command line would choose now.
func (s *Server) Workspace(name string) (*workspace.Workspace, error) {
	repo, err := s.Repo()
	if err != nil {
		return nil, err
	}
	return repo.Select(cmp.Or(name, s.opts.Name))
}

// Call runs a method. Params are a JSON object, or empty. The result is for [json.Marshal], and an error is an [*Error].
func (s *Server) Call(ctx context.Context, name string, params json.RawMessage) (result any, err error) {
	method, found := methodsByName()[name]
	if !found {
		return nil, newError(codeNoMethod, UnknownMethod, fmt.Sprintf("There is no method %q. describe lists them.", review.Shorten(name, longestEcho)))
	}
	if method.writes && s.opts.ReadOnly {
		return nil, errReadOnly
	}
	defer func() {
		if cause := recover(); cause != nil { // One call must not take an editor's other calls with it.
			result, err = nil, newError(codeInternal, Failed, fmt.Sprintf("%s ran into a bug in git-ws: %v", name, cause))
		}
	}()
	if result, err = method.run(&call{Server: s, ctx: ctx}, params); err != nil {
		return nil, ErrorOf(err)
	}
	return result, nil
}

// call is a method that is being run.
type call struct {
	*Server
	ctx context.Context
	// name is that of the workspace which it has asked for, or "".
	name string

	// These are set by [call.read].
	repo     *workspace.Repo
	ws       *workspace.Workspace
	snapshot *workspace.Snapshot
}

// read finds the workspace that the call means, and what it holds now.
func (c *call) read() (err error) {
	if c.repo, err = c.Repo(); err != nil {
		return err
	}
	if c.ws, err = c.Workspace(c.name); err != nil {
		return err
	}
	c.snapshot, err = c.ws.Read()
	return err
}

// readIfAny is [call.read] for a method that can do without a workspace.
func (c *call) readIfAny() error {
	if err := c.read(); !workspace.IsNoneMeant(err) {
		return err
	}
	return nil
}
