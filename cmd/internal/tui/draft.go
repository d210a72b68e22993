package tui

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/view"
)

// draftFor is the key for a prompt's text. One that names none is known by what it asks, and about what.
func (m *model) draftFor(ask ui.Ask) string {
	if ask.Draft != "" {
		return ask.Draft
	}
	about := cmp.Or(string(m.focus().Heading), ask.Text)
	return fmt.Sprintf("prompt-%x", sha256.Sum256([]byte(ask.Label+"\n"+about)))
}

// keepDraft saves the prompt's text, if the user has changed it.
func (m *model) keepDraft(p *prompt, text string) error {
	if text == p.Text {
		text = ""
	}
	if p.draft == "" || text == p.kept {
		return nil
	}
	if err := m.state.Workspace.KeepDraft(p.draft, text); err != nil {
		return fmt.Errorf("the draft could not be saved: %w", err)
	}
	p.kept = text
	return nil
}

// subjectDraft is the draft that a new subject goes on with: its own, or else an answer whose heading is gone.
func (m *model) subjectDraft() (string, error) {
	kept, err := m.state.Workspace.DraftKeys()
	orphan := slices.IndexFunc(kept, func(key string) bool {
		_, stays := m.repliedTo(key)
		return strings.HasPrefix(key, view.ReplyDraft) && !stays
	})
	if orphan < 0 || slices.Contains(kept, view.SubjectDraft) {
		return view.SubjectDraft, err
	}
	return kept[orphan], err
}

func (m *model) repliedTo(key string) (review.Heading, bool) {
	return m.state.Snapshot.Get(review.ID(strings.TrimPrefix(key, view.ReplyDraft)))
}

// recallDraft tells of an answer or a subject that was left unsent, and how to go on with it.
func (m *model) recallDraft() error {
	kept, err := m.state.Workspace.DraftKeys()
	first := slices.IndexFunc(kept, func(key string) bool { return key == view.SubjectDraft || strings.HasPrefix(key, view.ReplyDraft) })
	if first < 0 {
		return err
	}
	const longest = 40
	way := m.state.Keys.Key(keys.Raise)
	if heading, found := m.repliedTo(kept[first]); found {
		way = m.state.Keys.Key(keys.Answer) + " on " + view.Quote(heading.Title(), longest)
	}
	text, err := m.state.Workspace.Draft(kept[first])
	start, _, _ := strings.Cut(text, "\n")
	m.say(fmt.Sprintf("Your draft %s is kept. Press %s to go on with it.", view.Quote(start, longest), way))
	return err
}
