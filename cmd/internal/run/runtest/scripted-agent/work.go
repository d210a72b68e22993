package main

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/run/runtest/journal"
	"git-ws/review/prompt"
)

var (
	// errLeft ends a question's script early, and errRest the whole turn.
	errLeft = errors.New("the question is no longer the agent's")
	errRest = errors.New("the agent has had enough")
)

// question is a row of a listing.
type question struct {
	id, script string
	held       bool
	// parts and openParts count what was delegated from it.
	parts, openParts int
}

// first reads the first question of a listing that is the agent's.
func first(listing string) (q question, found bool) {
	for line := range strings.SplitSeq(listing, "\n") {
		words := strings.Fields(line)
		_, said, isRow := strings.Cut(line, " — ")
		switch {
		case !found:
			if found = isRow && len(words) > 1 && (words[0] == "held" || words[0] == "yours"); found {
				q = question{id: words[1], script: said, held: words[0] == "held"}
			}
		case !strings.HasPrefix(line, " "):
			return q, true
		case strings.HasPrefix(line, "  - part "):
			q.parts++
			if strings.HasSuffix(line, ":: open") {
				q.openParts++
			}
		case strings.HasPrefix(said, "me: "):
			q.script = strings.TrimPrefix(said, "me: ")
		}
	}
	return q, found
}

// work goes through the agent's questions, starting from those that it was told of.
func (a *agent) work(ctx context.Context, listing string) error {
	for ctx.Err() == nil {
		q, found := first(listing)
		if !found {
			return nil
		}
		if err := a.workOn(ctx, q); err != nil && !errors.Is(err, errLeft) {
			return err
		}
		if ctx.Err() == nil {
			listing, _ = a.call(prompt.ListTool, nil) // A refusal lists nothing.
		}
	}
	return nil
}

func (a *agent) workOn(ctx context.Context, q question) error {
	if !q.held {
		if err := a.act(q, "work", ""); err != nil {
			return err
		}
		a.record(journal.Took, q.id)
	}
	for step := range strings.SplitSeq(q.script, "; ") {
		if err := a.step(ctx, q, step); err != nil || ctx.Err() != nil {
			return err
		}
	}
	if reply, _ := a.call(prompt.StateTool, mcpclient.Args{"id": q.id, "act": "close"}); !strings.Contains(reply, "close-for-sure") {
		return errLeft // The refusal is meant to ask whether it is sure.
	}
	return a.act(q, "close-for-sure", "Done by "+a.name+".")
}

func (a *agent) act(q question, act, result string) error {
	args := mcpclient.Args{"id": q.id, "act": act}
	if result != "" {
		args["result"] = result
	}
	_, err := a.call(prompt.StateTool, args)
	return err
}

// call calls a workspace tool. A refusal is [errLeft].
func (a *agent) call(tool string, args mcpclient.Args) (string, error) {
	id := a.nextCall()
	a.update(acp.StartToolCall(id, "mcp__ws__"+tool, acp.WithStartStatus(acp.ToolCallStatusInProgress)))
	result := must(a.tools.Call(context.Background(), tool, args))
	a.update(acp.UpdateToolCall(id, acp.WithUpdateStatus(acp.ToolCallStatusCompleted)))
	if result.IsError {
		a.record(journal.Refused, result.Text)
		return result.Text, errLeft
	}
	a.record(journal.Replied, result.Text)
	return result.Text, nil
}

func (a *agent) nextCall() acp.ToolCallId {
	a.calls++
	return acp.ToolCallId(strconv.Itoa(a.calls))
}
