package team_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/checks"
	reviewteam "git-ws/review/team"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// teammate is a clone, with an identity of its own.
type teammate struct {
	*workspace.Workspace
	git    *gittest.Repo
	remote *reviewteam.Remote
}

func newTeammate(t *testing.T, hub *gittest.Repo, name string) teammate {
	t.Helper()
	git := gittest.New(t)
	git.Git("config", "user.name", name)
	git.Git("config", "user.email", name+"@example.org")
	git.Git("remote", "add", "origin", hub.Dir)
	ws := open(t, git)
	return teammate{ws, git, must(reviewteam.PullRemote(ws.Repo(), "", nil))}
}

func succeeded(exchanges []reviewteam.Exchange, err error) {
	for _, exchange := range must(exchanges, err) {
		must(exchange, exchange.Err)
	}
}

func (m teammate) pull() { succeeded(m.remote.Pull("")) }

func (m teammate) push() {
	succeeded(m.remote.Push(reviewteam.Push{Names: []workspace.Name{m.Name()}, Replace: true, Yes: true}))
}

// team plays random acts, and keeps track of the words that must survive them.
type team struct {
	*rand.Rand
	said  int
	owing map[string]bool
}

func (p *team) words() string {
	p.said++
	return fmt.Sprintf("words-%d.", p.said)
}

// forgive lets words go that somebody has seen and removed.
func (p *team) forgive(seen string) {
	for words := range p.owing {
		if strings.Contains(seen, words) {
			delete(p.owing, words)
		}
	}
}

func (p *team) act(m teammate) error {
	words := p.words()
	write := func(act review.Act) error {
		_, err := action.Do(m.Workspace, act, writers.InTurn)
		if err == nil {
			p.owing[words] = true
		}
		return err
	}
	do := func(act review.Act) error {
		_, err := action.Do(m.Workspace, act, writers.InTurn)
		return err
	}
	if p.IntN(12) == 0 {
		if tour, found := must(m.Read()).Accepted().Tour(); found {
			p.forgive(tour.Org())
		}
		_, err := m.Commit(workspace.Write{By: review.Actor{Person: must(m.Repo().User()), Writer: "agent"}, Record: &review.Record{}, Act: review.SetTour{
			Label: words, Stops: []review.Stop{{Label: "Start here"}}, Anchors: review.Anchors{Found: []review.Anchor{{Place: review.Place{Path: "login.go"}}}},
		}})
		p.owing[words] = true
		return err
	}
	if p.IntN(6) == 0 {
		return write(p.planAct(m, words))
	}
	questions := must(m.Read()).Where(func(h review.Heading) bool { return h.IsQuestion() || h.IsNote() || h.State() == review.Unsent })
	if len(questions) == 0 {
		return write(review.Raise{Text: words})
	}
	question := questions[p.IntN(len(questions))]
	id, writer := question.ID(), writers.Named(m.Workspace, "agent")
	switch p.IntN(22) {
	case 0, 1:
		return write(review.Raise{Text: words})
	case 2, 3, 4:
		return write(review.Answer{ID: id, Text: words})
	case 5:
		p.forgive(question.Title())
		return write(review.Reword{ID: id, Text: words})
	case 6:
		p.forgive(question.Org())
		return do(review.Drop{IDs: []review.ID{id}})
	case 7:
		return do(review.Settle{IDs: []review.ID{id}})
	case 8:
		if act := p.fieldAct(id, words); act != nil {
			return do(act)
		}
		return do(review.Prioritize{ID: id, Priority: "A"})
	case 9:
		if p.said%2 == 0 {
			return do(review.SetShared{Values: []review.Shared{{Key: []string{"phase", "build"}[p.said/2%2], Value: []string{words, words, ""}[p.said%3]}}})
		}
		return do(review.SetGoal{Text: words})
	case 10:
		return do(review.Accept{IDs: []review.ID{id}})
	case 11:
		return write(review.Note{Text: words})
	case 12:
		return write(review.HoldBack{Act: review.Raise{Text: words}})
	case 13:
		return do(review.Send{})
	case 14:
		return do(review.MarkRead{IDs: []review.ID{id}})
	case 15:
		return do(review.Assign{ID: id})
	case 16:
		return do(review.Approve{Digest: review.ChangeDigest(words)})
	case 20:
		run := must(checks.Begin(m.Workspace, "tests", []string{"make"}))
		_, _, err := run.End(checks.Ending{Status: p.IntN(2)})
		return err
	case 21:
		var forget review.ForgetCheck
		for _, check := range must(m.Read()).Checks() {
			forget.Runs = append(forget.Runs, check.Run)
		}
		return do(forget)
	case 17:
		return do(review.Unapprove{})
	default:
		_, err := writer.Step(id, string([]review.Step{review.Work, review.HandOver}[p.IntN(2)]), "")
		return err
	}
}

