package review

import (
	"cmp"
	"reflect"
	"slices"
)

// Ask adds a writer's question, or with an ID rewrites that one.
type Ask struct {
	ID      ID
	Wording Wording
	// Step is taken along with the write. With none, the question goes to the user.
	Step Step
}

func (act Ask) apply(e *edit) error {
	if act.ID == "" {
		return act.add(e, e.writerView())
	}
	return act.rewrite(e, e.writerView())
}

func (act Ask) add(e *edit, writerView WriterView) error {
	step := HandOver
	switch {
	case act.Step == Work && e.Record.MaySelfAssign:
		if err := writerView.checkHoldsNone(); err != nil {
			return err
		}
		step = Work
	case act.Step != NoStep && act.Step != HandOver:
		return refuse(GoesToUser, "A new question always goes to the user, so it cannot start with %s.", act.Step)
	}

	question := e.add(Refine, act.Wording.Label)
	if err := e.setWordingAndFields(question, act.Wording, step.handsOver()); err != nil {
		return err
	}
	if step == Work {
		e.Record.MaySelfAssign = false
	}
	writerView.take(question, step)
	e.setEvent(Asked, "", question)
	return nil
}

func (act Ask) rewrite(e *edit, writerView WriterView) error {
	question, err := e.writersQuestion(act.ID)
	if err != nil {
		return err
	}
	if question.IsPlan() {
		return refuse(IsAPlan, "%s is a plan, which no question replaces.", question.reference()).about(question)
	}
	// A question that waits on the user may be sharpened, and stays as it stands.
	step, sharpens := act.Step, act.Step == NoStep && question.State().Turn() == UsersTurn
	if !sharpens {
		if step == NoStep {
			step = HandOver
		}
		if err := writerView.allows(question, step); err != nil {
			return err
		}
	}

	if err := e.mayPrioritize(question, act.Wording.Priority); err != nil {
		return err
	}

	earlier := question.clone()
	if err := e.setWordingAndFields(question, act.Wording, sharpens || step.handsOver()); err != nil {
		return err
	}
	if err := writerView.showUnseen(earlier); err != nil {
		return err
	}
	if earlier.IsSubject() || earlier.Title() != question.Title() || !reflect.DeepEqual(earlier.Body(), question.Body()) {
		e.keepWording(question, earlier)
		e.sign(question)
		question.setAsker(e.By.Writer)
		writerView.NoteShown(question)
	}
	writerView.take(question, step)
	e.setEvent(Rewrote, "", question)
	return nil
}

// mayPrioritize leaves to the user a priority that is set, and that of another's question.
func (e *edit) mayPrioritize(question Heading, priority Priority) error {
	if priority == "" || priority.upper() == question.Priority() || question.Priority() == "" && question.Writer() == e.By.Writer {
		return nil
	}
	return refuse(BadInput, "Only the user changes the priority of %s. Call again without priority.", question.reference())
}

// setWording gives a question or a fact a writer's wording, or says all that is wrong with it.
// The heading keeps its links, and its change unless the wording names one.
func (h Heading) setWording(wording Wording, needsBullet bool) error {
	var faults faults
	faults.checkWording(wording, h)
	if needsBullet && len(wording.Note) == 0 {
		faults.needBullet()
	}
	if wording.Priority != "" {
		if err := h.setPriority(wording.Priority); err != nil {
			faults.add("%v", err)
		}
	}
	wording.Anchors.Change = cmp.Or(wording.Anchors.Change, h.Change())
	h.node.SetTitle(wording.Label)
	h.setAnchors(wording.Anchors)

	// Links, fields, a proposal and an editor's drawers are not measured, since the writer cannot shorten them.
	body, measured := wording.body(), h.clone()
	measured.node.SetBody(nil)
	measured.setBody(body)
	for _, field := range h.Fields() {
		measured.setValue(field, "")
	}
	faults.checkHeight(measured)

	body.Links, body.Proposal = h.Outline().Links, h.carriedProposal(wording.Proposal)
	h.setBody(body)
	return faults.refusal()
}

// keepWording puts a question's earlier wording into its dialogue, before the
// answers that were given to it. A user's own words become an answer.
func (e *edit) keepWording(question, earlier Heading) {
	prefix := writerEntryPrefix
	reworder := earlier.node.Property(propReworded)
	if earlier.IsSubject() || reworder != "" {
		prefix = answerPrefix
	}
	entry := e.addEntry(question, earlier.wordingPosition(), prefix+earlier.Title())
	copyWording(entry.node, earlier)
	if reworder != "" {
		entry.node.SetProperty(propWriter, "")
		entry.node.SetProperty(propBy, reworder)
		question.node.SetProperty(propReworded, "")
	}
	entries := question.Entries()
	question.node.SetProperty(propAfter, string(entries[len(entries)-1].ID()))
}

// wordingPosition is where among its children a question's present wording belongs in time.
// Times alone cannot say: an answer and a rewrite can fall in one second.
func (h Heading) wordingPosition() int {
	entries, after := h.Entries(), ID(h.node.Property(propAfter))
	first := 1 + slices.IndexFunc(entries, func(entry Heading) bool { return entry.ID() == after })
	if first == 0 && slices.ContainsFunc(entries, Heading.IsEarlierWording) { // rewritten by hand
		first = slices.IndexFunc(entries, func(entry Heading) bool { return entry.At().IsZero() || !entry.At().Before(h.At()) })
	}
	if first < 0 || first == len(entries) {
		return len(h.node.Children)
	}
	return slices.Index(h.node.Children, entries[first].node)
}

// keepWordingPosition has a question's wording follow an earlier entry, if the one that it follows is to go.
func (h Heading) keepWordingPosition(gone map[ID]bool) {
	after := ID(h.node.Property(propAfter))
	if !gone[after] {
		return
	}
	var earlier ID
	for _, entry := range h.Entries() {
		if entry.ID() == after {
			break
		}
		if !gone[entry.ID()] {
			earlier = entry.ID()
		}
	}
	h.node.SetProperty(propAfter, string(earlier))
}
