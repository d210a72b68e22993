package tui

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// notice is a message that stays until the next key.
type notice struct {
	style ui.Style
	text  string
}

func (m *model) say(text string) { m.notice = notice{ui.Plain, text} }

func (m *model) warn(text string) { m.notice = notice{ui.Red.With(ui.Bold), text} }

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
	case m.confirm != nil:
		shown = notice{ui.Yellow.With(ui.Bold), m.confirm.Question}
	case shown.text == "" && m.trouble != nil:
		shown = notice{ui.Red.With(ui.Bold), m.explain(m.trouble)}
	case shown.text == "":
		shown.text = strings.TrimSpace(m.exchanging + " " + strings.Join(slices.Sorted(maps.Values(m.switching)), " "))
	}
	var lines []string
	for paragraph := range strings.SplitSeq(review.Shorten(shown.text, mostCharacters), "\n") {
		lines = append(lines, ui.Note(shown.style, paragraph, m.width, mostLines-len(lines))...)
	}
	return lines
}

// remarkLines say what the user must know before answering the heading under the cursor.
func (m *model) remarkLines() (lines []string) {
	heading, found := m.focused()
	if !found {
		return nil
	}
	if proposal := m.state.ProposalReview(heading); proposal != nil && proposal.Replaced {
		lines = append(lines, margin+ui.Yellow.With(ui.Bold).Text("The writer has replaced this proposal. Read it again."))
	}
	draft := m.state.DraftOn(heading.ID())
	if draft.Request.Text == "" || m.isAsking() {
		return lines
	}
	var senders []string
	for _, offer := range m.offersInReach(heading) {
		if key := m.state.Keys.Key(keys.Action(offer.Key)); offer.TakesText && !slices.Contains(senders, key) {
			senders = append(senders, key)
		}
	}
	words := ui.Green.Text(ui.DraftMark + " Your draft")
	if draft.IsStale(m.state.Snapshot.Workspace) {
		words += ui.Yellow.With(ui.Bold).Text(", from before this changed,")
	}
	if len(senders) > 0 {
		words += ui.Green.Text(" goes with " + strings.Join(senders, ", "))
	} else {
		words += ui.Green.Text(" is kept")
	}
	return append(lines, margin+words+ui.Plain.Text(": "+oneLine(draft.Request.Text)))
}

// promptLines draws the prompt, if one is open, and says where the cursor is in it.
func (m *model) promptLines() ([]string, *tea.Cursor) {
	p := m.prompt
	if p == nil {
		return nil, nil
	}
	field, cursor := p.field.render()
	cursor.Y++
	lines := append([]string{margin + ui.Bold.Text(p.Label) + m.about(p)}, field...)
	if len(p.Choices) > 0 {
		all := p.completions()
		taken := max(0, slices.Index(all, p.field.text()))
		lines = append(lines, margin+ui.Dim.Text(strings.Join(all[taken:], "  ")))
	}
	return lines, cursor
}

// about says what a prompt's text will be sent on, with a warning if that is not as it was.
func (m *model) about(p *prompt) (words string) {
	request, warning := p.request, ui.Yellow.With(ui.Bold)
	if request.Code != nil {
		words += ui.Bold.Text(" at " + request.Code.String())
	}
	if request.IsNewHeading() {
		words += "  " + ui.Magenta.Text("for "+action.RecipientOf(request).Label)
	}
	if request.Name == action.Raise && m.state.Status.Holding && !m.now {
		words += ui.Yellow.Text(", held until you send it")
	}
	if len(request.Targets()) == 0 {
		return words
	}
	heading, found := m.state.Snapshot.Get(request.ID)
	switch {
	case !found && request.ID != "":
		words += warning.Text("  (dropped)")
	case screen.Draft{Request: request}.IsStale(m.state.Snapshot.Workspace):
		words += warning.Text("  (changed)")
	case p.isStale:
		words += warning.Text("  (your draft is from before this changed)")
	}
	if found {
		words += "  " + ui.Dim.Text(heading.Title())
	}
	return words
}
