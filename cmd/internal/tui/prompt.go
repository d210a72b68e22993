package tui

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/writers"
)

// prompt is a [ui.Ask] that is being answered.
type prompt struct {
	ui.Ask
	field *field
	sight sight
	// about is the heading that is being answered, if one is.
	about review.ID
	// draft is the key that the text is kept under, and kept what is there.
	draft, kept string
	// stem is what was typed last, as against completed.
	stem string
}

func (m *model) ask(ask ui.Ask) {
	p := &prompt{Ask: ask, sight: m.sight()}
	if m.state.Workspace != nil {
		var err error
		p.draft = m.draftFor(ask)
		p.kept, err = m.state.Workspace.Draft(p.draft)
		m.report(err)
	}
	p.field = newField(cmp.Or(p.kept, ask.Text), m.width)
	p.stem, m.prompt = p.field.text(), p
}

func (m *model) typeKey(key tea.KeyPressMsg) {
	p, name := m.prompt, key.String()
	switch action := m.state.Keys.Action(name, keys.Prompt); {
	case action == keys.Send:
		m.report(m.submit())
	case action == keys.Cancel || name == interruptKey:
		m.report(m.cancel())
	case action == keys.Editor:
		m.report(m.editPrompt())
	case action == keys.Complete:
		p.complete()
		m.report(m.keepDraft(p, p.field.text()))
	case action == keys.NewLine:
		m.paste("\n")
	case key.Text == "" && m.state.Keys.Action(name, keys.Everywhere) == keys.Suspend:
		m.run(ui.Load(tea.Suspend))
	default:
		p.field.update(key)
		m.typed()
	}
}

// paste adds to the prompt. With none open it does nothing, so that pasted text never acts as keys.
func (m *model) paste(text string) {
	switch {
	case m.prompt == nil:
		m.say("To paste, open a prompt first.")
	case len(m.prompt.field.text())+len(text) > review.MaxTextSize:
		m.report(errors.New("that was not pasted, since a text is limited to 1 MiB"))
	default:
		m.prompt.field.insert(text)
		m.typed()
	}
}

func (m *model) typed() {
	m.prompt.stem = m.prompt.field.text()
	m.report(m.keepDraft(m.prompt, m.prompt.stem))
}

// cancel closes the prompt. It keeps the draft, unless that is only a search or the like.
func (m *model) cancel() error {
	p := m.prompt
	m.prompt, m.urgency = nil, writers.InTurn
	if p.Draft == "" && p.Text == "" {
		return m.keepDraft(p, "")
	}
	if p.kept != "" {
		m.say("The draft is kept.")
	}
	return nil
}

// submit sends the text. If that is refused, the prompt stays as it is.
func (m *model) submit() error {
	p := m.prompt
	m.prompt = nil // What follows may open another.
	err := m.fulfil(p.Submit(p.field.text()), p.sight)
	if err == nil {
		return m.keepDraft(p, "")
	}
	m.prompt = p
	refusal, refused := errors.AsType[*review.Refusal](err)
	if !refused || refusal.Reason != review.Unseen {
		return err
	}
	p.sight = sight{shown: m.state.Snapshot} // The change is on screen now, with the reason.
	if refusal.About != "" {
		return err
	}
	p.Label, p.about, p.Offers = subjectLabel, "", nil
	p.Submit = func(text string) ui.Request { return ui.Raise{Text: text} }
	return errors.New(refusal.Message + " Press " + m.state.Keys.Key(keys.Send) + " to raise your text as a subject.")
}

// offers are the completions of what was typed.
func (p *prompt) offers() []string {
	stem := strings.ToLower(p.stem)
	return slices.DeleteFunc(slices.Clone(p.Offers), func(offer string) bool { return !strings.Contains(strings.ToLower(offer), stem) })
}

// complete takes the first offer, and after that the next.
func (p *prompt) complete() {
	if offers := p.offers(); len(offers) > 0 {
		p.field.set(offers[(slices.Index(offers, p.field.text())+1)%len(offers)])
	}
}
