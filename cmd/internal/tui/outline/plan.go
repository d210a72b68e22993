package outline

import (
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
)

// This file has what the keys and the mouse do in a plan.

// handlePlan takes the inputs that mean something else in a plan. A click on the cursor's own line comments on it.
func (v *View) handlePlan(state *ui.State, input ui.Input) (ui.Request, bool) {
	p := v.page
	if input.Click != nil {
		row := v.top + input.Click.Y - v.start()
		switch {
		case row < 0 || row >= len(p.rows):
		case p.rows[row].key.part == planSwitchPart:
			input.Action = keys.WholePlan
		case row == p.row && p.current().isPlan():
			input.Action = keys.Raise
		}
	}
	switch on := p.current().key.part; {
	case input.Action == keys.WholePlan, input.Action == keys.Open && on == planSwitchPart:
		return v.switchPlan(state), true
	case input.Action == keys.Raise && on == planPart && !p.dropped:
		return ui.Offer(action.OfferToComment(p.heading, p.selectedLines())), true
	}
	return nil, false
}

// switchPlan turns from what has changed to the whole, or back.
func (v *View) switchPlan(state *ui.State) ui.Request {
	p := v.page
	if p.heading.PlanBefore() == nil {
		return say("There is no plan here that has an earlier version.")
	}
	p.open, p.selection = true, nil
	p.plan.switched = !p.plan.switched
	v.holdStill(func() { v.layOut(state) })
	v.keepInSight()
	return nil
}

// selectedLines are those of the plan that are selected, or else the one under the cursor.
func (p *page) selectedLines() review.Lines {
	first, last := p.selectedRows()
	return review.Lines{First: p.rows[first].planLine, Last: p.rows[last].planLine}
}

// extendInPlan moves the cursor to the plan's next row, past any comments.
func (p *page) extendInPlan(by int) {
	for i := p.row + by; i >= 0 && i < len(p.rows) && p.rows[i].key.part != planSwitchPart; i += by {
		if p.rows[i].isPlan() {
			p.row = i
			return
		}
	}
}

// planHints come before the offers.
func (p *page) planHints() (hints []keys.Action) {
	if p.current().isPlan() {
		hints = append(hints, keys.Raise)
	}
	if p.open && p.plan.hasChanges {
		hints = append(hints, keys.WholePlan)
	}
	return hints
}

// planWord is the footer's word for a key in a plan, or "".
func (p *page) planWord(key keys.Action) string {
	switch {
	case key == keys.Raise && p.current().isPlan():
		return "comment"
	case key == keys.WholePlan && !p.plan.showsChanges:
		return "changes"
	}
	return ""
}
