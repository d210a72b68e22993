// Package reports has the results that a command's --json and the API's method of the
// same name both give, and the code that works them out. Their JSON keys are a public interface.
package reports

import (
	"fmt"

	"git-ws/review"
	"git-ws/review/checks"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Written is what every write gives.
type Written struct {
	ID     review.ID   `json:"id"`
	Commit review.Hash `json:"commit"`
	// Workspace is given by those that act on one as a whole.
	Workspace workspace.Name `json:"workspace,omitempty"`
}

// Decisions is the result of why.
type Decisions struct {
	Decisions []view.Decision `json:"decisions"`
}

// Checks is the result of check.
type Checks struct {
	Checks []checks.Result `json:"checks"`
}

// CheckOutput finds the check of a name that was last run here, and reads what it printed.
func CheckOutput(ws *workspace.Workspace, snapshot *workspace.Snapshot, name string) (latest checks.Result, output []byte, _ error) {
	results, err := checks.Results(ws, snapshot)
	if err == nil {
		results, err = checks.Named(results, name)
	}
	if err != nil {
		return latest, nil, err
	}
	latest = results[0]
	for _, result := range results {
		if result.Here && !result.At.Before(latest.At) {
			latest = result
		}
	}
	if output, err = checks.Output(ws, latest); err != nil {
		err = fmt.Errorf("%s: %w", view.Safe(latest.Name), err)
	}
	return latest, output, err
}

// Waiting is the result of accept with no argument.
type Waiting struct {
	Waiting []view.Waiting `json:"waiting"`
}

// Away is the result of away.
type Away struct {
	Away bool `json:"away"`
}

// Fields is the result of field list.
type Fields struct {
	Fields review.Fields        `json:"fields"`
	Broken []review.BrokenField `json:"broken,omitempty"`
}

// FieldsOf lists a workspace's declarations.
func FieldsOf(ws *review.Workspace) Fields {
	return Fields{append(review.Fields{}, ws.Fields()...), ws.BrokenFields()}
}

// Rules is the result of rule list.
type Rules struct {
	Rules []Rule `json:"rules"`
}

// Rule is one of them.
type Rule struct {
	Number  int             `json:"number"`
	Kind    review.RuleKind `json:"kind"`
	Match   string          `json:"match"`
	Words   string          `json:"words"`
	InForce bool            `json:"in_force"`
	Waits   bool            `json:"waits"`
	Version review.Digest   `json:"version"`
}

// RulesOf gives each rule of a list its version.
func RulesOf(rules view.RuleList) Rules {
	listed := make([]Rule, len(rules))
	for i, rule := range rules {
		listed[i] = Rule{rule.Number, rule.Kind, rule.Match, rule.Words, rule.InForce, rule.Waits, RuleVersion(rule.Rule)}
	}
	return Rules{listed}
}

// RuleVersion stands for all that a rule says.
func RuleVersion(rule review.Rule) review.Digest {
	return review.DigestOf(rule.String() + "\n" + rule.Words)
}
