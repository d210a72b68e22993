package workspace

import (
	"encoding/json"
	"errors"
	"os"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/proposal"
)

const (
	journalFile = "apply-journal"
	// applyingFile outlasts the journal, until the workspace's commit says that the files were changed.
	applyingFile = "applying.json"
)

// applying names the proposal whose apply is under way.
type applying struct {
	Workspace Name      `json:"workspace"`
	ID        review.ID `json:"id"`
	Patch     string    `json:"patch"`
	// At is the time in the name of its record, and Answers how many the question had before. Both can be unknown.
	At      string `json:"at,omitempty"`
	Answers int    `json:"answers,omitempty"`
}

func (r *Repo) journal() proposal.Journal { return proposal.Journal(r.state.Path(journalFile)) }

// withJournal runs do as the only process that changes files. Before and after, it
// puts back the files of any apply that did not get as far as its commit.
func (r *Repo) withJournal(do func() error) error {
	return r.state.Locked(journalFile, func() error {
		if err := r.putBack(); err != nil {
			return err
		}
		err := do()
		if putBackErr := r.putBack(); putBackErr != nil {
			return errors.Join(err, putBackErr)
		}
		return err
	})
}

// recoverFiles puts back the files of an apply that was killed. It does not wait for one that is running.
func (r *Repo) recoverFiles() error {
	if _, err := os.Lstat(r.state.Path(applyingFile)); err != nil && !r.journal().IsOpen() {
		return nil
	}
	if running, err := r.state.IsHeld(journalFile); err != nil || running {
		return err
	}
	return r.withJournal(func() error { return nil })
}

func (w *Workspace) noteApplying(record appliedRecord, question review.Heading) error {
	data, err := json.Marshal(applying{w.name, record.id, record.patch, record.at, len(question.Answers())})
	if err != nil {
		return err
	}
	return w.repo.state.Replace(applyingFile, data)
}

func (r *Repo) putBack() error {
	if err := r.journal().Recover(); err != nil {
		return err
	}
	last, err := local.Load[applying](r.state, applyingFile)
	if err != nil {
		return err
	}
	if last.ID != "" && r.workspace(last.Workspace).isUnrecorded(last) {
		if err := r.workspace(last.Workspace).putBackUnrecorded(last); err != nil {
			return err
		}
	}
	return local.UnlessMissing(os.Remove(r.state.Path(applyingFile)))
}

// isUnrecorded is false too when the workspace cannot be read: files are put back only when that is sure.
func (w *Workspace) isUnrecorded(last applying) bool {
	snapshot, err := w.Read()
	if err != nil {
		return false
	}
	question, found := snapshot.Get(last.ID)
	return found && question.Proposal() != nil && question.Proposal().Patch == last.Patch &&
		(question.AwaitsDecision() || last.At != "" && len(question.Answers()) == last.Answers)
}

// putBackUnrecorded reverses an apply that was killed after
// its last file and before its commit. Files that have been edited since are left alone.
func (w *Workspace) putBackUnrecorded(last applying) error {
	records, err := w.appliedRecords(func(record appliedRecord) bool {
		return record.id == last.ID && record.patch == last.Patch && (last.At == "" || record.at == last.At)
	})
	if err != nil {
		return err
	}
	for _, record := range records {
		_, err := proposal.Revert(w.repo.journal(), w.recordPath(record))
		if _, edited := errors.AsType[*proposal.StaleError](err); err != nil && !edited {
			return err
		}
	}
	return nil
}
