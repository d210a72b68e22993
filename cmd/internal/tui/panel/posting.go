package panel

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/action"
)

// Posting shows what a push would post on the pull request, and posts that with the verdict that the user picks.
func Posting() Panel { return &posting{plain: plain{"posting"}} }

// IsPosting reports whether a view is the panel of [Posting].
func IsPosting(view ui.View) bool {
	_, is := view.(*posting)
	return is
}

type posting struct {
	plain
	preview *previewed // nil until the forge has answered
	mustRead
}

type previewed struct {
	panel *posting
	action.Posting
	err error
}

func (p *posting) Init(state *ui.State) ui.Request {
	ws := state.Workspace
	return ui.Load(func() tea.Msg {
		preview, err := action.PreviewPush(context.Background(), ws)
		return previewed{p, preview, err}
	})
}

func (p *posting) Update(_ *ui.State, msg tea.Msg) ui.Request {
	if preview, is := msg.(previewed); is && preview.panel == p {
		p.preview, p.mustRead = &preview, mustRead{}
	}
	return nil
}

func (p *posting) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	switch input.Action {
	case keys.Option:
		return p.pick(state, input.Option), true
	case keys.Yes:
		return ui.Say{Text: "Pick one of the choices by its number."}, true
	case keys.No, keys.PushPR:
		return ui.Pop{}, true
	default:
		return nil, p.scroll.Handle(input)
	}
}

func (p *posting) offers() action.Offers {
	if p.preview == nil {
		return nil
	}
	return p.preview.Offers
}

func (p *posting) pick(state *ui.State, option int) ui.Request {
	switch {
	case option < 1 || option > len(p.offers()):
		return ui.Fail{Err: ui.Refusal(fmt.Sprintf("There is no option %d here.", option))}
	case !p.read:
		return ui.Fail{Err: ui.Refusal("Nothing was posted: there is more below, which " + state.Keys.Key(keys.PageDown) + " shows.")}
	}
	return ui.Confirmed(p.offers()[option-1])
}

func (p *posting) Render(state *ui.State, width, height int) []string {
	var purpose string
	if p.preview != nil && p.preview.err == nil {
		purpose = "on " + p.preview.URL + " as " + p.preview.As
	}
	return titled("To post", purpose, width, height, func(height int) []string {
		return p.draw(width, height, func() []string { return p.lines(state, width) })
	})
}

func (p *posting) lines(state *ui.State, width int) []string {
	t := text{width: width}
	switch {
	case p.preview == nil:
		t.add(ui.Dim, "  ", "Reading the pull request…")
		return t.lines
	case p.preview.err != nil:
		t.add(ui.Red, "  ", p.preview.err.Error())
		return t.lines
	}
	if len(p.preview.Parts) == 0 {
		t.add(ui.Plain, "  ", "The pull request has all your comments.\n")
	}
	for _, part := range p.preview.Parts {
		t.add(ui.Bold, "  ", part.Title)
		if part.Text != "" {
			t.add(ui.Plain, "    ", part.Text)
		}
		t.lines = append(t.lines, "")
	}
	for _, warning := range p.preview.Warnings {
		t.add(ui.Yellow, "  ", warning+"\n")
	}
	t.add(ui.Dim, "  ", "What you say to your writer stays private. To post it, press "+state.Keys.Key(keys.PickPR)+" on it in the outline.\n")
	numbers := state.Keys.Binding(keys.Option).Keys
	for i, offer := range p.offers()[:min(len(numbers), len(p.offers()))] {
		t.add(ui.Cyan, "  ", numbers[i]+"  "+offer.Label)
	}
	return t.lines
}

func (p *posting) Hints(*ui.State) []keys.Action {
	switch {
	case len(p.offers()) == 0:
		return []keys.Action{keys.Back}
	case !p.read:
		return []keys.Action{keys.PageDown, keys.Back}
	}
	return []keys.Action{keys.Option, keys.Back}
}

// Word implements [ui.Worder].
func (*posting) Word(_ *ui.State, key keys.Action) string {
	return map[keys.Action]string{keys.Option: "post", keys.PageDown: "read on"}[key]
}
