package keys

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// configured loads the keys after setting some names to values in git config.
func configured(t *testing.T, settings map[string]string) (Map, error) {
	t.Helper()
	git := gittest.New(t)
	for name, value := range settings {
		git.Git("config", name, value)
	}
	repo, err := gitstore.Open(git.Dir)
	if err != nil {
		t.Fatal(err)
	}
	config, err := repo.Config()
	if err = errors.Join(err, repo.Close()); err != nil {
		t.Fatal(err)
	}
	return Load(config)
}

func mustLoad(t *testing.T, settings map[string]string) Map {
	t.Helper()
	m, err := configured(t, settings)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// inForce are the scopes that a key is looked up in together.
var inForce = [][]Scope{
	{Outline, Heading, Everywhere}, {Diff, Heading, Everywhere}, {Pane, Heading, Everywhere}, {Rules, Heading, Everywhere}, {Prompt},
	{Writers, Heading, Everywhere}, {Request, Heading, Everywhere}, {CheckList, Heading, Everywhere}, {Fields, Heading, Everywhere},
	{Outline, Heading, Web, Everywhere}, {Diff, Heading, Web, Everywhere},
}

func TestNoTwoActionsInForceShareAKey(t *testing.T) {
	for _, preset := range []string{"default", "vim"} {
		m := mustLoad(t, map[string]string{presetSetting: preset})
		for _, binding := range m.Bindings() {
			if len(binding.Keys) == 0 {
				t.Errorf("%s: %s has no key", preset, binding.Action)
			}
			for _, scopes := range inForce {
				for _, key := range binding.Keys {
					// The one exception is meant: among rules and fields a adds, and the writer's other key is left.
					if (scopes[0] == Rules || scopes[0] == Fields) && binding.Action == Writer && key == "a" {
						continue
					}
					if got := m.Action(key, scopes...); slices.Contains(scopes, binding.Scope) && got != binding.Action {
						t.Errorf("%s: %s is both %s and %s", preset, key, got, binding.Action)
					}
				}
			}
		}
	}
}

func TestEachActionHasOneRowAndEachScopeOneSection(t *testing.T) {
	actions, scopes := map[Action]bool{}, map[Scope]bool{}
	for scope, bindings := range Default().Sections() {
		if scopes[scope] || !slices.Contains(slices.Concat(inForce...), scope) {
			t.Errorf("the scope %q comes twice, or is never in force", scope)
		}
		scopes[scope] = true
		for _, binding := range bindings {
			if actions[binding.Action] {
				t.Errorf("%s has two rows", binding.Action)
			}
			actions[binding.Action] = true
		}
	}
}

func TestAUsersKeyIsTakenOnlyFromWhatWouldHideIt(t *testing.T) {
	m := mustLoad(t, map[string]string{"ws.keys": "vim", "ws.key.settle": "j s", "ws.key.undo": "e"})
	for _, test := range []struct {
		key   string
		scope Scope
		want  Action
	}{
		{"j", Outline, Settle}, {"s", Outline, Settle}, {"t", Outline, ""}, {"k", Outline, Up},
		{"s", Diff, Since}, {"e", Outline, Undo}, {"e", Rules, Undo}, {"]", Pane, NextFile},
	} {
		if got := m.Action(test.key, test.scope, Heading, Everywhere); got != test.want {
			t.Errorf("%s, %s is %q, want %q", test.scope, test.key, got, test.want)
		}
	}
}

func TestEveryKeyOfTheTableMayBeBound(t *testing.T) {
	for _, binding := range Default().Bindings() {
		if at := slices.IndexFunc(binding.Keys, isMisspelled); at >= 0 {
			t.Errorf("%q would be refused", binding.Keys[at])
		}
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	for name, value := range map[string]string{"ws.keys": "emacs", "ws.key.fly": "x", "ws.key.undo": "u Ctrl-z", "ws.key.pin": "shift+p", "ws.key.drop": "escape"} {
		if _, err := configured(t, map[string]string{name: value}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s=%s: %v", name, value, err)
		}
	}
}
