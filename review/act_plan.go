package review

import (
	"cmp"
	"slices"
	"strings"
)

// SetPlan puts a plan before the user, or with an ID a new version of that one.
type SetPlan struct {
	ID ID
	// Label is its title. With none, a plan keeps the one that it has, or takes its text's first line.
	Label string
	Text  string
}

func (act SetPlan) apply(e *edit) error {
	text, err := ParsePlan(act.Text)
	if err != nil {
		return err
	}
	var faults faults
	faults.checkLine("The label", act.Label, longestLabel)
	if err := faults.refusal(); err != nil {
		return err
	}
	label := strings.TrimSpace(act.Label)
	if act.ID == "" {
		plan := e.add(Refine, cmp.Or(label, text.title()))
		plan.node.SetProperty(propKind, string(PlanKind))
		plan.setBody(Body{Plan: text})
		e.submitPlan(plan)
		return nil
	}

	plan, err := e.plan(act.ID)
	if err != nil {
		return err
	}
	if writerView := e.writerView(); !e.By.IsUser() {
		if plan.State().Turn() != UsersTurn && !writerView.Has(plan) {
			return writerView.notYours(plan)
		} else if err := writerView.showUnseen(plan); err != nil {
			return err
		}
	}
	body := plan.Body()
	if label == "" && plan.Title() == body.Plan.title() {
		label = text.title()
	}
	label = cmp.Or(label, plan.Title())
	if label != plan.Title() || !slices.Equal(text, body.Plan) || plan.State() != Refine || !plan.AwaitsApproval() {
		e.keepWording(plan, plan.clone())
		body.Plan = text
		plan.node.SetTitle(label)
		plan.setBody(body)
		asker := cmp.Or(e.By.Writer, plan.Asker())
		e.sign(plan)
		plan.setAsker(asker)
	}
	e.submitPlan(plan)
	return nil
}

// submitPlan hands a plan to the user to decide on.
func (e *edit) submitPlan(plan Heading) {
	if e.By.IsUser() {
		e.notifyHolder(plan)
		plan.setState(Refine)
	} else {
		e.writerView().take(plan, HandOver)
	}
	e.setEvent(Planned, "", plan)
}

// notePlanEdited makes a new version of a plan whose text was changed in an editor. The old one stays if it
// was commented or decided on. An approved plan waits on the user again, unless the same edit passed it on.
func (e *edit) notePlanEdited(was, now Heading, answered bool) {
	if was.node == nil || now.node == nil || !was.IsPlan() || !now.IsPlan() {
		return
	}
	old, versions := was.Body().Plan, now.PlanVersions()
	if slices.Equal(old, now.Body().Plan) {
		return
	}
	if slices.ContainsFunc(now.Answers(), func(answer Heading) bool {
		return answer.saidOnPlan() == old.Digest() && versionOf(answer, versions) < 0
	}) {
		earlier := now.clone() // It has the entries that the edit has left.
		earlier.node.SetTitle(was.Title())
		copyWording(earlier.node, was)
		earlier.node.SetProperty(propReworded, was.node.Property(propReworded))
		e.keepWording(now, earlier)
		e.markReworded(now)
	}
	if was.PlanStatus() == PlanApproved && now.State() == was.State() && now.State().Turn() == WritersTurn && !answered {
		now.setState(Refine)
	}
}

// ParsePlan checks a plan's text, and takes off what only says how it was saved.
func ParsePlan(text string) (PlanText, error) {
	if err := checkEncoding("The plan", text); err != nil {
		return nil, err
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	switch text = strings.TrimRight(text, " \t\n"); {
	case text == "":
		return nil, refuse(BadInput, "The plan is empty. Give its text, as Markdown.")
	case strings.ContainsRune(text, 0):
		return nil, refuse(BadInput, "The plan is not text: it holds a NUL byte. Give it as Markdown.")
	case len(text) > MaxPlanSize:
		return nil, refuse(BadInput, "The plan is %d bytes; the limit is %d (32 KiB), so cut %d, or split it in two.", len(text), MaxPlanSize, len(text)-MaxPlanSize)
	}
	return strings.Split(text, "\n"), nil
}

// title is the first line that has words, without a heading's marks. Front matter is passed over.
func (t PlanText) title() string {
	if len(t) > 0 && t[0] == "---" {
		t = t[slices.Index(t[1:], "---")+2:]
	}
	for _, line := range t {
		if line = strings.TrimSpace(strings.TrimLeft(line, "# \t")); line != "" {
			return Shorten(line, longestLabel)
		}
	}
	return "Plan"
}

// plan finds a plan; an entry stands for the one above it.
func (e *edit) plan(id ID) (Heading, error) {
	heading, err := e.Find(id)
	if err == nil && !heading.Top().IsPlan() {
		return Heading{}, refuse(WrongKind, "%s is not a plan.", heading.reference())
	}
	return heading.Top(), err
}

// decidePlan records a verdict on the present version, and gives the plan to its writer to carry out or to revise.
func (e *edit) decidePlan(plan Heading, verdict PlanStatus, words string) error {
	answer, err := e.addAnswer(plan, followedBy(string(verdict), words))
	if err != nil {
		return err
	}
	answer.node.SetProperty(propPlan, string(plan.Body().Plan.Digest()))
	answer.node.SetProperty(propVerdict, string(verdict))
	e.returnToWriter(plan)
	if verdict == PlanApproved {
		e.setEvent(AgreedToPlan, "", plan)
	} else {
		e.setEvent(ReturnedPlan, "", plan)
	}
	e.outcome.Event.Related, e.outcome.ID = []ID{answer.ID()}, answer.ID()
	return nil
}

func (e *edit) returnToWriter(plan Heading) {
	e.accept(plan.ID()) // The user has read it, and is passing it on.
	if plan.State() != Working {
		plan.reopen()
	}
	e.notifyWriter(plan.ID())
}
