package writers

import (
	"errors"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/proposal"
	"git-ws/review/workspace"
)

// TakesProposals reports whether writers may propose changes here.
func TakesProposals(repo *workspace.Repo) (bool, error) {
	config, err := repo.Config()
	if err != nil {
		return false, err
	}
	return config.Bool("ws.proposals", true)
}

// Propose asks a question that carries a change, or puts one on a question. It touches no file.
func (w *Writer) Propose(draft Draft, change proposal.Change) (Reply, error) {
	if taken, err := TakesProposals(w.repo); err != nil {
		return Reply{}, err
	} else if !taken {
		return Reply{}, errors.New(prompt.NoProposals)
	}
	writerView, err := w.Peek()
	if err != nil {
		return Reply{}, err
	}
	return w.write(func() (workspace.Write, error) {
		wording := review.Wording{Label: draft.Label, Note: draft.Note}
		patch, err := proposal.Make(w.repo.Git(), change, writerView.Workspace)
		if fault, isFault := errors.AsType[*proposal.FaultError](err); isFault {
			wording.Anchors.Faults = fault.Faults // to be refused together with those of the words
			return workspace.Write{Act: review.Ask{ID: draft.ID, Wording: wording}}, nil
		} else if err != nil {
			return workspace.Write{}, err
		}
		if wording.Proposal, err = proposal.Describe(w.repo.Git(), patch); err != nil {
			return workspace.Write{}, err
		}
		return workspace.Write{Act: review.Ask{ID: draft.ID, Wording: wording}, Files: map[string][]byte{wording.Proposal.Patch: patch}}, nil
	})
}
