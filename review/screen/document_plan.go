package screen

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
)

// Plan is the text of a plan, with the comments on its lines. The thread has its other entries.
type Plan struct {
	// Text is Markdown. Before is the version to show its changes from, or nil for a first one.
	Text, Before review.PlanText
	// Revision counts its versions, from 1.
	Revision int
	Status   review.PlanStatus
	// Comments are in the order of their last lines, and then oldest first.
	Comments []Comment

	heading review.Heading
}

// Comment is an answer on some lines of a [Plan].
type Comment struct {
	// Document is the answer. It has a Quote if the line that it was said on has changed or gone.
	Document
	// Lines count from 1 in the plan's present text.
	Lines review.Lines
	// Where says that in words, with what has become of them.
	Where string
	// Earlier means that it was made on an earlier version.
	Earlier bool
}

// Kind implements [Block].
func (*Plan) Kind() string { return "plan" }

func (r Reader) plan(heading review.Heading) *Plan {
	plan := &Plan{
		Text: heading.Body().Plan, Before: heading.PlanBefore(), Revision: len(heading.PlanVersions()),
		Status: heading.PlanStatus(), heading: heading,
	}
	for _, comment := range heading.PlanComments() {
		doc := r.document(comment.Heading, comment.Body())
		if comment.Status == review.Changed || comment.Status == review.Gone {
			doc.Quote = doc.QuoteAlone
		}
		plan.Comments = append(plan.Comments, Comment{doc, comment.Lines, view.CommentPlace(comment), comment.Earlier})
	}
	slices.SortStableFunc(plan.Comments, func(a, b Comment) int { return a.Lines.Last - b.Lines.Last })
	return plan
}

// Plan returns the document's plan, or nil.
func (d *Document) Plan() *Plan { return blockOf[*Plan](d) }

// Title is the words above the text, as in "The plan, version 2, approved".
func (p *Plan) Title() string {
	title := "The plan"
	if p.Revision > 1 {
		title += fmt.Sprint(", version ", p.Revision)
	}
	if p.Status != review.PlanOpen {
		title += ", " + string(p.Status)
	}
	return title
}

// OpensOnChanges reports whether a screen first shows what has changed: the version is new, and undecided.
func (p *Plan) OpensOnChanges() bool { return p.Before != nil && p.Status == review.PlanOpen }

// Changes returns what has changed since [Plan.Before].
func (p *Plan) Changes() []view.Hunk {
	if p.Before == nil {
		return nil
	}
	return view.PlanHunks(p.Before, p.Text)
}

// CommentsUnder returns the comments that end on the lines from first to last.
func (p *Plan) CommentsUnder(first, last int) []Comment {
	return slices.DeleteFunc(slices.Clone(p.Comments), func(c Comment) bool { return c.Lines.Last < first || c.Lines.Last > last })
}

// OfferToComment is how a screen takes a comment on some lines of the text.
func (p *Plan) OfferToComment(lines review.Lines) action.Offer {
	return action.OfferToComment(p.heading, lines)
}
