package api

import (
	"cmp"
	"errors"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/why"
)

// Status is the result of status.
type Status struct {
	reports.Status
	Faults
}

type statusParams struct {
	All   bool `json:"all,omitempty" jsonschema:"Adds the workspaces that are finished"`
	Short bool `json:"short,omitempty" jsonschema:"Only the chosen workspace, if there is one"`
}

func (c *call) status(params statusParams) (Status, error) {
	repo, err := c.Repo()
	if err != nil {
		return Status{}, err
	}
	status, faults, err := reports.StatusQuery{Name: cmp.Or(c.name, c.opts.Name), OnlyChosen: params.Short || c.name != "", Finished: params.All}.Run(repo)
	return Status{status, faultsOf(faults)}, err
}

type logParams struct {
	ID   review.ID `json:"id,omitempty" jsonschema:"Only what concerns a heading, even one that was dropped"`
	Most uint      `json:"max_count,omitempty" jsonschema:"At most so many commits"`
}

func (c *call) log(params logParams) (reports.Log, error) {
	query := reports.LogQuery{Most: params.Most}
	if params.ID != "" {
		if err := query.About(c.snapshot, params.ID); err != nil {
			return reports.Log{}, err
		}
	}
	return reports.LogOf(query.Run(func(yield func(view.Moment, error) bool) {
		for moment, err := range c.ws.History() {
			if !yield(moment, cmp.Or(err, c.ctx.Err())) {
				return
			}
		}
	}))
}

// Decisions is the result of why.
type Decisions struct {
	reports.Decisions
	Faults
}

type whyParams struct {
	At   []place.Request `json:"at,omitempty" jsonschema:"Files or lines, as they stand today"`
	Grep []string        `json:"grep,omitempty" jsonschema:"Regular expressions to match the words against, in any case"`
}

func (c *call) why(params whyParams) (Decisions, error) {
	if len(params.At)+len(params.Grep) == 0 {
		return Decisions{}, badParams("why needs at or grep.")
	}
	repo, err := c.Repo()
	if err != nil {
		return Decisions{}, err
	}
	var query why.Query
	for _, text := range params.Grep {
		if err := query.Grep(text); err != nil {
			return Decisions{}, badParams("%v", err)
		}
	}
	for _, request := range params.At {
		at, err := why.Spot(repo, request)
		if err != nil {
			return Decisions{}, err
		}
		query.At = append(query.At, at)
	}
	found, err := why.Search(repo, query)
	return Decisions{reports.Decisions{Decisions: found.Decisions}, faultsOf(errors.Join(found.Faults...))}, err
}

func (c *call) fields(none) (reports.Fields, error) {
	return reports.FieldsOf(c.snapshot.Workspace), nil
}

func (c *call) rules(none) (reports.Rules, error) {
	return reports.RulesOf(view.Rules(c.snapshot.Workspace)), nil
}

func (c *call) waiting(none) (reports.Waiting, error) {
	return reports.Waiting{Waiting: view.AllWaiting(c.snapshot.Workspace)}, nil
}
