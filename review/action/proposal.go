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

// StaleProposalError means that nothing was applied, and that the writer has been asked for a fresh proposal.
type StaleProposalError struct {
	Cause      error
	Deliveries []writers.Delivery
}

func (e *StaleProposalError) Error() string {
	return fmt.Sprintf("nothing was applied: %v. The writer is asked for a fresh proposal.", strings.TrimSuffix(e.Cause.Error(), "."))
}

func (e *StaleProposalError) Unwrap() error { return e.Cause }

// apply makes a proposal's change in this working tree, all or nothing, and tells its writer.
func apply(c *call) error {
	if c.Only != nil && len(c.Only) == 0 {
		return reject(c)
	}
	repo, records := c.ws.Repo(), c.ws.Applied()
	return repo.WithJournal(func() error {
		question, decide, err := c.checkApply()
		if err != nil {
			return err
		}
		files, err := proposal.ReadFiles(repo.Git(), decide.Patch)
		if err != nil {
			return reportFailure(c.ws, question, decide, err, writers.InTurn)
		}
		if files, err = pick(files, c.Only, &decide); err != nil {
			return err
		}
		if files, decide.Parts, err = proposal.Split(files); err != nil {
			return reportFailure(c.ws, question, decide, err, writers.InTurn)
		}
		if decide.Parts, err = c.partsToApply(question, decide); err != nil {
			return err
		}
		tree, err := proposal.OpenTree(repo.Git())
		if err != nil {
			return err
		}
		if question.IsNote() {
			if files, err = tree.Refit(files); err != nil {
				return err
			}
		}
		doneTo := repo.WorkLog().Watch()
		if question.AwaitsDecision() {
			if err := records.RevertUnedited(proposal.Record{ID: decide.ID, Patch: decide.Patch}); err != nil {
				return err
			}
		}
		record := proposal.NewRecord(decide.ID, decide.Patch)
		if err := c.ws.NoteApplying(record, question); err != nil {
			return err
		}
		if err := records.Apply(tree, files, decide.Parts, record); err != nil {
			return reportFailure(c.ws, question, decide, err, writers.Urgency(c.Now))
		}
		decide.Written = true
		if err := c.write(workspace.Write{Act: decide, Edited: new(doneTo(pathsOf(files)))}); err != nil {
			_, revertErr := records.Revert(record)
			return errors.Join(err, revertErr)
		}
		return nil
	})
}

// partsToApply returns the chosen changes to fields that are not made already, if they fit.
func (c *call) partsToApply(question review.Heading, decide review.Decide) (review.FieldParts, error) {
	if len(decide.Parts) == 0 {
		return nil, nil
	}
	now, err := c.ws.Read()
	if err != nil {
		return nil, err
	}
	if err = now.CheckParts(decide.Parts); err == nil {
		return now.Unapplied(decide.Parts), nil
	}
	if all, readErr := proposal.ReadFiles(c.ws.Repo().Git(), decide.Patch); readErr == nil {
		if _, parts, splitErr := proposal.Split(all); splitErr == nil && now.CheckParts(parts) == nil {
			return nil, fmt.Errorf("nothing was applied, since what you chose needs what you left out: %w", err)
		}
	}
	return nil, reportFailure(c.ws, question, decide, &proposal.FaultError{Faults: []string{err.Error()}}, writers.Urgency(c.Now))
}

// pathsOf has both names of each file.
func pathsOf(files []*gitdiff.File) (paths []string) {
	for _, file := range files {
		paths = append(paths, file.OldName, file.NewName)
	}
	return paths
}

// checkApply has the rules check the decision, on the workspace as it is by now, before any file changes.
// It takes the patch from the version of the question that was seen, so that no other can be applied.
func (c *call) checkApply() (question review.Heading, decide review.Decide, _ error) {
	seen, err := c.snapshot.Find(c.ID)
	if err != nil {
		return question, decide, err
	}
	decide = review.Decide{ID: seen.Top().ID(), Decision: review.Applied, Note: c.Text}
	if carried := seen.Top().Proposal(); carried != nil {
		decide.Patch = carried.Patch
	}
	user, err := c.ws.Repo().User()
	if err != nil {
		return question, decide, err
	}
	now, err := c.ws.Read()
	if err != nil {
		return question, decide, err
	}
	if _, err := review.Apply(now.Workspace, c.asSeen(decide), review.Env{By: review.Actor{Person: user}, NewID: workspace.NewID}); err != nil {
		return question, decide, err
	}
	question, _ = now.Get(decide.ID)
	decide.Patch = question.Proposal().Patch
	return question, decide, nil
}

// pick returns the files that only names or, with none, all of them. It names them and the others in the act.
func pick(files []*gitdiff.File, only []string, decide *review.Decide) ([]*gitdiff.File, error) {
	var chosen []*gitdiff.File
	unknown := slices.Clone(only)
	for _, file := range files {
		names := func(name string) bool { return name != "" && (name == file.NewName || name == file.OldName) }
		if len(only) == 0 || slices.ContainsFunc(only, names) {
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
	if stale && question.IsNote() {
		return fmt.Errorf("nothing was applied: %w; accept the note to have a writer make the change", cause)
	}
	if _, faulty := errors.AsType[*proposal.FaultError](cause); !stale && !faulty || !question.AwaitsDecision() || question.IsNote() {
		return fmt.Errorf("nothing was applied: %w", cause)
	}
	failure := review.Decide{ID: decide.ID, Patch: decide.Patch, Decision: review.Failed, Note: strings.TrimSpace(cause.Error() + "\n" + decide.Note)}
	receipt, err := Do(ws, failure, urgency)
	if err != nil {
		return errors.Join(cause, err)
	}
	return &StaleProposalError{Cause: cause, Deliveries: receipt.Deliveries}
}

func reject(c *call) error {
	return c.commit(review.Decide{ID: c.ID, Decision: review.Rejected, Note: c.Text})
}

// revert reverses the proposal that was last applied from a question, all or nothing, and tells its writer.
func revert(c *call) error {
	if _, err := c.ws.Repo().User(); err != nil {
		return err
	}
	return c.ws.Repo().WithJournal(func() error {
		record, err := c.ws.Applied().Last(c.ID)
		if err != nil {
			return err
		}
		parts, err := c.ws.Applied().Parts(record)
		if err != nil {
			return err
		}
		now, err := c.ws.Read()
		if err != nil {
			return err
		}
		if err := now.CheckParts(parts.Reversed()); err != nil {
			return fmt.Errorf("nothing was reverted: %w", err)
		}
		doneTo := c.ws.Repo().WorkLog().Watch()
		files, err := c.ws.Applied().Revert(record)
		if err != nil {
			return fmt.Errorf("nothing was reverted: %w", err)
		}
		c.Seen = nil // The files have changed, which must be recorded whatever the question now says.
		if err := c.write(workspace.Write{Act: review.Revert{ID: record.ID, Patch: record.Patch, Files: files, Parts: parts}, Edited: new(doneTo(files))}); err != nil {
			return fmt.Errorf("the files are reverted, but the writer was not told: %w", err)
		}
		c.receipt.Changed = true // The files did, even if the question is gone.
		return nil
	})
}
