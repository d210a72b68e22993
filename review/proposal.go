package review

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/org"
)

// ProposalsFolder is where a workspace's tree keeps the patches of proposals.
const ProposalsFolder = "proposals/"

// The spelling of a proposal in a body.
const (
	proposalTerm = "proposes"
	changesTerm  = "changes"
)

// Proposal is a change to files that a question carries. Files and Preview are
// for whoever reads the Org file; only the patch says what would be applied.
type Proposal struct {
	// Patch is its path in the workspace's tree.
	Patch   string
	Files   []string
	Preview []string
}

// Decision is what has become of a proposal.
type Decision string

// What can become of a proposal.
const (
	Undecided Decision = ""
	Applied   Decision = "applied" // in whole or in part
	Rejected  Decision = "rejected"
	Failed    Decision = "failed"
	Reverted  Decision = "reverted"
)

// Proposal returns the change that a heading carries, or nil.
func (h Heading) Proposal() *Proposal {
	if !h.node.BodyContains(proposalTerm + bulletSeparator) {
		return nil
	}
	return h.Outline().Proposal
}

// AwaitsDecision reports whether a question or an open note carries a change on which nobody has decided.
func (h Heading) AwaitsDecision() bool {
	return (h.IsQuestion() || h.State() == Noted) && h.Proposal() != nil && h.Decision() == Undecided
}

func proposalElements(proposal *Proposal) []org.Element {
	if proposal == nil {
		return nil
	}
	elements := []org.Element{org.NewLine(itemMark + proposalTerm + bulletSeparator + org.Link{Target: fileScheme + proposal.Patch}.String())}
	for _, file := range proposal.Files {
		elements = append(elements, textItem(changesTerm+bulletSeparator+file))
	}
	return append(elements, org.NewSource("diff", proposal.Preview))
}

// readProposalItem reads a list item of a proposal, and reports whether it was one.
func (r *bodyReader) readProposalItem(term, raw string) bool {
	if term == changesTerm && r.inProposal {
		r.body.Proposal.Files = append(r.body.Proposal.Files, org.Unescape(raw))
		return true
	}
	if term != proposalTerm {
		return false
	}
	before, link, found := closingLink(raw)
	patch, _ := link.File()
	if !found || before != "" || !strings.HasPrefix(patch, ProposalsFolder) {
		return false
	}
	r.body.Proposal, r.inProposal = &Proposal{Patch: patch}, true
	return true
}

// Decide records what the user did with a proposal, as an answer that its writer hears.
// The files themselves are the caller's to change, before this.
type Decide struct {
	ID ID
	// Patch, if set, is the proposal that was decided on. The act is refused on any other.
	Patch    string
	Decision Decision
	// Applied names the files that were applied, and Rejected the others. Each is also a line of the answer.
	Applied, Rejected []string
	// Parts are the changes to fields among what was applied, which this act makes.
	Parts FieldParts
	// Note is the user's, or for a failure its cause.
	Note string
	// Written means that the files have been changed for this decision, so that they no longer tell of an earlier one.
	Written bool
}

// The titles of the answers that record a decision. They are read back, so they stay as they are.
const (
	appliedTitle     = "applied the proposal"
	appliedPartTitle = "applied part of the proposal"
	rejectedTitle    = "rejected the proposal"
	failedTitle      = "could not apply the proposal, and no file was changed; send a fresh one"
	revertedTitle    = "reverted the proposal"
)

func (act Decide) apply(e *edit) error {
	questions, err := e.questionsOr(NoteKind, act.ID)
	if err != nil {
		return err
	}
	question := questions[0]
	switch proposal := question.Proposal(); {
	case proposal == nil:
		return refuse(NoProposal, "%s proposes no change.", question.reference()).about(question)
	case act.Patch != "" && act.Patch != proposal.Patch:
		return refuse(Unseen, "%s proposes another change by now. Read it again.", question.reference()).about(question)
	case act.Decision == Rejected:
		act.Rejected = proposal.Files
	}
	if status := question.statusFor(e.By.Person.Email); !act.Written {
		if status.Decision != Undecided {
			return refuse(NoProposal, "The proposal of %s is decided already: %s.", question.reference(), withoutControls(string(status.Decision))).about(question)
		} else if len(status.Files) > 0 && len(status.Applied()) == len(status.Files) {
			return refuse(NoProposal, "The files here have the change of %s already.", question.reference()).about(question)
		}
	}
	if err := e.makeParts(act.Parts); err != nil {
		return err
	}
	settles := act.settles(question)
	if err := e.decide(question, question.Proposal().Patch, act.Decision, act.words()); err != nil || !settles {
		return err
	}
	question.setState(Done)
	e.outcome.ForWriter = nil
	if question.IsNote() { // No writer made it, or may be shown it.
		return nil
	}
	e.outcome.Notices = []ProposalNotice{{Writer: question.Writer(), ID: question.ID(), Decision: Applied, Files: question.Proposal().Files}}
	return nil
}

