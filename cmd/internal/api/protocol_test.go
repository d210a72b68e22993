package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/api/apitest"
	"git-ws/cmd/internal/service"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/viewed"
)

func TestABadMessageGetsAnErrorAndTheServerGoesOn(t *testing.T) {
	s := newScene(t)
	for _, test := range []struct {
		line, id string
		code     int
	}{
		{`{"jsonrpc":"2.0","id":1,"method":`, "null", -32700},
		{`{"jsonrpc":"2.0","id":1,"method":"raise","params":{"text":"caf` + "\xe9" + `"}}`, "1", -32700},
		{strings.Repeat("[", 100_000), "null", -32700},
		{`{"jsonrpc":"2.0","id":1,"method":"raise","params":{"text":"` + strings.Repeat("x", api.MaxMessageSize) + `"}}`, "1", -32600},
		{strings.Repeat("x", api.MaxMessageSize+1), "null", -32600},
		{`[]`, "null", -32600},
		{`null`, "null", -32600},
		{`{"id":"a","method":"list"}`, `"a"`, -32600},
		{`{"jsonrpc":"2.0","id":{},"method":"list"}`, "null", -32600},
		{`{"jsonrpc":"2.0","method":1}`, "null", -32600},
		{`{"jsonrpc":"2.0","id":1.50,"method":"nope"}`, "1.50", -32601},
		{`{"jsonrpc":"2.0","id":null,"method":"list","params":[1]}`, "null", -32602},
	} {
		s.WriteLine(test.line)
		var answer apitest.Message
		if s.decode(string(s.ReadLine()), &answer); answer.Error == nil || answer.Error.Code != test.code || string(answer.ID) != test.id {
			t.Errorf("%.70s got %s, %+v", test.line, answer.ID, answer.Error)
		}
	}
	same(s, len(call[api.Listing](s, "list", nil).Headings), 1)
}

func TestBatchesAndNotifications(t *testing.T) {
	s := newScene(t)
	const raise = `{"jsonrpc":"2.0","method":"raise","params":{"text":"Quietly"}}`
	s.WriteLine("\r\n" + raise + "\r\n[" + raise + `,{"jsonrpc":"2.0","method":"nope"}]`)
	s.WriteLine(`[{"jsonrpc":"2.0","id":"slow","method":"diff"},` + raise + `,1,{"jsonrpc":"2.0","id":"list","method":"list"}]`)
	var answers []apitest.Message
	if s.decode(string(s.ReadLine()), &answers); len(answers) != 3 {
		t.Fatalf("%+v", answers)
	}
	same(s, string(answers[0].ID), `"slow"`)
	same(s, answers[1].Error.Data.Reason, api.BadMessage)
	var listing api.Listing
	s.decode(string(answers[2].Result), &listing)
	same(s, len(listing.Headings), 4)
}

func TestASlowCallHoldsUpNoOtherAndCanBeCancelled(t *testing.T) {
	s := newRepo(t)
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	gate := filepath.Join(dir, "gate")
	script := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in *diff*) until [ -e '%s' ]; do sleep 0.01; done;; esac\nexec '%s' \"$@\"\n", gate, git)
	s.repo.Write("slow-git", script) // A file that this process has just written may be busy, so a child makes the program.
	if out, err := exec.Command("install", s.repo.Path("slow-git"), filepath.Join(dir, "git")).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s.Client = apitest.Start(t, s.repo.Dir, []string{"PATH=" + dir + string(filepath.ListSeparator) + os.Getenv("PATH")})
	open := func() {
		if err := os.WriteFile(gate, nil, 0o600); err != nil {
			t.Error(err)
		}
	}
	defer open()

	cancelled, kept := s.Send("diff", params{"revspec": "HEAD"}), s.Send("diff", params{"revspec": "HEAD"})
	same(s, call[api.Receipt](s, "later", params{"id": s.id, "seen": "any"}).Changed, true)
	s.WriteLine(fmt.Sprintf(`{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":%d}}`, cancelled))
	if answer := s.Answer(cancelled); answer.Error == nil || answer.Error.Data.Reason != api.Cancelled {
		t.Errorf("the cancelled call got %s, %v", answer.Result, answer.Error)
	}
	open()
	same(s, bytes.Contains(s.Answer(kept).Result, []byte("+const limit = 10")), true)
}

