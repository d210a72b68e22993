package toolcall

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"git-ws/review"
)

// Matching returns the rules that match the call, in their order.
//
// A deny or steer rule matches if it is found in any command or path. Allow rules
// match only if each command or path has one that matches from its start.
//
// The error is for deny and steer rules that do not compile; the others are
// still returned. An allow rule that does not compile allows nothing.
func (c Call) Matching(rules []review.Rule, site Site) ([]review.Rule, error) {
	if len(rules) == 0 {
		return nil, nil
	}
	candidates, parts := c.subjects(site)
	allowed := make([]bool, len(parts))
	var matching []review.Rule
	var errs []error
	for _, rule := range rules {
		expression, err := review.CompileRule(rule, Tools()...)
		matches := false
		switch {
		case rule.Kind == review.AllowRule:
			matches = err == nil && allow(expression, parts, allowed)
		case err != nil:
			errs = append(errs, fmt.Errorf("the %s rule %q is not valid: %w", rule.Kind, rule.Match, err))
		default:
			matches = slices.ContainsFunc(candidates, expression.MatchString)
		}
		if matches {
			matching = append(matching, rule)
		}
	}
	if slices.Contains(allowed, false) {
		matching = slices.DeleteFunc(matching, func(rule review.Rule) bool { return rule.Kind == review.AllowRule })
	}
	return matching, errors.Join(errs...)
}

// part is one command or path of a call, in each way that a rule may spell it.
type part []spelling

// spelling is a text that a rule must match from its start, and beyond some of its bytes.
type spelling struct {
	text   string
	beyond int
}

func partOf(texts []string) (spellings part) {
	for _, text := range texts {
		spellings = append(spellings, spelling{text: text})
	}
	return spellings
}

// allow marks the parts that an expression matches from their start, and reports whether there are any.
func allow(expression *regexp.Regexp, parts []part, allowed []bool) (found bool) {
	opens := func(s spelling) bool {
		at := expression.FindStringIndex(s.text)
		return at != nil && at[0] == 0 && at[1] > s.beyond
	}
	for i, spellings := range parts {
		if slices.ContainsFunc(spellings, opens) {
			allowed[i], found = true, true
		}
	}
	return found
}

// subjects returns all that deny and steer rules search, and the parts that must each be allowed.
func (c Call) subjects(site Site) (candidates []string, parts []part) {
	candidates = []string{string(c.Tool)}
	arguments := c.arguments(site)
	var line *script
	var checks map[string]typedCheck
	if c.Tool == Bash {
		line = c.script(site)
		arguments, checks = line.typed, line.checks
		for _, cmd := range line.commands {
			candidates = append(candidates, c.spell(cmd.String())...)
			if cmd.program == "git" {
				sub, _ := cmd.git()
				candidates = append(candidates, c.spell("git "+sub.String())...)
			}
		}
	}
	for _, path := range c.shown(site, line) { // Some agents have no other way to read.
		candidates = append(candidates, Call{Tool: Read}.spell(site.spell(path))...)
	}
	for _, argument := range arguments {
		spellings := c.spell(argument)
		candidates = append(candidates, spellings...)
		allowing := partOf(spellings)
		if check, isCheck := checks[argument]; isCheck {
			candidates, allowing = append(candidates, c.spell(check.inner)...), check.allowing(c, argument)
		}
		parts = append(parts, append(allowing, spelling{text: string(c.Tool)}))
	}
	return candidates, parts
}

// arguments returns the main argument, or each path as a rule would spell it.
func (c Call) arguments(site Site) []string {
	if c.Argument != "" || len(c.Paths) == 0 {
		return []string{c.Argument}
	}
	paths := c.paths(site)
	for i, path := range paths {
		paths[i] = site.spell(path)
	}
	return paths
}

// Text gives the call as rules spell it: Tool, or Tool(main argument).
func (c Call) Text(site Site) string {
	if argument := strings.Join(c.arguments(site), ", "); argument != "" {
		return string(c.Tool) + "(" + argument + ")"
	}
	return string(c.Tool)
}

// spell gives Tool(argument), and a shell command by itself too.
func (c Call) spell(argument string) []string {
	whole := string(c.Tool) + "(" + argument + ")"
	if c.Tool == Bash {
		return []string{whole, argument}
	}
	return []string{whole}
}
