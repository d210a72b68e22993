package mcp

import (
	"context"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

type planCall struct{ id, label, text text }

func (c *planCall) arguments() object {
	return object{
		{"label", expected, &c.label, ""},
		{"text", required, &c.text, prompt.PlanTextHelp},
		{"id", optional, &c.id, prompt.PlanIDHelp},
	}
}

func (c *planCall) run(_ context.Context, a *agent) (string, error) {
	return a.write(func(writer *writers.Writer) (writers.Reply, error) {
		return writer.SetPlan(review.ID(c.id), string(c.label), string(c.text))
	})
}
