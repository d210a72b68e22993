package action

import (
	"slices"
	"strings"

	"git-ws/review"
)

// Name says what a request asks for. It is the name of its command.
type Name string

// The requests that an interface makes by name. One that is only ever offered needs no constant.
const (
	Accept     Name = "accept"
	Apply      Name = "apply"
	Reject     Name = "reject"
	Revert     Name = "revert"
	Yes        Name = "yes"
	No         Name = "no"
	Answer     Name = "answer"
	Comment    Name = "comment"
	What       Name = "what"
	Settle     Name = "settle"
	Later      Name = "later"
	Read       Name = "read"
	Pin        Name = "pin"
	Priority   Name = "priority"
	Assign     Name = "assign"
	Reword     Name = "reword"
	Move       Name = "move"
	Drop       Name = "drop"
	Raise      Name = "raise"
	Note       Name = "note"
	SetPlan    Name = "plan"
	Hold       Name = "hold"
	Send       Name = "send"
	Approve    Name = "approve" // the change under review; Approval is the mode in which writers propose
	Undo       Name = "undo"
	Clean      Name = "clean"
	Finish     Name = "finish"
	SetGoal    Name = "goal"
	Review     Name = "review"
	AddRule    Name = "rule add"
	ChangeRule Name = "rule change"
	RemoveRule Name = "rule rm"
	Approval   Name = "rule approve"
	Viewed     Name = "viewed"
	Nudge      Name = "nudge"
	Start      Name = "run"
	Stop       Name = "stop"
	Permit     Name = "permit"
	Deny       Name = "deny"
)

// The requests about fields.
const (
	Set          Name = "set"
	AddField     Name = "field add"
	RemoveField  Name = "field rm"
	AddOption    Name = "field option add"
	RemoveOption Name = "field option rm"
)

// Entry is one row of the table of requests.
type Entry struct {
	Name Name
	// takes has the JSON keys of the fields that the request reads, with spaces between.
	takes string
	run   func(*call) error
	// offers says how a screen offers it on a heading. It is nil for a request that is on none.
	offers func(review.Heading) []Offer
}

// Keys lists the JSON keys that the request takes beside its name. Any request may say what was seen, and ask to be heard now.
func (e Entry) Keys() []string { return append(strings.Fields(e.takes), "seen", "now") }

