package run

import (
	"fmt"

	"git-ws/review"
)

// budget counts the turns since the user last spoke. It stops a loop in which every turn
// makes progress, such as two writers that keep each other busy.
type budget struct {
	most, spent int
	heard       map[review.ID]bool // the user's subjects and answers, as of the last turn
}

// spend refuses a turn that is one too many.
func (b *budget) spend(ws *review.Workspace) error {
	said := map[review.ID]bool{}
	for _, heading := range ws.Headings() {
		words := heading.Answers()
		if heading.IsSubject() {
			words = append(words, heading)
		}
		for _, word := range words {
			said[word.ID()] = true
			if !b.heard[word.ID()] {
				b.spent = 0
			}
		}
	}
	b.heard = said
	if b.spent >= b.most {
		return fmt.Errorf("it took %s with no word from you, and has work left; run it again, or raise --max-turns", review.Count(b.spent, "turn"))
	}
	b.spent++
	return nil
}

// refund takes back a turn that the agent was not able to take.
func (b *budget) refund() { b.spent-- }
