package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
	"git-ws/review/workspace"
)

// The server's own commands. Each method of the API is one too, after commandPrefix.
const (
	commandPrefix   = "git-ws."
	nextCommand     = commandPrefix + "walk.next"
	previousCommand = commandPrefix + "walk.previous"
	threadCommand   = commandPrefix + "lsp.thread"
	offerCommand    = commandPrefix + "lsp.offer"
	newCommand      = commandPrefix + "lsp.new"
)

var ownCommands = []string{nextCommand, previousCommand, threadCommand, offerCommand, newCommand}

// execute shows a failure of the server's own commands as a message, since some editors only log an error.
func (s *server) execute(ctx context.Context, params protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	if len(params.Arguments) > 1 {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "A command takes one argument at most.")
	}
	var argument []byte
	if len(params.Arguments) == 1 {
		argument = params.Arguments[0]
	}
	if !slices.Contains(ownCommands, params.Command) {
		return s.callAPI(ctx, params.Command, argument)
	}
	err := s.needWorkspace()
	if err == nil {
		err = s.run(params.Command, argument)
	}
	if _, isFault := errors.AsType[*jsonrpc2.Error](err); isFault {
		return nil, err
	}
	s.report(err)
	return protocol.LSPAny("null"), nil
}

func (s *server) run(command string, argument []byte) error {
	switch command {
	case nextCommand:
		return s.step(1)
	case previousCommand:
		return s.step(-1)
	case threadCommand:
		return withArgument(argument, s.openThread)
	case offerCommand:
		return withArgument(argument, s.pick)
	default:
		return withArgument(argument, s.beginNew)
	}
}

func withArgument[T any](data []byte, run func(T) error) error {
	var argument T
	if err := json.Unmarshal(data, &argument); err != nil {
		return jsonrpc2.Errorf(jsonrpc2.InvalidParams, "The argument cannot be read: %v.", err)
	}
	return run(argument)
}

// pick carries out an offer, or opens the draft of one that needs a text.
func (s *server) pick(p picked) error {
	if p.Workspace != s.ws.Name() {
		return fmt.Errorf("the workspace is now %s, so nothing was sent", s.ws.Name())
	}
	ws, request, again := s.ws, p.Request, s.unconfirmed
	s.unconfirmed = ""
	if p.Ask != "" {
		return s.beginDraft(request, p.Ask)
	}
	request = s.asSeen(request)
	question := fmt.Sprint(request.ID, request.Seen, p.Confirm)
	if p.Confirm == "" || question == again {
		return s.act(ws, request)
	}
	yes := protocol.MessageActionItem{Title: p.Label}
	params := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeWarning, Message: plainLine(p.Confirm), Actions: []protocol.MessageActionItem{yes, {Title: "Cancel"}}}
	s.client.call(protocol.MethodWindowShowMessageRequest, s.client.encode(params), func(response *jsonrpc2.Response) error {
		if response.Err() != nil { // This editor cannot ask.
			s.unconfirmed = question
			return fmt.Errorf("%s Pick “%s” again to confirm", p.Confirm, p.Label)
		}
		chosen, err := decode[*protocol.MessageActionItem](response.Result())
		if err != nil || chosen == nil || chosen.Title != yes.Title {
			return err
		}
		return s.act(ws, request)
	})
	return nil
}

// act carries out a request, and shows its receipt.
func (s *server) act(ws *workspace.Workspace, request action.Request) error {
	receipt, err := action.Execute(ws, request)
	if err != nil {
		return err
	}
	for _, id := range []review.ID{request.ID, receipt.ID} {
		if heading, found := receipt.After.Get(id); found {
			s.noteOwn(heading.Top())
		}
	}
	s.reload()
	s.say(protocol.MessageTypeInfo, strings.Join(append([]string{receipt.Words(longestQuote)}, receipt.Warnings...), " "))
	// The next step must come to what followed this heading, and not start again from the top.
	if walk := review.IDsOf(receipt.Before.Walk()); slices.Contains(walk, request.ID) {
		s.cursor.ID = request.ID
		if !s.waiting[request.ID] {
			s.cursor, _ = s.cursor.Step(receipt.Before, -1)
		}
	}
	return nil
}

// beginNew opens the draft of a subject or a note, which keeps the buffer as it is now.
func (s *server) beginNew(on selection) error {
	doc := s.documents[on.URI]
	if doc == nil || doc.path == "" || doc.version != on.Version {
		return errors.New("the file has changed since those lines were selected; select them again")
	} else if doc.mayBeBehind {
		return errors.New("the server may have missed an edit; change this file or open it again, and then select the lines")
	}
	at := place.Request{File: doc.file, Line: on.Line, EndLine: on.EndLine}
	if doc.text == "" {
		at = place.Request{File: doc.file}
	}
	request := action.Request{Name: on.Name, At: []place.Request{at}, Content: new(doc.text)}
	if !request.IsNewHeading() {
		return jsonrpc2.NewError(jsonrpc2.InvalidParams, "The name must be raise or note.")
	}
	where := review.Place{Path: doc.path, Line: at.Line, EndLine: at.EndLine}
	return s.beginDraft(request, fmt.Sprintf("On %s, for %s", where, action.RecipientOf(request).Label))
}
