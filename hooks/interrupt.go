package hooks

import (
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/writers"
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
	ForbiddenCall  Interruption = "it made a forbidden call without asking"
	DeniedTurn     Interruption = "a denial ended the turn"
)

// TurnWatcher watches one turn for a reason to cut it short.
type TurnWatcher struct {
	// These are the writer's work, and the question that it held, at the last look.
	had  review.Marks
	held review.ID
}

// Look says whether the turn should end now, given the writer's view as [writers.Writer.Peek] has it.
func (v *TurnWatcher) Look(writer *writers.Writer, peeked review.WriterView) (reason Interruption, err error) {
	if v.judge(peeked) == NoInterruption {
		return NoInterruption, nil
	}
	// The writer's own hand-over looks like a loss until its record is saved, so ask again under the lock.
	err = writer.WithView(func(reader *prompt.Reader) error {
		reason = v.judge(reader.WriterView)
		return nil
	})
	return reason, err
}

func (v *TurnWatcher) judge(writerView review.WriterView) Interruption {
	if writers.Occupied.IsDue(writerView) {
		return WantedNow
	}
	if news, _ := writerView.News(); news.Lost && v.had[news.Was.ID] != "" {
		return QuestionTaken
	}
	if _, found := writerView.Workspace.Get(v.held); v.held != "" && !found {
		return QuestionTaken // The writer has been bound to another workspace, where its record knows nothing of it.
	}
	marks := writerView.Marks()
	if len(marks) == 0 {
		for id := range v.had {
			if question, found := writerView.Workspace.Get(id); !found || !wentByWriter(question) {
				return WorkTaken
			}
		}
	}
	v.had, v.held = marks, ""
	if question, holds := writerView.Held(); holds {
		v.held = question.ID()
	}
	return NoInterruption
}

// wentByWriter reports whether a question was handed over, or taken up by another writer that had as much
// right to it. The user has taken nothing away then, and the writer may have more to ask.
func wentByWriter(question review.Heading) bool {
	return question.State().Turn() == review.UsersTurn || question.State() == review.Working && question.For() == ""
}
