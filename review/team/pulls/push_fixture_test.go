package pulls_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
	"git-ws/review/team"
	"git-ws/review/team/forge"
	"git-ws/review/team/pulls"
	"git-ws/review/workspace"
)

// hosted is a pull request in memory. Its change rewrites line 10 of the 30 in a.txt.
type hosted struct {
	t    *testing.T
	git  *gittest.Repo
	pull forge.PullRequest
	ids  int
	// steps, if above 0, counts down to the one that fails. Each request and each comment in one is a step, before and after it is done.
	steps int
	// drops is text that is lost in silence.
	drops string
}

func thirtyLines(changes ...string) string {
	var text strings.Builder
	for i := 1; i <= 30; i++ {
		fmt.Fprintf(&text, "the line numbered %d.\n", i)
	}
	return strings.NewReplacer(changes...).Replace(text.String())
}

func newHosted(t *testing.T) *hosted {
	t.Helper()
	t.Parallel()
	h := &hosted{t: t, git: gittest.New(t)}
	h.git.Write("a.txt", thirtyLines())
	base := h.git.Commit("Start")
	h.git.Git("switch", "--quiet", "--create", "login")
	h.git.Write("a.txt", thirtyLines("the line numbered 10.", "something quite new"))
	h.pull = forge.PullRequest{
		ID: "pull", Number: 1, URL: "https://example.com/o/r/pull/1", Open: true, Author: forge.Account{Login: "ada"}, HeadRef: "refs/heads/login",
		FilesURL: "https://example.com/o/r/blob/",
		Base:     forge.Branch{Name: "main", Commit: base}, Head: forge.Branch{Name: "login", Commit: h.git.Commit("Change")},
	}
	return h
}

func (h *hosted) comment(login, text string) forge.Comment {
	h.ids++
	id := fmt.Sprint(h.ids)
	return forge.Comment{ID: forge.ID(id), Author: forge.Account{Login: login}, Text: text, URL: h.pull.URL + "#" + id, At: time.Unix(int64(h.ids), 0)}
}

func (h *hosted) start(login string, at forge.Lines, text string) forge.ID {
	first := h.comment(login, text)
	h.pull.Threads = append(h.pull.Threads, forge.Thread{ID: "t" + first.ID, At: at, Commit: h.pull.Head.Commit, Comments: []forge.Comment{first}})
	return "t" + first.ID
}

func (h *hosted) thread(id forge.ID) *forge.Thread {
	return &h.pull.Threads[slices.IndexFunc(h.pull.Threads, func(thread forge.Thread) bool { return thread.ID == id })]
}

// saidBy is all that an account has posted.
func (h *hosted) saidBy(login string) string {
	var comments []forge.Comment
	for _, given := range h.pull.Reviews {
		comments = append(comments, given.Comment)
	}
	for _, thread := range h.pull.Threads {
		comments = append(comments, thread.Comments...)
	}
	var said strings.Builder
	for _, comment := range comments {
		if comment.Author.Login == login {
			said.WriteString(comment.Text + "\n")
		}
	}
	return said.String()
}

func (h *hosted) do(steps ...func()) error {
	for _, step := range append(steps, func() {}) {
		if h.steps--; h.steps == 0 {
			return forge.ErrUnavailable
		}
		step()
	}
	return nil
}

// visitor is a clone, and the forge as its account sees it.
type visitor struct {
	*hosted
	login string
	clone *gittest.Repo
	ws    *workspace.Workspace
}

func (h *hosted) visitor(login string) visitor {
	v := visitor{hosted: h, login: login, clone: h.git.Clone()}
	v.clone.Git("config", "user.name", login)
	v.clone.Git("config", "user.email", login+"@example.org")
	v.clone.Git("branch", "main", "origin/main")
	repo, err := workspace.Open(v.clone.Dir)
	v.succeeds(err)
	h.t.Cleanup(func() { v.succeeds(repo.Close()) })
	v.ws, err = repo.Ensure("login")
	v.succeeds(err)
	return v
}

