package review

import (
	"cmp"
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

// carriedProposal is the one that a question has after a rewrite: the new one, or else one that is still undecided.
func (h Heading) carriedProposal(next *Proposal) *Proposal {
	var undecided *Proposal
	if h.AwaitsDecision() {
		undecided = h.Body().Proposal
	}
	h.node.SetProperty(propDecided, "")
	return cmp.Or(next, undecided)
}
