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
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// viewPrompt names the request in the draft of a view's own prompt, such as a search.
const viewPrompt action.Name = "prompt"

// errLinesChanged closes the prompt of a comment, since its numbers may now be those of other lines.
const errLinesChanged = ui.Refusal("The plan has changed, so the comment is only a draft.")

// prompt is a text that is being typed: for a view's [ui.Ask], or else for an offer.
type prompt struct {
	ui.Ask
	field *field
	// request is what the text goes with, unless the Ask has a Submit. It names the version that the user has seen.
	request action.Request
	// draft is as it was last read or kept. It is stale if what it is about had changed before the prompt opened.
	draft   screen.Draft
	isStale bool
	// isNote means that Enter only keeps the text.
	isNote bool
	// plan stands for the text whose lines a comment counts.
	plan review.Digest
	// stem is what was typed last, as against completed.
	stem string
}

// ask opens a view's prompt. Its draft is known by what it asks.
func (m *model) ask(ask ui.Ask) error {
	p := &prompt{Ask: ask, field: newField(ask.Text, m.width), request: action.Request{Name: viewPrompt}}
	m.prompt = p
	if m.state.Workspace == nil {
		return nil
	}
	draft, err := m.drafts().Get(screen.DraftKey(fmt.Sprint(viewPrompt, "-", review.DigestOf(ask.Label+"\n"+ask.Text))))
	m.goOnWith(p, draft)
	p.stem = p.field.text()
	return err
}

// askFor opens the prompt for an offer, with its draft if there is one. It opens even if it returns an error.
func (m *model) askFor(offer action.Offer) error {
	request := offer.Request
	if len(offer.Choices) > 0 {
		label := fmt.Sprintf("%s (now %s)", offer.Ask, request.Text)
		m.prompt = &prompt{Ask: ui.Ask{Label: label, Choices: offer.Choices}, field: newField("", m.width), request: request}
		return nil
	}
	m.prompt = &prompt{Ask: ui.Ask{Label: offer.Ask, Text: request.Text}, field: newField(request.Text, m.width), request: request}
	if heading, found := m.state.Snapshot.Get(request.ID); found && request.Name == action.Comment {
		m.prompt.plan = heading.Body().Plan.Digest()
	}
	draft, err := m.drafts().For(request)
	m.goOnWith(m.prompt, draft)
	return errors.Join(err, m.readDrafts())
}

// isChoice reports whether the prompt takes one word of a list, which is not worth a draft.
func (p *prompt) isChoice() bool { return p.Submit == nil && len(p.Choices) > 0 }

func (m *model) typeKey(key tea.KeyPressMsg) error {
	p, name := m.prompt, key.String()
	switch pressed := m.state.Keys.Action(name, keys.Prompt); {
	case pressed == keys.Cancel || name == interruptKey || pressed == keys.Send && p.isNote:
		return m.cancel()
	case pressed == keys.Send:
		return m.submit()
	case pressed == keys.Editor && !p.isChoice():
		return m.editPrompt()
	case pressed == keys.OtherDraft && !p.isChoice():
		return m.switchDraft(p)
	case pressed == keys.NewLine:
		return m.paste("\n")
	case key.Text == "" && m.state.Keys.Action(name, keys.Everywhere) == keys.Suspend:
		m.take(ui.Load(tea.Suspend))
	case pressed == keys.Complete && p.request.IsNewHeading():
		return errors.Join(m.nextRecipient(p), m.keepTyped(p))
	case pressed == keys.Complete:
		p.complete()
	default:
		p.field.update(key)
		p.stem = p.field.text()
	}
	return m.keepTyped(p)
}

// paste adds to the prompt. With none open it does nothing, so that pasted text never acts as keys.
func (m *model) paste(text string) error {
	switch p := m.prompt; {
	case p == nil:
		return ui.Refusal("Open a prompt first, to paste " + view.Quote(oneLine(text), longestQuote) + ".")
	case len(p.field.text())+len(text) > review.MaxTextSize:
		return ui.Refusal("That was not pasted, since a text is limited to 1 MiB.")
	default:
		p.field.insert(text)
		p.stem = p.field.text()
		return m.keepTyped(p)
	}
}

// cancel closes the prompt. It keeps the draft, unless that is only a search or the like.
func (m *model) cancel() error {
	p := m.prompt
	m.prompt = nil
	if p.Submit != nil && p.Text == "" {
		return m.discard(p.draft)
	}
	if p.draft.Request.Text != "" && !p.isNote {
		m.say("The draft is kept.")
	}
	return m.readDrafts()
}

// submit sends the text. If that is refused, the prompt stays as it is.
func (m *model) submit() (err error) {
	p := m.prompt
	m.prompt = nil // What follows may open another.
	if p.Submit != nil {
		err = m.carryOut(p.Submit(p.field.text()))
	} else {
		err = m.send(p)
	}
	if errors.Is(err, errLinesChanged) {
		key := m.state.Keys.Key
		return errors.Join(ui.Refusal(fmt.Sprintf("%v Press %s on its line, and %s.", err, key(keys.Raise), key(keys.OtherDraft))), m.readDrafts())
	} else if err != nil {
		m.prompt = p
		return err
	}
	return m.discard(p.draft)
}

// send carries out the prompt's request. If that is refused for a change, the next try is on the words that are then shown.
func (m *model) send(p *prompt) error {
	request := p.request
	if request.Text = p.field.text(); p.isChoice() {
		request.Text = cmp.Or(choiceFor(p.Choices, request.Text), action.None)
	}
	if len(request.Seen) > 0 && m.state.HoldsKeys() {
		return ui.ErrTooEarly
	}
	err := m.execute(request)
	if review.ReasonOf(err) != review.Unseen {
		return err
	}
	heading, found := m.state.Snapshot.Get(request.ID)
	switch {
	case found && request.Name == action.Comment && heading.Body().Plan.Digest() != p.plan:
		m.bringIntoSight(heading)
		return errLinesChanged
	case found:
		m.bringIntoSight(heading.Top())
	case request.ID != "" && !p.isChoice():
		p.Ask, p.request = ui.Ask{Label: subjectLabel}, action.Request{Name: action.Raise}
		return ui.Refusal(fmt.Sprintf("%v Press %s to raise your text as a subject.", err, m.state.Keys.Key(keys.Send)))
	}
	p.request = p.request.SeenAs(m.state.Snapshot.VersionOf)
	m.state.HoldKeys()
	return err
}

// choiceFor is the one choice that a text begins, in any case, or else that text.
func choiceFor(choices []string, text string) string {
	text = strings.TrimSpace(text)
	left := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool {
		return !strings.HasPrefix(strings.ToLower(choice), strings.ToLower(text))
	})
	if len(left) == 1 && text != "" {
		return left[0]
	}
	return text
}

// completions are the choices that hold what was typed.
func (p *prompt) completions() []string {
	stem := strings.ToLower(p.stem)
	return slices.DeleteFunc(slices.Clone(p.Choices), func(choice string) bool { return !strings.Contains(strings.ToLower(choice), stem) })
}

// complete takes the first completion, and after that the next.
func (p *prompt) complete() {
	if all := p.completions(); len(all) > 0 {
		p.field.set(all[(slices.Index(all, p.field.text())+1)%len(all)])
	}
}
