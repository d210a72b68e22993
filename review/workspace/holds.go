package workspace

import (
	"errors"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/delta"
	"git-ws/review/work"
)

// The directories of a workspace's local state whose files name private copies.
const (
	workDir = "work"
	// ViewedDir has the user's viewed marks.
	ViewedDir = "viewed"
)

// Contents returns a store of the versions of files, with this user's private copies.
func (r *Repo) Contents() *delta.Store { return delta.NewStore(r.git, r.places.OriginalsDir()) }

// WorkLog is this user's record of the work that was done for questions.
func (r *Repo) WorkLog() work.Log { return work.NewLog(r.git, r.state, r.places.OriginalsDir()) }

// Work adds up what was done for a question.
func (w *Workspace) Work(question review.Heading) (work.Sum, error) {
	return w.repo.WorkLog().Sum(w.OwnDir(workDir), question)
}

// Written returns the lines that were written for a question in this clone, in those files that are wanted.
func (w *Workspace) Written(question review.Heading, isWanted func(path string) bool) ([]review.Place, error) {
	if !question.Work().Recorded {
		return nil, nil
	}
	return w.repo.WorkLog().Written(w.OwnDir(workDir), question.ID(), isWanted)
}

// holdTracker begins and ends the holds that one write does, whatever its act is.
// None of its failures stops the write: the work is then unknown.
type holdTracker struct {
	ws    *Workspace
	write Write
	// ended outlasts a try that loses the race for the ref, since a hold can be ended only once.
	ended map[review.ID]review.WorkDone
	// isUsed means that local state has changed.
	isUsed bool
	err    error
}

// track returns the act's workspace, with the work of each hold that has ended noted on its question.
func (t *holdTracker) track(before *review.Workspace, outcome review.Outcome, move *gitstore.Move) *review.Workspace {
	log, after := t.ws.repo.WorkLog(), outcome.Workspace
	open, err := log.Open()
	t.err = errors.Join(t.err, err)
	open = slices.DeleteFunc(open, func(hold work.Open) bool { return !t.isOurs(hold, before) })
	for _, hold := range open {
		if holderOf(after, hold.ID) != hold.Holder {
			t.end(hold, before)
		}
	}
	for _, id := range outcome.Event.IDs {
		was, now := holderOf(before, id), holderOf(after, id)
		isOpen := slices.ContainsFunc(open, func(hold work.Open) bool { return hold.ID == id && hold.Holder == now })
		isUsers := was.Writer != "" && was.Owner == t.write.By.Person.Email
		if _, hasEnded := t.ended[id]; was != now && isUsers && !hasEnded {
			t.ended[id] = review.WorkDone{Unknown: true} // The record of its start is lost.
		}
		if was != now && now == t.write.By.Holder() && !isOpen {
			question, _ := after.Get(id)
			isLive := func(hold work.Open) bool { return t.isLive(hold, after) }
			makeRef := func(ref gitstore.Ref, at gitstore.Hash) error {
				move.CreateScratchRef(ref, at, func(err error) { t.err = errors.Join(t.err, err) })
				return nil
			}
			t.isUsed, t.err = true, errors.Join(t.err, log.Begin(string(t.ws.name), question, isLive, makeRef))
		}
	}
	if t.write.Edited != nil {
		after = after.WithWork(questionOf(outcome), t.write.Edited.Names())
	}
	for id, done := range t.ended {
		after = after.WithWork(id, done)
	}
	return after
}

func (t *holdTracker) end(hold work.Open, before *review.Workspace) {
	// One that was over before this write has had time to take in other changes.
	hold.Mixed = hold.Mixed || holderOf(before, hold.ID) != hold.Holder
	done, err := t.ws.repo.WorkLog().End(t.ws.OwnDir(workDir), hold)
	t.ended[hold.ID], t.isUsed, t.err = done.Names(), true, errors.Join(t.err, err)
}

// isOurs reports whether a hold is on a question of this workspace, which may have been renamed since.
func (t *holdTracker) isOurs(hold work.Open, content *review.Workspace) bool {
	if Name(hold.Workspace) == t.ws.name {
		return true
	} else if _, found := content.Get(hold.ID); !found {
		return false
	}
	isGone, err := t.ws.repo.Workspace(Name(hold.Workspace)).IsGone()
	t.err = errors.Join(t.err, err)
	return isGone
}

// isLive reports whether a hold's question is still held. One of a workspace that cannot be read is not.
func (t *holdTracker) isLive(hold work.Open, content *review.Workspace) bool {
	if t.isOurs(hold, content) {
		return holderOf(content, hold.ID) == hold.Holder
	}
	other, err := t.ws.repo.Workspace(Name(hold.Workspace)).Read()
	return err == nil && holderOf(other.Workspace, hold.ID) == hold.Holder
}

func holderOf(content *review.Workspace, id review.ID) review.Holder {
	if question, found := content.Get(id); found {
		return question.HeldBy()
	}
	return review.Holder{}
}

// questionOf is the question that an act was on, or "" if that is gone.
func questionOf(outcome review.Outcome) review.ID {
	if heading, found := outcome.Workspace.Get(outcome.ID); found {
		return heading.Top().ID()
	}
	return ""
}

// finish records what had to wait for the commit, and logs any failure.
func (t *holdTracker) finish(outcome review.Outcome) {
	if edited := t.write.Edited; edited != nil {
		t.isUsed, t.err = true, errors.Join(t.err, t.ws.repo.WorkLog().Credit(t.ws.OwnDir(workDir), questionOf(outcome), *edited))
	}
	if t.isUsed {
		t.err = errors.Join(t.err, t.ws.repo.Sweep())
	}
	t.ws.repo.logWorkFault(t.err)
}

// EndLostHolds ends the holds that something other than an act has taken away, such as a pull.
// Their work is kept in this clone alone. A failure is logged, and the next write tries again.
func (w *Workspace) EndLostHolds() {
	t := holdTracker{ws: w, ended: map[review.ID]review.WorkDone{}}
	open, err := w.repo.WorkLog().Open()
	if err != nil || len(open) == 0 {
		w.repo.logWorkFault(err)
		return
	}
	// It takes a turn among the writes, so that it sees no hold that is just beginning.
	_, err = w.repo.git.Update(w.name.GitRef(), func(head gitstore.Hash) (gitstore.Hash, error) {
		now, err := w.ReadCommit(head)
		if err != nil {
			return head, err
		}
		open, err := w.repo.WorkLog().Open()
		for _, hold := range open {
			if t.isOurs(hold, now.Workspace) && holderOf(now.Workspace, hold.ID) != hold.Holder {
				_, endErr := w.repo.WorkLog().End(w.OwnDir(workDir), hold)
				err = errors.Join(err, endErr)
			}
		}
		return head, err
	})
	w.repo.logWorkFault(errors.Join(err, t.err))
}

// logWorkFault keeps a failure to record work, if there is one.
func (r *Repo) logWorkFault(err error) {
	if err != nil {
		_ = r.LogFault("record the work on a question: " + err.Error()) // There is nowhere else to say it, and the act must go on.
	}
}
