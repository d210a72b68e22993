// Package code reads the project's diffs, files and places for every screen.
package code

import "git-ws/review"

// Selection is some lines of code that a user has picked on a screen.
type Selection struct {
	// Path is from the top of the repository. Line is 0 for the file as a whole, and EndLine 0 for one line.
	Path    string      `json:"path"`
	Line    int         `json:"line,omitempty"`
	EndLine int         `json:"end_line,omitempty"`
	Side    review.Side `json:"side,omitempty"`
	// Change is what the lines are counted in. With none it is the working tree.
	Change review.Change `json:"change,omitzero"`
	// Quote has the lines as they were drawn.
	Quote []string `json:"quote,omitempty"`
}

// String gives the lines as FILE:LINE-LINE, and names the old side.
func (s Selection) String() string {
	text := review.Place{Path: s.Path, Line: s.Line, EndLine: s.EndLine}.String()
	if s.Side == review.OldSide {
		text += " (old)"
	}
	return text
}
