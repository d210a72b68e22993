package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/run/runtest/journal"
	"git-ws/review/process"
	"git-ws/review/prompt"
)

const (
	note    = "why :: the script says so"
	rubbish = "<<< not the protocol >>>"
)

func (a *agent) step(ctx context.Context, q question, step string) (err error) {
	switch verb, rest, _ := strings.Cut(step, " "); verb {
	case "once":
		marker := filepath.Join(a.dir, fmt.Sprintf("once-%x", sha256.Sum256([]byte(q.id+rest))))
		if err := os.Mkdir(marker, 0o700); !errors.Is(err, fs.ErrExist) {
			check(err)
			return a.step(ctx, q, rest)
		}
	case "say":
		a.stream(acp.UpdateAgentMessageText, rest)
	case "think":
		a.stream(acp.UpdateAgentThoughtText, rest)
	case "run":
		a.update(acp.StartToolCall(a.nextCall(), rest, acp.WithStartKind(acp.ToolKindExecute), acp.WithStartStatus(acp.ToolCallStatusCompleted)))
	case "start":
		a.update(acp.StartToolCall(a.nextCall(), rest, acp.WithStartKind(acp.ToolKindExecute), acp.WithStartStatus(acp.ToolCallStatusInProgress)))
	case "permit":
		return a.permit(ctx, q, rest, a.request(rest, shell(rest)...))
	case "always":
		request := a.request(rest, shell(rest)...)
		request.Options = slices.DeleteFunc(request.Options, func(option acp.PermissionOption) bool { return option.OptionId == "allow" })
		return a.permit(ctx, q, rest, request)
	case "twice":
		a.askTwice(ctx, rest)
	case "retract":
		a.retract(ctx, rest)
	case "edit":
		path, text := must(filepath.Abs(rest)), "written by "+a.name+"\n"
		old, _ := os.ReadFile(path) // It may be a new file.
		err = a.permit(ctx, q, rest, a.request(rest, acp.WithStartKind(acp.ToolKindEdit), acp.WithStartContent([]acp.ToolCallContent{acp.ToolDiffContent(path, text, string(old))})))
		if err == nil {
			check(os.WriteFile(path, []byte(text), 0o600))
		}
	case "ask":
		_, err = a.call(prompt.QuestionTool, mcpclient.Args{"label": rest, "note": note})
	case "tell":
		_, err = a.call(prompt.FactTool, mcpclient.Args{"label": rest, "about": q.id})
	case "refine":
		_, err = a.call(prompt.QuestionTool, mcpclient.Args{"id": q.id, "label": rest, "note": note, "act": "refine"})
		return cmp.Or(err, errLeft)
	case "?":
		return cmp.Or(a.step(ctx, q, "tell It means this"), a.step(ctx, q, "refine Is it clear now?"))
	case "call":
		tool, text, _ := strings.Cut(rest, " ")
		var args mcpclient.Args
		check(json.Unmarshal([]byte(strings.ReplaceAll(text, "{id}", q.id)), &args))
		_, _ = a.call(tool, args) // A test finds a refusal in the journal.
	case "delegate":
		return a.delegate(q, rest)
	case "await":
		a.await(ctx, step, rest)
	case "ramble":
		a.stream(acp.UpdateAgentMessageText, strings.Repeat("furthermore ", prompt.LongProse/10))
		fallthrough
	case "hang":
		a.record(journal.Waiting, step)
		<-ctx.Done()
	case "idle":
		return errRest
	case "spawn":
		a.spawn()
	case "error":
		code, message, _ := strings.Cut(rest, " ")
		return acp.NewRequestError(must(strconv.Atoi(code)), message, nil)
	default:
		return a.fault(verb)
	}
	return err
}

func (a *agent) fault(verb string) error {
	switch verb {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "throw":
		fmt.Fprint(os.Stderr, "loading plug-ins\n\nTypeError: cheese is not a function\n"+strings.Repeat("    at eat (/agent.js:1:1)\n", 10)+"\nNode.js v24.16.0\n")
		os.Exit(1)
	case "fail":
		return acp.NewInternalError(map[string]string{"details": "the model fell over"})
	case "limit":
		return acp.NewInternalError(map[string]string{"details": "429 Too Many Requests"})
	case "deaf":
		a.record(journal.Waiting, verb)
		<-a.connection.Done()
	case "rubbish":
		must(fmt.Println(rubbish))
	case "babble":
		for {
			must(fmt.Println(rubbish))
		}
	}
	return nil
}

func (a *agent) stream(chunk func(string) acp.SessionUpdate, text string) {
	for word := range strings.SplitAfterSeq(text+"\n", " ") {
		a.update(chunk(word))
	}
}

func (a *agent) await(ctx context.Context, step, gate string) {
	a.record(journal.Waiting, step)
	for ctx.Err() == nil && !a.isOpen(gate) {
		time.Sleep(journal.Pace)
	}
}

func (a *agent) isOpen(gate string) bool {
	_, err := os.Stat(filepath.Join(a.dir, journal.GatePrefix+gate))
	return err == nil
}

func (a *agent) delegate(q question, order string) error {
	if q.parts == 0 {
		to, label, _ := strings.Cut(order, " ")
		if _, err := a.call(prompt.DelegateTool, mcpclient.Args{"to": to, "label": label, "note": note}); err != nil {
			return cmp.Or(a.act(q, "refine", "I cannot delegate"), errLeft)
		}
	} else if q.openParts == 0 {
		return nil
	}
	return errRest
}

// spawn starts processes that are hard to be rid of: they ignore a closed input, and two leave the group.
func (a *agent) spawn() {
	const longSleep = "600"
	child, leader := exec.Command("sleep", longSleep), exec.Command("sleep", longSleep)
	orphaner := exec.Command("sh", "-c", "sleep "+longSleep+" >/dev/null 2>&1 & echo $!")
	leader.SysProcAttr, orphaner.SysProcAttr = process.Detached(), process.Detached()
	for _, process := range []*exec.Cmd{child, leader} {
		check(process.Start())
		a.record(journal.Started, strconv.Itoa(process.Process.Pid))
	}
	a.record(journal.Started, strconv.Itoa(a.tools.Pid()))
	a.record(journal.Started, strings.TrimSpace(string(must(orphaner.Output()))))
}
