package review

import (
	"slices"
	"strconv"
	"time"

	"git-ws/org"
)

// The front matter of a review that has ended. Each clone that finishes it adds a line, so a merge needs no rule.
const (
	keyFinished = "FINISHED"
	keyCommits  = "COMMITS"
	keyReviewed = "REVIEWED"
)

func finishKeys() []string { return []string{keyFinished, keyCommits, keyReviewed} }

// IsFinished reports whether the review has ended here. A pulled finish counts once
// it is accepted, or at once for a user who has no writer that it would stop.
func (ws *Workspace) IsFinished() bool { return ws.HasFinish() && !ws.pending.HoldsBackFinish() }

// HasFinish reports whether the file says that somebody has finished the review.
func (ws *Workspace) HasFinish() bool { return len(ws.doc.Keywords(keyFinished)) > 0 }

// HoldsBackFinish reports whether the user's writers go on, whatever the file says.
func (p Pending) HoldsBackFinish() bool {
	return !p.NoWriter && p.Settings != nil && len(org.Parse(*p.Settings, nil).Keywords(keyFinished)) == 0
}

// OnlyFinishWaits reports whether a pulled finish waits to be accepted, and no rule or other setting with it.
func (ws *Workspace) OnlyFinishWaits() bool {
	if !ws.HasFinish() || ws.pending.Settings == nil || ws.pending.Rules != nil {
		return false
	}
	others := func(ws *Workspace) []string {
		return slices.DeleteFunc(ws.Settings(), func(line string) bool {
			return slices.ContainsFunc(finishKeys(), func(key string) bool {
				_, has := org.KeywordOf(line, key)
				return has
			})
		})
	}
	return slices.Equal(others(ws), others(ws.withoutPending()))
}

// Reviewed is the committed part of a change, as it stood when its review was finished.
type Reviewed struct {
	Change
	// Digest and Paths stand for what it does and for the names of its files, and so tell it under other commits.
	Digest ChangeDigest
	Paths  string
	// Commits counts those from its base to its tip.
	Commits int
}

// Reviewed returns what the latest finish recorded of the change, or the zero value.
// That outlasts a reopening, until another change is chosen.
func (ws *Workspace) Reviewed() (reviewed Reviewed) {
	lines := ws.doc.Keywords(keyReviewed)
	if len(lines) == 0 {
		return reviewed
	}
	line := labelled(lines[len(lines)-1])
	reviewed.Commits, _ = strconv.Atoi(line.take("commits")) // Without a count, only a squash is looked for.
	reviewed.Paths = line.take("paths")
	reviewed.Digest = ChangeDigest(line.take("digest"))
	reviewed.Change = parseChange(line)
	if chosen := ws.Review(); chosen.Revspec != "" && !chosen.IsSameAs(reviewed.Change) {
		return Reviewed{}
	}
	return reviewed
}

func (r Reviewed) encode() string {
	return string(r.Change.encode().with("digest", string(r.Digest)).with("paths", r.Paths).with("commits", strconv.Itoa(r.Commits)))
}

// OpenQuestions returns those that wait on the user or on a writer.
func (ws *Workspace) OpenQuestions() []Heading {
	return ws.Where(func(h Heading) bool { return h.IsQuestion() && h.State().Turn() != NobodysTurn })
}

// Finish ends a review.
type Finish struct {
	// Commits are those of the change that was reviewed.
	Commits  []Hash
	Reviewed Reviewed
	// Agreed, unless nil, are the open questions that the user was told of.
	Agreed []ID
}

func (act Finish) apply(e *edit) error {
	if e.IsFinished() {
		return nil
	}
	for _, question := range e.OpenQuestions() {
		if act.Agreed != nil && !slices.Contains(act.Agreed, question.ID()) {
			return refuse(Unseen, "%s has just come up, so the review is not finished. Read it first.", question.reference()).about(question)
		}
	}
	e.setOwnSetting(keyFinished, e.Now.UTC().Format(time.RFC3339)+" "+e.By.Person.String())
	if len(act.Commits) > 0 {
		e.setOwnSetting(keyCommits, Join(act.Commits, " "))
	}
	if act.Reviewed.Revspec != "" {
		e.setOwnSetting(keyReviewed, act.Reviewed.encode())
	}
	e.setEvent(Ended, "")
	return nil
}

// Reopen takes up a finished review again.
type Reopen struct{}

func (Reopen) apply(e *edit) error {
	if e.HasFinish() {
		e.setOwnSetting(keyFinished)
		e.setEvent(Reopened, "")
	}
	return nil
}

// setOwnSetting sets a keyword in the file and, while pulled settings wait, in those that are in force.
func (e *edit) setOwnSetting(key string, values ...string) {
	e.doc.SetKeywords(key, values...)
	if e.pending.Settings != nil {
		inForce := org.Parse(*e.pending.Settings, nil)
		inForce.SetKeywords(key, values...)
		e.pending.Settings = new(string(inForce.Bytes()))
	}
}

// finish takes back a finish or a reopening.
func (u undoing) finish() error {
	for _, key := range finishKeys() {
		if before := u.Before.doc.Keywords(key); !slices.Equal(before, u.After.doc.Keywords(key)) {
			u.setOwnSetting(key, before...)
		}
	}
	return nil
}

// ErrFinished refuses new work in a review that has ended.
var ErrFinished error = &Refusal{Reason: ReviewEnded, Message: "This workspace is finished, and takes nothing new."}

// allowedWhenFinished reports whether a finished workspace allows an act: one that tidies it, mends it or opens it.
func allowedWhenFinished(act Act) bool {
	switch act := act.(type) {
	case AsSeen:
		return allowedWhenFinished(act.Act)
	case Traced:
		return allowedWhenFinished(act.Act)
	case TakeStep:
		return act.Step == PutDown
	case Finish, Reopen, Accept, Drop, Clean, Undo, Revert, Edit, ParsedEdit, ForgetCheck:
		return true
	}
	return false
}
