package lsp

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"git-ws/cmd/internal/api"
	"git-ws/review"
)

// This file makes each method of the API a command.

// changedNotification is the API's changed, under a name that a language server may use.
const changedNotification = "git-ws/changed"

// methodsByCommand leaves out $/cancelRequest, which is the protocol's own.
var methodsByCommand = sync.OnceValue(func() map[string]string {
	methods := map[string]string{}
	for _, method := range api.Methods() {
		if !strings.HasPrefix(method, "$/") {
			methods[commandPrefix+strings.ReplaceAll(method, " ", ".")] = method
		}
	}
	return methods
})

func commandNames() []string {
	return append(slices.Clone(ownCommands), slices.Sorted(maps.Keys(methodsByCommand()))...)
}

// callAPI gives the method's own result, or its own error with the reason.
func (s *server) callAPI(ctx context.Context, command string, params []byte) (protocol.LSPAny, error) {
	var result any
	var err error
	switch method, found := methodsByCommand()[command]; {
	case !found:
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "There is no command %q.", review.Shorten(command, longestLabel))
	case method == "subscribe":
		result, err = s.subscribe(ctx, params)
	case method == "unsubscribe":
		s.subscription.end()
		s.subscription, result = nil, struct{}{}
	default:
		result, err = s.api.Call(ctx, method, params)
	}
	if err == nil {
		return json.Marshal(result)
	}
	refusal := api.ErrorOf(err)
	data, err := json.Marshal(refusal.Data)
	if err != nil {
		return nil, err
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.Code(refusal.Code), Message: plainLine(refusal.Message), Data: data}
}

// subscription is a running watch of the API's. A nil one tells of nothing.
type subscription struct {
	changed chan api.State
	stop    context.CancelFunc
}

func (s *subscription) states() <-chan api.State {
	if s == nil {
		return nil
	}
	return s.changed
}

func (s *subscription) end() {
	if s != nil {
		s.stop()
	}
}

func (s *server) subscribe(ctx context.Context, params []byte) (api.State, error) {
	var wanted struct {
		api.Interest
		Workspace string `json:"workspace"`
	}
	if len(params) > 0 {
		if err := json.Unmarshal(params, &wanted); err != nil {
			return api.State{}, &review.Refusal{Reason: review.BadInput, Message: "Those are not the parameters of subscribe: " + err.Error()}
		}
	}
	ctx, stop := context.WithCancel(ctx)
	next := &subscription{make(chan api.State), stop}
	s.subscription.end()
	s.subscription = next
	go func() {
		err := s.api.Watch(ctx, wanted.Workspace, wanted.Interest, func(state api.State) {
			select {
			case next.changed <- state:
			case <-ctx.Done():
			}
		})
		if ctx.Err() == nil {
			s.failed <- err
		}
	}()
	select {
	case state := <-next.changed:
		return state, nil
	case err := <-s.failed:
		return api.State{}, err
	case <-ctx.Done():
		return api.State{}, ctx.Err()
	}
}

func (s *server) announce(state api.State) error {
	data, err := json.Marshal(state)
	if err == nil {
		s.client.write(jsonrpc2.NewNotification(changedNotification, data))
	}
	return err
}
