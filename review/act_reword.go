package review

import "strings"

// Reword changes a heading's title. Further lines of Text replace its plain
// text; bullets, links and places stay.
type Reword struct {
	ID   ID
	Text string
}

func (act Reword) apply(e *edit) error {
	heading, err := e.Find(act.ID)
	if err != nil {
		return err
	}
	title, lines, err := splitText(act.Text)
	if err != nil {
		return err
	}
	before := heading.Org()
	heading.node.SetTitle(heading.prefix() + title)
	if len(lines) > 0 {
		heading.setText(lines)
	}
	if heading.Org() != before {
		e.markReworded(heading)
	}
	e.tellHolder(heading)
	e.did(Reworded, "", heading)
	return nil
}

// markReworded says that a writer's heading has a user's words, so that no writer can lose them.
func (e *edit) markReworded(heading Heading) {
	isOthersReply := heading.Top().IsNote() && !heading.Person().Is(e.By.Person)
	if heading.Kind() != AnswerKind && !heading.IsSubject() || isOthersReply {
		heading.node.SetProperty(propReworded, e.By.Person.String())
	}
}

// SetGoal sets the one line that says what the work is; "" clears it.
type SetGoal struct{ Text string }

func (act SetGoal) apply(e *edit) error {
	if strings.Contains(act.Text, "\n") {
		return refuse(BadInput, "A goal is one line. Raise a subject for the rest.")
	}
	if _, _, err := splitText(act.Text); err != nil && act.Text != "" {
		return err
	}
	e.setKeyword(keyGoal, act.Text)
	e.did(GoalSet, act.Text)
	return nil
}
