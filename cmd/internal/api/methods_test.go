package api_test

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/proposal"
	"git-ws/review/screen"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func TestAnActLandsOnlyOnWhatWasSeen(t *testing.T) {
	s := newScene(t)
	second := s.ask("And the name?")
	asked := s.show()
	same(s, asked.Mine, true)
	same(s, asked.Places[0].Now.Line, 3)
	yes := s.offered(asked.Acts, "Yes")
	same(s, yes.Key, "y")

	s.ask("Is ten too many?", "--id", string(s.id))
	s.refused(review.Unseen, string(yes.Name), yes.Params)
	s.refused(review.BadInput, "yes", params{"id": s.id})

	yes = s.offered(s.show().Acts, "Yes")
	s.repo.Git("ws", "new", "other") // The act still goes to the workspace that offered it.
	receipt := call[api.Receipt](s, string(yes.Name), yes.Params)
	same(s, receipt.Changed, true)
	same(s, receipt.Next.ID, second)
	same(s, call[api.Heading](s, "show", params{"id": s.id, "workspace": "main"}).State, review.Todo)
	s.refused(review.UnknownID, "show", params{"id": s.id})
}

// holds reports whether one JSON value has all of another.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if has, found := object[key]; !found || !holds(has, value) {
				return false
			}
		}
		return object != nil
	case []any:
		list, isList := got.([]any)
		return isList && slices.EqualFunc(list, want, holds)
	}
	return reflect.DeepEqual(got, want)
}

func TestReadsGiveTheirCommandsJSONAndFitTheirSchemas(t *testing.T) {
	s := newScene(t)
	id := string(s.id)
	s.repo.Git("ws", "settle", string(s.ask("Is it a constant?")), "-m", "It is")
	s.repo.Git("ws", "rule", "add", "deny", "^Bash")
	s.repo.Git("ws", "field", "add", "due", "date")
	s.repo.Git("ws", "check", "--name", "tests", "--", "echo", "fine")
	s.repo.Git("ws", "review")
	s.repo.Git("ws", "raise", "--hold", "Name it")

	described := map[string]api.MethodInfo{}
	for _, method := range call[api.Description](s, "describe", nil).Methods {
		if _, twice := described[method.Name]; twice || method.About == "" {
			t.Errorf("%s is listed twice, or not described", method.Name)
		}
		described[method.Name] = method
	}
	for _, entry := range action.Table() {
		if _, found := described[string(entry.Name)]; !found {
			t.Errorf("%s is no method", entry.Name)
		}
	}
	for _, test := range []struct {
		method  string
		params  params
		command string
	}{
		{"status", nil, "status"},
		{"list", nil, "list"},
		{"list", params{"state": []string{"asked"}, "path": "login.go:3", "grep": "ten", "group": "state"}, "list --state asked --path login.go:3 --grep ten"},
		{"list", params{"search": "TEN right"}, "list --grep ten"},
		{"show", nil, "show"},
		{"show", params{"id": id[:5]}, "show " + id},
		{"next", nil, "next"},
		{"log", params{"id": id, "max_count": 1}, "log -n 1 " + id},
		{"why", params{"at": []params{{"file": "login.go", "line": 3}}}, "why login.go:3"},
		{"review", nil, "review"},
		{"diff", nil, "diff"},
		{"diff", params{"id": id}, "diff " + id},
		{"diff", params{"new": true}, "diff --new"},
		{"diff", params{"id": id, "since": true}, "diff --since " + id},
		{"diff", params{"id": id, "work": true}, "diff --work " + id},
		{"check", nil, "check"},
		{"writers", nil, "writers"},
		{"output", nil, "run --log"},
		{"waiting", nil, "accept"},
		{"rule list", nil, "rule list"},
		{"field list", nil, "field list"},
		{"walk", nil, ""}, {"org", nil, ""}, {"acts", params{"change": true}, ""}, {"recipients", nil, ""}, {"tour", nil, ""},
		{"permissions", nil, ""}, {"keys", nil, ""}, {"commits", nil, ""}, {"tree", nil, ""}, {"draft list", nil, ""},
		{"check output", params{"name": "tests"}, ""}, {"file", params{"path": "login.go"}, ""}, {"subscribe", nil, ""},
		{"raise", params{"text": "More", "at": []params{{"file": "login.go"}}}, ""},
	} {
		got := call[any](s, test.method, test.params)
		if test.command != "" {
			var want any
			if s.decode(s.repo.Git(strings.Fields("ws "+test.command+" --json")...), &want); !holds(got, want) {
				t.Errorf("%s gave\n%v\nbut %s gave\n%v", test.method, got, test.command, want)
			}
		}
		schema, err := described[test.method].Result.Resolve(nil)
		if err == nil {
			err = schema.Validate(got)
		}
		if err != nil {
			t.Errorf("the result of %s: %v", test.method, err)
		}
	}
	org := call[api.Org](s, "org", nil)
	same(s, strings.TrimSpace(org.Org), s.repo.Git("ws", "show", "--org"))
	same(s, org.Versions[s.id], s.show().Version)
	same(s, call[api.CheckOutput](s, "check output", params{"name": "tests"}).Lines[0], "fine")
}

