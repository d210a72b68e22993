package workspace

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
	"git-ws/review/proposal"
	"git-ws/review/workspace/internal/local"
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
		decide, files, err := w.choose(choice)
		if err != nil {
			return err
		}
		tree, err := w.repo.proposalTree()
		if err != nil {
			return err
		}
		if err := w.putBackUnrecorded(decide); err != nil {
			return err
		}
		if err := w.noteApplying(decide); err != nil {
			return err
		}
		if err := w.repo.state.MakeDir(w.appliedDir()); err != nil {
			return err
		}
		record := filepath.Join(w.appliedDir(), recordName(decide, time.Now().UTC().Format(deletedTime)))
		if err := tree.Apply(files, w.repo.journal(), record); err != nil {
			return w.reportFailure(decide, err, urgency)
		}
		if result, err = w.Do(decide, urgency); err != nil && !result.Changed {
			_, revertErr := proposal.Revert(w.repo.journal(), record)
			return errors.Join(err, revertErr)
		}
		return err
	})
	return result, err
}

// choose works out the act and the files of a choice, and has the rules check the act before any file changes.
func (w *Workspace) choose(choice Choice) (review.Decide, []*gitdiff.File, error) {
	decide := review.Decide{ID: choice.ID, Patch: choice.Patch, Decision: review.Applied, Note: choice.Note}
	user, err := w.repo.User()
	if err != nil {
		return decide, nil, err
	}
	snapshot, err := w.Read()
	if err != nil {
		return decide, nil, err
	}
	tried, err := review.Apply(snapshot.Workspace, decide, review.Env{By: review.Actor{Person: user}, NewID: NewID})
	if err != nil {
		return decide, nil, err
	}
	question, _ := snapshot.Get(tried.ForWriter)
	decide.ID, decide.Patch = question.ID(), question.Proposal().Patch
	files, err := w.repo.proposalFiles(decide.Patch)
	if err != nil {
		return decide, nil, w.reportFailure(decide, err, InTurn)
	}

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
		return decide, nil, fmt.Errorf("the proposal does not change %q; its files are %q", unknown[0], slices.Concat(decide.Applied, decide.Rejected))
	}
	return decide, chosen, nil
}

// reportFailure asks the writer for a fresh proposal if the fault is the proposal's.
// After any other, such as a full disk, the user can try again.
func (w *Workspace) reportFailure(decide review.Decide, cause error, urgency Urgency) error {
	_, stale := errors.AsType[*proposal.StaleError](cause)
	if _, faulty := errors.AsType[*proposal.FaultError](cause); !stale && !faulty {
		return fmt.Errorf("nothing was applied: %w", cause)
	}
	failure := review.Decide{ID: decide.ID, Patch: decide.Patch, Decision: review.Failed, Note: strings.TrimSpace(cause.Error() + "\n" + decide.Note)}
	result, err := w.Do(failure, urgency)
	if err != nil {
		return errors.Join(cause, err)
	}
	return &StaleProposalError{Cause: cause, Delivery: result.Delivery}
}

// appliedDir has a record of each applied proposal, named by its question, the time and its patch.
func (w *Workspace) appliedDir() string { return w.repo.state.Path(w.stateDir() + "/applied") }

func recordName(decide review.Decide, at string) string {
	return url.QueryEscape(string(decide.ID)) + " " + at + " " + url.QueryEscape(path.Base(decide.Patch))
}

// Revert reverses the proposal that was last applied from a question, all or nothing, and tells its writer.
func (w *Workspace) Revert(id review.ID, urgency Urgency) (result Result, err error) {
	if _, err := w.repo.User(); err != nil {
		return Result{}, err
	}
	err = w.repo.withJournal(func() error {
		id, record, err := w.lastApplied(id)
		if err != nil {
			return err
		}
		files, err := proposal.Revert(w.repo.journal(), record)
		if err != nil {
			return fmt.Errorf("nothing was reverted: %w", err)
		}
		if result, err = w.Do(review.Revert{ID: id, Files: files}, urgency); err != nil {
			return fmt.Errorf("the files are reverted, but the writer was not told: %w", err)
		}
		return nil
	})
	return result, err
}

// lastApplied goes by the records and not by the workspace, where the question may be gone.
func (w *Workspace) lastApplied(prefix review.ID) (id review.ID, record string, err error) {
	entries, err := os.ReadDir(w.appliedDir())
	if err := local.UnlessMissing(err); err != nil {
		return "", "", err
	}
	for _, entry := range entries { // sorted, so a question's last record comes last
		escaped, _, _ := strings.Cut(entry.Name(), " ")
		name, err := url.QueryUnescape(escaped)
		if err != nil || !review.ID(name).HasPrefix(prefix) {
			continue
		}
		if id != "" && id != review.ID(name) {
			return "", "", fmt.Errorf("both %s and %s start with %s; give more of the id", id, name, prefix)
		}
		id, record = review.ID(name), filepath.Join(w.appliedDir(), entry.Name())
	}
	if id == "" {
		return "", "", fmt.Errorf("no proposal of %q has been applied in this clone, or it is reverted already", prefix)
	}
	return id, record, nil
}

// pass keeps tidings for their writers, and has them told at once.
func (w *Workspace) pass(tidings []review.Tiding) error {
	for _, tiding := range tidings {
		deliveries, err := w.Deliveries(tiding.Writer)
		if err != nil {
			return err
		}
		for _, delivery := range deliveries {
			if delivery.Writer == "" {
				continue
			}
			err := w.updateRecord(delivery.Writer, func(record *review.Record) {
				record.Tidings, record.Nudged = append(record.Tidings, tiding), true
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
