package review

import (
	"slices"
	"strings"
)

// RuleKind says what becomes of a tool call that a rule matches.
type RuleKind string

// The kinds of rule.
const (
	DenyRule  RuleKind = "deny"  // always denied
	SteerRule RuleKind = "steer" // denied once for each held question
	AllowRule RuleKind = "allow" // allowed with no prompt
)

// ApproveRule is the kind of [ApprovalMode], which matches no call by its words.
const ApproveRule RuleKind = "approve"

func storedKinds() []RuleKind { return append(RuleKinds(), ApproveRule) }

// RuleKinds returns the kinds, in the order in which they decide.
func RuleKinds() []RuleKind { return []RuleKind{DenyRule, SteerRule, AllowRule} }

// keyword is the front matter's name for the kind, or "" if it is no kind.
func (k RuleKind) keyword() string {
	switch k {
	case DenyRule:
		return "BLACKLIST"
	case SteerRule:
		return "STEERING"
	case AllowRule:
		return "WHITELIST"
	case ApproveRule:
		return "APPROVE"
	default:
		return ""
	}
}

// Rule is a user's standing word on some of a writer's tool calls.
type Rule struct {
	Kind RuleKind `json:"kind"`
	// Match is a regular expression over Tool or Tool(main argument). One that
	// was typed into the file may not compile.
	Match string `json:"match"`
	// Words are what the writer is told. There may be none.
	Words string `json:"words,omitempty"`
}

// String gives the kind and the expression, as in "deny ^WebFetch".
func (r Rule) String() string { return string(r.Kind) + " " + r.Match }

// Rules returns the rules: by kind in the order of [RuleKinds], then in file order.
func (ws *Workspace) Rules() []Rule {
	var rules []Rule
	for _, kind := range storedKinds() {
		for _, line := range ws.doc.Keywords(kind.keyword()) {
			// A line left blank would otherwise match every call.
			if rule := parseRule(kind, line); rule.Match != "" {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// ruleSeparator is the word between a rule's expression and its words. Inside the
// expression, a word of two or more colons is written with one more.
const ruleSeparator = "::"

func isColons(word string) bool {
	return strings.HasPrefix(word, ruleSeparator) && strings.Trim(word, ":") == ""
}

func parseRule(kind RuleKind, line string) Rule {
	rule, match := Rule{Kind: kind}, strings.Split(line, " ")
	if at := slices.Index(match, ruleSeparator); at >= 0 {
		match, rule.Words = match[:at], strings.Join(match[at+1:], " ")
	}
	for i, word := range match {
		if isColons(word) {
			match[i] = word[1:]
		}
	}
	rule.Match = strings.Join(match, " ")
	return rule
}

// line is the rule as its keyword's value.
func (r Rule) line() string {
	words := strings.Split(r.Match, " ")
	for i, word := range words {
		if isColons(word) {
			words[i] += ":"
		}
	}
	if r.Words != "" {
		words = append(words, ruleSeparator, r.Words)
	}
	return strings.Join(words, " ")
}

// ApprovalMode is the rule by which writers may change files only through proposals.
func ApprovalMode() Rule { return Rule{Kind: ApproveRule, Match: "on"} }

// NeedsApproval reports whether the workspace is in approval mode.
func (ws *Workspace) NeedsApproval() bool {
	return slices.ContainsFunc(ws.doc.Keywords(ApproveRule.keyword()), ApprovalMode().isLine)
}
