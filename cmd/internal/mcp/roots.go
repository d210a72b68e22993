package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"git-ws/gitstore"
	"git-ws/review/workspace"
)

const (
	rootsInput = "roots"
	// rootsLimit and mostBacklog bound the wait for a client that does not give its roots.
	rootsLimit  = 10 * time.Second
	mostBacklog = 256
)

// rootFinder finds the repository among the client's roots, for a server that was started outside one.
type rootFinder struct {
	agent  *agent
	client *connection
}

// isNeeded is false for a server that was given a directory, since another would not be the one meant.
func (f rootFinder) isNeeded() bool {
	_, err := f.agent.session()
	return errors.Is(err, workspace.ErrNoRepository) && f.agent.mayUseRoots
}

// ask is the way of the protocols that have a handshake, in which the server sends a request.
func (f rootFinder) ask(ctx context.Context) error {
	if agreed := f.client.handshake.Load(); agreed == nil || !agreed.hasRoots || !f.isNeeded() {
		return nil
	}
	listed, err := f.client.listRoots(ctx)
	if err != nil {
		return fmt.Errorf("%w, and the client gave no roots: %w", workspace.ErrNoRepository, err)
	}
	return f.use(listed.Roots)
}

// beforeCalls tries the roots ahead of any call that would fail for want of a repository.
// A protocol with no handshake has the call itself ask, and the client repeat it with the answer.
func (f rootFinder) beforeCalls(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		var err error
		switch info := server.RequestProtocolInfoFromContext(ctx); {
		case info == nil || !info.Modern:
			err = f.ask(ctx)
		case info.ClientCapabilities == nil || info.ClientCapabilities.Roots == nil || !f.isNeeded():
		case len(request.Params.InputResponses) == 0:
			return server.NewInputRequestBuilder("").Roots(rootsInput).ToolResult(), nil
		default:
			if listed := server.RootsResponse(request.Params.InputResponses, rootsInput); listed != nil {
				err = f.use(listed.Roots)
			}
		}
		if err != nil {
			return mcp.NewToolResultError(explain(err)), nil
		}
		return next(ctx, request)
	}
}

// use serves the one working tree that the roots are in. It does not choose among several.
func (f rootFinder) use(roots []mcp.Root) error {
	var tops []string
	for _, root := range roots {
		top, err := topOfRoot(root)
		if err != nil {
			return err
		}
		if top != "" && !slices.Contains(tops, top) {
			tops = append(tops, top)
		}
	}
	switch len(tops) {
	case 0:
		return nil
	case 1:
		return f.agent.moveTo(tops[0])
	default:
		return fmt.Errorf("%w, and the client has several open: %s", workspace.ErrNoRepository, strings.Join(tops, ", "))
	}
}

// topOfRoot is "" for a root that is in no working tree on this machine.
func topOfRoot(root mcp.Root) (string, error) {
	dir, isLocal := localPath(root.URI)
	if !isLocal {
		return "", nil
	}
	repo, err := gitstore.Open(dir)
	if errors.Is(err, gitstore.ErrNoRepository) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return repo.Top(), repo.Close()
}

func localPath(uri string) (path string, isLocal bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" && parsed.Host != "localhost" {
		return "", false
	}
	path = filepath.FromSlash(parsed.Path)
	return path, filepath.IsAbs(path)
}

// listRoots asks the client. The caller must have the turn, so what else comes meanwhile keeps its order.
func (c *connection) listRoots(ctx context.Context) (listed mcp.ListRootsResult, _ error) {
	ctx, cancel := context.WithTimeoutCause(ctx, rootsLimit, fmt.Errorf("no answer in %s", rootsLimit))
	defer cancel()
	c.asked++
	id := mcp.NewRequestId(c.asked)
	c.send(mcp.JSONRPCRequest{JSONRPC: mcp.JSONRPC_VERSION, ID: id, Request: mcp.Request{Method: string(mcp.MethodListRoots)}})
	for len(c.backlog) < mostBacklog {
		select {
		case <-ctx.Done():
			return listed, context.Cause(ctx)
		case next, more := <-c.incoming:
			switch answer, isResponse := responseIn(next.data); {
			case !more:
				return listed, errors.New("its input ended")
			case !isResponse || answer.ID.String() != id.String():
				c.backlog = append(c.backlog, next)
			case answer.Error != nil:
				return listed, errors.New(answer.Error.Message)
			default:
				err := json.Unmarshal(answer.Result, &listed)
				return listed, err
			}
		}
	}
	return listed, errors.New("it sent only other messages")
}
