// Package mcp serves the writer's tools over the Model Context Protocol, on stdio.
// It holds no rule: it decodes a call, hands it to the workspace, and returns the text.
package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"git-ws/cmd/internal/service"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// Serve answers one client until its input or the context ends.
func Serve(ctx context.Context, opts service.MCP) error {
	agent, err := newAgent(opts)
	if err != nil {
		return err
	}
	connection := newConnection(opts.Out)
	roots := rootFinder{agent, connection}
	report := func(err error) {
		if err != nil {
			fmt.Fprintln(opts.Log, "git ws mcp:", explain(err))
		}
	}
	hooks := &server.Hooks{}
	hooks.AddAfterInitialize(connection.noteHandshake)
	hooks.AddOnRequestInitialization(refuseSharing)
	hooks.AddAfterListTools(agent.offer)
	hooks.AddBeforeAny(func(ctx context.Context, _ any, _ mcp.MCPMethod, request any) {
		if client := clientOf(ctx, request); client != "" {
			report(agent.introduce(client))
		}
	})
	protocol := server.NewMCPServer(toolcall.ServerName, opts.Version,
		server.WithInstructions(prompt.Instructions),
		server.WithToolCapabilities(false),
		server.WithHooks(hooks),
		server.WithRecovery(),
		server.WithToolHandlerMiddleware(connection.noteCancelling),
		server.WithToolHandlerMiddleware(roots.beforeCalls),
	)
	protocol.AddNotificationHandler(string(mcp.MethodNotificationInitialized), func(ctx context.Context, _ mcp.JSONRPCNotification) {
		report(roots.ask(ctx)) // so that hooks and git ws bind find the session before its first call
	})
	for _, tool := range tools() {
		protocol.AddTool(tool.definition(), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return agent.answer(ctx, tool, request.Params), nil
		})
	}
	protocol.AddTool(mcp.NewTool(toolcall.IntroduceTool), agent.acceptIntroduction)
	return errors.Join(connection.serve(ctx, protocol, opts.In), agent.close())
}

// clientOf returns the name that a client gives in a request, if it gives one.
// Older protocols give it in initialize, and newer ones in every request.
func clientOf(ctx context.Context, request any) string {
	if initialize, ok := request.(*mcp.InitializeRequest); ok {
		return initialize.Params.ClientInfo.Name
	}
	if info := server.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientInfo != nil {
		return info.ClientInfo.Name
	}
	return ""
}

// answer is the one way into every tool. Whatever goes wrong is a result, for the model to read.
func (a *agent) answer(ctx context.Context, tool tool, params mcp.CallToolParams) *mcp.CallToolResult {
	call, err := tool.decode(params.RawArguments)
	if err = cmp.Or(err, a.identify(params.Meta)); err != nil {
		return mcp.NewToolResultError(explain(err))
	}
	text, err := call.run(ctx, a)
	if err != nil {
		return mcp.NewToolResultError(explain(err))
	}
	return mcp.NewToolResultText(text)
}

// explain adds the fix to an error that leaves it to each interface.
func explain(err error) string {
	if errors.Is(err, workspace.ErrNoRepository) {
		return prompt.NeedsRepository(err)
	}
	return err.Error()
}
