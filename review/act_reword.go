package review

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
	e.notifyHolder(heading)
	e.setEvent(Reworded, "", heading)
	return nil
}

// markReworded says that a writer's heading has a user's words, so that no writer can lose them.
func (e *edit) markReworded(heading Heading) {
	isOthersReply := heading.Top().IsNote() && !heading.Person().Is(e.By.Person)
	if heading.Kind() != AnswerKind && !heading.IsSubject() || isOthersReply {
		heading.node.SetProperty(propReworded, e.By.Person.String())
	}
}