// planAct puts up a plan, or revises, comments on or decides one.
func (p *team) planAct(m teammate, words string) review.Act {
	plans := must(m.Read()).Where(review.Heading.IsPlan)
	if len(plans) == 0 {
		return review.SetPlan{Label: "The plan", Text: "First\n" + words}
	}
	plan := plans[p.IntN(len(plans))]
	return []review.Act{
		review.SetPlan{ID: plan.ID(), Text: words + "\n" + plan.Body().Plan.String()},
		review.Comment{ID: plan.ID(), Text: words, Lines: review.Lines{First: 2}},
		review.Yes{ID: plan.ID(), Text: words},
		review.No{ID: plan.ID(), Text: words},
	}[p.IntN(4)]
}

// fieldAct changes a value or a declaration, or is nil.
func (p *team) fieldAct(id review.ID, words string) review.Act {
	return []review.Act{
		nil,
		review.AddField{Name: "size", Type: "select(small, large, " + words + ")", Default: "small"},
		review.AddField{Name: "size", Type: "select(large, small)"},
		review.AddOption{Field: "size", Option: words},
		review.RemoveOption{Field: "size", Option: "large"},
		review.RemoveField{Name: "size", Force: true},
		review.SetFields{ID: id, Values: review.TypedValues{"size": "large"}},
		review.SetFields{ID: id, Values: review.TypedValues{"size": "small"}},
	}[p.IntN(8)]
}

// at runs do with the clock set to some hours after the start of the year 2000.
func at(t *testing.T, hours int, do func()) {
	t.Helper()
	synctest.Test(t, func(*testing.T) {
		time.Sleep(time.Duration(hours) * time.Hour)
		do()
	})
}

func TestTrialOfThreeClonesThatConvergeAndLoseNoWords(t *testing.T) {
	teams, steps := gittest.Size(4, 20), gittest.Size(90, 250)
	t.Logf("%d teams take %d steps each", teams, steps)
	for seed := range uint64(teams) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			hub := gittest.New(t, "--bare")
			mates := []teammate{newTeammate(t, hub, "ada"), newTeammate(t, hub, "bob"), newTeammate(t, hub, "cy")}
			p := team{Rand: rand.New(rand.NewPCG(seed, 0)), owing: map[string]bool{}}
			for range steps {
				m := mates[p.IntN(len(mates))]
				at(t, p.IntN(1000), func() {
					switch roll := p.IntN(30); {
					case roll < 4:
						m.pull()
					case roll < 9:
						m.push()
					case roll == 9 && seed%2 == 1:
						must(reviewteam.Compact(m.Workspace))
					default:
						if err := p.act(m); err != nil && !isRefusal(err) {
							panic(err)
						}
					}
				})
			}

			for _, m := range mates {
				m.push()
			}
			head := hub.Git("rev-parse", "workspaces/login")
			for _, m := range mates {
				if m.push(); string(must(m.Head())) != head {
					t.Errorf("a clone is at %s, and the remote was at %s", must(m.Head()), head)
				}
				if broken := must(m.Read()).BrokenFields(); len(broken) > 0 {
					t.Errorf("the merges broke declarations: %v", broken)
				}
				if must(m.Read()).Accepted().HasAnyForPeople() {
					t.Error("a writer is shown what is for people")
				}
			}
			file := hub.Git("show", "workspaces/login:workspace.org")
			if tours := strings.Count(file, ":WS_KIND: tour"); tours > 1 {
				t.Errorf("there are %d tours in:\n%s", tours, file)
			}
			for words := range p.owing {
				// An answer quotes the title that it was said on, which does not count.
				if !strings.Contains(strings.ReplaceAll(file, words+" »", ""), words) {
					t.Errorf("%q is lost from:\n%s", words, file)
				}
			}
			checkLog(t, mates[0])
		})
	}
}

