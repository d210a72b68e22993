package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// keyCheck holds one run of a check. Each is a line of its own, so a merge needs no rule.
const keyCheck = "CHECK"

// IsOnChecks reports whether the event only recorded or removed the result of a check.
func (e Event) IsOnChecks() bool { return e.Verb == RanCheck || e.Verb == ForgotCheck }

// Check is one run of a command, as far as it may leave the clone. The file can only claim
// it: whether it was run here is for local state to say.
type Check struct {
	Run  ID     `json:"run"`
	Name string `json:"name"`
	// Command is only its start, since an argument may be a secret.
	Command string `json:"command"`
	// Status is its exit status, or [NoStatus].
	Status int `json:"status"`
	// Tree names the content that it ran on. It is "" if that changed meanwhile.
	Tree Hash      `json:"tree"`
	At   time.Time `json:"at"`
	By   Person    `json:"by"`
}

// NoStatus is the status of a check that has not run to its end.
const NoStatus = -1

// CheckName refuses what cannot name a check.
func CheckName(name string) error {
	const longest = 60
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > longest || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return refuse(BadInput, "%s cannot name a check. Use one line of up to %d characters.", shortQuote(name), longest)
	}
	return nil
}

// absent stands for a value that a check lacks. With every label there, none is looked for in its name.
const absent = "-"

func (c Check) encode() string {
	status := absent
	if c.Status != NoStatus {
		status = strconv.Itoa(c.Status)
	}
	return string(labelled(c.Name).with("command", c.Command).with("status", status).with("tree", cmp.Or(string(c.Tree), absent)).
		with("at", c.At.UTC().Format(time.RFC3339)).with("by", c.By.String()).with("run", string(c.Run)))
}

// parseCheck takes any line. What cannot be read makes no pass.
func parseCheck(line labelled) Check {
	check := Check{Run: ID(line.take("run")), By: parsePerson(line.take("by")), Status: NoStatus}
	if at, err := time.Parse(time.RFC3339, line.take("at")); err == nil {
		check.At = at
	}
	check.Tree = Hash(strings.TrimPrefix(line.take("tree"), absent))
	if status, err := strconv.Atoi(line.take("status")); err == nil && status >= 0 {
		check.Status = status
	}
	check.Command = line.take("command")
	check.Name = strings.TrimSpace(string(line))
	return check
}

// Checks returns the runs that the file has, whoever wrote them there.
func (ws *Workspace) Checks() (checks []Check) {
	for _, line := range ws.doc.Keywords(keyCheck) {
		checks = append(checks, parseCheck(labelled(line)))
	}
	return checks
}

func (ws *Workspace) checkLinesExcept(runs []ID) []string {
	return slices.DeleteFunc(ws.doc.Keywords(keyCheck), func(line string) bool { return slices.Contains(runs, parseCheck(labelled(line)).Run) })
}

// RecordCheck puts a run in the place of earlier ones. Only the process that runs the command makes this act: no request or tool leads to it.
type RecordCheck struct {
	Check    Check
	Replaces []ID
}

func (act RecordCheck) apply(e *edit) error {
	e.doc.SetKeywords(keyCheck, append(e.checkLinesExcept(append([]ID{act.Check.Run}, act.Replaces...)), act.Check.encode())...)
	outcome := "failed"
	switch act.Check.Status {
	case 0:
		outcome = "passed"
	case NoStatus:
		outcome = "no result"
	}
	e.setEvent(RanCheck, act.Check.Name+" ("+outcome+")")
	return nil
}

// ForgetCheck takes the runs of a check out of the file.
type ForgetCheck struct{ Runs []ID }

func (act ForgetCheck) apply(e *edit) error {
	for _, check := range e.Checks() {
		if slices.Contains(act.Runs, check.Run) {
			e.setEvent(ForgotCheck, check.Name)
		}
	}
	e.doc.SetKeywords(keyCheck, e.checkLinesExcept(act.Runs)...)
	return nil
}

// refuseTypedChecks keeps an editor from recording a result.
func refuseTypedChecks(saved *Workspace, given ...*Workspace) error {
	for _, check := range saved.Checks() {
		if !slices.ContainsFunc(given, func(ws *Workspace) bool { return ws != nil && slices.Contains(ws.Checks(), check) }) {
			return refuse(BadInput, "The line #+CHECK: %s was typed or changed, and only git ws check records a result. Put it back as it was, or take it out.", shortQuote(check.Name))
		}
	}
	return nil
}
