package page

import (
	"errors"
	"html/template"
	"io"

	"git-ws/review"
	"git-ws/review/proposal"
	"git-ws/review/workspace"
)

// shownProposal is the change that a question carries, ready for the template.
type shownProposal struct {
	Decision review.Decision
	Files    []diffFile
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

func (r Renderer) proposal(question review.Heading) (*shownProposal, error) {
	carried := question.Proposal()
	if carried == nil || r.Proposed == nil {
		return nil, nil
	}
	shown := &shownProposal{Decision: question.Decision()}
	files, err := r.Proposed(carried)
	if fault, isFault := errors.AsType[*proposal.FaultError](err); isFault {
		shown.Fault = fault
		return shown, nil
	}
	for _, file := range files {
		drawn := diffFile{DiffFile: file.DiffFile, Tickable: r.Deciding && question.AwaitsDecision()}
		if file.Instructs {
			drawn.Warning = workspace.InstructsAgents
		}
		shown.Files = append(shown.Files, drawn)
	}
	return shown, err
}

// ExactPath is the file's name for a script to send back.
func (f diffFile) ExactPath() template.HTML { return attribute(f.Path) }