func isRefusal(err error) bool {
	_, is := errors.AsType[*review.Refusal](err)
	return is
}

// checkLog wants every commit once, and none before its children.
func checkLog(t *testing.T, m teammate) {
	t.Helper()
	var log []string
	for moment, err := range m.History() {
		log = append(log, string(must(moment, err).Commit))
	}
	graph := strings.Split(m.git.Git("rev-list", "--parents", "workspaces/login"), "\n")
	if len(log) != len(graph) {
		t.Fatalf("the log has %d commits, and git %d", len(log), len(graph))
	}
	for _, line := range graph {
		commits := strings.Fields(line)
		for _, parent := range commits[1:] {
			if child := slices.Index(log, commits[0]); child < 0 || child > slices.Index(log, parent) {
				t.Errorf("the log does not have %s before its parent %s", commits[0], parent)
			}
		}
	}
}

func TestAPersonsChangeOfStateBeatsAWritersLaterOne(t *testing.T) {
	hub := gittest.New(t, "--bare")
	ada, bob := newTeammate(t, hub, "ada"), newTeammate(t, hub, "bob")
	id := must(action.Do(ada.Workspace, review.Raise{Text: "Add a test"}, writers.InTurn)).ID
	must(action.Do(ada.Workspace, review.Settle{IDs: []review.ID{id}}, writers.InTurn))
	ada.push()
	bob.pull()
	at(t, 1, func() {
		must(action.Do(bob.Workspace, review.Settle{IDs: []review.ID{id}, Undo: true}, writers.InTurn))
	})
	at(t, 2, func() {
		must(action.Do(ada.Workspace, review.PutOff{IDs: []review.ID{id}}, writers.InTurn))
		must(action.Do(ada.Workspace, review.PutOff{IDs: []review.ID{id}, Undo: true}, writers.InTurn))
		must(writers.Named(ada.Workspace, "agent").Step(id, string(review.Work), ""))
	})
	bob.push()
	ada.pull()
	if question, _ := must(ada.Read()).Get(id); question.State() != review.Closing {
		t.Errorf("the question is %s, want %s", question.State(), review.Closing)
	}
}

func TestWordsThatOneOfTwoCompactionsKeptDoNotStay(t *testing.T) {
	hub := gittest.New(t, "--bare")
	ada, bob := newTeammate(t, hub, "ada"), newTeammate(t, hub, "bob")
	id := must(action.Do(ada.Workspace, review.Raise{Text: "swordfish"}, writers.InTurn)).ID
	ada.push()
	bob.pull()
	must(action.Do(bob.Workspace, review.Raise{Text: "Keep this"}, writers.InTurn))
	must(reviewteam.Compact(bob.Workspace))
	bob.push()
	must(action.Do(ada.Workspace, review.Drop{IDs: []review.ID{id}}, writers.InTurn))
	must(reviewteam.Compact(ada.Workspace))

	refused := must(ada.remote.Push(reviewteam.Push{Names: []workspace.Name{ada.Name()}}))
	if !errors.Is(refused[0].Err, reviewteam.ErrReplacesHistory) {
		t.Fatalf("a plain push gave %v", refused[0].Err)
	}
	ada.push()
	bob.push()
	for _, git := range []*gittest.Repo{hub, bob.git} {
		if log := git.Git("log", "--patch", "workspaces/login"); strings.Contains(log, "swordfish") || !strings.Contains(log, "Keep this") {
			t.Errorf("the history is:\n%s", log)
		}
	}
}

// must keeps a test to its point; a panic fails it with the line.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, git *gittest.Repo) *workspace.Workspace {
	t.Helper()
	repo := must(workspace.Open(git.Dir))
	t.Cleanup(func() {
		if err := repo.Close(); err != nil {
			t.Error(err)
		}
	})
	return must(repo.Ensure("login"))
}
