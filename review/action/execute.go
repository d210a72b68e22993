package action

import (
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Receipt says what came of a request.
type Receipt struct {
	// ID names the heading or the answer that was made, or else the first that was changed.
	ID review.ID
	// Commit is the workspace's commit afterwards. Changed is false if all was as the request would leave it.
	Commit  review.Hash
	Changed bool
	Event   review.Event
	// Before and After are the workspace around the act.
	Before, After *review.Workspace
	// Anchors are the places that a new subject points at.
	Anchors []review.Anchor
	// Said tells what was done by a request that makes no commit, such as starting a writer.
	Said string
	// Deliveries say how each writer that it concerns will hear of it.
	Deliveries []writers.Delivery
	// Unpushed means that the user has no writer here, and that the teammates whose work this is will hear after a push.
	Unpushed bool
	// Warnings are for the user to know, though the request was carried out. It must not be sent again.
	Warnings []string
}

// Execute carries out a user's request: it checks what was seen, acts, has the
// writers told, and gives the receipt. After an error the request has not been carried out.
func Execute(ws *workspace.Workspace, request Request) (Receipt, error) {
	entry, err := lookUp(request.Name)
	if err != nil {
		return Receipt{}, err
	}
	snapshot, err := ws.Read()
	if err != nil {
		return Receipt{}, err
	}
	c := &call{
		Request: request.Expand(snapshot.Workspace), ws: ws, snapshot: snapshot,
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

// call is a request that is being carried out.
type call struct {
	Request
	ws *workspace.Workspace
	// snapshot is the workspace in which the request's targets were as the user saw them.
	snapshot *workspace.Snapshot
	receipt  Receipt
}

func (c *call) checkSeen() error {
	targets := c.Targets()
	if slices.Equal(c.Seen, Unseen()) {
		c.Seen = nil
		return nil
	}
	if len(c.Seen) != len(targets) {
		return badRequest("%s needs %s that you saw, joined by commas, or %q.", c.Name, review.Count(len(targets), "version"), review.AnyVersion)
	}
	for i, id := range targets {
		if err := c.snapshot.CheckSeen(id, c.Seen[i]); err != nil {
			return err
		}
	}
	return nil
}

// commit applies an act. What was seen is checked again as it lands, since the workspace may have moved on.
func (c *call) commit(act review.Act) error {
	targets := c.Targets()
	for i, version := range c.Seen {
		act = review.AsSeen{ID: targets[i], Version: version, Act: act}
	}
	return c.record(Do(c.ws, act, c.urgency()))
}

func (c *call) urgency() writers.Urgency { return writers.Urgency(c.Now) }

// record puts the result of a write on the receipt. A write that has landed can still come with an error.
func (c *call) record(result Result, err error) error {
	if err != nil && !result.Changed {
		return err
	}
	r := &c.receipt
	r.ID, r.Commit, r.Changed, r.Event, r.After, r.Anchors = result.ID, result.Commit, result.Changed, result.Event, result.Workspace, result.Anchors
	r.Deliveries, r.Warnings = result.Deliveries, append(r.Warnings, result.Warnings...)
	return err
}

func (c *call) warn(warning string) { c.receipt.Warnings = append(c.receipt.Warnings, warning) }