func (v visitor) succeeds(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

func (v visitor) Find(context.Context, forge.Repository, string) (forge.Number, error) {
	return 1, v.do()
}

func (v visitor) Read(context.Context, forge.Number, func(int)) (forge.PullRequest, error) {
	pull := v.pull
	pull.Viewer, pull.Threads = forge.Account{Login: v.login}, slices.Clone(pull.Threads)
	return pull, v.do()
}

func (v visitor) Submit(_ context.Context, _ forge.PullRequest, given forge.Submission) error {
	var steps []func()
	for _, thread := range given.Threads {
		if v.drops == "" || !strings.Contains(thread.Text, v.drops) {
			steps = append(steps, func() { v.start(v.login, thread.At, thread.Text) })
		}
	}
	steps = append(steps, func() {
		v.pull.Reviews = append(v.pull.Reviews, forge.Review{Comment: v.comment(v.login, given.Text), Verdict: given.Verdict, Commit: given.Commit})
	})
	for _, reply := range given.Replies {
		steps = append(steps, func() {
			thread := v.thread(reply.Thread)
			thread.Comments = append(thread.Comments, v.comment(v.login, reply.Text))
		})
	}
	return v.do(steps...)
}

func (v visitor) SetResolved(_ context.Context, _ forge.PullRequest, thread forge.ID, resolved bool) error {
	return v.do(func() { v.thread(thread).Resolved = resolved })
}

func (v visitor) connect(context.Context, *workspace.Repo, string) (forge.Connection, error) {
	return forge.Connection{Forge: v, Remote: "origin"}, nil
}

func (v visitor) bring() {
	v.t.Helper()
	in, err := pulls.Bring(v.t.Context(), v.ws.Repo(), v.connect, pulls.Wanted{Current: v.ws})
	v.succeeds(err)
	in.Write.By = review.Actor{Person: v.read().User()}
	_, err = v.ws.Commit(in.Write)
	v.succeeds(err)
}

func (v visitor) preview() pulls.Draft {
	v.t.Helper()
	draft, err := pulls.Preview(v.t.Context(), v.ws, v.connect)
	v.succeeds(err)
	return draft
}

func (v visitor) try(verdict forge.Verdict) (pulls.Pushed, error) {
	return pulls.Push(v.t.Context(), v.ws, v.connect, pulls.AnyDraft, verdict)
}

func (v visitor) push() pulls.Pushed {
	v.t.Helper()
	pushed, err := v.try(forge.Commented)
	v.succeeds(err)
	return pushed
}

func (v visitor) read() *workspace.Snapshot {
	v.t.Helper()
	snapshot, err := v.ws.Read()
	v.succeeds(err)
	return snapshot
}

func (v visitor) ask(request action.Request) review.ID {
	v.t.Helper()
	request.Seen = action.Unseen()
	receipt, err := action.Execute(v.ws, request)
	v.succeeds(err)
	return receipt.ID
}

// say makes a note or a subject, on a line of a.txt unless that is 0.
func (v visitor) say(name action.Name, line int, text string) review.ID {
	v.t.Helper()
	request := action.Request{Name: name, Text: text}
	if line > 0 {
		request.At = []place.Request{{File: "a.txt", Line: line}}
	}
	return v.ask(request)
}

func (v visitor) answer(id review.ID, text string) review.ID {
	v.t.Helper()
	return v.ask(action.Request{Name: action.Answer, ID: id, Text: text})
}

func (v visitor) idOf(title string) review.ID {
	v.t.Helper()
	found := v.read().Where(func(h review.Heading) bool { return h.Opening().Title() == title })
	if len(found) != 1 {
		v.t.Fatalf("%d headings open on %q", len(found), title)
	}
	return found[0].ID()
}

func (v visitor) asWriter(acts ...review.Act) {
	v.t.Helper()
	write := workspace.Write{By: review.Actor{Person: v.read().User(), Writer: "claude"}, Record: &review.Record{}}
	for _, write.Act = range acts {
		_, err := v.ws.Commit(write)
		if step, isStep := write.Act.(review.TakeStep); !isStep || step.Step != review.Close { // That only asks whether it is sure.
			v.succeeds(err)
		}
	}
}

func (v visitor) finish(id review.ID, result string) {
	v.t.Helper()
	v.asWriter(review.TakeStep{ID: id, Step: review.Work}, review.TakeStep{ID: id, Step: review.Close}, review.TakeStep{ID: id, Step: review.CloseForSure, Result: result})
}

func (v visitor) unposted() (ids []review.ID) {
	for _, heading := range v.read().Headings() {
		if !heading.Unposted().IsEmpty() {
			ids = append(ids, heading.ID())
		}
	}
	return ids
}

// has fails unless a text has each of some others so many times.
func has(t *testing.T, text string, times int, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if got := strings.Count(text, part); got != times {
			t.Errorf("%q stands %d times, not %d, in:\n%s", part, got, times, text)
		}
	}
}

// share pulls and pushes the workspace itself.
func (v visitor) share() {
	v.t.Helper()
	remote, err := team.PullRemote(v.ws.Repo(), "", nil)
	v.succeeds(err)
	exchanges, err := remote.Push(team.Push{Names: []workspace.Name{v.ws.Name()}, Yes: true})
	v.succeeds(err)
	pulled, err := remote.Pull("")
	v.succeeds(err)
	for _, exchange := range append(exchanges, pulled...) {
		v.succeeds(exchange.Err)
	}
}

// words are those of every heading and entry.
func (v visitor) words() string {
	var words []string
	for _, heading := range v.read().Headings() {
		for _, part := range heading.Dialogue() {
			words = append(append(words, part.Title()), part.Outline().Texts()...)
		}
	}
	return strings.Join(words, "\n")
}
