package main

import (
	"cmp"
	"context"
	"sync"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/run/runtest/journal"
	"git-ws/review/prompt"
)

func shell(line string) []acp.ToolCallStartOpt {
	return []acp.ToolCallStartOpt{acp.WithStartKind(acp.ToolKindExecute), acp.WithStartRawInput(mcpclient.Args{"command": line})}
}

// request announces a call, and words the request for it.
func (a *agent) request(title string, details ...acp.ToolCallStartOpt) acp.RequestPermissionRequest {
	id := a.nextCall()
	a.update(acp.StartToolCall(id, title, append(details, acp.WithStartStatus(acp.ToolCallStatusPending))...))
	return acp.RequestPermissionRequest{SessionId: a.session, ToolCall: acp.ToolCallUpdate{ToolCallId: id}, Options: []acp.PermissionOption{
		{OptionId: "always", Name: "Always", Kind: acp.PermissionOptionKindAllowAlways},
		{OptionId: "allow", Name: "Allow", Kind: acp.PermissionOptionKindAllowOnce},
		{OptionId: "reject", Name: "Reject", Kind: acp.PermissionOptionKindRejectOnce},
	}}
}

// send returns the answer to a request, and reports how the call has ended.
func (a *agent) send(ctx context.Context, request acp.RequestPermissionRequest) (answer string) {
	// The protocol has the client answer even when it cancels the turn.
	chosen := must(acp.SendRequest[acp.RequestPermissionResponse](a.connection, context.WithoutCancel(ctx),
		acp.ClientMethodSessionRequestPermission, request)).Outcome.Selected
	if chosen == nil {
		a.record(journal.Answered, "cancelled")
		return "cancelled"
	}
	a.record(journal.Answered, string(chosen.OptionId))
	status := acp.ToolCallStatusCompleted
	if chosen.OptionId == "reject" {
		status = acp.ToolCallStatusFailed
	}
	a.update(acp.UpdateToolCall(request.ToolCall.ToolCallId, acp.WithUpdateStatus(status)))
	return string(chosen.OptionId)
}

// permit asks for a call, and hands the question back if it may not make it.
func (a *agent) permit(ctx context.Context, q question, title string, request acp.RequestPermissionRequest) error {
	switch a.send(ctx, request) {
	case "cancelled":
		<-ctx.Done()
		return errRest
	case "reject":
		if _, err := a.call(prompt.ListTool, nil); err != nil { // This is how it learns why.
			return err
		}
		return cmp.Or(a.act(q, "refine", "I need "+title), errLeft)
	}
	return nil
}

func (a *agent) askTwice(ctx context.Context, line string) {
	var both sync.WaitGroup
	for range 2 {
		request := a.request(line, shell(line)...)
		both.Go(func() { a.send(ctx, request) })
	}
	both.Wait()
}

func (a *agent) retract(ctx context.Context, line string) {
	request := a.request(line, shell(line)...)
	wanted, takeBack := context.WithCancel(ctx)
	go func() {
		defer takeBack()
		a.await(ctx, "retract", "retract")
	}()
	_, _ = acp.SendRequest[acp.RequestPermissionResponse](a.connection, wanted, acp.ClientMethodSessionRequestPermission, request) // It wants no answer.
	a.update(acp.UpdateToolCall(request.ToolCall.ToolCallId, acp.WithUpdateStatus(acp.ToolCallStatusFailed)))
}
