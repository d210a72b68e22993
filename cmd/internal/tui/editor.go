package tui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/opener"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/code"
)

// edit hands the terminal to git's editor, on a file with an absolute path. Line may be 0.
func (m *model) edit(path string, line int, then func(error) tea.Msg) error {
	editor, err := opener.EditorOf(m.state.Repo)
	if err != nil {
		return err
	}
	command := editor.Command(path, line)
	command.Dir = m.state.Repo.Top()
	m.take(ui.Load(tea.ExecProcess(command, func(err error) tea.Msg {
		if err != nil {
			err = fmt.Errorf("the editor %q failed: %w", editor, err)
		}
		return then(err)
	})))
	return nil
}

// openCode opens the editor where the line under the cursor is now.
func (m *model) openCode() error {
	focus, top := m.focus(), m.state.Repo.Top()
	if heading, found := m.focused(); found && focus.Code == nil && len(heading.Body().Places) > 0 {
		focus.Code = code.SelectPlace(heading, heading.Body().Places[0])
	}
	if focus.Code == nil {
		return ui.Refusal("There is no code here to open.")
	}
	if top == "" {
		return errors.New("this repository has no working tree to edit in")
	}
	now, err := code.Follow(m.state.Repo, *focus.Code)
	if err != nil {
		return err
	}
	path := filepath.Join(top, now.Path)
	if _, err := os.Stat(path); err != nil || now.Path == "" {
		return fmt.Errorf("%s is no longer in the working tree", focus.Code.Path)
	}
	return m.edit(path, now.Line, func(err error) tea.Msg {
		switch {
		case err != nil:
			return ui.Fail{Err: err}
		case now.Status == review.Gone:
			return ui.Say{Text: "That line is gone, so the editor opened where it was."}
		}
		return changed{}
	})
}

// edited says that the editor has finished with the prompt's text.
type edited struct {
	prompt *prompt
	err    error
}

// editPrompt opens the draft's own file, so that what the editor saves is kept whatever becomes of us.
func (m *model) editPrompt() error {
	if m.state.Workspace == nil {
		return errNoWorkspace
	}
	p := m.prompt
	if err := m.keep(p, p.field.text()); err != nil {
		return err
	}
	path, err := m.drafts().TextFile(p.draft.Key)
	if err != nil {
		return err
	}
	release, err := m.state.Workspace.HoldFiles()
	if err != nil {
		return err
	}
	if err := m.edit(path, 0, func(err error) tea.Msg { return edited{p, errors.Join(err, release())} }); err != nil {
		return errors.Join(err, release())
	}
	return nil
}

// resumePrompt takes the editor's text into the prompt, where the user can still read the heading before sending it.
func (m *model) resumePrompt(result edited) error {
	p := result.prompt
	saved, err := m.drafts().Get(p.draft.Key)
	if err == nil && m.prompt == p {
		p.draft.Request.Text = saved.Request.Text
		p.field.set(strings.TrimRight(review.PlainText(saved.Request.Text), "\n"))
		err = m.keep(p, p.field.text())
	}
	return errors.Join(result.err, err)
}
