package view

import (
	"fmt"

	"git-ws/review"
	"git-ws/review/internal/linediff"
)

// Plan is a plan as JSON. Only [Detail] gives it its texts.
type Plan struct {
	Status review.PlanStatus `json:"status"`
	// Revision counts its versions, from 1.
	Revision int    `json:"revision"`
	Text     string `json:"text,omitempty"`
	// Approved is the text that was approved last, which may be an earlier one.
	Approved string        `json:"approved,omitempty"`
	Comments []PlanComment `json:"comments"`
}

// PlanComment says where an entry of the thread stands in the present text.
type PlanComment struct {
	ID      review.ID    `json:"id"`
	Line    int          `json:"line"`
	EndLine int          `json:"end_line"`
	Status  review.Drift `json:"status"`
}

func describePlan(plan review.Heading, body review.Body) *Plan {
	described := &Plan{Status: plan.PlanStatus(), Revision: len(plan.PlanVersions()), Text: body.Plan.String(), Comments: []PlanComment{}}
	if described.Text != "" {
		described.Approved = plan.ApprovedPlan().String()
	}
	for _, comment := range plan.PlanComments() {
		described.Comments = append(described.Comments, PlanComment{comment.ID(), comment.Lines.First, comment.Lines.Last, comment.Status})
	}
	return described
}

// PlanMark says in a list that a heading is a plan, and what was decided.
func PlanMark(plan review.Heading) string {
	if status := plan.PlanStatus(); status != review.PlanOpen && status != "" {
		return "plan " + string(status)
	}
	return "plan"
}

// CommentPlace says where a comment stands, as in "line 3" and "lines 3-5, since changed".
func CommentPlace(comment review.PlanComment) string {
	switch comment.Status {
	case review.Gone:
		return "a line that is gone"
	case review.Changed:
		return LinesName(comment.Lines) + ", since changed"
	default:
		return LinesName(comment.Lines)
	}
}

// LinesName is "line 3" or "lines 3-4".
func LinesName(lines review.Lines) string {
	if lines.Last > lines.First {
		return "lines " + lines.String()
	}
	return "line " + lines.String()
}

// PlanLines returns every line of a plan as a line of a diff from an earlier version, with the lines that it has lost.
func PlanLines(before, text review.PlanText) (lines []CodeLine) {
	count, done := lineCounter{old: 1, next: 1}, 0
	add := func(mark Mark, texts []string) {
		for _, text := range texts {
			lines = append(lines, count.line(mark, text))
		}
	}
	for _, edit := range linediff.Edits(before, text) {
		add(Kept, before[done:edit.Start])
		add(Removed, before[edit.Start:edit.End])
		add(Added, edit.Lines)
		done = edit.End
	}
	add(Kept, before[done:])
	annotateEdits(lines)
	return lines
}

// PlanHunks returns just the changes of [PlanLines], each with a little context.
func PlanHunks(before, text review.PlanText) (hunks []Hunk) {
	const context = 2
	lines, end := PlanLines(before, text), 0
	for i, line := range lines {
		if line.Mark == Kept {
			continue
		}
		start := max(i-context, end)
		if len(hunks) == 0 || start > end {
			hunks = append(hunks, Hunk{Header: fmt.Sprintf("@@ -%d +%d @@", max(lines[start].Old, 1), max(lines[start].New, 1))})
		}
		end = min(i+context+1, len(lines))
		hunks[len(hunks)-1].Lines = append(hunks[len(hunks)-1].Lines, lines[start:end]...)
	}
	return hunks
}
