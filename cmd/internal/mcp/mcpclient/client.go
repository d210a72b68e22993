// Package mcpclient starts git-ws's MCP server and calls its tools, as an agent's
// client does. The demo, doctor, the tests and the benchmarks use it.
package mcpclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"git-ws/review"
)

// Options say which server to start, and how to greet it.
type Options struct {
	// Binary is the path of git-ws. With none, it is looked for on the PATH.
	Binary string
	Dir    string
	// Flags follow "git-ws mcp".
	Flags []string
	// Env is the server's whole environment. With none, it has this process's.
	Env []string
	// Name is what the client calls itself.
	Name string
	// Discover opens with server/discover, as the newest protocol does, instead of initialize.
	Discover bool
}

// Client is a connection to one server process. It is safe for concurrent use.
type Client struct {
	protocol *client.Client
	server   *exec.Cmd
	// Instructions are what the server said in its greeting.
	Instructions string
}

// Start starts a server, and returns once it has answered the greeting.
func Start(ctx context.Context, opts Options) (*Client, error) {
	server := exec.Command(cmp.Or(opts.Binary, "git-ws"), append([]string{"mcp"}, opts.Flags...)...)
	server.Dir, server.Env = opts.Dir, opts.Env
	stdio := transport.NewStdioWithOptions(server.Path, nil, nil,
		transport.WithCommandFunc(func(context.Context, string, []string, []string) (*exec.Cmd, error) { return server, nil }),
		transport.WithCommandStderrWriter(os.Stderr),
	)
	c := &Client{protocol: client.NewClient(stdio), server: server}
	if err := c.protocol.Start(context.WithoutCancel(ctx)); err != nil {
		return nil, fmt.Errorf("start the MCP server: %w", err)
	}

	var greeting mcp.InitializeRequest
	greeting.Params.ClientInfo = mcp.Implementation{Name: cmp.Or(opts.Name, "mcpclient"), Version: "1"}
	if !opts.Discover {
		greeting.Params.ProtocolVersion = mcp.LATEST_LEGACY_PROTOCOL_VERSION
	}
	greeted, err := c.protocol.Initialize(ctx, greeting)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("greet the MCP server: %w", err), c.Close())
	}
	c.Instructions = greeted.Instructions
	return c, nil
}

// Tools returns those that the server offers.
func (c *Client) Tools(ctx context.Context) ([]mcp.Tool, error) {
	listed, err := c.protocol.ListTools(ctx, mcp.ListToolsRequest{})
	if err != nil {
		return nil, fmt.Errorf("list the tools: %w", err)
	}
	return listed.Tools, nil
}

// Args are a call's arguments, as any values that encode as JSON.
type Args map[string]any

// Result is what a tool returned.
type Result struct {
	Text    string
	IsError bool
}

// ID is the heading that the first line of a write's result names, as in "added k3v9x2mq".
func (r Result) ID() review.ID {
	first, _, _ := strings.Cut(r.Text, "\n")
	_, id, _ := strings.Cut(first, " ")
	return review.ID(id)
}

// Call calls a tool. A refusal is a result; an error is a failure of the protocol.
func (c *Client) Call(ctx context.Context, tool string, args Args) (Result, error) {
	return c.CallAs(ctx, "", tool, args)
}

// ErrRefused marks a refusal that [Client.Do] met.
var ErrRefused = errors.New("refused")

// Do is Call for a caller to whom a refusal is an error.
func (c *Client) Do(ctx context.Context, tool string, args Args) (Result, error) {
	result, err := c.Call(ctx, tool, args)
	if result.IsError {
		return result, fmt.Errorf("%s was %w: %s", tool, ErrRefused, result.Text)
	}
	return result, err
}

// CallAs is Call with the id that Claude Code gives both to a call's hooks and to the server.
func (c *Client) CallAs(ctx context.Context, toolUseID, tool string, args Args) (Result, error) {
	params := mcp.CallToolParams{Name: tool, Arguments: args}
	if toolUseID != "" {
		params.Meta = &mcp.Meta{AdditionalFields: map[string]any{"claudecode/toolUseId": toolUseID}}
	}
	result, err := c.protocol.CallTool(ctx, mcp.CallToolRequest{Params: params})
	if err != nil {
		return Result{}, fmt.Errorf("call %s: %w", tool, err)
	}
	texts := make([]string, len(result.Content))
	for i, content := range result.Content {
		texts[i] = mcp.GetTextFromContent(content)
	}
	return Result{Text: strings.Join(texts, "\n"), IsError: result.IsError}, nil
}

// Pid is the id of the server's process.
func (c *Client) Pid() int { return c.server.Process.Pid }

// Close closes the server's input, and waits for it to end.
func (c *Client) Close() error { return c.protocol.Close() }
