package outline

import (
	"fmt"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// This file groups and filters the list.

func groupsOf(state *ui.State, arrangement screen.Arrangement, kept review.ID) (view.Groups, error) {
	return arrangement.Groups(state.Snapshot.Workspace, state.Snapshot.Headings(), kept, state.Clock.Now())
}

// relist makes the list again. It has one heading whether or not that passes the filter, so that none goes from under the cursor.
// An arrangement by a field that has gone is given up.
func (v *View) relist(state *ui.State, kept review.ID) (notice ui.Request) {
	groups, err := groupsOf(state, v.arrangement, kept)
	if err != nil {
		v.arrangement, notice = screen.Arrangement{}, say(err.Error()+" The outline shows every heading again.")
		groups = view.Groups{{Headings: state.Snapshot.Headings()}}
	}
	v.list = listOf(state.Snapshot, groups)
	return notice
}

// open goes to a heading, even if the filter has left it out.
func (v *View) open(state *ui.State, id review.ID) ui.Request {
	if _, isHidden := v.list.hidden[id]; !isHidden {
		return v.goTo(state, v.list.inFile[id])
	}
	v.leave()
	v.page = nil
	notice := v.relist(state, id)
	return ui.Batch(notice, v.goTo(state, v.list.inFile[id]))
}

// arrange shows the list another way. The cursor stays on its heading if that is still listed.
func (v *View) arrange(state *ui.State, next screen.Arrangement) ui.Request {
	if v.page != nil && next.Where == v.arrangement.Where {
		v.arrangement = next
		notice := v.follows(state)
		v.reveal()
		return notice
	}
	groups, err := groupsOf(state, next, "")
	if err != nil {
		return ui.Fail{Err: err}
	}
	listed := listOf(state.Snapshot, groups)
	if len(listed.headings) == 0 && next.Where != v.arrangement.Where && next.Where != "" {
		return ui.Fail{Err: ui.Refusal(screen.NoMatch)}
	}
	was := v.place()
	v.leave()
	v.arrangement, v.list, v.page = next, listed, nil
	if was.AllDone {
		return nil
	}
	return v.goTo(state, v.list.inFile[was.ID])
}

func (v *View) nextGrouping(state *ui.State) ui.Request {
	return v.arrange(state, v.arrangement.NextGrouping(state.Snapshot.Workspace))
}

func (v *View) askFilter(state *ui.State) ui.Request {
	ws := state.Snapshot.Workspace
	if len(ws.Fields()) == 0 {
		return ui.Fail{Err: state.NoFields()}
	}
	return ui.Ask{Label: "Show only FIELD=VALUE (nothing shows all)", Choices: screen.Conditions(ws), Submit: func(text string) ui.Request {
		next := v.arrangement
		next.Where = strings.TrimSpace(text)
		return v.arrange(state, next)
	}}
}

// banner is the line that stands above the outline while it is filtered or grouped.
func (v *View) banner(state *ui.State, width int) []string {
	var parts []string
	key := func(action keys.Action) string { return ui.Cyan.With(ui.Bold).Text(state.Keys.Key(action)) + " " }
	if where := v.arrangement.Where; where != "" {
		parts = append(parts, key(keys.Filter)+ui.Yellow.Text("only "+where)+ui.Dim.Text(fmt.Sprintf(", %d hidden", len(v.list.hidden))))
	}
	if by := v.arrangement.Group; by != "" {
		parts = append(parts, key(keys.Group)+ui.Dim.Text("grouped by "+string(by)))
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{ui.Fit(indent+strings.Join(parts, "   "), width)}
}

// listLine draws a line of the list as it is while no heading is open.
func (v *View) listLine(state *ui.State, line int) string {
	at, section := v.list.atLine(line)
	if section == nil {
		return v.titleLine(state, at)
	}
	label := ui.Dim.Text("── ") + ui.Bold.Text(section.group.Label) + ui.Dim.Text(fmt.Sprintf(" %d ", len(section.group.Headings)))
	return indent + label + ui.Dim.Text(strings.Repeat("─", max(0, min(v.width-gutterWidth, widestText)-ui.Width(label))))
}
