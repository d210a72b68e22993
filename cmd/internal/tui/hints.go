package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/action"
)

// hint is a key in the footer. With no word of its own it has the key table's.
type hint struct {
	key  keys.Action
	word string
}

// hintLine lists the keys that apply here. Those that do not fit are left out, but never the help.
func (m *model) hintLine() string {
	line, last := margin, ""
	if m.now {
		line += ui.Yellow.With(ui.Reverse).Text(" now ") + "  "
	}
	var hints []hint
	switch {
	case m.confirm != nil:
		return line + m.drawHint(hint{key: keys.Yes}) + "  " + ui.Dim.Text("any other key cancels")
	case m.prompt != nil:
		hints = m.promptHints(m.prompt)
	default:
		hints, last = m.viewHints(), m.drawHint(m.hintFor(keys.Help))
	}
	listed := map[keys.Action]bool{keys.Help: true}
	for _, each := range hints {
		if listed[each.key] || len(m.state.Keys.Binding(each.key).Keys) == 0 {
			continue
		}
		drawn := m.drawHint(each)
		if ui.Width(line+drawn+last)+3 > m.width {
			break
		}
		line, listed[each.key] = line+drawn+"  ", true
	}
	return ui.Spread(line, last, m.width)
}

func (m *model) promptHints(p *prompt) []hint {
	hints := []hint{{key: keys.Send}, {key: keys.Cancel}}
	if p.isNote {
		hints = []hint{{keys.Send, "keep it"}}
	}
	if len(p.Choices) > 0 {
		return append(hints, hint{key: keys.Complete})
	}
	if p.request.IsNewHeading() {
		hints = append(hints, hint{keys.Complete, "for whom"})
	}
	if _, found := m.otherDraft(p); found {
		hints = append(hints, hint{key: keys.OtherDraft})
	}
	return append(hints, hint{key: keys.NewLine}, hint{key: keys.Editor})
}

func (m *model) viewHints() (hints []hint) {
	for _, key := range m.active().Hints(&m.state) {
		switch key {
		case ui.Offered:
			hints = append(hints, m.offerHints()...)
		case ui.Everyday:
			for _, binding := range m.state.Keys.Everyday(keys.Everywhere) {
				hints = append(hints, m.hintFor(binding.Action))
			}
		default:
			hints = append(hints, m.hintFor(key))
		}
	}
	return hints
}

// hintFor gives a key the word for what it would do just now.
func (m *model) hintFor(key keys.Action) hint {
	worder, hasWords := m.active().(ui.Worder)
	switch {
	case key == keys.Quit && (m.inPane || len(m.stack) > 1):
		return hint{key, "close"}
	case key == keys.Finish && m.state.Snapshot.IsFinished():
		return hint{key, "reopen"}
	case hasWords:
		return hint{key, worder.Word(&m.state, key)}
	default:
		return hint{key: key}
	}
}

// offerHints are the usual offers of the heading under the cursor.
func (m *model) offerHints() (hints []hint) {
	heading, found := m.focused()
	if !found {
		return nil
	}
	usual := slices.DeleteFunc(m.offersInReach(heading), func(offer action.Offer) bool { return offer.Rank > action.Usual })
	for _, offer := range usual {
		key := keys.Action(offer.Key)
		switch offer.Request.Name {
		case action.Apply:
			hints = append(hints, hint{key, applyWord(m.state.ProposalReview(heading))})
		case action.Reject:
			hints = append(hints, hint{key, strings.ToLower(offer.Label)}, hint{key: keys.Tick}, hint{key: keys.Note})
		default:
			if key == keys.Option {
				offer.Label = ""
			}
			hints = append(hints, hint{key, strings.ToLower(offer.Label)})
		}
	}
	return hints
}

func applyWord(proposal *ui.ProposalReview) string {
	switch ticked, all := proposal.Ticked(); {
	case proposal.Shown.IsZero():
		return "apply, once shown"
	case ticked == 0:
		return "reject all"
	default:
		return fmt.Sprintf("apply %d of %d", ticked, all)
	}
}

func (m *model) drawHint(h hint) string {
	key := m.state.Keys.Key(h.key)
	key = cmp.Or(map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}[key], key)
	return ui.Cyan.With(ui.Bold).Text(key) + " " + ui.Dim.Text(cmp.Or(h.word, m.state.Keys.Binding(h.key).Short))
}
