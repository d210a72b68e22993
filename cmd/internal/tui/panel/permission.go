package panel

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/hooks/toolcall"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/writers"
)

// Permission shows the whole of one permission request at a time, and takes the answer.
// It starts with that writer's, if it has one.
func Permission(first review.WriterName) Panel {
	return &permission{plain: plain{"permission"}, asker: writers.WriterStatus{Name: first}}
}

type permission struct {
	plain
	// asker has no Permission while no request waits.
	asker writers.WriterStatus
	// shown is when its request was first drawn.
	shown time.Time
	mustRead
}

func (*permission) Scope() keys.Scope { return keys.Request }

// Init keeps to the request in sight for as long as that waits.
func (p *permission) Init(state *ui.State) ui.Request {
	var next writers.WriterStatus
	if asking := state.Status.Asking(); len(asking) > 0 {
		next = asking[max(0, slices.IndexFunc(asking, func(writer writers.WriterStatus) bool { return writer.Name == p.asker.Name }))]
	}
	if was := p.asker.Permission; was == nil || next.Permission == nil || next.Permission.ID != was.ID {
		*p = permission{plain: p.plain}
	}
	p.asker = next
	return nil
}

func (p *permission) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.Changed:
		return p.Init(state)
	case ui.Done:
		if msg.Request.Permission != "" && p.asker.Permission == nil {
			state.HoldKeys() // One key too many would land on a question.
			return ui.Pop{}
		}
	}
	return nil
}

func (p *permission) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	switch input.Action {
	case keys.Permit, keys.Deny, keys.Allowing:
		return p.answer(state, input.Action), true
	case keys.Yes, keys.No:
		return ui.Say{Text: fmt.Sprintf("That key is for questions. Here %s permits and %s denies.",
			state.Keys.Key(keys.Permit), state.Keys.Key(keys.Deny))}, true
	case keys.ShowRequest:
		return nil, true
	default:
		return nil, p.scroll.Handle(input)
	}
}

func (p *permission) answer(state *ui.State, key keys.Action) ui.Request {
	switch request := p.asker.Permission; {
	case request == nil:
		return ui.Say{Text: "Nothing was sent: no request waits."}
	case !state.Clock.VisibleLongEnough(p.shown):
		return ui.Fail{Err: ui.ErrTooEarly}
	case key == keys.Deny:
		return ui.Do{Name: action.Deny, Permission: request.ID}
	case !p.read:
		return ui.Fail{Err: ui.Refusal("Nothing was sent: there is more of it below, which " + state.Keys.Key(keys.PageDown) + " shows.")}
	case key == keys.Permit:
		return ui.Do{Name: action.Permit, Permission: request.ID}
	default:
		return askForRule(request.Call, state.Snapshot.Rules())
	}
}

// askForRule offers an allow rule for exactly a call. The runner goes by a new rule at once.
func askForRule(call string, rules []review.Rule) ui.Ask {
	return ui.Ask{Label: "Always allow calls that match", Text: "^" + regexp.QuoteMeta(call) + "$", Submit: func(match string) ui.Request {
		rule := review.Rule{Kind: review.AllowRule, Match: match}
		if line, isShell := strings.CutPrefix(call, string(toolcall.Bash)+"("); isShell {
			shell := toolcall.Call{Tool: toolcall.Bash, Argument: strings.TrimSuffix(line, ")")}
			if matching, err := shell.Matching(append(slices.Clone(rules), rule), toolcall.Site{}); err != nil {
				return ui.Fail{Err: err}
			} else if !slices.Contains(matching, rule) {
				return ui.Fail{Err: errors.New("that would not allow this line: each of its commands must match by itself, with no substitution and no redirection to a file")}
			}
		}
		return ui.Do{Name: action.AddRule, Rule: rule}
	}}
}

func (p *permission) Render(state *ui.State, width, height int) []string {
	if p.asker.Permission == nil {
		return titled("Permission", "", width, height, func(height int) []string {
			return ui.Note(ui.Dim, "No request waits. The next one will show here.", width, height)
		})
	}
	var purpose string
	if others := len(state.Status.Asking()) - 1; others > 0 {
		purpose = fmt.Sprintf("%d more after this", others)
	}
	return titled(string(p.asker.Name)+" asks to run", purpose, width, height, func(height int) []string {
		if p.shown.IsZero() {
			p.shown = state.Clock.Now()
		}
		return p.draw(width, height, func() []string { return requestLines(p.asker, width) })
	})
}

// requestLines break lines at the edge rather than between words, so that no space is lost or added.
func requestLines(asker writers.WriterStatus, width int) (lines []string) {
	add := func(style ui.Style, text string) {
		for line := range strings.SplitSeq(text, "\n") {
			for piece := range strings.SplitSeq(ansi.Hardwrap(ui.Clean(line), max(width-2, 1), true), "\n") {
				lines = append(lines, ui.Fit("  "+style.Text(piece), width))
			}
		}
	}
	detail := asker.Permission.Detail
	add(ui.Cyan.With(ui.Bold), asker.Permission.Call)
	if asker.Holds != "" {
		lines = append(lines, ui.Fit("  "+ui.Dim.Text("for: "+asker.Title), width))
	}
	if detail == "" {
		return lines
	}
	lines = append(lines, "")
	if indented := new(bytes.Buffer); json.Indent(indented, []byte(detail), "", "  ") == nil {
		add(ui.Plain, indented.String())
		return lines
	}
	styles := map[byte]ui.Style{'+': ui.Green, '-': ui.Red, '@': ui.Dim}
	for line := range strings.Lines(detail) {
		add(styles[line[0]], strings.TrimSuffix(line, "\n"))
	}
	return lines
}

func (p *permission) Hints(*ui.State) []keys.Action {
	switch {
	case p.asker.Permission == nil:
		return []keys.Action{keys.Back}
	case !p.read:
		return []keys.Action{keys.PageDown, keys.Deny, keys.Back}
	}
	return []keys.Action{keys.Permit, keys.Deny, keys.Allowing, keys.Back}
}

// Word implements [ui.Worder].
func (*permission) Word(_ *ui.State, key keys.Action) string {
	return map[keys.Action]string{keys.Allowing: "always allow", keys.PageDown: "read on", keys.Back: "later"}[key]
}
