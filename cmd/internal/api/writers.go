package api

import (
	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/writers"
)

type writersParams struct {
	All bool `json:"all,omitempty" jsonschema:"Adds the agents that could be started here"`
}

func (c *call) writers(params writersParams) (reports.Writers, error) {
	status, err := writers.StatusOf(c.ws, c.snapshot)
	if err != nil {
		return reports.Writers{}, err
	}
	list := writers.List
	if params.All {
		list = writers.ListAll
	}
	listed, err := list(c.ws, status)
	return reports.Writers{Workspace: c.ws.Name(), Writers: listed}, err
}

func (c *call) permissions(none) (reports.Permissions, error) {
	status, err := writers.StatusOf(c.ws, c.snapshot)
	return reports.PermissionsOf(status.Asking()), err
}

type outputParams struct {
	ID   review.ID `json:"id,omitempty" jsonschema:"Only what was done on a question"`
	Most uint      `json:"max_count,omitempty" jsonschema:"Only the last so many entries"`
}

func (c *call) output(params outputParams) (reports.Output, error) {
	entries, _, err := writers.ReadOutput(c.ws, writers.OutputOffset{})
	if err == nil && params.ID != "" {
		params.ID, err = reports.LoggedQuestion(c.snapshot, entries, params.ID)
	}
	logged := reports.OutputOf(entries, params.ID)
	if count := uint(len(logged.Output)); params.Most > 0 && count > params.Most {
		logged.Output = logged.Output[count-params.Most:]
	}
	return logged, err
}

type awayParams struct {
	On *bool `json:"on"`
}

func (c *call) away(params awayParams) (reports.Away, error) {
	if params.On == nil {
		return reports.Away{}, badParams("away needs on, which is true or false.")
	}
	defer c.announce(Writers) // The first switch makes its directory, which nothing watched.
	return reports.Away{Away: *params.On}, writers.SetAway(*params.On)
}
