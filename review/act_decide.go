package review

import (
	"slices"
	"strings"
)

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
		switch {
		case status.Decision == Failed:
			return refuse(NoProposal, "The proposal of %s could not be applied, and the writer has been asked for a fresh one.", question.reference()).about(question)
		case status.Decision != Undecided:
			return refuse(NoProposal, "The proposal of %s is decided already: %s.", question.reference(), withoutControls(string(status.Decision))).about(question)
		case len(status.Files) > 0 && len(status.Applied()) == len(status.Files):
			return refuse(NoProposal, "The files here have the change of %s already.", question.reference()).about(question)
		}
	}
	if err := e.applyParts(act.Parts); err != nil {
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
	if err := e.applyParts(act.Parts.Reversed()); err != nil {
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

// rejectOpenProposal rejects the undecided proposal of a question that is being settled or dropped.
func (e *edit) rejectOpenProposal(question Heading, note string) error {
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
