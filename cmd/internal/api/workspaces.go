package api

import (
	"cmp"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/reports"
	"git-ws/review/action"
	"git-ws/review/workspace"
	"git-ws/review/writers"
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

// Keys is the result of keys.
type Keys struct {
	Keys []Binding `json:"keys"`
}

// Binding is a row of the table of keys.
type Binding struct {
	Action keys.Action `json:"action" jsonschema:"As an act gives it"`
	Scope  keys.Scope  `json:"scope"`
	Keys   []string    `json:"keys"`
	Help   string      `json:"help"`
}

func (c *call) keys(none) (listed Keys, _ error) {
	repo, err := c.Repo()
	if err != nil {
		return listed, err
	}
	bound, err := keysIn(repo)
	for _, binding := range bound.Bindings() {
		listed.Keys = append(listed.Keys, Binding{binding.Action, binding.Scope, append([]string{}, binding.Keys...), binding.Help})
	}
	return listed, err
}

func keysIn(repo *workspace.Repo) (keys.Map, error) {
	config, err := repo.Config()
	if err != nil {
		return keys.Map{}, err
	}
	return keys.Load(config)
}
