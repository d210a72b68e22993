package api

import (
	"git-ws/cmd/internal/keys"
	"git-ws/review/workspace"
)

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
