package diffview

import (
	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/viewed"
)

// takeLive shows a load that the user did not ask for, and records which files it changes on screen.
func (v *View) takeLive(state *ui.State, msg loaded) {
	type version struct{ old, next review.Hash }
	versions := func() (all map[string]version, current string) {
		all = map[string]version{}
		for i, listed := range v.change.Files {
			if f := v.files[i]; f != nil {
				listed = f.ChangedFile
			}
			if all[listed.Path] = (version{listed.Old, listed.New}); i == v.at.file {
				current = listed.Path
			}
		}
		return all, current
	}
	before, was := versions()
	v.holdStill(state, func() { v.take(msg) })
	after, current := versions()
	for path, now := range after {
		if now != before[path] || path == current && path != was {
			v.changedAt[path] = state.Clock.Now()
		}
	}
}

// markViewed marks the cursor's file as it is drawn, or takes the mark back.
func (v *View) markViewed(state *ui.State) ui.Request {
	f := v.file()
	undo, changedAt := f.Viewed == viewed.Yes, v.changedAt[f.Path]
	switch {
	case !v.change.CanMark():
		return ui.Fail{Err: ui.Refusal(screen.NoMarksHere)}
	case f.err != nil && f.Hunks == nil:
		return ui.Fail{Err: f.err}
	case !changedAt.IsZero() && !state.Clock.VisibleLongEnough(changedAt):
		return ui.Fail{Err: ui.Refusal(f.Path + " has only just changed on screen, so it was not marked.")}
	case !undo && v.extent == oneHunk && len(f.Hunks) > 1:
		v.setExtent(state, everyFile)
		return ui.Say{Text: "The file has other hunks, so it was not marked. Here they are."}
	}
	v.marking = !undo
	return ui.Do{Name: action.Viewed, Files: v.change.AsDrawn(f.ReviewFile), Undo: undo}
}

// goOnFromViewed goes to the next file that is still to be read.
func (v *View) goOnFromViewed(state *ui.State) ui.Request {
	v.marking = false
	next, found := v.kept.NextUnviewed(v.at.file)
	if found {
		v.goToFile(state, next)
	} else if len(v.files) > 0 {
		v.setExtent(state, everyFile)
	}
	if err := v.Leave(); err != nil {
		return ui.Fail{Err: err}
	}
	if !found && !v.allViewed() {
		return ui.Say{Text: "Every file that passes the filter has been viewed. " + state.Keys.Key(keys.Back) + " shows the others."}
	}
	return nil
}

func (v *View) allViewed() bool { return len(v.list) > 0 && v.list.Viewed() == len(v.list) }
