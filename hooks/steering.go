package hooks

import (
	"cmp"

	"git-ws/hooks/toolcall"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

// Steering puts one bound writer under the policy. Hooks and the runner both go through it.
type Steering struct {
	Writer *writers.Writer
	Traits Traits
	// Dir is the agent's working directory, and Top the top of its worktree. By default they are the repository's.
	Dir, Top string
}

// Decide gathers the situation and asks the policy, with the writer's record locked.
// Held is the question that the writer is on, if any.
func (s Steering) Decide(event Event) (decision Decision, held review.ID, err error) {
	config, err := s.Writer.Workspace.Repo().Config()
	if err != nil {
		return Decision{}, "", err
	}
	situation := Situation{Traits: s.Traits, Site: s.Site()}
	if situation.Strict, err = config.Bool("ws.strict", false); err != nil {
		return Decision{}, "", err
	}
	if situation.Site.Instructions, err = writers.InstructionFiles(s.Writer.Workspace.Repo(), config); err != nil {
		return Decision{}, "", err
	}
	if situation.Away, err = writers.Away(); err != nil {
		return Decision{}, "", err
	}
	isPlan := event.Call.Plan != "" && !event.Subagent
	decide := func(reader *prompt.Reader) (err error) {
		situation.Reader, held = *reader, ""
		if question, holds := reader.Held(); holds {
			held = question.ID()
		}
		if isPlan {
			decision, err = s.decidePlan(event, situation, reader)
		} else {
			decision, err = Decide(event, situation)
		}
		return err
	}
	if event.Kind != BeforeTool && event.Kind != AfterTool || isPlan {
		err = s.Writer.WithView(decide)
		return decision, held, err
	}
	err = s.Writer.UpdateCached(func(reader *prompt.Reader) (enough bool, err error) {
		err = decide(reader)
		return decision.Text == "", err // Words for the writer may speak of the other questions.
	})
	return decision, held, err
}

// Site is where the agent works.
func (s Steering) Site() toolcall.Site {
	repo := s.Writer.Workspace.Repo()
	return toolcall.Site{Dir: cmp.Or(s.Dir, repo.Dir()), Top: cmp.Or(s.Top, repo.Top()), CommonDir: repo.CommonDir()}
}

// WakeUp returns the words that start an idle writer's turn, or "" unless that is due.
// Due is asked with the writer's record locked.
func (s Steering) WakeUp(due func(review.WriterView) bool) (text string, err error) {
	err = s.Writer.WithView(func(reader *prompt.Reader) (err error) {
		if due(reader.WriterView) {
			reader.Record.EndTurn()
			text, err = reader.WakeUp()
		}
		return err
	})
	return text, err
}

// Brief puts the briefing, if it is owed, before words for the writer, and after them the plans that it lacks.
func (s Steering) Brief(text string) (string, error) {
	briefing, err := s.Writer.OwedBriefing(func(briefing string) bool {
		return s.Traits.UnlimitedText || prompt.FitsOnePage(briefing, text)
	})
	if text = prompt.Paragraphs(briefing, text); err != nil {
		return text, err
	}
	plans, err := s.Writer.OwedPlans(func(plans string) bool { return s.Traits.UnlimitedText || prompt.FitsOnePage(text, plans) })
	return prompt.Paragraphs(text, plans), err
}

// Explain has the writer told why a call was denied, with the next thing that it hears.
// One that holds no question is told what to take up in any case.
func (s Steering) Explain(call toolcall.Call, denial Decision) error {
	return s.Writer.WithView(func(reader *prompt.Reader) error {
		if _, holds := reader.Held(); holds {
			reader.Record.Denial = prompt.AboutCall(call.Text(s.Site()), denial.Text)
		}
		return nil
	})
}
