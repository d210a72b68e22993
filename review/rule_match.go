package review

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// CompileRule gives a rule's expression. After the name of one of the tools, it also takes the parentheses of
// Bash(go test .*) for themselves. As a mere group they would make a rule that looks right and never matches.
func CompileRule[Tool ~string](rule Rule, tools ...Tool) (*regexp.Regexp, error) {
	match := rule.Match
	name, rest, _ := strings.Cut(strings.TrimPrefix(match, "^"), "(")
	argument, closed := strings.CutSuffix(strings.TrimSuffix(rest, "$"), ")")
	if closed && slices.Contains(tools, Tool(name)) {
		if _, err := syntax.Parse(argument, syntax.Perl); err == nil {
			match += `|^` + name + `\((?s:` + argument + `)\)$`
		}
	}
	return regexp.Compile(match)
}

// DeniedFiles gives the test of whether a deny rule keeps writers from reading a path, from the top of
// the working tree. A rule that does not compile keeps them from every file.
func (ws *Workspace) DeniedFiles() func(path string) bool {
	const read = "Read"
	var expressions []*regexp.Regexp
	for _, rule := range ws.Rules() {
		if rule.Kind != DenyRule {
			continue
		}
		expression, err := CompileRule(rule, read)
		if err != nil {
			return func(string) bool { return true }
		}
		expressions = append(expressions, expression)
	}
	return func(path string) bool {
		return slices.ContainsFunc(expressions, func(e *regexp.Regexp) bool { return e.MatchString(read + "(" + path + ")") })
	}
}
