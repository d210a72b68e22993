package ui

import (
	"git-ws/cmd/internal/keys"
	"git-ws/review"
	"git-ws/review/screen"
)

// NoFields refuses a key that needs a field.
func (s *State) NoFields() error {
	return Refusal(screen.NoFields + " Press " + s.Keys.Key(keys.ShowFields) + " to declare one.")
}

// ValueLook is red for a value that does not fit.
func ValueLook(value review.FieldValue) Style {
	if value.Unfit {
		return Red
	}
	return Cyan
}
