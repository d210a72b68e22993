package view

import (
	"slices"

	"git-ws/review"
)

// WaitingKind says what has been pulled.
type WaitingKind string

// What can wait to be accepted.
const (
	WaitingHeading WaitingKind = "heading"
	WaitingDrop    WaitingKind = "dropped" // a heading that local writers still go by
	WaitingGoal    WaitingKind = "goal"
	WaitingRules   WaitingKind = "rules"
)

// Waiting is one pulled change that the user has yet to accept.
type Waiting struct {
	Kind WaitingKind `json:"kind"`
	ID   review.ID   `json:"id,omitempty"`
	// Title says what it is in one line, and Details give the rest of a goal or of rules.
	Title   string   `json:"title"`
	Details []string `json:"details,omitempty"`
	// Directs means that it would steer a local writer, and not only be read by it.
	Directs bool `json:"directs"`
	// Version is what a request to accept it gives as seen.
	Version review.Digest `json:"version"`
}

// AllWaiting returns what waits to be accepted: the goal and the rules first, then headings in file order.
func AllWaiting(ws *review.Workspace) []Waiting {
	all := []Waiting{}
	if ws.Pending().IsEmpty() {
		return all
	}
	accepted := ws.Accepted()
	if ws.Pending().Goal != nil {
		all = append(all, Waiting{
			Kind: WaitingGoal, Title: "A change of the goal", Directs: true, Version: ws.PolicyDigest(),
			Details: changes([]string{accepted.Goal()}, []string{ws.Goal()}),
		})
	}
	if ws.Pending().HasRules() {
		title := "A change of the rules"
		if ws.Pending().Settings != nil {
			title = "A change of the rules or the settings"
		}
		if ws.OnlyFinishWaits() {
			title = "The end of the review"
		} else if ws.HasFinish() && !accepted.HasFinish() {
			title = "The end of the review, and a change of the rules or the settings"
		}
		all = append(all, Waiting{
			Kind: WaitingRules, Title: title, Directs: true, Version: ws.PolicyDigest(),
			Details: changes(ruleLines(accepted), ruleLines(ws)),
		})
	}
	for _, heading := range ws.Where(review.Heading.IsPending) {
		all = append(all, Waiting{
			Kind: WaitingHeading, ID: heading.ID(), Title: heading.Title(), Directs: heading.FromTeammate(), Version: heading.Version(),
		})
	}
	inFile, kept := ws.Index(), accepted.Index()
	for _, id := range ws.Pending().IDs() {
		_, stays := inFile[id]
		if heading, isKept := kept[id]; isKept && !stays {
			all = append(all, Waiting{
				Kind: WaitingDrop, ID: id, Title: "Dropping “" + heading.Title() + "”", Directs: true, Version: ws.VersionOf(id),
			})
		}
	}
	return all
}

func ruleLines(ws *review.Workspace) []string {
	var lines []string
	for _, rule := range ws.Rules() {
		line := rule.String()
		if rule.Words != "" {
			line += " :: " + rule.Words
		}
		lines = append(lines, line)
	}
	return append(lines, ws.Settings()...)
}

func changes(before, after []string) []string {
	var lines []string
	add := func(mark string, these, without []string) {
		for _, line := range these {
			if line != "" && !slices.Contains(without, line) {
				lines = append(lines, mark+line)
			}
		}
	}
	add("- ", before, after)
	add("+ ", after, before)
	return lines
}

// WaitingBesideHeadings returns the part of [AllWaiting] that the outline cannot show.
func WaitingBesideHeadings(ws *review.Workspace) []Waiting {
	return slices.DeleteFunc(AllWaiting(ws), func(waiting Waiting) bool { return waiting.Kind == WaitingHeading })
}

// PendingSummary says what waits to be accepted, as in "3 questions, the goal". It is "" if nothing does.
func PendingSummary(ws *review.Workspace) string {
	if ws.Pending().IsEmpty() {
		return ""
	}
	facts := len(ws.Where(func(h review.Heading) bool { return h.IsPending() && h.IsFact() }))
	items := []string{CountedNoun(len(ws.Where(review.Heading.IsPending))-facts, "question"), CountedNoun(facts, "fact")}
	drops := 0
	for _, waiting := range WaitingBesideHeadings(ws) {
		switch {
		case waiting.Kind == WaitingDrop:
			drops++
		case waiting.Kind == WaitingRules && ws.OnlyFinishWaits():
			items = append(items, "the end of the review")
		default:
			items = append(items, "the "+string(waiting.Kind))
		}
	}
	return Listed(append(items, CountedNoun(drops, "dropped heading"))...)
}
