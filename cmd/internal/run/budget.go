package run

import (
	"fmt"

	"git-ws/review"
)

// budget counts the turns since the user last spoke. It stops a loop in which every turn
// makes progress, such as two writers that keep each other busy.
type budget struct {
	most, spent int
	heard       int // how much the user had said at the last turn
}

// spend refuses a turn that is one too many.
func (b *budget) spend(ws *review.Workspace) error {
	said := 0
	for _, heading := range ws.Headings() {
		if said += len(heading.Answers()); heading.IsSubject() {
			said++
		}
	}
	if said != b.heard {
		b.heard, b.spent = said, 0
	}
	if b.spent >= b.most {
		return fmt.Errorf("it took %s with no word from you, and has work left; run it again, or raise --max-turns", review.Count(b.spent, "turn"))
	}
	b.spent++
	return nil
}

// refund takes back a turn that the agent was not able to take.
func (b *budget) refund() { b.spent-- }