// settles reports whether the decision leaves a writer nothing to do: all of it was applied, with no note,
// and no answer waits for the writer. A teammate's question stays open, since their own files lack the change.
func (act Decide) settles(question Heading) bool {
	isWhole := act.Decision == Applied && len(act.Rejected) == 0 && strings.TrimSpace(act.Note) == ""
	return isWhole && (question.IsNote() || question.State() == Done || question.State().Turn() == UsersTurn && !question.IsPending())
}

func (act Decide) words() string {
	title := appliedTitle
	switch {
	case act.Decision == Rejected:
		title = rejectedTitle
	case act.Decision == Failed:
		title = failedTitle
	case len(act.Rejected) > 0:
		title = appliedPartTitle
	}
	lines := slices.Concat([]string{title}, perFile(Applied, act.Applied), perFile(Rejected, act.Rejected))
	if act.Note != "" {
		lines = append(lines, act.Note)
	}
	return strings.Join(lines, "\n")
}

func perFile(decision Decision, files []string) []string {
	lines := make([]string, len(files))
	for i, file := range files {
		lines[i] = string(decision) + " " + withoutControls(file)
	}
	return lines
}

var decisionVerbs = map[Decision]Verb{Applied: DidApply, Rejected: DidReject, Failed: FailedToApply, Reverted: DidRevert}

func (e *edit) decide(question Heading, patch string, decision Decision, words string) error {
	if err := (Answer{ID: question.ID(), Text: words}).apply(e); err != nil {
		return err
	}
	answer, _ := e.Get(e.outcome.ID)
	answer.node.SetProperty(propPatch, patch)
	if carried := question.Proposal(); carried != nil && carried.Patch == patch { // A revert can be of an earlier one.
		question.node.SetProperty(propDecided, string(decision))
	}
	e.outcome.Event.Verb = decisionVerbs[decision]
	return nil
}

// Revert records that an applied proposal was reversed. Its question may be long gone.
type Revert struct {
	ID    ID
	Patch string
	Files []string
	// Parts are the changes to fields that it made, which this act takes back.
	Parts FieldParts
}

func (act Revert) apply(e *edit) error {
	if err := e.makeParts(act.Parts.Reversed()); err != nil {
		return err
	}
	act.Files = append(act.Parts.Names(), act.Files...)
	if question, stands := e.Get(act.ID); stands {
		err := e.decide(question, act.Patch, Reverted, strings.Join(append([]string{revertedTitle}, perFile(Reverted, act.Files)...), "\n"))
		e.outcome.Event.Detail = "" // The verb has said it.
		return err
	}
	e.outcome.Event = Event{Verb: DidRevert, IDs: []ID{act.ID}}
	e.outcome.Notices = []ProposalNotice{{ID: act.ID, Decision: Reverted, Files: act.Files}}
	return nil
}

// ProposalNotice is the outcome of a proposal whose question will not come back to its writer.
type ProposalNotice struct {
	// Writer is the one that proposed it, if that is known.
	Writer   WriterName `json:"-"`
	ID       ID         `json:"id"`
	Decision Decision   `json:"decision"`
	Files    []string   `json:"files"`
	Note     string     `json:"note,omitempty"`
}

// rejectInPassing rejects the undecided proposal of a question that is being settled or dropped.
func (e *edit) rejectInPassing(question Heading, note string) error {
	if !question.AwaitsDecision() || question.IsNote() { // A suggestion may have been met in another way.
		return nil
	}
	files := question.Proposal().Files
	if !question.IsPending() { // No local writer made it, or may be shown it.
		e.outcome.Notices = append(e.outcome.Notices, ProposalNotice{Writer: question.Writer(), ID: question.ID(), Decision: Rejected, Files: files, Note: note})
	}
	answer, err := e.addAnswer(question, Decide{Decision: Rejected, Rejected: files, Note: note}.words())
	if err != nil {
		return err
	}
	answer.node.SetProperty(propPatch, question.Proposal().Patch)
	question.node.SetProperty(propDecided, string(Rejected))
	return nil
}

// carriedProposal is the one that a question has after a rewrite: the new one, or else one that is still undecided.
func (h Heading) carriedProposal(next *Proposal) *Proposal {
	var undecided *Proposal
	if h.AwaitsDecision() {
		undecided = h.Body().Proposal
	}
	h.node.SetProperty(propDecided, "")
	return cmp.Or(next, undecided)
}

// ApprovalMode is the rule by which writers may change files only through proposals.
func ApprovalMode() Rule { return Rule{Kind: ApproveRule, Match: "on"} }

// NeedsApproval reports whether the workspace is in approval mode.
func (ws *Workspace) NeedsApproval() bool {
	return slices.ContainsFunc(ws.doc.Keywords(ApproveRule.keyword()), ApprovalMode().isLine)
}

// SetApproval switches approval mode on or off.
type SetApproval struct{ On bool }

func (act SetApproval) apply(e *edit) error {
	if act.On {
		return AddRule{Rule: ApprovalMode()}.apply(e)
	} else if e.NeedsApproval() || e.Accepted().NeedsApproval() {
		return RemoveRule{Rule: ApprovalMode()}.apply(e)
	}
	return nil
}
