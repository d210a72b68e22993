package review

import (
	"cmp"
	"strings"
)

// Answer is a user's say on a heading. It hands a question to the writer. Under a note or a held subject
// it stays, and no writer hears of it. On an approval it is a note, and on anything else it raises a subject.
type Answer struct {
	ID   ID
	Text string
	// Option picks one of the question's options, from 1. Text, if any, follows it.
	Option int
	// On is the line that it was said on; the heading's title by default.
	On Quote
}

// Quote is a line that a user answers on.
type Quote struct {
	Text string `json:"text"`
	// File is the one that a line of code is from, so that a push can tell what it would publish.
	File string `json:"file,omitempty"`
}

func (act Answer) apply(e *edit) error {
	target, err := e.Find(act.ID)
	if err != nil {
		return err
	}
	heading := target.Top()
	text, err := act.text(heading)
	if err != nil {
		return err
	}
	title, lines, err := splitText(text)
	if err != nil {
		return err
	}
	if err := checkEncoding("The line that is answered", act.On.Text); err != nil {
		return err
	}
	body := Body{Lines: lines, SaidOn: Shorten(cmp.Or(act.On.Text, target.Title()), longestQuotedLine)}

	e.accept(heading.ID()) // The user has read it, and is passing it on.
	if !heading.keepsAnswers() {
		body.Links = []Link{heading.asLink()}
		if heading.State() == Approving {
			e.note(title, body, Anchors{}, heading.Person()).noteQuote(act.On)
			return nil
		}
		subject := e.raise(title, body, Anchors{})
		subject.setAsker(heading.Writer())
		subject.noteQuote(act.On)
		e.outcome.Event.Related = []ID{heading.ID()}
		return nil
	}
	answer := e.addEntry(heading, len(heading.node.Children), answerPrefix+title)
	answer.setBody(body)
	answer.noteQuote(act.On)
	if heading.State() != Working {
		heading.reopen()
	}
	e.setEvent(Answered, title, heading)
	e.outcome.Event.Related = []ID{answer.ID()}
	e.outcome.ID = answer.ID()
	if heading.IsNote() {
		heading.setReadBy(e.By.Person, true)
	} else if heading.IsQuestion() {
		e.notifyWriter(heading.ID())
	}
	return nil
}

func (h Heading) noteQuote(quote Quote) {
	if quote.Text != "" {
		h.node.SetProperty(propQuotes, strings.ToValidUTF8(quote.File, "\ufffd"))
	}
}

func (act Answer) text(heading Heading) (string, error) {
	if act.Option == 0 {
		return act.Text, nil
	}
	options := heading.Options()
	switch {
	case len(options) == 0:
		return "", refuse(BadInput, "%s offers no options. Answer it in words.", heading.reference())
	case act.Option < 1 || act.Option > len(options):
		return "", refuse(BadInput, "%s has no option %d. Pick one from 1 to %d.", heading.reference(), act.Option, len(options))
	}
	return followedBy(options[act.Option-1], act.Text), nil
}

// followedBy puts what a user has typed, if anything, under a word that they picked.
func followedBy(word, typed string) string {
	if typed == "" {
		return word
	}
	return word + "\n" + typed
}

// Yes answers yes. On a finished question it agrees, and so settles it. On a plan it approves it.
type Yes struct {
	ID ID
	// Text, if any, follows the yes.
	Text string
	On   Quote
}

func (act Yes) apply(e *edit) error {
	target, err := e.Find(act.ID)
	if err != nil {
		return err
	}
	if question := target.Top(); question.AwaitsDecision() {
		return refuse(NeedsApply, "%s proposes a change to files, and a yes does not apply it.", question.reference()).about(question)
	}
	if target.Top().AwaitsApproval() {
		return e.decidePlan(target.Top(), PlanApproved, act.Text)
	}
	if target.Top().State() == Closing {
		return Settle{IDs: []ID{act.ID}, Note: act.Text}.apply(e)
	}
	return e.answerWith("yes", Answer{ID: act.ID, Text: act.Text, On: act.On})
}

// answerWith opens an answer with yes or no. Alone on a fact or a tour, that would raise a subject of one word.
func (e *edit) answerWith(word string, answer Answer) error {
	if target, err := e.Find(answer.ID); err == nil && answer.Text == "" && target.Top().IsForReading() {
		return refuse(AsksNothing, "%s asks nothing, so it takes no %s.", target.Top().reference(), word).about(target.Top())
	}
	answer.Text = followedBy(word, answer.Text)
	return answer.apply(e)
}

// No answers no. On a proposal it rejects it, and on a plan it sends it back.
type No struct {
	ID ID
	// Text, if any, follows the no.
	Text string
	On   Quote
}

func (act No) apply(e *edit) error {
	if target, err := e.Find(act.ID); err == nil && target.Top().AwaitsDecision() {
		return Decide{ID: act.ID, Decision: Rejected, Note: act.Text}.apply(e)
	} else if err == nil && target.Top().CanBeSentBack() {
		return e.decidePlan(target.Top(), PlanSentBack, act.Text)
	}
	return e.answerWith("no", Answer{ID: act.ID, Text: act.Text, On: act.On})
}

// What asks what a heading meant, or what some words of it did.
type What struct {
	ID    ID
	Words string
	On    Quote
}

func (act What) apply(e *edit) error {
	text := "?"
	if act.Words != "" {
		text = `"` + act.Words + `" ?`
	}
	return Answer{ID: act.ID, Text: text, On: act.On}.apply(e)
}

// AsksWhatWasMeant reports whether an answer is one that [What] writes, and so decides nothing.
func (h Heading) AsksWhatWasMeant() bool {
	title := h.Title()
	return (title == "?" || strings.HasPrefix(title, `"`) && strings.HasSuffix(title, `" ?`)) && len(h.Outline().Texts()) == 0
}
