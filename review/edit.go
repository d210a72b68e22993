package review

import (
	"slices"
	"time"

	"git-ws/org"
)

// edit is an act in progress, on its own copy of the workspace and the record.
type edit struct {
	*Workspace
	Env
	outcome Outcome
	// isFromOutside means that the words which the act brings are not the user's.
	isFromOutside bool
}

// Find is [Workspace.Find] among the headings that the actor may see.
func (e *edit) Find(id ID) (Heading, error) {
	return e.find(id, func(h Heading) bool { return e.By.IsUser() || !h.IsForPeople() })
}

// writerView returns the acting writer's view.
func (e *edit) writerView() WriterView {
	return WriterView{Workspace: e.Workspace, Writer: e.By.Holder(), Record: &e.Record, Others: e.Others}
}

// setEvent records what the act did, for the history. With one heading and no detail, the detail is its title.
func (e *edit) setEvent(verb Verb, detail string, headings ...Heading) {
	if detail == "" && len(headings) == 1 {
		detail = headings[0].Title()
	}
	e.outcome.Event = Event{Verb: verb, Detail: detail}
	for _, heading := range headings {
		e.outcome.Event.IDs = append(e.outcome.Event.IDs, heading.ID())
		if heading.IsEntry() {
			e.outcome.Event.Related = append(e.outcome.Event.Related, heading.Top().ID())
		}
	}
}

// notifyWriter has the question's writer told of the act.
func (e *edit) notifyWriter(question ID) {
	if told := e.outcome.ForWriter; len(told) == 0 || told[len(told)-1] != question {
		e.outcome.ForWriter = append(e.outcome.ForWriter, question)
	}
}

// notifyHolder is notifyWriter, but only if a writer holds the heading's question.
func (e *edit) notifyHolder(heading Heading) {
	if question := heading.Top(); question.State() == Working {
		e.notifyWriter(question.ID())
	}
}

// questions finds the questions that the ids name; an entry stands for the one above it.
func (e *edit) questions(ids ...ID) ([]Heading, error) { return e.questionsOr(QuestionKind, ids...) }

// questionsOr is questions for an act that takes one more kind of heading.
func (e *edit) questionsOr(kind Kind, ids ...ID) ([]Heading, error) {
	headings, err := e.findAll(ids)
	for i, heading := range headings {
		headings[i] = heading.Top()
		if !headings[i].IsQuestion() && headings[i].Kind() != kind {
			return nil, refuse(WrongKind, "%s is %s, and this is for a question.", headings[i].reference(), headings[i].describeKind())
		}
	}
	return headings, err
}

// newHeading makes a heading in the actor's name, not yet in the workspace.
func (e *edit) newHeading(level int, title string) Heading {
	id := e.NewID()
	for _, taken := e.Get(id); taken; _, taken = e.Get(id) {
		id = e.NewID()
	}
	heading := Heading{ws: e.Workspace, node: e.doc.NewHeading(level, title)}
	heading.node.SetProperty(propID, string(id))
	e.sign(heading)
	return heading
}

// sign records the actor as the author of a heading's words, and the time.
func (e *edit) sign(heading Heading) {
	person := ""
	if e.By.IsUser() {
		person = e.By.Person.String()
	}
	heading.node.SetProperty(propWriter, string(e.By.Writer))
	heading.node.SetProperty(propBy, person)
	heading.node.SetProperty(propForgeComment, "")
	heading.node.SetProperty(propForgeText, "")
	heading.node.SetProperty(propAt, e.Now.UTC().Format(time.RFC3339))
}

// add appends a question, or with no state a fact.
func (e *edit) add(state State, title string) Heading {
	heading := e.newHeading(1, title)
	heading.setState(state)
	e.doc.Headings = append(e.doc.Headings, heading.node)
	return heading
}

// addEntry puts an entry under a question, at a position among its children.
func (e *edit) addEntry(question Heading, position int, title string) Heading {
	entry := e.newHeading(2, title)
	entry.parent = question.node
	question.node.Children = slices.Insert(question.node.Children, position, entry.node)
	return entry
}

// remove takes out headings, what is under them, and the links to and quotes of any of that.
func (e *edit) remove(headings ...Heading) {
	nodes, gone := map[*org.Heading]bool{}, map[ID]bool{}
	var removed []Heading
	for _, heading := range headings {
		nodes[heading.node] = true
		for _, under := range heading.subtree() {
			gone[under.ID()], removed = true, append(removed, under)
		}
	}
	delete(gone, "") // a note need not have an id
	for _, heading := range e.Headings() {
		heading.keepWordingPosition(gone)
	}
	goes := func(node *org.Heading) bool { return nodes[node] }
	e.doc.Headings = slices.DeleteFunc(e.doc.Headings, goes)
	for _, node := range e.doc.Headings {
		node.Children = slices.DeleteFunc(node.Children, goes)
	}
	e.forget(removed)
}

// setState moves a question to any state but held.
func (h Heading) setState(state State) {
	switch state {
	case Other, Touring, Approving:
	case Noted:
		h.node.SetState("")
	case Unsent:
		h.node.SetState(string(Todo))
	default:
		h.node.SetState(string(state))
	}
	h.node.SetProperty(propHeldBy, "")
}

// setAnchors says which diff and which checkout the heading's places were read from.
func (h Heading) setAnchors(anchors Anchors) {
	h.node.SetProperty(propRevspec, anchors.Change.Revspec)
	h.node.SetProperty(propBase, string(anchors.Change.Base))
	h.node.SetProperty(propTip, string(anchors.Change.Tip))
	h.node.SetProperty(propBranch, anchors.Change.encodeBranch())
	h.node.SetProperty(propHead, string(anchors.Head))
}
