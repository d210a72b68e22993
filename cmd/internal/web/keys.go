package web

import (
	"cmp"
	"slices"

	"git-ws/cmd/internal/keys"
	"git-ws/review/action"
)

// keyMaps say what each key does, by the view that is shown and while typing.
type keyMaps struct {
	Thread map[string]keys.Action `json:"thread"`
	Diff   map[string]keys.Action `json:"diff"`
	Prompt map[string]keys.Action `json:"prompt"`
	// Options are the keys that pick the first option, the second, and so on.
	Options []string `json:"options"`
}

// helpSection is the keys of one scope.
type helpSection struct {
	Scope    keys.Scope
	Bindings []keys.Binding
}

// serves reports whether an action means anything here. Tab is left to the browser, to reach the buttons with.
func (s *server) serves(binding keys.Binding) bool {
	switch binding.Action {
	case keys.Up, keys.Down, keys.Left, keys.Right, keys.Top, keys.Bottom, keys.PageUp, keys.PageDown,
		keys.Next, keys.Previous, keys.Search, keys.Open, keys.Back, keys.Select, keys.Pick, keys.Help, keys.Quit,
		keys.History, keys.Why, keys.Checks, keys.Writer, keys.ShowRequest, keys.ShowDiff, keys.WholePlan, keys.Steering, keys.Denying, keys.Allowing:
		return true
	case keys.Filter, keys.Group, keys.ShowFields, keys.Table, keys.Board:
		return true
	case keys.Fold, keys.FileList, keys.CodePane, keys.Suspend, keys.Editor, keys.Complete,
		keys.Remind, keys.Start: // Browsers keep the keys of these two.
		return false
	default:
	}
	switch binding.Scope {
	case keys.Diff:
		return true
	case keys.Heading, keys.Outline, keys.Everywhere, keys.Prompt:
		return !s.ReadOnly
	default:
		return false
	}
}

// keyFor names the key that presses an offer's button here, or is "".
func (s *server) keyFor(key action.Key) string {
	if binding := s.keys.Binding(keys.Action(key)); len(binding.Keys) > 0 && s.serves(binding) {
		return binding.Keys[0]
	}
	return ""
}

// keyMaps gives the diff those keys of the outline that it has no use for, since the same buttons are above it.
func (s *server) keyMaps() keyMaps {
	return keyMaps{
		Thread:  s.keyMap(keys.Outline, keys.Heading, keys.Web, keys.Everywhere),
		Diff:    s.keyMap(keys.Diff, keys.Outline, keys.Heading, keys.Web, keys.Everywhere),
		Prompt:  s.keyMap(keys.Prompt),
		Options: s.keys.Binding(keys.Option).Keys,
	}
}

func (s *server) keyMap(scopes ...keys.Scope) map[string]keys.Action {
	actions := map[string]keys.Action{}
	for _, binding := range s.keys.Bindings() {
		for _, key := range binding.Keys {
			if s.keys.Action(key, scopes...) == binding.Action && s.serves(binding) {
				actions[key] = binding.Action
			}
		}
	}
	return actions
}

// help is the keys that work here: the everyday ones, or else the others.
func (s *server) help(everyday bool) []helpSection {
	var sections []helpSection
	for scope, bindings := range s.keys.Sections() {
		served := slices.DeleteFunc(slices.Clone(bindings), func(b keys.Binding) bool { return b.Everyday != everyday || !s.serves(b) })
		for i, binding := range served {
			served[i].Help = cmp.Or(wordsHere(binding.Action), binding.Help)
		}
		if len(served) > 0 {
			sections = append(sections, helpSection{scope, served})
		}
	}
	return sections
}

// wordsHere is the help for an action that differs from the terminal's.
func wordsHere(name keys.Action) string {
	return map[keys.Action]string{
		keys.Up:          "Go to the heading above, or in code the line",
		keys.Down:        "Go to the heading below, or in code the line",
		keys.Left:        "Leave the code; on the board, go a column to the left",
		keys.Right:       "Go into the code; on the board, go a column to the right",
		keys.Open:        "Follow the heading's first link, or open the thread at the cursor",
		keys.Select:      "Go into the code; there, select lines. On the board, pick a card up, and put it down",
		keys.Writer:      "Show or hide the writers and their output",
		keys.ShowRequest: "Go to the permission request that waits; Tab then reaches its buttons",
		keys.Quit:        "Go back to the thread",
		keys.Allowing:    "Allow rules",
		keys.Widen:       "Show all of this file",
		keys.Narrow:      "Show only its hunks again",
		keys.PageDown:    "Go down a page",
	}[name]
}
