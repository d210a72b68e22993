// Scripted-agent is the agent of package runtest, which says how to script it.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/run/runtest/journal"
)

type agent struct {
	name, dir, models  string
	noLogin, forgetful bool
	resumes            bool
	mode               string
	replay, balks      int

	connection *acp.Connection
	journal    *os.File
	session    acp.SessionId
	tools      *mcpclient.Client
	calls      int

	mutex  sync.Mutex
	cancel context.CancelFunc // of the turn
}

func main() {
	log.SetFlags(0)
	a := &agent{cancel: func() {}}
	flag.StringVar(&a.name, "name", "", "what it signs its results with")
	flag.StringVar(&a.dir, "dir", "", "where its journal is")
	flag.StringVar(&a.models, "models", "", "its models, separated by commas")
	flag.BoolVar(&a.noLogin, "no-login", false, "refuse to open a conversation")
	flag.BoolVar(&a.forgetful, "forgetful", false, "refuse to load a conversation")
	flag.BoolVar(&a.resumes, "resumes", false, "offer session/resume, and refuse session/load")
	flag.StringVar(&a.mode, "mode", "", "the mode that it starts in")
	flag.IntVar(&a.replay, "replay", 0, "how many updates a loaded conversation has")
	flag.IntVar(&a.balks, "balks", 0, "the code with which it fails to load a conversation")
	mute := flag.Bool("mute", false, "answer nothing")
	flag.Parse()

	a.journal = must(os.OpenFile(filepath.Join(a.dir, journal.File), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600))
	a.record(journal.Started, strconv.Itoa(os.Getpid()))
	if *mute {
		must(io.Copy(io.Discard, os.Stdin))
		return
	}
	connected := make(chan struct{})
	a.connection = acp.NewConnection(func(ctx context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
		<-connected
		return a.handle(ctx, method, params)
	}, os.Stdout, os.Stdin)
	a.connection.SetLogger(slog.New(slog.DiscardHandler))
	close(connected)
	<-a.connection.Done()
}

// must and check end the agent on what no script asks for. The runner reports that as a crash.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func (a *agent) record(kind journal.Kind, text string) {
	check(json.NewEncoder(a.journal).Encode(journal.Event{At: time.Now(), Kind: kind, Text: text}))
}

func (a *agent) handle(ctx context.Context, method string, raw json.RawMessage) (any, *acp.RequestError) {
	var params struct {
		SessionID      acp.SessionId
		Cwd            string
		McpServers     []acp.McpServerStdio
		Prompt         []struct{ Text string }
		Value, ModelID string
		ConfigID       string
	}
	check(json.Unmarshal(raw, &params))
	switch method {
	case acp.AgentMethodInitialize:
		can := acp.AgentCapabilities{LoadSession: true}
		if a.resumes {
			can.SessionCapabilities.Resume = &acp.SessionResumeCapabilities{}
		}
		return acp.InitializeResponse{ProtocolVersion: acp.ProtocolVersionNumber, AgentCapabilities: can}, nil
	case acp.AgentMethodSessionNew, a.reopenMethod():
		return a.open(ctx, params.SessionID, params.Cwd, params.McpServers[0])
	case acp.AgentMethodSessionSetConfigOption:
		if params.ConfigID == "mode" {
			if params.Value == "default" {
				a.mode = params.Value
			}
			a.record(journal.ModeSet, a.mode)
			return a.settings(), nil
		}
		if !slices.Contains(strings.Split(a.models, ","), params.Value) {
			return nil, acp.NewInvalidParams(map[string]string{"details": "no such model"})
		}
		a.record(journal.ModelSet, params.Value)
		return a.settings(), nil
	case acp.AgentMethodSessionPrompt:
		return a.prompt(ctx, params.Prompt[0].Text)
	case acp.AgentMethodSessionCancel:
		a.mutex.Lock()
		defer a.mutex.Unlock()
		a.record(journal.Cancelled, "")
		a.cancel()
		return nil, nil
	}
	return nil, acp.NewMethodNotFound(method)
}

func (a *agent) reopenMethod() string {
	if a.resumes {
		return acp.AgentMethodSessionResume
	}
	return acp.AgentMethodSessionLoad
}

// open loads a conversation, or with no id begins one.
func (a *agent) open(ctx context.Context, id acp.SessionId, dir string, server acp.McpServerStdio) (any, *acp.RequestError) {
	a.session = id
	switch {
	case a.noLogin:
		return nil, acp.NewAuthRequired(nil)
	case id == "":
		a.session = acp.SessionId(a.name + "-" + strconv.Itoa(os.Getpid()))
		a.record(journal.Began, dir)
	case a.forgetful:
		return nil, acp.NewInvalidParams(map[string]string{"details": "no such conversation"})
	case a.balks != 0 && !a.isOpen("load"):
		return nil, acp.NewRequestError(a.balks, "Not just now", nil)
	default:
		for range a.replay {
			a.update(acp.UpdateAgentMessageText("said long ago\n"))
		}
		a.record(journal.Loaded, string(id))
	}
	var env []string // Like some real agents, it passes on little of its own.
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "GIT_WS") {
			env = append(env, variable)
		}
	}
	for _, variable := range server.Env {
		env = append(env, variable.Name+"="+variable.Value)
	}
	flags := slices.DeleteFunc(server.Args, func(arg string) bool { return arg == "mcp" })
	a.tools = must(mcpclient.Start(ctx, mcpclient.Options{Binary: server.Command, Flags: flags, Env: env, Name: "scripted"}))
	return a.settings(), nil
}

func (a *agent) settings() json.RawMessage {
	first, _, _ := strings.Cut(a.models, ",")
	option := `{"id":"model","name":"Model","type":"select","currentValue":` + strconv.Quote(first) + `,"options":[]}`
	if a.mode != "" {
		option += `,{"id":"mode","name":"Mode","type":"select","currentValue":` + strconv.Quote(a.mode) + `,"options":[]}`
	}
	return json.RawMessage(`{"sessionId":` + strconv.Quote(string(a.session)) + `,"configOptions":[` + option + `]}`)
}

func (a *agent) prompt(ctx context.Context, text string) (any, *acp.RequestError) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a.mutex.Lock()
	a.cancel = cancel
	a.record(journal.Prompted, text)
	a.mutex.Unlock()

	if failure, failed := errors.AsType[*acp.RequestError](a.work(ctx, text)); failed {
		return nil, failure
	}
	reason := acp.StopReasonEndTurn
	if ctx.Err() != nil {
		reason = acp.StopReasonCancelled
	}
	a.record(journal.Ended, string(reason))
	return acp.PromptResponse{StopReason: reason}, nil
}

func (a *agent) update(update acp.SessionUpdate) {
	check(a.connection.SendNotification(context.Background(), acp.ClientMethodSessionUpdate, acp.SessionNotification{SessionId: a.session, Update: update}))
}