func TestBothSidesOfAFile(t *testing.T) {
	s := newScene(t)
	file := func(given params) api.File { return call[api.File](s, "file", given) }
	same(s, file(params{"path": "login.go", "side": "old"}).Content, codeBefore)
	same(s, file(params{"path": "login.go", "id": s.id}).Content, codeAfter)

	s.repo.Git("add", "login.go")
	s.repo.Write("login.go", "a\xe9\r\n")
	same(s, file(params{"path": "login.go", "revspec": "--staged"}).Content, codeAfter)
	same(s, string(file(params{"path": "login.go"}).Bytes), "a\xe9\r\n")

	s.repo.Write("日本 語.txt", "new\n")
	same(s, file(params{"path": "日本 語.txt", "side": "old"}).Exists, false)
	same(s, file(params{"path": "日本 語.txt"}).Content, "new\n")

	s.repo.Write(".gitignore", "local\n")
	s.repo.Write("local", "in no change\n")
	if err := os.Symlink("local", s.repo.Path("link")); err != nil {
		t.Fatal(err)
	}
	same(s, file(params{"path": "./local"}).Exists, false)
	same(s, file(params{"path": "link"}).Content, "local")
	for _, path := range []string{"", "../login.go", ".git/HEAD", s.repo.Path("login.go")} {
		s.refused(review.BadInput, "file", params{"path": path})
	}
}

