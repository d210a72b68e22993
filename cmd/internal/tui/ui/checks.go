package ui

import (
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/review/checks"
)

// ChecksChanged tells a view that [State.Checks] may have changed.
type ChecksChanged struct{}

// CheckStyle is the colour of a check.
func CheckStyle(result checks.Result) Style {
	return map[checks.State]Style{checks.Passed: Green, checks.Failed: Red, checks.Stale: Yellow, checks.Running: Cyan}[result.State]
}

// CheckBriefs says in the header how each check stands. The passes come last, since the line may be cut.
func (s *State) CheckBriefs() string {
	if len(s.Checks) == 0 {
		return ""
	}
	var others, passes strings.Builder
	for _, result := range s.Checks {
		if brief := CheckStyle(result).Text(" " + result.Brief() + " "); result.State == checks.Passed {
			passes.WriteString(brief)
		} else {
			others.WriteString(brief)
		}
	}
	return Dim.Text(" "+s.Keys.Key(keys.Checks)+" checks:") + others.String() + passes.String()
}
