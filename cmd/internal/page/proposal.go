package page

import (
	"errors"
	"html/template"
	"io"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/proposal"
	"git-ws/review/view"
)

// shownProposal is the change that a question carries, ready for the template.
type shownProposal struct {
	// IsEarlier means that it went with an earlier wording. The thread says what became of it.
	IsEarlier bool
	Decision  string
	Files     []diffFile
	// Fault is why its patch cannot be shown. The question can still be answered.
	Fault *proposal.FaultError
}

// Proposal writes only the change that a question carries, which [Renderer.Heading] includes.
func (r Renderer) Proposal(w io.Writer, question review.Heading) error {
	shown, err := r.proposal(question)
	if err != nil || shown == nil {
		return err
	}
	return templates().ExecuteTemplate(w, "proposal", shown)
}

// OwnProposal is the change that a question or an earlier wording carries, unless a later wording carries it too.
func OwnProposal(wording review.Heading) *review.Proposal {
	carried := wording.Proposal()
	if carried == nil || !wording.IsEntry() {
		return carried
	}
	for _, later := range slices.Backward(append(wording.Top().Entries(), wording.Top())) {
		if later.ID() == wording.ID() {
			break
		}
		if its := later.Proposal(); its != nil && its.Patch == carried.Patch {
			return nil
		}
	}
	return carried
}

func (r Renderer) proposal(question review.Heading) (*shownProposal, error) {
	carried := OwnProposal(question)
	if carried == nil || r.Proposed == nil {
		return nil, nil
	}
	status := question.ProposalStatus()
	shown := &shownProposal{IsEarlier: question.IsEntry(), Decision: view.Decided(status)}
	files, err := r.Proposed(carried)
	if fault, isFault := errors.AsType[*proposal.FaultError](err); isFault {
		shown.Fault = fault
		return shown, nil
	}
	diff := make([]view.DiffFile, len(files))
	for i, file := range files {
		diff[i] = file.DiffFile
	}
	shown.Files = r.cut(diff)
	tickable := r.Deciding && question.AsksToApply()
	for i, file := range files {
		shown.Files[i].Tickable, shown.Files[i].LeftOut = tickable, view.LeftOut(status, file.Path)
		if file.Instructs {
			shown.Files[i].Warning = code.InstructsAgents
		}
	}
	return shown, err
}

// ExactPath is the file's name for a script to send back.
func (f diffFile) ExactPath() template.HTML { return attribute(f.Path) }
