package review

import (
	"slices"
	"strings"
)

// Checkout is the working tree from which a workspace is read. The file records who decided on a proposal,
// but only a checkout knows whether its own files have the change.
type Checkout struct {
	// User is the email address of its user.
	User string
	// Find says how much of a question's patch is in its files.
	Find func(question ID, patch string) Presence
}

// Presence is how much of a proposal is in a checkout's files.
type Presence struct {
	// Applied names the files that have their change.
	Applied []string
	// Recorded means that it was applied in this checkout, and so can be reverted here.
	Recorded bool
	// Differs means that some file is neither as the proposal found it nor as it leaves it.
	Differs bool
	// Err is why the files could not be read.
	Err error
}

// InCheckout returns the workspace as it is seen from a checkout.
func (ws *Workspace) InCheckout(checkout *Checkout) *Workspace {
	seen := *ws
	seen.checkout = checkout
	return &seen
}

// Verdict is what one person decided on a proposal.
type Verdict struct {
	By       Person
	Decision Decision
	// LeftOut names the files that they rejected while they applied the others.
	LeftOut []string
}

// ProposalStatus is what has become of a proposal, in this checkout and in others.
type ProposalStatus struct {
	Files []string
	// Decision is the one that holds in this checkout. It is Undecided if all were made elsewhere.
	Decision Decision
	// Verdicts has the latest of each person.
	Verdicts []Verdict
	// Elsewhere has those of them that were not made in this checkout, or no longer hold in it.
	Elsewhere []Verdict
	// Here is nil if the workspace is not seen from a checkout.
	Here *Presence
}

// ProposalStatus says what has become of the question's proposal.
func (h Heading) ProposalStatus() ProposalStatus {
	user := ""
	if h.ws.checkout != nil {
		user = h.ws.checkout.User
	}
	return h.statusFor(user)
}

func (h Heading) statusFor(user string) ProposalStatus {
	carried := h.Proposal()
	if carried == nil || h.Decision() == Undecided {
		return ProposalStatus{}
	}
	status := ProposalStatus{Files: carried.Files, Verdicts: h.verdicts(carried)}
	if len(status.Verdicts) == 0 { // Its answer has been dropped.
		status.Verdicts = []Verdict{{By: Person{Email: user}, Decision: h.Decision()}}
	}
	if checkout := h.ws.checkout; checkout != nil {
		status.Here = new(checkout.Find(h.ID(), carried.Patch))
	}
	for _, verdict := range status.Verdicts {
		holds := verdict.Decision != Applied || status.Here == nil || len(status.Here.Applied) > 0
		if strings.EqualFold(verdict.By.Email, user) && holds {
			status.Decision = verdict.Decision
		} else {
			status.Elsewhere = append(status.Elsewhere, verdict)
		}
	}
	if status.CanRevert() && status.Decision != Applied {
		status.Decision, status.Elsewhere = Applied, status.Verdicts
	}
	return status
}

// Applied names the files that have their change in this checkout.
func (s ProposalStatus) Applied() []string {
	if s.Here == nil {
		return nil
	}
	return s.Here.Applied
}

// CanRevert reports whether the proposal was applied in this checkout, and still is.
func (s ProposalStatus) CanRevert() bool { return len(s.Applied()) > 0 && s.Here.Recorded }

// AsksToApply reports whether a screen should offer to apply the question's proposal: nobody
// has decided on it, or only others have and it fits the files here.
func (h Heading) AsksToApply() bool {
	if h.Decision() == Undecided {
		return h.AwaitsDecision()
	}
	status := h.ProposalStatus()
	fits := status.Here != nil && status.Here.Err == nil && !status.Here.Differs && len(status.Applied()) == 0
	return fits && status.Decision == Undecided && h.State() != Closing // There, yes agrees that the work is done.
}

// verdictTitles are how the answers that record a decision begin.
var verdictTitles = map[string]Decision{
	appliedTitle: Applied, appliedPartTitle: Applied, rejectedTitle: Rejected, failedTitle: Failed, revertedTitle: Reverted,
}

// Decides returns the decision on a proposal that an answer records, if it does.
func (h Heading) Decides() Decision {
	if h.Kind() != AnswerKind {
		return Undecided
	}
	return verdictTitles[h.Title()]
}

// SinceWording returns the entries that follow a question's present wording.
func (h Heading) SinceWording() []Heading {
	earlier := h.node.Children[:h.wordingPosition()]
	entries := h.Entries()
	for _, node := range earlier {
		if len(entries) > 0 && entries[0].node == node {
			entries = entries[1:]
		}
	}
	return entries
}

func (h Heading) verdicts(carried *Proposal) (verdicts []Verdict) {
	for _, entry := range h.SinceWording() {
		if entry.Decides() == Undecided || entry.isOnAnotherPatch(carried.Patch) {
			continue
		}
		verdict := Verdict{By: entry.Person(), Decision: entry.Decides()}
		for _, line := range entry.Outline().Lines {
			if file, found := strings.CutPrefix(line.Text, string(Rejected)+" "); found && entry.Title() == appliedPartTitle &&
				slices.Contains(carried.Files, file) && !slices.Contains(verdict.LeftOut, file) { // The note is among the lines.
				verdict.LeftOut = append(verdict.LeftOut, file)
			}
		}
		verdicts = slices.DeleteFunc(verdicts, func(earlier Verdict) bool { return strings.EqualFold(earlier.By.Email, verdict.By.Email) })
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

func (h Heading) isOnAnotherPatch(patch string) bool {
	decided := h.node.Property(propPatch)
	return decided != "" && decided != patch
}

// Decision is the last one that anybody made on the question's proposal.
// [Heading.ProposalStatus] says what holds in this checkout.
func (h Heading) Decision() Decision {
	decision := Decision(h.node.Property(propDecided))
	if decision == Undecided {
		return Undecided
	}
	// A merge can bring a decision on one patch together with the patch that replaced it.
	if carried := h.Proposal(); carried != nil && len(h.verdicts(carried)) == 0 &&
		slices.ContainsFunc(h.Entries(), func(entry Heading) bool { return entry.isOnAnotherPatch(carried.Patch) }) {
		return Undecided
	}
	return decision
}
