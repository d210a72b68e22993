package view

import (
	"time"

	"git-ws/review"
)

// Moment is one commit of a workspace's history.
type Moment struct {
	Commit review.Hash
	At     time.Time
	// By is the person's name, or the writer's.
	By    string
	Event review.Event
}

// Words says what happened, in plain words: "answered k3v9x2mq: yes".
func (m Moment) Words() string {
	text, detail := describeEvent(m.Event)
	for _, id := range m.Event.IDs {
		text += " " + string(id)
	}
	if detail != "" {
		text += ": " + detail
	}
	return text
}

// describeEvent words an event in two parts: what stands before the headings that it was on, and what follows them.
func describeEvent(event review.Event) (verb, detail string) {
	undos := 0
	for ; event.Verb == review.Undid && event.Detail != ""; undos++ {
		event = event.Undone()
	}
	forms, known := verbForms[event.Verb]
	if !known { // Anyone can commit to the ref, with any words.
		forms = verbForm{string(event.Verb), string(event.Verb)}
	}
	switch {
	case undos == 0:
		verb = forms.past
	case undos%2 == 1:
		verb = "undid " + forms.gerund
	default:
		verb = "redid " + forms.gerund
	}
	switch {
	case event.AppliedPart():
		return verb + " part of", ""
	case event.Verb == review.DidApply, event.Verb == review.DidReject, event.Verb == review.FailedToApply:
		return verb, "" // The detail only repeats the verb.
	}
	return verb, event.Detail
}

// verbForm is a verb as in "answered", and as in "undid answering".
type verbForm struct{ past, gerund string }

var verbForms = map[review.Verb]verbForm{
	review.Answered:      {"answered", "answering"},
	review.Raised:        {"raised", "raising"},
	review.Settled:       {"settled", "settling"},
	review.Reworded:      {"reworded", "rewording"},
	review.Assigned:      {"assigned", "assigning"},
	review.Reordered:     {"moved", "moving"},
	review.Edited:        {"edited", "editing"},
	review.Accepted:      {"accepted", "accepting"},
	review.Joined:        {"merged", "merging"},
	review.DidReject:     {"rejected", "rejecting"},
	review.DidRevert:     {"reverted", "reverting"},
	review.Asked:         {"asked", "asking"},
	review.Delegated:     {"delegated", "delegating"},
	review.Created:       {"made the workspace", "making the workspace"},
	review.Unsettled:     {"reopened", "reopening"},
	review.PutAside:      {"put off", "putting off"},
	review.TakenBack:     {"took back", "taking back"},
	review.MarkedRead:    {"read", "reading"},
	review.MarkedNew:     {"marked as unread", "marking as unread"},
	review.MarkedPin:     {"pinned", "pinning"},
	review.Unpinned:      {"unpinned", "unpinning"},
	review.Prioritized:   {"set the priority of", "setting the priority of"},
	review.Dropped:       {"dropped", "dropping"},
	review.Cleaned:       {"cleaned out", "cleaning out"},
	review.Compacted:     {"compacted the history", "compacting the history"},
	review.Ended:         {"finished the review", "finishing the review"},
	review.Reopened:      {"reopened the review", "reopening the review"},
	review.DidApply:      {"applied", "applying"},
	review.FailedToApply: {"could not apply", "trying to apply"},
	review.Undid:         {"undid", "undoing"},
	review.GoalSet:       {"changed the goal", "changing the goal"},
	review.SharedSet:     {"set the shared state", "setting the shared state"},
	review.ReviewSet:     {"chose what to review", "choosing what to review"},
	review.FieldAdded:    {"added a field", "adding a field"},
	review.FieldRemoved:  {"removed a field", "removing a field"},
	review.OptionAdded:   {"added an option", "adding an option"},
	review.OptionRemoved: {"removed an option", "removing an option"},
	review.FieldsSet:     {"set", "setting"},
	review.RuleAdded:     {"added a rule", "adding a rule"},
	review.RuleRemoved:   {"removed a rule", "removing a rule"},
	review.RuleChanged:   {"changed a rule", "changing a rule"},
	review.LeftNote:      {"left the note", "leaving the note"},
	review.Followed:      {"pulled the pull request", "pulling the pull request"},
	review.HeldBack:      {"held back", "holding back"},
	review.Sent:          {"sent", "sending"},
	review.DidApprove:    {"approved the change", "approving the change"},
	review.Unapproved:    {"withdrew the approval", "withdrawing the approval"},
	review.Picked:        {"picked for the pull request", "picking for the pull request"},
	review.Unpicked:      {"kept off the pull request", "keeping off the pull request"},
	review.Posted:        {"pushed to the pull request", "noting the push to the pull request"},
	review.Planned:       {"put up the plan", "putting up the plan"},
	review.Commented:     {"commented on", "commenting on"},
	review.AgreedToPlan:  {"approved the plan", "approving the plan"},
	review.ReturnedPlan:  {"sent back the plan", "sending back the plan"},
	review.Toured:        {"set the tour", "setting the tour"},
	review.RanCheck:      {"recorded a check", "recording a check"},
	review.ForgotCheck:   {"forgot the check", "forgetting the check"},
	review.Told:          {"noted", "noting"},
	review.Rewrote:       {"rewrote", "rewriting"},

	review.Verb(review.Work):         {"took up", "taking up"},
	review.Verb(review.PutDown):      {"put down", "putting down"},
	review.Verb(review.HandOver):     {"handed over", "handing over"},
	review.Verb(review.CloseForSure): {"finished", "finishing"},
}
