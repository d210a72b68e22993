package workspace

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"sync"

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

// WithJournal runs do as the only process that changes files. Before and after, it
// puts back the files of any apply that did not get as far as its commit.
func (r *Repo) WithJournal(do func() error) error {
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
	return r.WithJournal(func() error { return nil })
}

// NoteApplying says that files are about to change, so that they are put back unless the question gets its answer.
func (w *Workspace) NoteApplying(record proposal.Record, question review.Heading) error {
	data, err := json.Marshal(applying{w.name, record.ID, record.Patch, record.At, len(question.Answers())})
	if err != nil {
		return err
	}
	if err := w.repo.state.Replace(applyingFile, data); err != nil {
		return err
	}
	return w.repo.state.MakeDir(w.Applied().Dir())
}

func (r *Repo) putBack() error {
	if err := r.journal().Recover(); err != nil {
		return err
	}
	last, err := local.Load[applying](r.state, applyingFile)
	if err != nil {
		return err
	}
	if last.ID != "" && r.Workspace(last.Workspace).isUnrecorded(last) {
		if err := r.Workspace(last.Workspace).Applied().RevertUnedited(proposal.Record{ID: last.ID, At: last.At, Patch: last.Patch}); err != nil {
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

// inCheckout lets a snapshot say which of its proposals are in this working tree. It reads
// the files of one when it is first asked, and no others.
func (w *Workspace) inCheckout(snapshot *Snapshot) (*Snapshot, error) {
	hasProposals := false
	for name := range snapshot.Tree {
		hasProposals = hasProposals || strings.HasPrefix(name, review.ProposalsFolder)
	}
	if !hasProposals || w.repo.Top() == "" {
		return snapshot, nil
	}
	var found sync.Map
	find := func(id review.ID, patch string) review.Presence {
		once, _ := found.LoadOrStore(proposal.Record{ID: id, Patch: patch}, sync.OnceValue(func() review.Presence {
			presence, err := w.Applied().Presence(snapshot.Workspace, id, patch)
			presence.Err = err
			return presence
		}))
		return once.(func() review.Presence)()
	}
	email, err := w.repo.Email()
	seen := *snapshot
	seen.Workspace = snapshot.InCheckout(&review.Checkout{User: email, Find: find})
	return &seen, err
}

// Applied returns the records of the workspace's proposals that were applied in this clone.
func (w *Workspace) Applied() proposal.Records {
	return proposal.NewRecords(w.repo.git, w.repo.journal(), w.repo.state.Path(w.StateDir()+"/applied"))
}