// Table returns every request, in the order in which a screen offers them.
func Table() []Entry {
	return []Entry{
		{Accept, "id ids goal rules all", commits(func(r Request) review.Act {
			return review.Accept{IDs: r.headings(), Goal: r.Goal, Rules: r.Rules}
		}), offerAccept},
		{Apply, "id only text", apply, offerApply},
		{Reject, "id only text", reject, offerReject},
		{Yes, "id text on", commitsWithTraces(func(r Request) review.Act { return review.Yes{ID: r.ID, Text: r.Text, On: r.On} }), offerYes},
		{No, "id text on", commits(func(r Request) review.Act { return review.No{ID: r.ID, Text: r.Text, On: r.On} }), offerNo},
		{Revert, "id", revert, offerRevert},
		{Answer, "id text option on", commits(func(r Request) review.Act {
			return review.Answer{ID: r.ID, Text: r.Text, Option: r.Option, On: r.On}
		}), offerAnswers},
		{Comment, "id text line end_line", commits(func(r Request) review.Act {
			return review.Comment{ID: r.ID, Text: r.Text, Lines: review.Lines{First: r.Line, Last: r.EndLine}}
		}), nil},
		{What, "id text on", commits(func(r Request) review.Act { return review.What{ID: r.ID, Words: r.Text, On: r.On} }), offerWhat},
		{Settle, "id ids finished undo text", commitsWithTraces(func(r Request) review.Act {
			return review.Settle{IDs: r.headings(), Undo: r.Undo, Note: r.Text}
		}), offerSettle},
		{Later, "id ids undo", commits(func(r Request) review.Act { return review.PutOff{IDs: r.headings(), Undo: r.Undo} }), offerLater},
		{Read, "id ids undo", commits(func(r Request) review.Act { return review.MarkRead{IDs: r.headings(), Undo: r.Undo} }), offerRead},
		{Pin, "id ids undo", commits(func(r Request) review.Act { return review.Pin{IDs: r.headings(), Undo: r.Undo} }), offerPin},
		{Priority, "id text", commits(func(r Request) review.Act {
			return review.Prioritize{ID: r.ID, Priority: review.Priority(r.choice())}
		}), offerPriority},
		{Assign, "id text", assign, offerAssign},
		{Set, "id fields", commits(func(r Request) review.Act { return review.SetFields{ID: r.ID, Values: r.Fields} }), nil},
		{Reword, "id text", commits(func(r Request) review.Act { return review.Reword{ID: r.ID, Text: r.Text} }), offerReword},
		{Drop, "id ids", commits(func(r Request) review.Act { return review.Drop{IDs: r.headings()} }), offerDrop},
		{Move, "id text", commits(func(r Request) review.Act {
			return review.Move{ID: r.ID, Direction: review.Direction(r.Text)}
		}), offerMoves},

		{Raise, "text code at content revspec writer hold", raise, nil},
		{SetPlan, "id label text", commits(func(r Request) review.Act { return review.SetPlan{ID: r.ID, Label: r.Label, Text: r.Text} }), nil},
		{Note, "text code at content revspec to", note, nil},
		{Hold, "undo", hold, nil},
		{Send, "agreed", commits(func(r Request) review.Act { return review.Send{Agreed: r.Agreed} }), nil},
		{Approve, "digest text undo", approve, nil},
		{Undo, "commit", undo, nil},
		{Clean, "facts agreed", commits(func(r Request) review.Act {
			// Nil would mean whatever there is by now.
			return review.Clean{FactsOnly: r.Facts, Agreed: append([]review.ID{}, r.Agreed...)}
		}), nil},
		{Finish, "agreed undo", finish, nil},
		{SetGoal, "text", commits(func(r Request) review.Act { return review.SetGoal{Text: r.Text} }), nil},
		{SetShared, "text", setShared, nil},
		{Review, "revspec", setReview, nil},
		{AddField, "field type default", commits(func(r Request) review.Act {
			return review.AddField{Name: r.Field, Type: r.Type, Default: r.Default}
		}), nil},
		{RemoveField, "field force", commits(func(r Request) review.Act { return review.RemoveField{Name: r.Field, Force: r.Force} }), nil},
		{AddOption, "field text", commits(func(r Request) review.Act { return review.AddOption{Field: r.Field, Option: r.Text} }), nil},
		{RemoveOption, "field text", commits(func(r Request) review.Act { return review.RemoveOption{Field: r.Field, Option: r.Text} }), nil},
		{AddRule, "rule", commits(func(r Request) review.Act { return review.AddRule{Rule: r.Rule} }), nil},
		{ChangeRule, "rule new_rule", commits(func(r Request) review.Act { return review.ReplaceRule{Old: r.Rule, New: r.NewRule} }), nil},
		{RemoveRule, "rule", commits(func(r Request) review.Act { return review.RemoveRule{Rule: r.Rule} }), nil},
		{Approval, "undo", commits(func(r Request) review.Act { return review.SetApproval{On: !r.Undo} }), nil},

		{PullPR, "text", pullPR, nil},
		{PushPR, "digest verdict", pushPR, nil},
		{PickPR, "id ids undo", commits(func(r Request) review.Act { return review.Pick{IDs: r.headings(), Undo: r.Undo} }), offerPick},
		{Viewed, "files undo", markViewed, nil},
		{ForgetCheck, "text", forgetCheck, nil},
		{Nudge, "", nudge, nil},
		{Start, "writer fresh", start, nil},
		{Stop, "writer", stop, nil},
		{Permit, "permission", permit, nil},
		{Deny, "permission", permit, nil},
	}
}

// commits is for a request that is one act and nothing more.
func commits(act func(Request) review.Act) func(*call) error {
	return func(c *call) error { return c.commit(act(c.Request)) }
}

func lookUp(name Name) (Entry, error) {
	table := Table()
	if i := slices.IndexFunc(table, func(entry Entry) bool { return entry.Name == name }); i >= 0 {
		return table[i], nil
	}
	return Entry{}, review.BadInputf("There is no request %q.", name)
}

// None is the choice of no priority, or of no particular writer.
const None = "none"

// choice is the one word that was typed or picked, or "" for [None].
func (r Request) choice() string {
	if text := strings.TrimSpace(r.Text); !strings.EqualFold(text, None) {
		return text
	}
	return ""
}
