package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/printed"
	"git-ws/review/view"
)

func (a *app) ruleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rule [list | add steer|allow|deny MATCH [WORDS] | rm N | approve on|off]",
		Short: "Deny, steer or allow an agent's tool calls",
		Long:  "With no command, it lists the rules. A change applies from the agent's next call.",
		Example: `git ws rule add deny '^Bash\(git push' Pushing is mine.
git ws rule add allow 'Bash\(go test'
git ws rule rm 2`,
		Args: takes(),
		RunE: func(*cobra.Command, []string) error { return a.listRules() },
	}
	cmd.AddCommand(a.ruleListCommand(), a.ruleAddCommand(), a.ruleRemoveCommand(), a.ruleApproveCommand())
	return a.withJSON(cmd)
}

func (a *app) ruleListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List the rules, in the order in which they decide",
		Example: "git ws rule list --json",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.listRules() },
	})
}

func (a *app) ruleAddCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "add steer|allow|deny MATCH [WORDS]",
		Short: "Add a rule",
		Long: `MATCH is a regular expression. It is matched against Tool or Tool(argument),
such as Bash(go test ./...) or Edit(auth/login.go).
  deny   refuses the call, and tells the agent WORDS
  steer  does the same, but only once for each question
  allow  lets the call run with no permission prompt`,
		Example: `git ws rule add deny '^Bash\(git push' Pushing is mine.
git ws rule add steer '^(Edit|Write)\(migrations/' Never change one that has shipped.
git ws rule add allow 'Bash\(go (test|vet) '`,
		Args:              takes("the kind", "MATCH", "[WORDS...]"),
		ValidArgsFunction: inOrder(completeWords(review.RuleKinds()...)),
		RunE: func(_ *cobra.Command, args []string) error {
			kind := review.RuleKind(args[0])
			if !slices.Contains(review.RuleKinds(), kind) {
				return wrongUsage("%q is not a kind of rule", kind)
			}
			words, err := givenText(args[2:])
			if err != nil {
				return err
			}
			return a.act(action.Request{Name: action.AddRule, Rule: review.Rule{Kind: kind, Match: args[1], Words: words}})
		},
	})
}

func (a *app) ruleRemoveCommand() *cobra.Command {
	return a.withSeen(&cobra.Command{
		Use:     "rm N",
		Short:   "Remove a rule, by its number in the list",
		Example: "git ws rule rm 2",
		Args:    takes("N"),
		RunE: func(_ *cobra.Command, args []string) error {
			number, err := strconv.Atoi(args[0])
			if err != nil {
				return wrongUsage("%q is not a rule's number", args[0])
			}
			return a.removeRule(number)
		},
	})
}

func (a *app) ruleApproveCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:               "approve on|off",
		Short:             "Make agents propose their edits, instead of changing files",
		Example:           "git ws rule approve on",
		Args:              takes("on|off"),
		ValidArgsFunction: inOrder(completeWords("on", "off")),
		RunE: func(_ *cobra.Command, args []string) error {
			on, err := parseSwitch(args[0])
			if err != nil {
				return err
			}
			return a.act(action.Request{Name: action.Approval, Undo: !on})
		},
	})
}

const ruleKind = "rule"

func ruleKey(number int) printed.Key { return printed.KeyOf(ruleKind, strconv.Itoa(number)) }

// ruleVersions has what each number stands for in a list.
func ruleVersions(rules view.RuleList) printed.Versions {
	versions := printed.Versions{}
	for _, rule := range rules {
		versions[ruleKey(rule.Number)] = reports.RuleVersion(rule.Rule)
	}
	return versions
}

// removeRule refuses once if the number no longer stands for the rule that it was printed beside.
func (a *app) removeRule(number int) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	rules := view.Rules(snapshot.Workspace)
	if number < 1 || number > len(rules) {
		return withHint(fmt.Errorf("there is no rule %d", number), "`git ws rule list` shows the numbers.")
	}
	rule, memory := rules[number-1].Rule, memoryOf(ws)
	return memory.Recall(func(recalled *printed.Recalled) error {
		seen := a.seen
		if seen == nil {
			seen = action.Seen{cmp.Or(recalled.Marked(ruleKey(number)), review.AnyVersion)}
		}
		if !slices.Contains(seen, review.AnyVersion) && !slices.Contains(seen, reports.RuleVersion(rule)) {
			return a.refuseOnce(ws, fmt.Sprint("rule ", number), ruleVersions(rules), func(p *printer) error {
				p.rules(rules)
				return nil
			})
		}
		if err := a.act(action.Request{Name: action.RemoveRule, Rule: rule}); err != nil {
			return err
		}
		// The user knows that this rule is gone, so its number can only mean the one that has moved up.
		warnUnremembered(memory.Replace(printed.Versions{ruleKey(number): ""}))
		return nil
	})
}

func (a *app) listRules() error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	rules := view.Rules(snapshot.Workspace)
	warnUnremembered(memoryOf(ws).NoteAll(ruleKind, ruleVersions(rules)))
	remember(ws, printed.Row, printed.Versions{printed.Key(review.PolicyID): snapshot.PolicyDigest()})
	return a.print(reports.RulesOf(rules), func(p *printer) {
		p.rules(rules)
		if len(rules) == 0 && p.watched {
			p.flow(0, plain.of("There are no rules. Add one with `git ws rule add steer|allow|deny MATCH [WORDS]`."))
		} else if rules.Waits() && p.watched {
			p.flow(0, dim.of("`git ws accept --rules` accepts those changes."))
		}
	})
}

func (p *printer) rules(rules view.RuleList) {
	width := len(strconv.Itoa(len(rules)))
	for _, rule := range rules {
		lead := fmt.Sprintf("%*d  %-5s  ", width, rule.Number, rule.Kind)
		spans := []span{plain.of(lead), cyan.of(rule.Match)}
		if rule.Words != "" {
			spans = append(spans, dim.of("  "+rule.Words))
		}
		p.flow(len(lead), append(spans, yellow.of(noted(rule.Note())))...)
	}
}
