package review_test

import (
	"testing"

	"git-ws/review"
	"git-ws/review/reviewtest"
)

func proposing(id review.ID, patch string) review.Ask {
	wording := words("Fix it like this?")
	wording.Proposal = &review.Proposal{
		Patch: review.ProposalsFolder + patch, Files: []string{"a [[1]]", "b.go"}, Preview: []string{"@@ -1 +1 @@", "-* DONE", "+#+end_src"},
	}
	return review.Ask{ID: id, Wording: wording}
}

func proposed(t *testing.T) (*reviewtest.Scene, review.ID) {
	s := fresh(t)
	return s, s.Do(claude, proposing("", "one.patch")).ID
}

func TestAProposalReadsBackAndNoTextPassesForOne(t *testing.T) {
	s, id := proposed(t)
	equal(t, s.Heading(id).Body().Proposal, proposing("", "one.patch").Wording.Proposal)
	equal(t, said(s.Heading(id)), "Fix it like this?\nwhy :: it matters")
	equal(t, s.Heading(s.Raise("Mine\n- proposes :: [[file:proposals/one.patch]]")).AwaitsDecision(), false)
}

func TestOnlyAUserDecidesAndOnlyOnceAndOnWhatTheySaw(t *testing.T) {
	s, id := proposed(t)
	apply := review.Decide{ID: id, Patch: "proposals/one.patch", Decision: review.Applied, Applied: []string{"b.go"}, Rejected: []string{"a"}, Note: "not a"}
	s.Refuse(claude, apply, review.UsersMove)
	s.Refuse(ada, review.Yes{ID: id}, review.NeedsApply)
	s.Refuse(ada, review.Decide{ID: id, Patch: "proposals/other.patch", Decision: review.Applied}, review.Unseen)
	s.Refuse(ada, review.Decide{ID: s.Ask("Plain?"), Decision: review.Applied}, review.NoProposal)

	undo := undoable(s, apply)
	question := s.Heading(id)
	equal(t, said(question.Answers()[0]), "applied part of the proposal\napplied b.go\nrejected a\nnot a")
	equal(t, []any{question.State(), question.Decision()}, []any{review.Todo, review.Applied})
	s.Refuse(ada, apply, review.NoProposal)
	s.Refuse(ada, undo, review.BadInput)
}

func TestARewriteKeepsAnUndecidedProposalAndANewOneReplacesIt(t *testing.T) {
	s, id := proposed(t)
	s.Do(claude, rewrite(id, "Clearer?"))
	equal(t, s.Heading(id).Proposal().Patch, "proposals/one.patch")
	s.Do(claude, proposing(id, "two.patch"))
	equal(t, s.Heading(id).Proposal().Patch, "proposals/two.patch")

	s.Do(ada, review.No{ID: id})
	equal(t, s.Heading(id).Decision(), review.Rejected)
	s.Step(id, review.Work)
	s.Do(claude, rewrite(id, "What else?"))
	equal(t, []any{s.Heading(id).AwaitsDecision(), s.Heading(id).Decision()}, []any{false, review.Undecided})
}

func TestTheWriterHearsOfAProposalThatIsSettledDroppedOrReverted(t *testing.T) {
	s, settled := proposed(t)
	dropped := s.Do(claude, proposing("", "two.patch")).ID
	rejected := func(id review.ID) []review.ProposalNotice {
		return []review.ProposalNotice{{Writer: claude.Writer, ID: id, Decision: review.Rejected, Files: []string{"a [[1]]", "b.go"}}}
	}
	equal(t, s.Do(ada, review.Settle{IDs: ids(settled)}).Notices, rejected(settled))
	equal(t, []any{s.Heading(settled).State(), dialogue(s.Heading(settled))}, []any{review.Done, []string{"rejected the proposal"}})
	equal(t, s.Do(ada, review.Drop{IDs: ids(dropped)}).Notices, rejected(dropped))
	equal(t, s.Do(ada, review.Revert{ID: dropped, Files: []string{"b.go"}}).Notices[0].Decision, review.Reverted)
}

func TestAPullCannotSwitchApprovalOff(t *testing.T) {
	s := fresh(t)
	s.Refuse(claude, review.SetApproval{}, review.UsersMove)
	s.Do(ada, review.SetApproval{On: true})
	c := apart(t, s)
	c.bos.Do(bo, review.SetApproval{})
	c.pull()
	equal(t, []bool{s.NeedsApproval(), s.Accepted().NeedsApproval()}, []bool{false, true})
}
