package api

import (
	"git-ws/cmd/internal/reports"
	"git-ws/review/checks"
)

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
