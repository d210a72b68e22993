package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
	"git-ws/review/proposal"
)

// Choice is a user's decision to apply a proposal.
type Choice struct {
	ID review.ID
	// Patch, if set, is the [review.Proposal] that the user saw.
	Patch string
	// Only names the files to apply, from the top of the repository. With none, it is all of them.
	Only []string
	Note string
}

// StaleProposalError means that nothing was applied, and that the writer has been asked for a fresh proposal.
type StaleProposalError struct {
	Cause    error
	Delivery Delivery
}

func (e *StaleProposalError) Error() string {
	return fmt.Sprintf("nothing was applied: %v. The writer is asked for a fresh proposal.", strings.TrimSuffix(e.Cause.Error(), "."))
}

func (e *StaleProposalError) Unwrap() error { return e.Cause }

// Apply makes a proposal's change in this working tree, all or nothing, and tells its writer.
func (w *Workspace) Apply(choice Choice, urgency Urgency) (result Result, err error) {
	err = w.repo.withJournal(func() error {
		question, decide, err := w.tryChoice(choice)
		if err != nil {
			return err
		}
		files, err := w.repo.proposalFiles(decide.Patch)
		if err != nil {
			return w.reportFailure(question, decide, err, InTurn)
		}
		files, err = choice.pick(files, &decide)
		if err != nil {
			return err
		}
		tree, err := w.repo.proposalTree()
		if err != nil {
			return err
		}
		if question.AwaitsDecision() {
			if err := w.putBackUnrecorded(applying{ID: decide.ID, Patch: decide.Patch}); err != nil {
				return err
			}
		}
		record := appliedRecord{decide.ID, time.Now().UTC().Format(deletedTime), decide.Patch}
		if err := w.noteApplying(record, question); err != nil {
			return err
		}
		if err := w.repo.state.MakeDir(w.appliedDir()); err != nil {
			return err
		}
		if err := tree.Apply(files, w.repo.journal(), w.recordPath(record)); err != nil {
			return w.reportFailure(question, decide, err, urgency)
		}
		decide.Written = true
		if result, err = w.Do(decide, urgency); err != nil && !result.Changed {
			_, revertErr := proposal.Revert(w.repo.journal(), w.recordPath(record))
			return errors.Join(err, revertErr)
		}
		return err
	})
	return result, err
}

// tryChoice has the rules check a choice before any file changes.
func (w *Workspace) tryChoice(choice Choice) (question review.Heading, _ review.Decide, _ error) {
	decide := review.Decide{ID: choice.ID, Patch: choice.Patch, Decision: review.Applied, Note: choice.Note}
	user, err := w.repo.User()
	if err != nil {
		return question, decide, err
	}
	snapshot, err := w.Read()
	if err != nil {
		return question, decide, err
	}
	tried, err := review.Apply(snapshot.Workspace, decide, review.Env{By: review.Actor{Person: user}, NewID: NewID})
	if err != nil {
		return question, decide, err
	}
	question, _ = snapshot.Get(tried.ForWriter)
	decide.ID, decide.Patch = question.ID(), question.Proposal().Patch
	return question, decide, nil
}

// pick returns the chosen files, and names them and the others in the act.
func (choice Choice) pick(files []*gitdiff.File, decide *review.Decide) ([]*gitdiff.File, error) {
	var chosen []*gitdiff.File
	unknown := slices.Clone(choice.Only)
	for _, file := range files {
		names := func(name string) bool { return name != "" && (name == file.NewName || name == file.OldName) }
		if len(choice.Only) == 0 || slices.ContainsFunc(choice.Only, names) {
			chosen, decide.Applied = append(chosen, file), append(decide.Applied, proposal.Name(file))
		} else {
			decide.Rejected = append(decide.Rejected, proposal.Name(file))
		}
		unknown = slices.DeleteFunc(unknown, names)
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("the proposal does not change %q; its files are %q", unknown[0], slices.Concat(decide.Applied, decide.Rejected))
	}
	return chosen, nil
}

// reportFailure asks the writer for a fresh proposal if the fault is the proposal's, and
// nobody has decided on it. After any other, such as a full disk, the user can try again.
func (w *Workspace) reportFailure(question review.Heading, decide review.Decide, cause error, urgency Urgency) error {
	_, stale := errors.AsType[*proposal.StaleError](cause)
	if _, faulty := errors.AsType[*proposal.FaultError](cause); !stale && !faulty || !question.AwaitsDecision() {
		return fmt.Errorf("nothing was applied: %w", cause)
	}
	failure := review.Decide{ID: decide.ID, Patch: decide.Patch, Decision: review.Failed, Note: strings.TrimSpace(cause.Error() + "\n" + decide.Note)}
	result, err := w.Do(failure, urgency)
	if err != nil {
		return errors.Join(cause, err)
	}
	return &StaleProposalError{Cause: cause, Delivery: result.Delivery}
}

// Revert reverses the proposal that was last applied from a question, all or nothing, and tells its writer.
func (w *Workspace) Revert(id review.ID, urgency Urgency) (result Result, err error) {
	if _, err := w.repo.User(); err != nil {
		return Result{}, err
	}
	err = w.repo.withJournal(func() error {
		record, err := w.lastApplied(id)
		if err != nil {
			return err
		}
		files, err := proposal.Revert(w.repo.journal(), w.recordPath(record))
		if err != nil {
			return fmt.Errorf("nothing was reverted: %w", err)
		}
		if result, err = w.Do(review.Revert{ID: record.id, Patch: record.patch, Files: files}, urgency); err != nil {
			return fmt.Errorf("the files are reverted, but the writer was not told: %w", err)
		}
		return nil
	})
	return result, err
}

// pass keeps notices for their writers, and has them told at once.
func (w *Workspace) pass(notices []review.ProposalNotice) error {
	for _, notice := range notices {
		deliveries, err := w.Deliveries(notice.Writer)
		if err != nil {
			return err
		}
		for _, delivery := range deliveries {
			if delivery.Writer == "" {
				continue
			}
			err := w.updateRecord(delivery.Writer, func(record *review.Record) {
				record.Notices, record.Nudged = append(record.Notices, notice), true
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
