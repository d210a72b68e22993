package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// footerHeight is a line for messages and one for the keys.
const footerHeight = 2

// notice is a message that stays until the next key.
type notice struct {
	style ui.Style
	text  string
}

func (m *model) say(text string) { m.notice = notice{ui.Plain, text} }

func (m *model) warn(text string) { m.notice = notice{ui.Red.With(ui.Bold), text} }

// tell says some words and then, if a writer is to hear of something, how it will.
func (m *model) tell(words ui.Say) {
	m.say(words.Text + m.state.Describe(words.Delivery))
	if words.Delivery.Failure != "" {
		m.warn(m.notice.text)
	}
	if words.Delivery.Status == writers.NotRunning {
		m.missed = words.Delivery.Writer
	}
}

// report shows an error, if there is one.
func (m *model) report(err error) {
	if err != nil {
		m.warn(m.explain(err))
	}
}

// explain adds the way out to an error that does not name one.
func (m *model) explain(err error) string {
	pick := m.state.Keys.Key(keys.Pick) + " picks another."
	if unknown, found := errors.AsType[*workspace.UnknownError](err); found {
		return fmt.Sprintf("Workspace %[1]s has been deleted. `git ws restore %[1]s` brings it back, and %s", unknown.Name, pick)
	}
	if unreadable, found := errors.AsType[*workspace.UnreadableError](err); found {
		return fmt.Sprintf("%v\n`git log -p %s` shows what happened to it, and %s", err, unreadable.Name.Ref(), pick)
	}
	return err.Error()
}

// messageLines are at least one line, and few enough to leave the body in sight.
func (m *model) messageLines() []string {
	const mostLines, mostCharacters = 4, 1000
	shown := m.notice
	switch {
	case m.question != nil:
		shown = notice{ui.Yellow.With(ui.Bold), m.question.Question}
	case shown.text == "" && m.trouble != nil:
		shown = notice{ui.Red.With(ui.Bold), m.explain(m.trouble)}
	}
	var lines []string
	for paragraph := range strings.SplitSeq(review.Shorten(shown.text, mostCharacters), "\n") {
		lines = append(lines, ui.Note(shown.style, paragraph, m.width, mostLines-len(lines))...)
	}
	return lines
}

// promptLines draws the prompt, if one is open, and says where the cursor is in it.
func (m *model) promptLines() ([]string, *tea.Cursor) {
	p := m.prompt
	if p == nil {
		return nil, nil
	}
	label := margin + ui.Bold.Text(p.Label)
	if p.about != "" {
		label += "  " + m.aboutNow(p)
	}
	field, cursor := p.field.render()
	cursor.Y++
	lines := append([]string{label}, field...)
	if len(p.Offers) > 0 {
		offers := p.offers()
		taken := max(0, slices.Index(offers, p.field.text()))
		lines = append(lines, margin+ui.Dim.Text(strings.Join(offers[taken:], "  ")))
	}
	return lines, cursor
}

// aboutNow is the title of the heading that is being answered, with a warning once it is not as it was.
func (m *model) aboutNow(p *prompt) string {
	warning := ui.Yellow.With(ui.Bold)
	now, found := m.state.Snapshot.Get(p.about)
	if !found {
		return warning.Text("(dropped)")
	}
	if was, found := p.sight.shown.Get(p.about); found && was.Version() != now.Version() {
		return warning.Text("(changed) ") + ui.Plain.Text(now.Title())
	}
	return ui.Dim.Text(now.Title())
}

// hints is the line of the keys that apply here. Those that do not fit are left out, but never the help.
func (m *model) hints() string {
	var actions []keys.Action
	line, last := margin, ""
	if m.urgency == writers.Now {
		line += ui.Yellow.With(ui.Reverse).Text(" now ") + "  "
	}
	switch {
	case m.question != nil:
		return line + m.hint(keys.Yes) + "  " + ui.Dim.Text("any other key cancels")
	case m.prompt != nil && len(m.prompt.Offers) > 0:
		actions = []keys.Action{keys.Send, keys.Complete, keys.Cancel, keys.Editor}
	case m.prompt != nil:
		actions = []keys.Action{keys.Send, keys.Cancel, keys.NewLine, keys.Editor}
	default:
		actions, last = m.active().Hints(&m.state), m.hint(keys.Help)
	}
	for _, action := range actions {
		hint := m.hint(action)
		if ui.Width(line+hint+last)+3 > m.width {
			break
		}
		if hint != "" && hint != last {
			line += hint + "  "
		}
	}
	return ui.Spread(line, last, m.width)
}

func (m *model) hint(action keys.Action) string {
	binding := m.state.Keys.Binding(action)
	if len(binding.Keys) == 0 {
		return ""
	}
	key, word := m.state.Keys.Key(action), binding.Short
	if action == keys.Quit && (m.inPane || len(m.stack) > 1) {
		word = "close"
	}
	if worder, hasWords := m.active().(ui.Worder); hasWords && m.question == nil {
		word = cmp.Or(worder.Word(&m.state, action), word)
	}
	return ui.Cyan.With(ui.Bold).Text(arrowFor(key)) + " " + ui.Dim.Text(word)
}

// arrowFor draws an arrow key, whose name would only repeat what it does.
func arrowFor(key string) string {
	return cmp.Or(map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}[key], key)
}
