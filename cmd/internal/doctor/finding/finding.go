// Package finding is what doctor's checks report. It stands apart so that git-ws,
// which must start quickly, can name it without linking the checks.
package finding

import "fmt"

// Status says whether a finding needs the user.
type Status string

// The statuses. Only a fault makes git ws doctor fail.
const (
	OK    Status = "ok"
	Note  Status = "note"
	Fault Status = "fault"
)

// Finding is one thing that a check saw.
type Finding struct {
	Check  string `json:"check"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix"`
}

// Subject is what findings are about.
type Subject string

// OK reports that something works.
func (s Subject) OK(format string, args ...any) Finding { return s.found(OK, format, args) }

// Note reports something that may or may not be meant.
func (s Subject) Note(format string, args ...any) Finding { return s.found(Note, format, args) }

// Fault reports that something does not work.
func (s Subject) Fault(format string, args ...any) Finding { return s.found(Fault, format, args) }

func (s Subject) found(status Status, format string, args []any) Finding {
	return Finding{Check: string(s), Status: status, Detail: fmt.Sprintf(format, args...)}
}

// WithFix adds what the user can do.
func (f Finding) WithFix(format string, args ...any) Finding {
	f.Fix = fmt.Sprintf(format, args...)
	return f
}
