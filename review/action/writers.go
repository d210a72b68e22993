package action

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

func raise(c *call) error {
	subject := workspace.Subject{Text: c.Text, Places: c.At, Revspec: c.Revspec, For: c.Writer}
	if c.Code != nil {
		subject.Drawn, subject.Change = c.Code.Places(), c.Code.Change
	}
	if err := c.warnIfUnknown(c.Writer); err != nil {
		return err
	}
	return c.record(c.ws.Raise(subject, c.urgency()))
}

func assign(c *call) error {
	writer := review.WriterName(c.choice())
	if err := c.warnIfUnknown(writer); err != nil {
		return err
	}
	return c.commit(review.Assign{ID: c.ID, To: writer})
}

// warnIfUnknown remarks on a name that no writer has, since it may be misspelled. It is taken, since that writer may come later.
func (c *call) warnIfUnknown(name review.WriterName) error {
	if name == "" || slices.Contains(workspace.KnownAgents(), name) {
		return nil
	}
	status, err := c.ws.Status(c.snapshot)
	if err != nil {
		return err
	}
	writers, err := c.ws.Writers(status)
	if !slices.ContainsFunc(writers, func(writer workspace.WriterInfo) bool { return writer.Name == name }) {
		c.warn(view.UnknownWriter(name) + " The question waits for one.")
	}
	return err
}

func nudge(c *call) (err error) {
	c.receipt.Deliveries, err = c.ws.Nudge()
	return err
}

func start(c *call) error {
	name, err := review.ParseWriterName(string(c.Writer))
	if err != nil {
		return err
	}
	var flags []string
	if c.Fresh {
		if _, err := c.ws.StopWriters(name); err != nil {
			return err
		}
		flags = []string{"--fresh"}
	}
	c.receipt.Said = fmt.Sprintf("%s is running.", name)
	return c.ws.StartWriter(name, flags...)
}

func stop(c *call) error {
	name, err := review.ParseWriterName(string(c.Writer)) // With none, it would stop them all.
	if err != nil {
		return err
	}
	stopped, err := c.ws.StopWriters(name)
	if c.receipt.Said = fmt.Sprintf("%s has stopped.", name); len(stopped) == 0 {
		c.receipt.Said = fmt.Sprintf("%s was not running.", name)
	}
	return err
}

// permit answers the request that was shown, and no other that has taken its place.
func permit(c *call) error {
	verdict := workspace.Permitted
	if c.Name == Deny {
		verdict = workspace.Refused
	}
	writer, err := c.ws.Permit(c.Permission, verdict)
	c.receipt.Said = fmt.Sprintf("The call of %s was %s.", writer, verdict)
	return err
}
