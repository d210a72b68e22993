package hooks

import (
	"git-ws/hooks/toolcall"
	"git-ws/review"
	"git-ws/review/prompt"
)

// mostDenials in a row end the turn.
const mostDenials = 5

// gate decides on a tool call, and keeps denials from going on for ever.
func (s Situation) gate(event Event) (Decision, error) {
	decision, err := s.judge(event)
	if err != nil {
		return Decision{}, err
	}
	if decision.Verdict == Deny {
		return s.countDenial(decision), nil
	}
	if decision.Verdict == Allow || !s.Away { // Otherwise it may yet be denied at the prompt.
		s.Record.Turn.Denials = 0
	}
	tool, ours := event.Call.Ours()
	if ours && tool == prompt.WaitTool {
		// Waiting takes the place of a stop: what follows is no longer the user's chat.
		s.Record.Turn.Chat, s.Record.MaySelfAssign = false, false
	}
	if ours || !s.Traits.TellsBeforeTool {
		return decision, nil // The tool's reply, or the event after it, tells the news.
	}
	return s.addUrgent(event, decision)
}

// judge is the table in docs/steering.md: the first line that matches decides.
func (s Situation) judge(event Event) (Decision, error) {
	call := event.Call
	if isAlwaysAllowed(call) {
		return Decision{Verdict: Allow}, nil
	}
	if protectedAccess, found := call.ProtectedAccess(s.Site); found {
		return Decision{Verdict: Deny, Text: prompt.ProtectedAccess(protectedAccess)}, nil
	}
	if _, holds := s.Held(); !holds {
		if decision, err := s.denyWithoutQuestion(event); err != nil || decision.Verdict == Deny {
			return decision, err
		}
	}
	if _, ours := call.Ours(); ours {
		return Decision{Verdict: Allow}, nil
	}
	if s.lacksApproval(call) {
		return Decision{Verdict: Deny, Text: prompt.NeedsApproval}, nil
	}
	return s.byRules(call)
}

func isAlwaysAllowed(call toolcall.Call) bool {
	tool, ours := call.Ours()
	return ours && prompt.IsWritersTool(tool) || call.Tool == toolcall.Think
}

// denyWithoutQuestion denies a writer that holds no question, unless a chat turn covers the call.
func (s Situation) denyWithoutQuestion(event Event) (Decision, error) {
	// A user who takes the work away is no longer chatting about it.
	if news, _ := s.News(); news.Lost {
		s.Record.Turn.Chat, s.Record.MaySelfAssign = false, false
	}
	chat := s.Record.Turn.Chat
	// In approval mode an edit is denied next, in words that name the way to make it.
	if chat && !s.Strict && (!event.Call.Edits() || !event.Call.Writes(s.Site) || s.Workspace.NeedsApproval()) {
		return Decision{}, nil
	}
	text, err := s.HoldsNothing()
	decision := Decision{Verdict: Deny, Text: text, EndTurn: !chat && len(s.Next()) == 0}
	if decision.EndTurn {
		decision.Notice = prompt.NoWorkNotice
	}
	return decision, err
}

func (s Situation) byRules(call toolcall.Call) (Decision, error) {
	matching, err := call.Matching(s.Workspace.Rules(), s.Site)
	if err != nil {
		// A deny rule that was broken by hand must not lapse in silence.
		return Decision{Verdict: Deny, Text: prompt.CannotSteer(err), Notice: err.Error(), EndTurn: true}, nil
	}
	for _, kind := range review.RuleKinds() {
		for _, rule := range matching {
			switch {
			case rule.Kind != kind:
			case kind == review.AllowRule:
				return Decision{Verdict: Allow}, nil
			case kind == review.DenyRule || s.FirstSteer(rule):
				return Decision{Verdict: Deny, Text: prompt.Rule(rule)}, nil
			}
		}
	}
	return Decision{}, nil
}

// permission answers for a user who is not there, or who no longer wants the work.
func (s Situation) permission(event Event) (Decision, error) {
	decision, err := s.judge(event)
	switch {
	case err != nil:
		return Decision{}, err
	case decision.Verdict == Pass && s.Away:
		return s.countDenial(Decision{Verdict: Deny, Text: prompt.UserIsAway}), nil
	case decision.Verdict == Deny:
		return s.countDenial(decision), nil
	}
	return decision, nil
}

// audit judges a call that it is too late to stop. The writer is told with its next prompt.
func (s Situation) audit(call toolcall.Call) Decision {
	if _, ours := call.Ours(); ours {
		return Decision{}
	}
	breach := s.violation(call)
	if breach == "" {
		return Decision{}
	}
	var notice string
	s.Record.Denial, notice = prompt.RanUnasked(call.Text(s.Site), breach)
	return Decision{Verdict: Deny, Notice: notice, EndTurn: true}
}

// violation says what a call does that no writer may, or is "". It completes "it ...".
func (s Situation) violation(call toolcall.Call) string {
	if protectedAccess, found := call.ProtectedAccess(s.Site); found {
		return protectedAccess
	}
	if s.lacksApproval(call) {
		return prompt.LacksApproval
	}
	matching, err := call.Matching(s.Workspace.Rules(), s.Site)
	if err != nil {
		return prompt.CannotBeChecked(err)
	}
	for _, rule := range matching {
		if rule.Kind == review.DenyRule {
			return prompt.BreaksRule(rule)
		}
	}
	return ""
}

func (s Situation) lacksApproval(call toolcall.Call) bool {
	return s.Workspace.NeedsApproval() && call.Writes(s.Site)
}

// countDenial counts a denial, and ends the turn when it or the count says so.
func (s Situation) countDenial(denial Decision) Decision {
	s.Record.Turn.Denials++
	if s.Record.Turn.Denials >= mostDenials && !denial.EndTurn {
		denial.EndTurn, denial.Notice = true, prompt.DeniedOftenNotice
	}
	if denial.EndTurn {
		denial.Text = prompt.Paragraphs(denial.Text, prompt.StopNow)
		s.endTurn()
		// A client that cannot end the turn asks again, and its stop must not be sent on.
		s.Record.Turn = review.TurnRecord{Denials: mostDenials, SentOn: true, StopsWithoutProgress: s.Traits.MaxStopsWithoutProgress}
	}
	return denial
}
