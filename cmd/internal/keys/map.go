package keys

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Map is the table with a user's changes.
type Map struct{ bindings []Binding }

// Settings are the user's git config, as far as keys go.
type Settings interface {
	Get(key string) string
	Keys(prefix string) []string
}

const (
	presetSetting = "ws.keys"
	keySetting    = "ws.key."
)

// Default is the table as it comes.
func Default() Map { return Map{defaults()} }

// Load applies ws.keys and then each ws.key.ACTION, a list of keys with spaces between.
func Load(settings Settings) (Map, error) {
	m := Default()
	switch preset := settings.Get(presetSetting); preset {
	case "", "default":
	case "vim":
		m.bind(Down, "j", "down", "ctrl+n")
		m.bind(Up, "k", "up", "ctrl+p")
		m.bind(PageDown, "space", "pgdown", "ctrl+d")
		m.bind(PageUp, "pgup", "ctrl+u")
		m.bind(Drop, "x")
	default:
		return m, fmt.Errorf("%s is %q; set it to vim, or unset it", presetSetting, preset)
	}
	for _, setting := range settings.Keys(keySetting) {
		action := Action(strings.TrimPrefix(setting, keySetting))
		if m.Binding(action).Action == "" {
			return m, fmt.Errorf("%s names no action; docs/keys.md lists them, and `git config --unset %[1]s` removes it", setting)
		}
		bound := strings.Fields(settings.Get(setting))
		if at := slices.IndexFunc(bound, isMisspelled); at >= 0 {
			return m, fmt.Errorf("%s has %q, which is no key; spell keys as in x, X, ctrl+x, ctrl+alt+x, shift+tab, enter, esc, pgdown or f5", setting, bound[at])
		}
		m.bind(action, bound...)
	}
	return m, nil
}

// isMisspelled reports whether no key is printed like this, so that binding it would leave an action with none.
func isMisspelled(key string) bool {
	name := key
	for _, modifier := range []string{"ctrl+", "alt+", "shift+", "meta+", "hyper+", "super+"} {
		name = strings.TrimPrefix(name, modifier)
	}
	if utf8.RuneCountInString(name) == 1 {
		return key == "shift+"+name // That comes as the character which it types.
	}
	if number, isFunction := strings.CutPrefix(name, "f"); isFunction {
		_, err := strconv.ParseUint(number, 10, 6)
		return err != nil
	}
	return !slices.Contains(strings.Fields("enter tab backspace esc space up down left right home end pgup pgdown insert delete"), name)
}

// bind gives an action exactly these keys, and takes them from whatever would hide it.
func (m Map) bind(action Action, keys ...string) {
	scope := m.Binding(action).Scope
	for i, other := range m.bindings {
		switch {
		case other.Action == action:
			m.bindings[i].Keys = keys
		case scope.meets(other.Scope):
			m.bindings[i].Keys = slices.DeleteFunc(other.Keys, func(key string) bool { return slices.Contains(keys, key) })
		}
	}
}

// meets reports whether two scopes can be in force at once.
func (s Scope) meets(other Scope) bool {
	shared := func(s Scope) bool { return s == Everywhere || s == Heading }
	return s == other || s != Prompt && other != Prompt && (shared(s) || shared(other))
}

// Action returns what a key does in the first of the scopes that binds it, or "".
// The code pane shows a diff, so a key that means nothing else there is the diff's.
func (m Map) Action(key string, scopes ...Scope) Action {
	for _, scope := range scopes {
		for _, binding := range m.bindings {
			if binding.Scope == scope && slices.Contains(binding.Keys, key) {
				return binding.Action
			}
		}
	}
	if slices.Contains(scopes, Pane) {
		return m.Action(key, Diff)
	}
	return ""
}

// Binding returns an action's row.
func (m Map) Binding(action Action) Binding {
	for _, binding := range m.bindings {
		if binding.Action == action {
			return binding
		}
	}
	return Binding{}
}

// Key names the key for an action. An action that has none goes by its own name.
func (m Map) Key(action Action) string {
	switch bound := m.Binding(action).Keys; {
	case len(bound) == 0:
		return string(action)
	case action == Option:
		return bound[0] + "-" + bound[len(bound)-1]
	default:
		return bound[0]
	}
}

// Bindings returns every row, in the order of the help.
func (m Map) Bindings() []Binding { return m.bindings }
