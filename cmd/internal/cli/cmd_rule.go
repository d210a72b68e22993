package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"git-ws/review"
)

func (a *app) ruleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rule [list | add steer|allow|deny MATCH [WORDS] | rm N | approve on|off]",
		Short: "Deny, steer or allow a writer's tool calls",
		Long:  "With no command, it lists the rules. A change bites at the writer's next call.",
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
		Long: `MATCH is a regular expression over Tool or Tool(main argument), such as
Bash(go test ./...) or Edit(auth/login.go). deny refuses the call, with WORDS.
steer does so once for each question. allow lets it run with no prompt.`,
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
			return a.do(review.AddRule{Rule: review.Rule{Kind: kind, Match: args[1], Words: words}})
		},
	})
}

func (a *app) ruleRemoveCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "rm N",
		Short:   "Remove a rule, by its number in the list",
		Example: "git ws rule rm 2",
		Args:    takes("N"),
		RunE: func(_ *cobra.Command, args []string) error {
			number, err := strconv.Atoi(args[0])
			if err != nil {
				return wrongUsage("%q is not a rule's number", args[0])
			}
			_, snapshot, err := a.read()
			if err != nil {
				return err
			}
			rules := snapshot.Rules()
			if number < 1 || number > len(rules) {
				return withHint(fmt.Errorf("there is no rule %d", number), "`git ws rule list` shows the numbers.")
			}
			return a.do(review.RemoveRule{Rule: rules[number-1]})
		},
	})
}

func (a *app) ruleApproveCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:               "approve on|off",
		Short:             "Let writers change files only through proposals",
		Example:           "git ws rule approve on",
		Args:              takes("on|off"),
		ValidArgsFunction: inOrder(completeWords("on", "off")),
		RunE: func(_ *cobra.Command, args []string) error {
			on, err := parseSwitch(args[0])
			if err != nil {
				return err
			}
			return a.do(review.SetApproval{On: on})
		},
	})
}

// listedRule is a rule as JSON.
type listedRule struct {
	Number int             `json:"number"`
	Kind   review.RuleKind `json:"kind"`
	Match  string          `json:"match"`
	Words  string          `json:"words"`
}

func (a *app) listRules() error {
	_, snapshot, err := a.read()
	if err != nil {
		return err
	}
	rules := []listedRule{}
	for i, rule := range snapshot.Rules() {
		rules = append(rules, listedRule{i + 1, rule.Kind, rule.Match, rule.Words})
	}
	if a.json {
		return a.printJSON(struct {
			Rules []listedRule `json:"rules"`
		}{rules})
	}
	p, err := a.printer()
	if err != nil {
		return err
	}
	if len(rules) == 0 && isWatched() {
		p.flow(0, plain.of("There are no rules. Add one with `git ws rule add steer|allow|deny MATCH [WORDS]`."))
	}
	width := len(strconv.Itoa(len(rules)))
	for _, rule := range rules {
		lead := fmt.Sprintf("%*d  %-5s  ", width, rule.Number, rule.Kind)
		spans := []span{plain.of(lead), cyan.of(rule.Match)}
		if rule.Words != "" {
			spans = append(spans, dim.of("  "+rule.Words))
		}
		p.flow(len(lead), spans...)
	}
	return nil
}
