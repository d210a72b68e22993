package writers

import (
	"regexp"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/prompt"
	"git-ws/review/view"
	"git-ws/review/why"
)

// Recall returns what users have decided at a place, or with all of some words, in any workspace.
// The passages of the manual follow that.
func (w *Writer) Recall(at place.Request, words string, manual []prompt.ManualPassage) (string, error) {
	return w.respond(func(*prompt.Reader) (string, error) {
		query := why.Query{ForWriter: true}
		for word := range strings.FieldsSeq(strings.ToValidUTF8(words, " ")) {
			query.Patterns = append(query.Patterns, regexp.MustCompile("(?i)"+regexp.QuoteMeta(word)))
		}
		if at.File == "" && (query.Patterns == nil || at.Line > 0) {
			return "", prompt.ErrRecallWhat
		}
		if at.File != "" {
			spot, err := why.Spot(w.repo, at)
			if err != nil {
				return "", err
			}
			query.At = []review.Place{spot}
		}
		found, err := why.Search(w.repo, query)
		return prompt.Paragraphs(prompt.Recalled(found.Decisions), prompt.FromManual(manual)), err
	})
}

// decidedAt quotes what has been decided at the lines of a question. That is written already, so a failure is only mentioned.
func (w *Writer) decidedAt(anchors []review.Anchor) string {
	query := why.Query{ForWriter: true}
	for _, anchor := range anchors {
		if anchor.Place.Line > 0 && anchor.Place.Side == review.NewSide {
			query.At = append(query.At, anchor.Place)
		}
	}
	if query.At == nil {
		return ""
	}
	query.Drawn = true
	found, err := why.Search(w.repo, query)
	if err != nil {
		return view.Safe("Earlier decisions could not be looked up: " + err.Error())
	}
	return prompt.AlreadyDecided(slices.DeleteFunc(found.Decisions, func(d view.Decision) bool { return len(d.Answers) == 0 && d.Result == "" }))
}
