package action

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/writers"
)

func assign(c *call) error {
	writer := review.WriterName(c.choice())
	if err := c.warnIfUnknown(writer); err != nil {
		return err
	}
	return c.commit(review.Assign{ID: c.ID, To: writer})
}

// warnIfUnknown remarks on a name that no writer has, since it may be misspelled. It is taken, since that writer may come later.
func (c *call) warnIfUnknown(name review.WriterName) error {
	if name == "" || slices.Contains(writers.KnownAgents(), name) {
		return nil
	}
	listed, err := writers.ListIn(c.ws, c.snapshot)
	if err != nil {
		return err
	}
	known := append(writers.KnownAgents(), writers.NamesOf(listed)...)
	if known = slices.Compact(slices.Sorted(slices.Values(known))); !slices.Contains(known, name) {
		c.warn(fmt.Sprintf("No writer here is called “%s”. The question waits for one. There are %s.", name, review.JoinWriters(known)))
	}
	return nil
}

func nudge(c *call) (err error) {
	c.receipt.Deliveries, err = writers.Nudge(c.ws)
	return err
}

func start(c *call) error {
	name, err := review.ParseWriterName(string(c.Writer))
	if err != nil {
		return err
	}
	var flags []string
	if c.Fresh {
		if _, err := writers.Stop(c.ws, name); err != nil {
			return err
		}
		flags = []string{"--fresh"}
	}
	c.receipt.Said = fmt.Sprintf("%s is running.", name)
	return writers.Start(c.ws, name, flags...)
}

func stop(c *call) error {
	name, err := review.ParseWriterName(string(c.Writer)) // With none, it would stop them all.
	if err != nil {
		return err
	}
	stopped, err := writers.Stop(c.ws, name)
	if c.receipt.Said = fmt.Sprintf("%s has stopped.", name); len(stopped) == 0 {
		c.receipt.Said = fmt.Sprintf("%s was not running.", name)
	}
	return err
}

// permit answers the request that was shown, and no other that has taken its place.
func permit(c *call) error {
	verdict := writers.Permitted
	if c.Name == Deny {
		verdict = writers.Refused
	}
	writer, err := writers.Permit(c.ws, c.Permission, verdict)
	c.receipt.Said = fmt.Sprintf("The call of %s was %s.", writer, verdict)
	return err
}
