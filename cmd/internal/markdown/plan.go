package markdown

import (
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// context is how many unchanged lines show on either side of a change.
const context = 2

// Row is a line of a plan as a screen shows it, or else stands for some that are left out.
type Row struct {
	Line
	// Source has its text as it was typed, its numbers, and what the new version did to it.
	Source view.CodeLine
	// At is the line that a comment made here is on: its own, or for a removed line the one in its place.
	At int
	// Commented means that a comment is on it, and Comments are those that end on it.
	Commented bool
	Comments  []screen.Comment
	// Skipped counts the unchanged lines that it stands for.
	Skipped int
}

// Plans lays plans out, and parses each text only once.
type Plans map[review.Digest][]Line

func (p Plans) parse(text review.PlanText) []Line {
	digest := text.Digest()
	if p[digest] == nil {
		p[digest] = Parse(text)
	}
	return p[digest]
}

// Rows returns all of a plan or, with changes, the lines that have changed and those that have comments.
func (p Plans) Rows(plan *screen.Plan, changes bool) (rows []Row) {
	before := plan.Text
	if changes {
		before = plan.Before
	}
	lines, removed, next := p.parse(plan.Text), p.parse(before), 1
	for _, source := range view.PlanLines(before, plan.Text) {
		row := Row{Source: source, At: min(next, len(lines))}
		if source.Mark == view.Removed {
			row.Line = removed[source.Old-1]
		} else {
			row.Line, row.Comments = lines[next-1], plan.CommentsUnder(next, next)
			for _, comment := range plan.Comments {
				row.Commented = row.Commented || comment.Lines.First <= next && next <= comment.Lines.Last
			}
			next++
		}
		rows = append(rows, row)
	}
	if changes {
		return abridge(rows)
	}
	return rows
}

func abridge(rows []Row) (kept []Row) {
	shows := make([]bool, len(rows))
	for i, row := range rows {
		shows[i] = shows[i] || row.Commented
		for near := max(i-context, 0); row.Source.Mark != view.Kept && near < min(i+context+1, len(rows)); near++ {
			shows[near] = true
		}
	}
	for i, row := range rows {
		switch {
		case shows[i]:
			kept = append(kept, row)
		case i > 0 && !shows[i-1]:
			kept[len(kept)-1].Skipped++
		default:
			kept = append(kept, Row{At: row.At, Skipped: 1})
		}
	}
	return kept
}

// SkippedWords says what a row stands for.
func (r Row) SkippedWords() string { return review.Count(r.Skipped, "unchanged line") }
