package action

import (
	"cmp"
	"slices"

	"git-ws/review"
	"git-ws/review/printed"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Execute carries out a user's request: it checks what was seen, acts, has the
// writers told, and gives the receipt. After an error the request has not been carried out.
func Execute(ws *workspace.Workspace, request Request) (Receipt, error) {
	return ExecuteTelling(ws, request, func(string) {})
}

// ExecuteTelling is [Execute] that says how far a request that waits for a forge has come. It calls report from any goroutine.
func ExecuteTelling(ws *workspace.Workspace, request Request, report func(progress string)) (Receipt, error) {
	entry, err := lookUp(request.Name)
	if err != nil {
		return Receipt{}, err
	}
	snapshot, err := ws.Read()
	if err != nil {
		return Receipt{}, err
	}
	c := &call{
		Request: request.Expand(snapshot.Workspace), ws: ws, snapshot: snapshot, report: report,
		receipt: Receipt{Commit: snapshot.Commit, Before: snapshot.Workspace, After: snapshot.Workspace},
	}
	if err := c.checkSeen(); err != nil {
		return Receipt{}, err
	}
	if err := entry.run(c); err != nil && !c.receipt.Changed {
		return Receipt{}, err
	} else if err != nil {
		c.warn(err.Error())
	}
	if err := c.noteUnpushed(); err != nil {
		c.warn(err.Error())
	}
	return c.receipt, nil
}

// Do commits an act of the user's that no request stands for, such as a saved file. Nothing checks what was seen.
func Do(ws *workspace.Workspace, act review.Act, urgency writers.Urgency) (Receipt, error) {
	c := &call{Request: Request{Now: bool(urgency)}, ws: ws}
	err := c.commit(act)
	return c.receipt, err
}

// call is a request that is being carried out.
type call struct {
	Request
	ws *workspace.Workspace
	// snapshot is the workspace in which the request's targets were as the user saw them.
	snapshot *workspace.Snapshot
	receipt  Receipt
	report   func(progress string)
}

func (c *call) checkSeen() error {
	targets := c.Targets()
	if slices.Equal(c.Seen, Unseen()) {
		c.Seen = nil
		return nil
	}
	if len(c.Seen) != len(targets) {
		return review.BadInputf("%s needs %s that you saw, joined by commas, or %q.", c.Name, review.Count(len(targets), "version"), review.AnyVersion)
	}
	for i, id := range targets {
		if err := c.snapshot.CheckSeen(id, c.Seen[i]); err != nil {
			return err
		}
	}
	return nil
}

func (c *call) commit(act review.Act) error { return c.write(workspace.Write{Act: act}) }

// asSeen has an act check again what was seen as it lands, since the workspace may have moved on.
func (c *call) asSeen(act review.Act) review.Act {
	targets := c.Targets()
	for i, version := range c.Seen {
		act = review.AsSeen{ID: targets[i], Version: version, Act: act}
	}
	return act
}

// write commits in the user's name, tells the writers, and fills in the receipt. It fails only if nothing was written.
func (c *call) write(write workspace.Write) error {
	user, err := c.ws.Repo().User()
	if err != nil {
		return err
	}
	write.Act = c.asSeen(write.Act)
	if holds, err := c.holdsBack(); err != nil {
		return err
	} else if holds {
		write.Act = review.HoldBack{Act: write.Act}
	}
	var plan writers.DeliveryPlan
	var planErr error
	write.By = review.Actor{Person: user}
	// Look before the commit: a writer that it wakes is no longer waiting after it.
	write.BeforeCommit = func(outcome review.Outcome) { plan, planErr = writers.PlanDelivery(c.ws, outcome) }
	committed, err := c.ws.Commit(write)
	if err != nil {
		return err
	}
	receipt := ReceiptFor(committed)
	if committed.Changed {
		receipt.Deliveries, err = plan.Deliver(writers.Urgency(c.Now))
	}
	receipt.Warnings = c.receipt.Warnings
	c.receipt = receipt
	if err := cmp.Or(planErr, err, writers.Notify(c.ws, committed.Notices, writers.Urgency(c.Now))); err != nil {
		c.warn("It is saved, but the writer may not hear of it until you nudge it: " + err.Error())
	}
	if err := printed.CarryOver(c.ws, committed); err != nil {
		c.warn("The next command may take this change for one that you have not seen: " + err.Error())
	}
	return nil
}

func (c *call) warn(warning string) { c.receipt.Warnings = append(c.receipt.Warnings, warning) }
