package prompt

import (
	"fmt"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
)

// The tool for plans.
const (
	PlanHelp     = "Put a plan up for approval, only if the user asks for one. Do not start on it until it is approved."
	PlanTextHelp = "Markdown, up to 32 KiB."
	PlanIDHelp   = "For a new version of that plan."
)

// What a writer is told of a plan.
const (
	planIsOpen     = "not approved yet"
	planIsApproved = "approved. Carry it out, with any comments, and then close it."
	planIsSentBack = `not approved; do not carry it out. Put up a new version, or to reply hand it over with act "refine".`
	planText       = "The plan %s, %s, reads:"
	planIsTooLong  = "The plan %s, %s, is too long to give here. Call " + ListTool + " now, which gives its text."

	reviseInPlanMode = "The user has read your plan in the workspace, and sent it back. Revise the plan file, and leave plan mode again."
	planWasApproved  = "The user has approved your plan."
	planWasSetAside  = "The user has dropped, settled or put off your plan. Do not carry it out."
	// PlanWaits denies leaving plan mode to an agent that cannot wait for the user there.
	PlanWaits = "Your plan is in the workspace, and the user cannot decide on it now. Do not start on it. " +
		`Hand over the question that you hold, if any, with act "refine". Once you hear that the plan is approved, leave plan mode again.`
)

func planLines(plan review.Heading) []string {
	if !plan.IsPlan() {
		return nil
	}
	words := map[review.PlanStatus]string{review.PlanOpen: planIsOpen, review.PlanApproved: planIsApproved, review.PlanSentBack: planIsSentBack}
	return []string{"  - a plan :: " + words[plan.PlanStatus()]}
}

// planEntryNote opens the words of a comment with the lines that they are on now, and marks an earlier version.
func planEntryNote(entry review.Heading) string {
	if entry.IsEarlierPlan() {
		return "(an earlier version) "
	}
	if entry.IsComment() {
		for _, comment := range entry.Top().PlanComments() {
			if comment.ID() == entry.ID() {
				return "(on " + view.CommentPlace(comment) + ") "
			}
		}
	}
	return ""
}

func planTopic(plan review.ID) string { return "plan " + string(plan) }

// NotePlanKnown records that the writer has a plan's text in its present context.
func (r Reader) NotePlanKnown(plan review.ID, text review.PlanText) {
	r.once(planTopic(plan), text.String())
}

// OwedPlans gives the text of each plan that the writer is to revise or to keep to, unless it has
// that in its present context. One that does not fit stays owed, and the writer is told how to get it.
func (r Reader) OwedPlans(fits func(text string) bool) string {
	if r.Record.Knows.Context == "" {
		return ""
	}
	var told string
	for _, plan := range r.Workspace.Where(review.Heading.IsPlan) {
		text, status := r.planToKnow(plan)
		if len(text) == 0 || r.Record.Knows.Advice[planTopic(plan.ID())] == text.Digest() {
			continue
		}
		rows := []string{fmt.Sprintf(planText, plan.ID(), status)}
		for _, line := range text {
			rows = append(rows, strings.TrimRight("| "+line, " "))
		}
		if whole := Paragraphs(told, joinSafe(rows)); fits(whole) {
			told = whole
			r.NotePlanKnown(plan.ID(), text)
		} else {
			told = Paragraphs(told, view.Safe(fmt.Sprintf(planIsTooLong, plan.ID(), status)))
		}
	}
	return told
}

// planToKnow is the version of a plan that the writer needs: the present one while it
// is the writer's move, and the approved one while that writer's plan waits on the user.
func (r Reader) planToKnow(plan review.Heading) (review.PlanText, review.PlanStatus) {
	switch {
	case r.Has(plan):
		return plan.Body().Plan, plan.PlanStatus()
	case plan.State().Turn() == review.UsersTurn && plan.Asker() == r.Writer.Writer:
		return plan.ApprovedPlan(), review.PlanApproved
	}
	return nil, ""
}

// PlanDecision tells a writer in plan mode what has become of its plan.
func (r Reader) PlanDecision(id review.ID) (string, error) {
	plan, found := r.Workspace.Get(id)
	if !found || !r.Has(plan) {
		return planWasSetAside, nil
	}
	opening := reviseInPlanMode
	if plan.PlanStatus() == review.PlanApproved {
		opening = planWasApproved
	}
	row, err := r.Terse().row(plan)
	r.NoteShown(plan)
	r.noteKnown(plan)
	told := lines(opening, row)
	return Paragraphs(told, r.OwedPlans(func(text string) bool { return FitsOnePage(told, text) })), err
}
