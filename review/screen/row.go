package screen

import (
	"fmt"

	"git-ws/review"
	"git-ws/review/view"
)

// Row is a heading on one line of a list.
type Row struct {
	review.Heading
	// Marks say what its state does not, such as "unread" or "for ada".
	Marks []string
	// Holder is the mark to keep when there is no room for the others: whose heading it is, or "".
	Holder string
	// Values are what it has in the workspace's fields, defaults included.
	Values []review.FieldValue

	places []review.Place
	now    review.Position // of the first place, once it has been followed
}

// RowOf returns a heading's row. It reads no file.
func RowOf(heading review.Heading) Row { return rowOf(heading, heading.Outline()) }

func rowOf(heading review.Heading, body review.Body) Row {
	row := Row{Heading: heading, Values: heading.Values(), places: body.Places}
	mark := func(applies bool, text string) {
		if applies {
			row.Marks = append(row.Marks, text)
		}
	}
	const longestKind = 40
	mark(heading.State() == review.Other, review.Shorten(string(heading.Kind()), longestKind))
	const fromTeammate = "from a teammate"
	mark(heading.FromTeammate(), fromTeammate)
	if body.Proposal != nil {
		decided := view.Decided(heading.ProposalStatus())
		mark(heading.AwaitsDecision(), "proposal")
		mark(decided != "", "proposal "+decided)
	}
	mark(heading.IsPlan(), view.PlanMark(heading))
	mark(heading.IsNote() && heading.State() == review.Done, "note")
	mark(heading.State() == review.Unsent, "held")
	if heading.IsForPeople() && !heading.IsUsersToSend() || heading.IsFromForge() {
		row.Holder = "from " + nameOf(heading.Person())
		mark(heading.Person().Short() != "", row.Holder)
	}
	mark(heading.To() != review.Person{}, "to "+heading.To().Short())
	mark(heading.IsUnread(), "unread")
	mark(heading.IsPinned(), "pinned")
	if writer := heading.HeldBy().Writer; writer != "" {
		row.Marks, row.Holder = append(row.Marks, string(writer)+" is on it"), string(writer)
	} else if writer := heading.For(); writer != "" {
		row.Marks = append(row.Marks, "for "+string(writer))
		if heading.State() != review.Done {
			row.Holder = "for " + string(writer)
		}
	}
	mark(heading.PartOf() != "", "part of "+string(heading.PartOf()))
	row.Marks = append(row.Marks, forgeMarks(heading)...)
	if unposted := unpostedMark(heading); unposted != "" {
		row.Marks, row.Holder = append(row.Marks, unposted), view.Listed(row.Holder, unposted)
	}
	if heading.FromTeammate() {
		row.Holder = fromTeammate
	}
	return row
}

// IsQuiet reports whether the heading waits on nobody, and so is drawn faint.
func (r Row) IsQuiet() bool {
	return !r.IsUnread() && !r.IsUsersToSend() && r.State().Turn() == review.NobodysTurn
}

// Follow makes [Row.Where] name the first place as it is today. It reads the project's files.
func (r *Row) Follow(locate view.Locator) (err error) {
	if len(r.places) > 0 {
		r.now, err = locate(r.Heading, r.Body().Places[0])
	}
	return err
}

// Where names the first place and counts the others, as in "auth/login.go:40 +2". It is "" with no place.
func (r Row) Where() string {
	if len(r.places) == 0 {
		return ""
	}
	first := r.places[0]
	if r.now.Path != "" && !r.now.IsLost() && first.Side == review.NewSide {
		first = view.Now(first, r.now)
	}
	where := first.String() + DriftSuffix(r.now)
	if len(r.places) > 1 {
		where += fmt.Sprintf(" +%d", len(r.places)-1)
	}
	return where
}

// DriftSuffix says, after a place, that its line has changed, is gone or never was here. Otherwise it is "".
func DriftSuffix(now review.Position) string {
	if now.Absent != "" {
		return " (" + view.NotInCheckout + ")"
	}
	if now.Status == review.Changed || now.Status == review.Gone {
		return " (" + string(now.Status) + ")"
	}
	return ""
}
