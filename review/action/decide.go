package action

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
	"git-ws/review/proposal"
	"git-ws/review/workspace"
	"git-ws/review/writers"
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
	Delivery writers.Delivery
}

func (e *StaleProposalError) Error() string {
	return fmt.Sprintf("nothing was applied: %v. The writer is asked for a fresh proposal.", strings.TrimSuffix(e.Cause.Error(), "."))
}

func (e *StaleProposalError) Unwrap() error { return e.Cause }

// DoApply makes a proposal's change in this working tree, all or nothing, and tells its writer.
func DoApply(ws *workspace.Workspace, choice Choice, urgency writers.Urgency) (result Result, err error) {
	err = ws.Repo().WithJournal(func() error {
		question, decide, err := tryChoice(ws, choice)
		if err != nil {
			return err
		}
		files, err := proposal.ReadFiles(ws.Repo().Git(), decide.Patch)
		if err != nil {
			return reportFailure(ws, question, decide, err, writers.InTurn)
		}
		files, err = choice.pick(files, &decide)
		if err != nil {
			return err
		}
		tree, err := proposal.OpenTree(ws.Repo().Git())
		if err != nil {
			return err
		}
		if question.AwaitsDecision() {
			if err := ws.Applied().RevertUnedited(proposal.Record{ID: decide.ID, Patch: decide.Patch}); err != nil {
				return err
			}
		}
		record := proposal.NewRecord(decide.ID, decide.Patch)
		if err := ws.NoteApplying(record, question); err != nil {
			return err
		}
		if err := ws.Applied().Apply(tree, files, record); err != nil {
			return reportFailure(ws, question, decide, err, urgency)
		}
		decide.Written = true
		if result, err = Do(ws, decide, urgency); err != nil && !result.Changed {
			_, revertErr := ws.Applied().Revert(record)
			return errors.Join(err, revertErr)
		}
		return err
	})
	return result, err
}

// tryChoice has the rules check a choice before any file changes.
func tryChoice(ws *workspace.Workspace, choice Choice) (question review.Heading, _ review.Decide, _ error) {
	decide := review.Decide{ID: choice.ID, Patch: choice.Patch, Decision: review.Applied, Note: choice.Note}
	user, err := ws.Repo().User()
	if err != nil {
		return question, decide, err
	}
	snapshot, err := ws.Read()
	if err != nil {
		return question, decide, err
	}
	tried, err := review.Apply(snapshot.Workspace, decide, review.Env{By: review.Actor{Person: user}, NewID: workspace.NewID})
	if err != nil {
		return question, decide, err
	}
	question, _ = snapshot.Get(tried.ForWriter[0])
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
func reportFailure(ws *workspace.Workspace, question review.Heading, decide review.Decide, cause error, urgency writers.Urgency) error {
	_, stale := errors.AsType[*proposal.StaleError](cause)
	if _, faulty := errors.AsType[*proposal.FaultError](cause); !stale && !faulty || !question.AwaitsDecision() {
		return fmt.Errorf("nothing was applied: %w", cause)
	}
	failure := review.Decide{ID: decide.ID, Patch: decide.Patch, Decision: review.Failed, Note: strings.TrimSpace(cause.Error() + "\n" + decide.Note)}
	result, err := Do(ws, failure, urgency)
	if err != nil {
		return errors.Join(cause, err)
	}
	return &StaleProposalError{Cause: cause, Delivery: result.Delivery}
}

// DoRevert reverses the proposal that was last applied from a question, all or nothing, and tells its writer.
func DoRevert(ws *workspace.Workspace, id review.ID, urgency writers.Urgency) (result Result, err error) {
	if _, err := ws.Repo().User(); err != nil {
		return Result{}, err
	}
	err = ws.Repo().WithJournal(func() error {
		record, err := ws.Applied().Last(id)
		if err != nil {
			return err
		}
		files, err := ws.Applied().Revert(record)
		if err != nil {
			return fmt.Errorf("nothing was reverted: %w", err)
		}
		if result, err = Do(ws, review.Revert{ID: record.ID, Patch: record.Patch, Files: files}, urgency); err != nil {
			return fmt.Errorf("the files are reverted, but the writer was not told: %w", err)
		}
		return nil
	})
	return result, err
}
