package review

import (
	"slices"
	"strings"
)

// Step is a writer's act on a question's state.
type Step string

// The steps that a writer can take.
const (
	NoStep       Step = ""
	Work         Step = "work"
	PutDown      Step = "put-down"
	HandOver     Step = "refine"
	Close        Step = "close"
	CloseForSure Step = "close-for-sure"
)

// Steps returns every step.
func Steps() []Step { return []Step{Work, PutDown, HandOver, Close, CloseForSure} }

// ParseStep reads a step in any case. The empty text is NoStep.
func ParseStep(text string) (Step, error) {
	step := Step(strings.ToLower(strings.TrimSpace(text)))
	switch {
	case step == NoStep || slices.Contains(Steps(), step):
		return step, nil
	case step == "settle" || step == "done":
		return NoStep, refuse(UsersMove, "%q is the user's own act: only the user agrees that a question is settled.", step)
	case step == "maybe":
		return NoStep, refuse(UsersMove, "%q is the user's own act: only the user puts a question off.", step)
	}
	return NoStep, unknownStep(text)
}

func unknownStep(text string) error {
	return refuse(UnknownAct, "%s is not an act. The acts are %s.", shortQuote(text), Join(Steps(), ", "))
}

// handsOver reports whether the step leaves the question with the user.
func (s Step) handsOver() bool { return s == HandOver || s == CloseForSure }

// TakeStep changes a question's state for a writer, and leaves its words alone.
type TakeStep struct {
	ID   ID
	Step Step
	// Result is one line on what was done or is needed, and then any bullets, one to a line. It becomes an entry.
	Result string
}

func (act TakeStep) apply(e *edit) error {
	writerView := e.writerView()
	if act.Step == NoStep {
		return unknownStep("")
	}
	question, err := e.writersQuestion(act.ID)
	if err != nil {
		return err
	}
	if err := writerView.allows(question, act.Step); err != nil {
		return err
	}

	var faults faults
	title, bullets := splitResult(act.Result)
	faults.checkTotal("The result and its bullets", faults.checkLine("The result", title, longestBullet)+faults.checkBullets(bullets))
	hasBullet := slices.ContainsFunc(question.Outline().Lines, func(line Line) bool { return line.Bullet })
	if act.Step.handsOver() && !hasBullet && !question.IsSubject() && !question.IsPlan() {
		faults.needBullet()
	}
	if err := faults.refusal(); err != nil {
		return err
	}
	if act.Step.handsOver() {
		if err := writerView.showUnseen(question); err != nil {
			return err
		}
	}

	if title != "" {
		result := e.addEntry(question, len(question.node.Children), writerEntryPrefix+title)
		result.node.SetProperty(propResult, "t")
		result.setBody(Body{Lines: bulletLines(bullets)})
	}
	if act.Step == CloseForSure {
		question.postResult(e.By.Person)
	}
	writerView.take(question, act.Step)
	e.setEvent(Verb(act.Step), title, question)
	return nil
}

// splitResult returns a result's first line and its bullets. One that is all bullets opens on its "what".
func splitResult(result string) (title string, bullets []string) {
	lines := slices.DeleteFunc(strings.Split(strings.ReplaceAll(result, "\r\n", "\n"), "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	if len(lines) <= 1 {
		return strings.Join(lines, ""), nil
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimSpace(line), itemMark)
	}
	return strings.TrimPrefix(lines[0], "what"+bulletSeparator), lines[1:]
}

// writersQuestion finds a question for a writer, which must name it and not one of its entries.
func (e *edit) writersQuestion(id ID) (Heading, error) {
	heading, err := e.Find(id)
	switch {
	case err != nil || heading.IsQuestion():
		return heading, err
	case !heading.IsEntry():
		return Heading{}, refuse(WrongKind, "%s is %s, not a question.", heading.reference(), heading.describeKind())
	}
	return Heading{}, refuse(WrongKind, "%s is an entry under %s, not a question.", heading.reference(), heading.Top().reference())
}

// allows refuses a step that the writer may not take on a question now.
func (v WriterView) allows(question Heading, step Step) error {
	if !v.Has(question) {
		return v.notYours(question)
	}
	switch step {
	case Work:
		return v.mayTakeUp(question)
	case Close:
		v.Record.askIfSure(question.ID())
		return refuse(AskedIfSure, "Not closed yet. Is anything about %s unfinished, unclear or guessed?", withoutControls(string(question.ID()))).about(question)
	case CloseForSure:
		if !slices.Contains(v.Record.AskedIfSure, question.ID()) {
			return refuse(CloseFirst, "%s comes only after %s on that question.", CloseForSure, Close).about(question)
		}
	case PutDown, HandOver:
	default:
		return unknownStep(string(step))
	}
	return nil
}

func (v WriterView) notYours(question Heading) error {
	switch state := question.State(); {
	case question.HeldBy() != Holder{}:
		return refuse(NotYours, "%s is held by %s.", question.reference(), withoutControls(question.HeldBy().String()))
	case state.Turn() == WritersTurn:
		return refuse(NotYours, "%s is for %s.", question.reference(), withoutControls(string(v.meantFor(question))))
	case state.Turn() == UsersTurn:
		return refuse(NotYours, "%s is %s: it waits on the user, and no act applies to it.", question.reference(), state.Word())
	case state == Maybe:
		return refuse(NotYours, "%s is for later: the user put it off, and only the user takes it back.", question.reference())
	}
	return refuse(NotYours, "%s is settled, and only the user reopens it.", question.reference())
}

func (v WriterView) mayTakeUp(question Heading) error {
	if v.Holds(question) {
		return nil
	}
	if err := v.checkHoldsNone(); err != nil {
		return err
	}
	priorities := v.Workspace.Priorities()
	if first := v.Next()[0]; priorities.rank(first.Priority()) < priorities.rank(question.Priority()) {
		return refuse(HigherPriority, "%s has a higher priority, and comes first.", first.reference()).about(first)
	}
	return nil
}

func (v WriterView) checkHoldsNone() error {
	if held, holds := v.Held(); holds {
		return refuse(HoldsAnother, "You hold %s, and a writer holds one question at a time.", held.reference()).about(held)
	}
	return nil
}

// showUnseen refuses once when an answer has landed that the writer was never
// shown, so that it is not buried. The refusal shows it.
func (v WriterView) showUnseen(question Heading) error {
	unseen := v.unseen(question)
	if len(unseen) == 0 {
		return nil
	}
	v.NoteShown(question)
	refusal := refuse(UnseenAnswer, "Nothing was written: %s has an answer that you have not seen.", question.reference()).about(question)
	refusal.Answers = unseen
	return refusal
}

// take does a step that is allowed. After any step, close-for-sure needs a new close first.
func (v WriterView) take(question Heading, step Step) {
	v.Record.clearAskedIfSure(question.ID())
	if step == Work && !v.Holds(question) {
		v.Record.Steered = nil
	}
	if step.handsOver() && question.State().Turn() == WritersTurn {
		v.Record.Turn.Progress = true
		question.setAsker(v.Writer.Writer)
	}
	if v.Holds(question) {
		v.Record.Held = HeldQuestion{}
	}
	if step != Work {
		v.Record.Denial = ""
	}
	switch step {
	case Work:
		question.node.SetState(string(Working))
		question.node.SetProperty(propHeldBy, v.Writer.String())
		v.NoteShown(question)
	case PutDown:
		question.setState(Todo)
	case HandOver:
		question.setState(Refine)
	case CloseForSure:
		question.setState(Closing)
	case NoStep, Close:
	}
}
