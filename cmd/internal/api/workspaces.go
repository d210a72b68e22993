package api

import (
	"cmp"

	"git-ws/cmd/internal/reports"
	"git-ws/review/action"
	"git-ws/review/workspace"
)

type newParams struct {
	Name string `json:"name,omitempty" jsonschema:"The branch's, by default"`
	Goal string `json:"goal,omitempty"`
}

func (c *call) create(params newParams) (reports.Written, error) {
	repo, err := c.Repo()
	if err != nil {
		return reports.Written{}, err
	}
	name, err := repo.NameOrBranch(cmp.Or(params.Name, c.name))
	if err != nil {
		return reports.Written{}, err
	}
	ws, err := repo.Create(name, workspace.Start{Goal: params.Goal})
	if err != nil {
		return reports.Written{}, err
	}
	return chosen(ws)
}

type switchParams struct {
	Name string `json:"name"`
}

func (c *call) choose(params switchParams) (reports.Written, error) {
	if params.Name == "" {
		return reports.Written{}, badParams("switch needs the name of a workspace.")
	}
	ws, err := c.Workspace(params.Name)
	if err == nil {
		_, err = action.ReopenIfFinished(ws)
	}
	if err != nil {
		return reports.Written{}, err
	}
	return chosen(ws)
}

func chosen(ws *workspace.Workspace) (reports.Written, error) {
	if err := ws.Choose(); err != nil {
		return reports.Written{}, err
	}
	commit, err := ws.Head()
	return reports.Written{Commit: commit, Workspace: ws.Name()}, err
}