func TestAProposalHasBothSidesBeforeAndAfterItIsApplied(t *testing.T) {
	s := newScene(t)
	repo, err := workspace.Open(s.repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	reply, err := writers.Named(repo.Workspace("main"), "claude").Propose(writers.Draft{Label: "Make it 20?", Note: []string{"why :: it is low"}},
		proposal.Change{Actions: []proposal.Action{{Kind: proposal.Edit, File: "login.go", Old: "10", New: "20"}}})
	if closeErr := repo.Close(); err != nil || closeErr != nil {
		t.Fatal(err, closeErr)
	}
	s.id = reply.ID
	proposed := strings.Replace(codeAfter, "10", "20", 1)
	checkSides := func() {
		same(s, call[api.File](s, "file", params{"id": s.id, "path": "login.go", "side": "old"}).Content, codeAfter)
		same(s, call[api.File](s, "file", params{"id": s.id, "path": "login.go", "side": "new"}).Content, proposed)
	}
	same(s, call[api.Diff](s, "diff", params{"id": s.id}).Files[0].Path, "login.go")
	checkSides()
	call[api.Receipt](s, "apply", s.offered(s.show().Acts, "Apply").Params)
	same(s, s.repo.Read("login.go"), proposed)
	checkSides()
}

func TestMarksAndApprovalsAreOfTheChangeAsItWasListed(t *testing.T) {
	s := newScene(t)
	listed := call[api.Review](s, "review", nil)
	s.repo.Write("login.go", codeAfter+"// more\n")
	call[api.Receipt](s, "viewed", params{"files": []viewed.File{listed.Files[0].Drawn}})
	s.refused(review.Unseen, "approve", params{"digest": listed.Digest})

	listed = call[api.Review](s, "review", nil)
	same(s, listed.Files[0].Viewed, viewed.Changed)
	if patch := call[api.Diff](s, "diff", params{"new": true}).Patch; !strings.Contains(patch, "+// more") || strings.Contains(patch, "+const") {
		t.Errorf("what is new is\n%s", patch)
	}
	same(s, call[api.Receipt](s, "approve", params{"digest": listed.Digest}).Changed, true)

	mark := screen.Bookmark{Path: "login.go", New: 3}
	call[any](s, "bookmark save", params{"bookmark": mark})
	same(s, call[screen.Bookmark](s, "bookmark get", nil), mark)
}

func TestADraftIsKeptUntilItIsSent(t *testing.T) {
	s := newScene(t)
	reply := s.offered(s.show().Acts, "Reply")
	reply.Params.Text = "Half an ans"
	first := call[api.Draft](s, "draft save", params{"name": reply.Name, "params": reply.Params})
	reply.Params.Text = "From another window"
	second := call[api.Draft](s, "draft save", params{"name": reply.Name, "params": reply.Params})
	same(s, len(call[api.Drafts](s, "draft list", nil).Drafts), 2)
	call[any](s, "draft discard", params{"key": first.Key, "text": "not its text"})
	call[any](s, "draft discard", params{"key": second.Key})

	s.ask("Is ten too many?", "--id", string(s.id))
	reply = s.offered(s.show().Acts, "Reply")
	kept := call[api.Draft](s, "draft get", params{"name": reply.Name, "params": reply.Params})
	same(s, kept.Params.Text, "Half an ans")
	same(s, kept.Stale, true)
	s.refused(review.Unseen, string(kept.Name), kept.Params)

	reply.Params.Text = kept.Params.Text
	call[api.Receipt](s, string(reply.Name), reply.Params)
	same(s, len(call[api.Drafts](s, "draft list", nil).Drafts), 0)
}

func TestReadOnlyChangesNothing(t *testing.T) {
	s := newScene(t, "--read-only")
	before := call[json.RawMessage](s, "status", nil)
	for _, method := range call[api.Description](s, "describe", nil).Methods {
		if method.Writes {
			s.refused(api.ReadOnly, method.Name, nil)
		}
	}
	s.refused(api.ReadOnly, "review", params{"revspec": "HEAD"})
	s.refused(api.ReadOnly, "draft list", nil)
	same(s, len(call[api.Review](s, "review", nil).Files), 1)
	same(s, string(call[json.RawMessage](s, "status", nil)), string(before))
}

func TestRefusalsHaveReasons(t *testing.T) {
	s := newScene(t)
	s.refused(api.UnknownWorkspace, "list", params{"workspace": "nope"})
	s.refused(api.WorkspaceExists, "new", nil)
	s.refused(api.BadRevspec, "diff", params{"revspec": "nope...HEAD"})
	s.refused(api.NoPermission, "permit", params{"permission": "nope"})
	s.refused(review.BadInput, "list", params{"mien": true})
	s.refused(review.BadInput, "list", params{"grep": "("})
	s.refused(review.BadInput, "answer", params{"id": 7})
	s.refused(review.BadInput, "pin", params{"id": s.id, "name": "drop", "seen": "any"})
	same(s, call[reports.Written](s, "new", params{"name": "other"}).Workspace, "other")
	same(s, call[reports.Written](s, "switch", params{"name": "main"}).Workspace, "main")
	s.refused(review.WrongKind, "pin", params{"id": s.id, "seen": "any"})
}
