package review

import (
	"cmp"
	"strings"

	"git-ws/review/internal/linediff"
)

// Comment is a user's say on some lines of a plan. While the plan waits on the user
// it stays there, and goes to the writer with the decision.
type Comment struct {
	ID   ID
	Text string
	// Lines count from 1, in the present version. Last is 0 for one line.
	Lines Lines
}

func (act Comment) apply(e *edit) error {
	plan, err := e.plan(act.ID)
	if err != nil {
		return err
	}
	text, lines := plan.Body().Plan, Lines{act.Lines.First, cmp.Or(act.Lines.Last, act.Lines.First)}
	if lines.First < 1 || lines.Last < lines.First || lines.Last > len(text) {
		return refuse(BadInput, "The plan %s has %s. Comment on a line, or on a range, from 1 to %d.", plan.reference(), Count(len(text), "line"), len(text))
	}
	comment, err := e.addAnswer(plan, act.Text)
	if err != nil {
		return err
	}
	body := comment.Body()
	body.SaidOn = Shorten(strings.TrimSpace(text[lines.First-1]), longestQuotedLine)
	comment.setBody(body)
	comment.node.SetProperty(propPlan, string(text.Digest()))
	comment.node.SetProperty(propLines, lines.String())
	if state := plan.State(); state != Refine && state != Maybe {
		e.returnToWriter(plan)
	}
	e.setEvent(Commented, comment.Title(), plan)
	e.outcome.Event.Related, e.outcome.ID = []ID{comment.ID()}, comment.ID()
	return nil
}

// IsComment reports whether an entry is an answer on some lines of a plan.
func (h Heading) IsComment() bool {
	return h.IsEntry() && h.Top().IsPlan() && h.commentLines().First > 0
}

func (h Heading) commentLines() Lines {
	first, last, _ := strings.Cut(h.node.Property(propLines), "-")
	return Lines{lineNumber(first), max(lineNumber(first), lineNumber(last))}
}

// PlanComment is a comment, and where it stands in the present version of its plan.
type PlanComment struct {
	Heading
	// Lines are always lines of that version. If its own are gone, it stands on the one before the gap.
	Lines  Lines
	Status Drift
	// Earlier means that it was made on an earlier version.
	Earlier bool
}

// PlanComments returns the comments on a plan, oldest first.
func (h Heading) PlanComments() (comments []PlanComment) {
	versions := h.PlanVersions()
	steps := make(map[int][]linediff.Edit) // from each version to the next
	for _, entry := range h.Entries() {
		if !entry.IsComment() {
			continue
		}
		comment, present := PlanComment{Heading: entry, Lines: entry.commentLines(), Status: Same}, len(versions)-1
		from := versionOf(entry, versions)
		if from < 0 { // The text was edited by hand, or that version dropped.
			comment.findIn(versions[present])
		}
		for i := from; i >= 0 && i < present; i++ {
			if steps[i] == nil {
				steps[i] = linediff.Edits(versions[i], versions[i+1])
			}
			comment.follow(steps[i])
		}
		if comment.Status == Same && comment.Lines != entry.commentLines() {
			comment.Status = Moved
		}
		last := max(len(versions[present]), 1)
		comment.Lines, comment.Earlier = Lines{min(comment.Lines.First, last), min(comment.Lines.Last, last)}, from != present
		comments = append(comments, comment)
	}
	return comments
}

// findIn looks for the line that the comment quotes, nearest to where it was.
func (c *PlanComment) findIn(text PlanText) {
	quote, found := c.Outline().SaidOn, 0
	distance := func(line int) int { return max(line-c.Lines.First, c.Lines.First-line) }
	for i, line := range text {
		if Shorten(strings.TrimSpace(line), longestQuotedLine) == quote && (found == 0 || distance(i+1) < distance(found)) {
			found = i + 1
		}
	}
	if found == 0 {
		c.Status = Changed
	} else {
		c.Lines = Lines{found, found + c.Lines.Last - c.Lines.First}
	}
}

// follow takes the comment through the edits that lead to the next version.
func (c *PlanComment) follow(edits []linediff.Edit) {
	was := c.Lines
	for _, edit := range edits {
		growth := len(edit.Lines) - (edit.End - edit.Start)
		if edit.End < was.First {
			c.Lines.First, c.Lines.Last = c.Lines.First+growth, c.Lines.Last+growth
			continue
		} else if edit.Start >= was.Last {
			break
		}
		if c.Status != Gone {
			c.Status = Changed
		}
		// An end that was replaced goes to the line that stands in its place, as far as there are any.
		if into := was.First - 1 - edit.Start; into >= 0 {
			c.Lines.First += min(into, max(len(edit.Lines)-1, 0)) - into
		}
		if into := was.Last - edit.Start; was.Last <= edit.End {
			c.Lines.Last += min(into, len(edit.Lines)) - into
		} else {
			c.Lines.Last += growth
		}
	}
	if c.Lines.Last < c.Lines.First {
		c.Lines, c.Status = Lines{max(c.Lines.Last, 1), max(c.Lines.Last, 1)}, Gone
	}
}
