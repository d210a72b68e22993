package hooks

import (
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// Interruption is why a turn is cut short, for a client in which that can be done.
type Interruption string

// The reasons.
const (
	NoInterruption Interruption = ""
	WantedNow      Interruption = "the user has something that cannot wait"
	QuestionTaken  Interruption = "its question was taken away"
	WorkTaken      Interruption = "its last work was taken away"
	LongProse      Interruption = "it ran into long prose"
	DeniedTurn     Interruption = "a denial ended the turn"
)

// Vigil watches one turn for a reason to cut it short.
type Vigil struct {
	had review.Marks // the writer's work at the last look
}

// Look says whether the turn should end now, given the writer's desk as [workspace.Writer.Peek] has it.
func (v *Vigil) Look(writer *workspace.Writer, peeked review.Desk) (reason Interruption, err error) {
	if v.judge(peeked) == NoInterruption {
		return NoInterruption, nil
	}
	// The writer's own hand-over looks like a loss until its record is saved, so ask again under the lock.
	err = writer.AtDesk(func(reader *prompt.Reader) error {
		reason = v.judge(reader.Desk)
		return nil
	})
	return reason, err
}

func (v *Vigil) judge(desk review.Desk) Interruption {
	if desk.Record.Nudged {
		return WantedNow
	}
	if news, _ := desk.News(); news.Lost && v.had[news.Was.ID] != "" {
		return QuestionTaken
	}
	marks := desk.Marks()
	if len(marks) == 0 {
		for id := range v.had {
			// A writer that has handed its last question over may have more to ask.
			if question, found := desk.Workspace.Get(id); !found || question.State().Turn() != review.UsersTurn {
				return WorkTaken
			}
		}
	}
	v.had = marks
	return NoInterruption
}
