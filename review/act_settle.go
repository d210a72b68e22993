package review

// Settle says that questions or notes need nothing more. With Undo, settled questions are finished again, and notes open.
type Settle struct {
	IDs  []ID
	Undo bool
	// Note, if any, stays under each as an answer.
	Note string
}

func (act Settle) apply(e *edit) error {
	questions, err := e.questionsOr(NoteKind, act.IDs...)
	if err != nil {
		return err
	}
	if act.Undo {
		e.setEvent(Unsettled, "", e.bringBack(questions, Done, Closing)...)
		return nil
	}
	verb, detail := Settled, ""
	if len(questions) == 1 && questions[0].IsQuestion() && questions[0].AwaitsDecision() {
		verb, detail = DidReject, rejectedTitle
	}
	for _, question := range questions {
		if question.IsQuestion() && question.AwaitsDecision() {
			err = e.rejectOpenProposal(question, act.Note)
		} else if act.Note != "" {
			_, err = e.addAnswer(question, act.Note)
		}
		if err != nil {
			return err
		}
	}
	e.setEvent(verb, detail, e.setAside(questions, Done)...)
	return nil
}

// addAnswer puts a user's text under a question, and leaves its state alone.
func (e *edit) addAnswer(question Heading, text string) (Heading, error) {
	title, lines, err := splitText(text)
	if err != nil {
		return Heading{}, err
	}
	answer := e.addEntry(question, len(question.node.Children), answerPrefix+title)
	answer.setBody(Body{Lines: lines})
	return answer, nil
}

// PutOff sets questions aside, out of every writer's reach. With Undo, they are the writer's again.
type PutOff struct {
	IDs  []ID
	Undo bool
}

func (act PutOff) apply(e *edit) error {
	questions, err := e.questions(act.IDs...)
	if err != nil {
		return err
	}
	if act.Undo {
		e.setEvent(TakenBack, "", e.bringBack(questions, Maybe, Todo)...)
	} else {
		e.setEvent(PutAside, "", e.setAside(questions, Maybe)...)
	}
	return nil
}

func (e *edit) setAside(questions []Heading, state State) []Heading {
	for _, question := range questions {
		e.notifyHolder(question)
		question.setState(state)
	}
	return questions
}

// bringBack leaves alone what is not set aside, so that saying it twice is harmless.
func (e *edit) bringBack(questions []Heading, from, to State) []Heading {
	for _, question := range questions {
		if question.State() != from {
			continue
		}
		if question.IsNote() {
			question.reopen()
			continue
		}
		question.setState(to)
		if to.Turn() == WritersTurn {
			e.notifyWriter(question.ID())
		}
	}
	return questions
}
