package code

import (
	"git-ws/review"
	"git-ws/review/proposal"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// ProposedFile is one file of a proposal.
type ProposedFile struct {
	view.DiffFile
	// Instructs means that agents take their instructions from it, which the user must be told.
	Instructs bool
}

// InstructsAgents is what to say of such a file.
const InstructsAgents = "instructs agents"

// Proposed returns what a proposal would do, from its patch and not from what its heading says.
func Proposed(repo *workspace.Repo, carried *review.Proposal) ([]ProposedFile, error) {
	files, err := proposal.ReadFiles(repo.Git(), carried.Patch)
	proposed := make([]ProposedFile, len(files))
	for i, file := range view.Diff(files) {
		proposed[i] = ProposedFile{file, proposal.Instructs(file.Path) || proposal.Instructs(file.OldPath)}
	}
	return proposed, err
}