func TestItStartsWithNothingAndTellsWhatAppears(t *testing.T) {
	t.Parallel()
	dir := gittest.TempDir(t)
	s := &scene{T: t, Client: apitest.Start(t, dir, []string{"GIT_CEILING_DIRECTORIES=" + filepath.Dir(dir)})}
	same(s, call[api.Description](s, "describe", params{"methods": false}).Protocol, 1)
	same(s, call[api.State](s, "subscribe", nil).Reason, api.NoRepository)
	s.refused(api.NoRepository, "list", nil)

	s.repo = gittest.At(t, dir)
	s.repo.Git("init", "--initial-branch", "main")
	s.changed(func(state api.State) bool { return state.Reason == api.NoWorkspace })
	s.refused(api.NoWorkspace, "list", nil)

	s.repo.Write("login.go", codeAfter)
	s.repo.Commit("Start")
	call[api.Receipt](s, "raise", params{"text": "The first"})
	s.changed(func(state api.State) bool { return state.Workspace == "main" && state.Counts.Yours == 1 })
	s.ask("Is ten right?")
	s.changed(func(state api.State) bool { return state.Waiting == 1 })

	s.repo.Git("ws", "new", "other")
	s.changed(func(state api.State) bool { return state.Workspace == "other" })
	s.repo.Git("ws", "switch", "main")
	s.changed(func(state api.State) bool { return state.Waiting == 1 && slices.Contains(state.What, api.Choice) })
	s.repo.Git("switch", "--create", "topic")
	s.changed(func(state api.State) bool { return state.Reason == api.NoWorkspace })
}

func TestOnlyChangesAreTold(t *testing.T) {
	s := newScene(t)
	call[api.State](s, "subscribe", nil)
	for _, read := range []string{"status", "show", "review", "draft list"} {
		call[any](s, read, nil)
	}
	s.repo.Git("ws", "list")
	s.repo.Git("ws", "viewed", "login.go")
	same(s, fmt.Sprint(s.changed(func(api.State) bool { return true }).What), "[viewed]")
	same(s, call[api.Review](s, "review", nil).Files[0].Viewed, viewed.Yes)

	call[api.State](s, "subscribe", params{"code": true})
	s.repo.Write("login.go", codeBefore)
	s.changed(func(state api.State) bool { return slices.Contains(state.What, api.Code) })
}

func FuzzServe(f *testing.F) {
	repo := gittest.New(f)
	repo.Write("login.go", codeBefore)
	repo.Commit("Start")
	repo.Git("ws", "raise", "Why five?", "--at", "login.go:3")
	server := api.New(service.API{Dir: repo.Dir, ReadOnly: true})
	f.Cleanup(func() {
		if err := server.Close(); err != nil {
			f.Error(err)
		}
	})
	for _, seed := range []string{
		`{"jsonrpc":"2.0","id":1,"method":"list","params":{"where":["a<"],"path":"login.go:3","sort":"-state"}}`,
		`[{"jsonrpc":"2.0","id":"a","method":"show","params":{"id":"a"}},1,{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":"a"}}]`,
		`{"jsonrpc":"2.0","id":null,"method":"picture","params":{"id":"","place":-1}}` + "\n\xff\n{}",
		`{"jsonrpc":"2.0","id":2,"method":"next","params":{"id":"x","back":true,"workspace":"main"}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var out bytes.Buffer
		last := "\n" + `{"jsonrpc":"2.0","id":"last","method":"describe","params":{"methods":false}}`
		if err := server.ServeLines(t.Context(), strings.NewReader(string(input)+last), &out); err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(out.Bytes()) {
			if !bytes.HasPrefix(line, []byte("[")) {
				line = slices.Concat([]byte("["), line, []byte("]"))
			}
			var answers []apitest.Message
			if err := json.Unmarshal(line, &answers); err != nil || len(answers) == 0 {
				t.Fatalf("%v in %s", err, line)
			}
			for _, answer := range answers {
				if failure := answer.Error; answer.ID == nil || (failure == nil) == (answer.Result == nil) ||
					failure != nil && (failure.Code == -32603 || failure.Data.Reason == review.Reason("")) {
					t.Fatalf("it answered %s", line)
				}
			}
		}
		if !bytes.Contains(out.Bytes(), []byte(`"id":"last","result"`)) {
			t.Fatalf("the server did not go on: %s", out.Bytes())
		}
	})
}
