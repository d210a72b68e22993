package writers

import (
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// SetPlan puts a plan before the user, or with an id a new version of that one.
func (w *Writer) SetPlan(id review.ID, label, text string) (Reply, error) {
	return w.write(func() (workspace.Write, error) {
		return workspace.Write{Act: review.SetPlan{ID: id, Label: label, Text: text}}, nil
	})
}

// OwedPlans is [prompt.Reader.OwedPlans], for the context that the writer's session has by now.
func (w *Writer) OwedPlans(fits func(text string) bool) (text string, err error) {
	snapshot, err := w.Workspace.Read()
	if err != nil || len(snapshot.Where(review.Heading.IsPlan)) == 0 {
		return "", err
	}
	current := *w
	if current.state, err = w.session.state(); err != nil {
		return "", err
	}
	err = current.WithView(func(reader *prompt.Reader) error {
		text = reader.OwedPlans(fits)
		return nil
	})
	return text, err
}

// OfferPlan puts up the plan with which the writer asks to leave its client's plan mode.
// Until one is approved, each is a new version of the last.
func (w *Writer) OfferPlan(reader *prompt.Reader, text string) error {
	by, err := w.actor()
	if err != nil {
		return err
	}
	act := review.SetPlan{Text: text}
	if plan, found := reader.Workspace.Get(reader.Record.Offered.ID); found && (reader.Has(plan) || plan.State() == review.Refine) {
		if plan.AwaitsApproval() {
			act.ID = plan.ID()
		} else if reader.Has(plan) && (reader.Record.Offered.Is(text) || plan.Body().Plan.Is(text)) {
			reader.Record.Offered.Text = review.DigestOf(text)
			return nil
		}
	}
	committed, err := w.commit(reader, by, workspace.Write{Act: act})
	if err == nil {
		reader.Record.Offered = review.OfferedPlan{ID: committed.ID, Text: review.DigestOf(text)}
		w.logAct(reader.Record.Held.ID, committed.Event, nil)
	}
	return err
}

// RecordApproval writes down that the user has approved the offered plan in the client's own prompt.
// Text is the plan as it then stood, since they can edit it there.
func (w *Writer) RecordApproval(reader *prompt.Reader, text string) error {
	plan, found := reader.Workspace.Get(reader.Record.Offered.ID)
	if !found || plan.State() != review.Refine || !plan.AwaitsApproval() {
		return nil
	}
	by, err := w.actor()
	if err != nil {
		return err
	}
	user := review.Actor{Person: by.Person}
	commit := func(act review.Act) error {
		committed, err := w.Workspace.Commit(workspace.Write{Act: act, By: user})
		if err == nil {
			reader.Workspace = committed.Workspace.Accepted()
			plan, _ = committed.Workspace.Get(plan.ID())
		}
		return err
	}
	if !plan.Body().Plan.Is(text) {
		if err := commit(review.SetPlan{ID: plan.ID(), Text: text}); err != nil {
			return err
		}
		reader.NotePlanKnown(plan.ID(), plan.Body().Plan)
	}
	return commit(review.AsSeen{ID: plan.ID(), Version: plan.Version(), Act: review.Yes{ID: plan.ID()}})
}

// ResumePlan tells the writer what the user has decided on the offered plan. A writer
// whose hands are free takes the plan up, since it could otherwise change no file.
func (w *Writer) ResumePlan(reader *prompt.Reader) (string, error) {
	id := reader.Record.Offered.ID
	if plan, found := reader.Workspace.Get(id); found && reader.IsYours(plan) {
		by, err := w.actor()
		if err != nil {
			return "", err
		}
		committed, err := w.commit(reader, by, workspace.Write{Act: review.TakeStep{ID: id, Step: review.Work}})
		if err == nil {
			w.logAct(id, committed.Event, nil)
		} else if review.RefusalIn(err) == nil { // It is refused if another question comes first, and then waits its turn.
			return "", err
		}
	}
	return reader.PlanDecision(id)
}
