package tui

import (
	"slices"
	"time"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/workspace"
)

// change is a new snapshot's coming on screen.
type change struct {
	at     time.Time
	before *workspace.Snapshot
	// own are the questions and facts that the user changed in it, and so knows about.
	own []review.ID
}

func (c change) isSeen() bool { return ui.VisibleLongEnough(c.at) }

func (m *model) noteChange(before *workspace.Snapshot, own []review.ID) {
	noted := change{at: time.Now(), before: before}
	for _, id := range own {
		if heading, found := before.Get(id); found {
			noted.own = append(noted.own, heading.Top().ID())
		}
	}
	m.recent = append(slices.DeleteFunc(m.recent, change.isSeen), noted)
}

// sight is what the user has seen, at the moment of a key.
type sight struct {
	shown *workspace.Snapshot
	// unseen are the changes that came too late to be noticed, oldest first.
	unseen []change
}

func (m *model) sight() sight {
	return sight{shown: m.state.Snapshot, unseen: slices.DeleteFunc(slices.Clone(m.recent), change.isSeen)}
}

// guard ties an act to its heading as the user saw it, so that the rules refuse it on any other words.
func (s sight) guard(act review.Act) review.Act {
	if tied, isTied := act.(review.AsSeen); isTied {
		act = tied.Act // A view knows what it drew, but not when, nor what a refusal has shown since.
	}
	id := target(act)
	if id == "" {
		return act
	}
	heading, found := s.shown.Get(id)
	if !found {
		return review.AsSeen{ID: id, Act: act} // A view keeps a dropped heading under the cursor.
	}
	if heading.IsEntry() {
		act = s.asSeen(heading.Top(), act)
	}
	return s.asSeen(heading, act)
}

func (s sight) asSeen(heading review.Heading, act review.Act) review.Act {
	seen := heading
	for _, change := range slices.Backward(s.unseen) {
		earlier, found := change.before.Get(heading.ID())
		if !found || slices.Contains(change.own, heading.Top().ID()) {
			break
		}
		seen = earlier
	}
	return review.AsSeen{ID: seen.ID(), Version: seen.Version(), Act: act}
}

// target is the heading that an act is on, or "" if it is not on exactly one.
func target(act review.Act) review.ID {
	var ids []review.ID
	switch act := act.(type) {
	case review.Yes:
		return act.ID
	case review.No:
		return act.ID
	case review.What:
		return act.ID
	case review.Answer:
		return act.ID
	case review.Reword:
		return act.ID
	case review.Prioritize:
		return act.ID
	case review.Assign:
		return act.ID
	case review.Move:
		return act.ID
	case review.Settle:
		ids = act.IDs
	case review.PutOff:
		ids = act.IDs
	case review.MarkRead:
		ids = act.IDs
	case review.Pin:
		ids = act.IDs
	case review.Accept:
		if act.Seen == "" { // Otherwise it comes with a guard of its own.
			ids = act.IDs
		}
	case review.Drop:
		ids = act.IDs
	}
	if len(ids) != 1 {
		return ""
	}
	return ids[0]
}
