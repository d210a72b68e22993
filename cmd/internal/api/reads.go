package api

import (
	"cmp"
	"errors"
	"strings"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/checks"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/why"
	"git-ws/review/writers"
)

// Faults say what a result lacks, when the rest of it could be read.
type Faults struct {
	Warnings []string `json:"warnings,omitempty" jsonschema:"What could not be read"`
}

func faultsOf(err error) Faults {
	if err == nil {
		return Faults{}
	}
	return Faults{strings.Split(err.Error(), "\n")}
}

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

func (c *call) checks(none) (reports.Checks, error) {
	results, err := checks.Results(c.ws, c.snapshot)
	return reports.Checks{Checks: results}, err
}

// CheckOutput is the result of check output.
type CheckOutput struct {
	Check checks.Result `json:"check"`
	Lines []string      `json:"lines" jsonschema:"With nothing in them that acts on a terminal"`
}

type checkParams struct {
	Name string `json:"name" jsonschema:"The check's name, or the id of its run"`
}

func (c *call) checkOutput(params checkParams) (CheckOutput, error) {
	latest, output, err := reports.CheckOutput(c.ws, c.snapshot, params.Name)
	return CheckOutput{latest, append([]string{}, checks.Lines(output)...)}, err
}

func (c *call) waiting(none) (reports.Waiting, error) {
	return reports.Waiting{Waiting: view.AllWaiting(c.snapshot.Workspace)}, nil
}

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
