package review

import (
	"cmp"
	"slices"
	"strings"
)

// ChangeDigest stands for what a change does to the files, whichever commits carry it.
type ChangeDigest string

// Approve records that the user approves a change as it stands, in place of their earlier approval.
// It has nothing to do with [SetApproval], which makes a writer propose its edits.
type Approve struct {
	Change Change
	Digest ChangeDigest
	// Text, if any, is what the user says with it.
	Text string
}

func (act Approve) apply(e *edit) error {
	title, lines, err := splitText(cmp.Or(act.Text, "Approved"))
	if err != nil {
		return err
	}
	earlier := e.ownApprovals()
	if len(earlier) == 1 && earlier[0].ApprovedDigest() == act.Digest && act.Text == "" {
		e.outcome.ID = earlier[0].ID()
		return nil
	}
	e.remove(earlier...)
	approval := e.add(NoState, title)
	approval.node.SetProperty(propKind, string(ApprovalKind))
	approval.node.SetProperty(propDigest, string(act.Digest))
	approval.setAnchors(Anchors{Change: act.Change})
	approval.setBody(Body{Lines: lines})
	e.outcome.ID = approval.ID()
	e.outcome.Event = Event{Verb: DidApprove, Related: []ID{approval.ID()}, Detail: act.Change.Revspec}
	return nil
}

// Unapprove takes the user's approval back.
type Unapprove struct{}

func (Unapprove) apply(e *edit) error {
	own := e.ownApprovals()
	e.outcome.Event = Event{Verb: Unapproved, Related: IDsOf(own)}
	e.remove(own...)
	return nil
}

// ownApprovals can be several, after a merge of two of the user's clones.
func (e *edit) ownApprovals() []Heading {
	return e.Where(func(h Heading) bool { return h.State() == Approving && h.Person().Is(e.By.Person) })
}

// ApprovedDigest stands for the change that an approval was given to.
func (h Heading) ApprovedDigest() ChangeDigest { return ChangeDigest(h.node.Property(propDigest)) }

// Approvals returns the latest approval of each person, oldest first.
func (ws *Workspace) Approvals() (latest []Heading) {
	all := ws.InState(Approving)
	slices.SortFunc(all, func(a, b Heading) int { return cmp.Or(b.At().Compare(a.At()), cmp.Compare(a.ID(), b.ID())) })
	counted := map[string]bool{"": true} // One that names nobody is nobody's.
	for _, approval := range all {
		if email := strings.ToLower(approval.Person().Email); !counted[email] && approval.Writer() == "" {
			counted[email], latest = true, append(latest, approval)
		}
	}
	slices.Reverse(latest)
	return latest
}
