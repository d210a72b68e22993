package hooks

import (
	"git-ws/review"
	"git-ws/review/prompt"
)

// decidePlan leads a client's plan mode through the workspace. The plan is put up before the call that
// leaves the mode, the user's decision answers the client's prompt, and an answer at that prompt is recorded.
func (s Steering) decidePlan(event Event, situation Situation, reader *prompt.Reader) (Decision, error) {
	text, offered := event.Call.Plan, reader.Record.Offered
	switch {
	case event.Kind == BeforeTool:
		return s.offerPlan(event, situation, reader)
	case event.Kind == PermissionAsked && offered.Is(text):
		return s.answerPlanPrompt(situation, reader)
	case event.Kind == AfterTool && offered.ID != "":
		if err := s.Writer.RecordApproval(reader, text); err != nil {
			return Decision{}, err
		}
		told, err := s.Writer.ResumePlan(reader)
		reader.Record.Offered, reader.Record.Turn.Denials = review.OfferedPlan{}, 0
		return Decision{Text: told}, err
	}
	return Decision{}, nil
}

// offerPlan needs no held question, and no allow rule approves a plan.
func (s Steering) offerPlan(event Event, situation Situation, reader *prompt.Reader) (Decision, error) {
	if decision, err := situation.byRules(event.Call); err != nil {
		return Decision{}, err
	} else if decision.Verdict == Deny {
		return situation.countDenial(decision), nil
	}
	err := s.Writer.OfferPlan(reader, event.Call.Plan)
	if refusal := review.RefusalIn(err); refusal != nil {
		return situation.countDenial(Decision{Verdict: Deny, Text: reader.Refusal(refusal)}), nil
	}
	return Decision{}, err
}

func (s Steering) answerPlanPrompt(situation Situation, reader *prompt.Reader) (Decision, error) {
	plan, found := reader.Workspace.Get(reader.Record.Offered.ID)
	switch {
	case found && plan.State() == review.Refine && (situation.Away || !s.Traits.HoldsPermission):
		return situation.countDenial(Decision{Verdict: Deny, Text: prompt.PlanWaits}), nil
	case found && plan.State() == review.Refine:
		return Decision{AwaitsPlan: true}, nil
	case found && reader.Has(plan) && plan.PlanStatus() == review.PlanApproved:
		return Decision{Verdict: Allow, Plan: plan.Body().Plan.String()}, nil
	}
	told, err := s.Writer.ResumePlan(reader)
	return Decision{Verdict: Deny, Text: told}, err
}
