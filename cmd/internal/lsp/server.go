// Package lsp is git ws lsp: a language server that shows each open heading at its line, in any editor.
//
// One goroutine has all the state, and handles the editor's messages and the file events in turn.
package lsp

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/heap"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const (
	// backlog is how many messages are read ahead, so that the editor can go on writing while the server works.
	backlog = 64
	// heapGrowth is a quarter of Go's own, in percent, since an editor keeps a server running for each project.
	heapGrowth = 25
)

type server struct {
	service.LSP
	client       *client
	capabilities *protocol.ClientCapabilities
	isShutDown   bool
	// changed is signalled when the workspace may have, and failed takes what ends a watch.
	changed writers.Signal
	failed  chan error

	api *api.Server
	// subscription is set while the editor wants the API's notifications.
	subscription *subscription

	// repo is nil outside a repository, and ws, snapshot and places are while there is no workspace.
	repo     *workspace.Repo
	ws       *workspace.Workspace
	snapshot *workspace.Snapshot
	places   *code.OpenPlaces
	// waiting are the headings of the walk.
	waiting map[review.ID]bool
	// trouble is the last thing that was said unasked, which is not said again.
	trouble string

	documents map[uri.URI]*document
	drafts    openDrafts
	// threads has the heading that each file of a thread shows, by path.
	threads map[string]review.ID
	cursor  screen.Cursor
	clock   screen.Clock
	shown   map[review.ID]*shown
	// unconfirmed is the question that picking the same action again says yes to.
	unconfirmed string
}

// Serve speaks the Language Server Protocol until the editor exits, or the context ends.
func Serve(ctx context.Context, opts service.LSP) (err error) {
	heap.SetGrowth(heapGrowth)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &server{
		LSP: opts, client: &client{out: opts.Out, awaited: map[jsonrpc2.ID]func(*jsonrpc2.Response) error{}},
		clock: screen.Clock{Now: time.Now}, changed: writers.NewSignal(), failed: make(chan error, 1),
		documents: map[uri.URI]*document{}, threads: map[string]review.ID{}, shown: map[review.ID]*shown{},
	}
	defer func() { err = errors.Join(err, s.close()) }()

	inbox, readErr := make(chan incoming, backlog), error(nil)
	go func() {
		defer close(inbox)
		for in := bufio.NewReader(opts.In); ; {
			var next incoming
			if next, readErr = readMessage(in); readErr != nil {
				return
			}
			inbox <- next
		}
	}()
	for s.client.err == nil {
		select {
		case <-ctx.Done():
			return nil
		case next, open := <-inbox:
			if !open && !errors.Is(readErr, io.EOF) && !errors.Is(readErr, io.ErrUnexpectedEOF) {
				return readErr
			} else if note, is := next.message.(*jsonrpc2.Notification); !open || is && note.Method() == protocol.MethodExit {
				return nil
			}
			s.handle(ctx, next)
		case <-s.changed:
			s.reload()
		case state := <-s.subscription.states():
			s.reportOnce(s.announce(state))
		case <-s.drafts.events():
			s.report(s.sendSaved())
		case err := <-s.drafts.errors():
			s.reportOnce(err)
		case err := <-s.failed:
			s.reportOnce(err)
		}
		if len(inbox) == 0 { // Of a burst of keys, only the last is worth following.
			s.publish()
		}
	}
	return s.client.err
}

func (s *server) handle(ctx context.Context, next incoming) {
	switch message := next.message.(type) {
	case nil:
		if next.mayBeEdit {
			s.missedEdit()
		}
		s.client.write(jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, next.fault))
	case *jsonrpc2.Response:
		s.report(s.client.answered(message))
	case *jsonrpc2.Notification:
		if s.capabilities != nil && !s.isShutDown {
			s.reportOnce(s.notified(ctx, message.Method(), message.Params()))
		}
	case *jsonrpc2.Call:
		result, err := s.called(ctx, message.Method(), message.Params())
		if err == nil {
			s.client.write(jsonrpc2.NewResponse(message.ID(), s.client.encode(result), nil))
			return
		}
		fault, isFault := errors.AsType[*jsonrpc2.Error](err)
		if !isFault {
			fault = jsonrpc2.NewError(requestFailed, plainLine(err.Error()))
		}
		s.client.write(jsonrpc2.NewResponse(message.ID(), nil, fault))
	}
}

const requestFailed = jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)

func (s *server) called(ctx context.Context, method string, params []byte) (any, error) {
	switch {
	case s.capabilities == nil && method == protocol.MethodInitialize:
		return handleCall(params, s.initialize)
	case s.capabilities == nil:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "Send initialize first.")
	case s.isShutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "The server has been shut down.")
	}
	switch method {
	case protocol.MethodTextDocumentHover:
		return handleCall(params, s.hover)
	case protocol.MethodTextDocumentCodeAction:
		return handleCall(params, s.codeActions)
	case protocol.MethodTextDocumentCodeLens:
		return handleCall(params, s.codeLenses)
	case protocol.MethodWorkspaceExecuteCommand:
		return handleCall(params, func(params protocol.ExecuteCommandParams) (protocol.LSPAny, error) { return s.execute(ctx, params) })
	case protocol.MethodShutdown:
		s.isShutDown = true
		return nil, s.close() // The editor may end the process as soon as it has the response.
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "There is no method %q.", review.Shorten(method, longestLabel))
}

func (s *server) notified(ctx context.Context, method string, params []byte) error {
	switch method {
	case protocol.MethodInitialized:
		return s.start(ctx)
	case protocol.MethodTextDocumentDidOpen:
		return handleNotification(params, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return s.didChange(params)
	case protocol.MethodTextDocumentDidSave:
		return handleNotification(params, s.didSave)
	case protocol.MethodTextDocumentDidClose:
		return handleNotification(params, s.didClose)
	}
	return nil
}

func (s *server) initialize(params protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.capabilities = &params.Capabilities
	root := params.RootURI //nolint:staticcheck // A client without folders sends nothing else.
	if folders, _ := params.WorkspaceFolders.Get(); len(folders) > 0 {
		root = &folders[0].URI
	}
	if s.Dir == "" && root != nil && root.IsFile() {
		s.Dir = root.FsPath()
	}
	s.api = api.New(service.API{Dir: cmp.Or(s.Dir, "."), Name: s.Name, Version: s.Version, Binary: s.Binary})
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: source, Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			// With whole texts, a message that had to be skipped leaves nothing wrong after the next.
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			HoverProvider: protocol.Boolean(true), CodeActionProvider: protocol.Boolean(true), CodeLensProvider: &protocol.CodeLensOptions{},
			ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: commandNames()},
		},
	}, nil
}
