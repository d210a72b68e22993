package workspace

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/proposal"
	"git-ws/review/view"
)

const (
	previewLines   = 24
	longestPreview = 400
)

// Change is what a writer proposes: actions, or else a unified diff.
type Change struct {
	Actions []proposal.Action
	Patch   string
}

// TakesProposals reports whether writers may propose changes here.
func (r *Repo) TakesProposals() (bool, error) {
	config, err := r.Config()
	if err != nil {
		return false, err
	}
	return config.Bool("ws.proposals", true)
}

func (r *Repo) proposalTree() (proposal.Tree, error) {
	if r.Top() == "" {
		return proposal.Tree{}, gitstore.ErrNoWorktree
	}
	config, err := r.Config()
	if err != nil {
		return proposal.Tree{}, err
	}
	dotfiles, err := config.Bool("ws.proposeDotfiles", false)
	return proposal.Tree{Git: r.git, Dotfiles: dotfiles}, err
}

// Propose asks a question that carries a change, or puts one on a question. It touches no file.
func (w *Writer) Propose(draft Draft, change Change) (Reply, error) {
	if taken, err := w.repo.TakesProposals(); err != nil {
		return Reply{}, err
	} else if !taken {
		return Reply{}, errors.New(prompt.NoProposals)
	}
	return w.do(func() (write, error) {
		wording := review.Wording{Label: draft.Label, Note: draft.Note}
		patch, err := w.repo.build(change)
		if fault, isFault := errors.AsType[*proposal.FaultError](err); isFault {
			wording.Anchors.Faults = fault.Faults // to be refused together with those of the words
			return write{act: review.Ask{ID: draft.ID, Wording: wording}}, nil
		} else if err != nil {
			return write{}, err
		}
		if wording.Proposal, err = w.repo.describe(patch); err != nil {
			return write{}, err
		}
		return write{act: review.Ask{ID: draft.ID, Wording: wording}, patches: map[string][]byte{wording.Proposal.Patch: patch}}, nil
	})
}

func (r *Repo) build(change Change) (proposal.Patch, error) {
	tree, err := r.proposalTree()
	switch {
	case err != nil:
		return nil, err
	case change.Patch == "":
		return tree.Build(change.Actions)
	case len(change.Actions) > 0:
		return nil, &proposal.FaultError{Faults: []string{prompt.ActionsOrPatch}}
	}
	return tree.FromDiff(change.Patch)
}

// describe gives what a heading says of a patch. The patch is named by its content.
func (r *Repo) describe(patch proposal.Patch) (*review.Proposal, error) {
	files, err := patch.Files()
	described := &review.Proposal{Patch: fmt.Sprintf("%s%s.patch", review.ProposalsFolder, r.git.HashBlob(patch))}
	for _, file := range files {
		described.Files = append(described.Files, proposal.Name(file))
	}
	for line := range strings.Lines(string(patch[:min(len(patch), previewLines*longestPreview)])) {
		line = strings.TrimRight(line, "\r\n")
		if len(described.Preview) < previewLines && !strings.HasPrefix(line, "index ") {
			described.Preview = append(described.Preview, review.Shorten(strings.ToValidUTF8(line, "\ufffd"), longestPreview))
		}
	}
	return described, err
}

// ProposedFile is one file of a proposal.
type ProposedFile struct {
	view.DiffFile
	// Instructs means that agents take their instructions from it, which the user must be told.
	Instructs bool
}

// InstructsAgents is what to say of such a file.
const InstructsAgents = "instructs agents"

// proposalPatch reads a patch by its name, which is its hash, so what a user was shown cannot be swapped.
func (r *Repo) proposalPatch(name string) (proposal.Patch, error) {
	blob := strings.TrimSuffix(strings.TrimPrefix(name, review.ProposalsFolder), ".patch")
	missing := &proposal.FaultError{Faults: []string{"The proposal's patch is missing from the workspace."}}
	if _, err := hex.DecodeString(blob); err != nil || len(blob) != len(r.git.EmptyTree()) {
		return nil, missing
	}
	patch, err := r.git.ReadBlob(gitstore.Hash(blob), proposal.MaxPatchSize)
	if errors.Is(err, gitstore.ErrNotFound) {
		return nil, missing
	}
	return patch, err
}

func (r *Repo) proposalFiles(name string) ([]*gitdiff.File, error) {
	patch, err := r.proposalPatch(name)
	if err != nil {
		return nil, err
	}
	return patch.Files()
}

// Proposed returns what a proposal would do, from its patch and not from what its heading says.
func (r *Repo) Proposed(carried *review.Proposal) ([]ProposedFile, error) {
	files, err := r.proposalFiles(carried.Patch)
	proposed := make([]ProposedFile, len(files))
	for i, file := range view.Diff(files) {
		proposed[i] = ProposedFile{file, proposal.Instructs(file.Path) || proposal.Instructs(file.OldPath)}
	}
	return proposed, err
}
