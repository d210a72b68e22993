package review

import (
	"slices"

	"git-ws/org"
)

// Undo reverses one earlier act, and keeps what has happened since. It is refused
// when something since has changed the same part, or builds on what would go.
type Undo struct {
	// Commit is the act's, Event what it did, and Before and After the workspace around it.
	Commit        Hash
	Event         Event
	Before, After *Workspace
}

func (act Undo) apply(e *edit) error {
	if act.Event.Verb == DidApply {
		return refuse(BadInput, "That changed files or fields, which undo does not touch. Use revert to reverse an applied proposal.")
	}
	if act.Event.Verb == DidRevert {
		return refuse(BadInput, "That changed files or fields, which undo does not touch. To have the change again, ask the writer to propose it again.")
	}
	if act.Event.IsOnChecks() {
		return refuse(BadInput, "Undo does not touch a check's result. Run the check again, or forget it.")
	}
	undo := undoing{edit: e, Undo: act, before: act.Before.Index(), after: act.After.Index(), now: e.Index()}
	for _, step := range []func() error{undo.frontMatter, undo.shared, undo.finish, undo.changed, undo.added, undo.removed, undo.order, undo.fields} {
		if err := step(); err != nil {
			return err
		}
	}
	e.outcome.Event = Event{Verb: Undid, IDs: act.Event.IDs, Related: act.Event.Related, Undoes: act.Commit, Detail: string(act.Event.Verb)}
	if act.Event.Detail != "" {
		e.outcome.Event.Detail += " " + shortQuote(act.Event.Detail)
	}
	return nil
}

// undoing is an undo in progress, with the headings of its three workspaces by id.
type undoing struct {
	*edit
	Undo
	before, after, now map[ID]Heading
}

func cannotUndo(what string, heading Heading) error {
	return refuse(CannotUndo, "That cannot be undone: %s %s.", heading.reference(), what).about(heading)
}

func (u undoing) frontMatter() error {
	if before, after := u.Before.Goal(), u.After.Goal(); before != after && u.Goal() != before {
		if u.Goal() != after {
			return refuse(CannotUndo, "That cannot be undone: the goal has changed since.")
		}
		u.setKeyword(keyGoal, before)
	}
	if before, after := u.Before.Review(), u.After.Review(); before != after && u.Review() != before {
		if u.Review() != after {
			return refuse(CannotUndo, "That cannot be undone: another change is under review by now.")
		}
		u.setReview(before)
	}
	u.carryRules(u.After, u.Before)
	return nil
}

// changed gives back to each heading the parts that the act changed.
func (u undoing) changed() error {
	for after := range u.After.all {
		before, existed := u.before[after.ID()]
		if !existed || before.Same(after) {
			continue
		}
		now, exists := u.now[after.ID()]
		if !exists {
			if u.Event.Concerns(after.ID()) {
				return cannotUndo("has been dropped since", after)
			}
			continue
		}
		if before.Kind() != after.Kind() { // Its state cannot be told once it has its old kind back.
			if err := u.state(before, after, now); err != nil {
				return err
			}
		}
		if err := u.details(before, after, now); err != nil {
			return err
		}
		for _, part := range []aspect{titleAspect(), bodyAspect()} {
			switch was, is := part.of(before), part.of(now); {
			case was == part.of(after) || was == is:
			case is != part.of(after):
				return cannotUndo("has another "+part.name+" by now", now)
			default:
				part.take(now, before)
				u.notifyHolder(now)
			}
		}
		now.carryLinks(after, before)
		if err := u.state(before, after, now); err != nil {
			return err
		}
	}
	return nil
}

func (u undoing) details(before, after, now Heading) error {
	was, became, is := before.details(), after.details(), now.details()
	for _, d := range was.changed(became) {
		if is[d] != was[d] && is[d] != became[d] && !d.isWork() {
			return cannotUndo("has another "+d.String()+" by now", now)
		}
	}
	if now.takeDetails(before, func(d detail) bool { return was[d] != became[d] && !d.isWork() }) {
		u.notifyHolder(now)
	}
	return nil
}

func (u undoing) state(before, after, now Heading) error {
	handedToWriter := after.State().Turn() == WritersTurn
	switch {
	case handedToWriter && len(after.Entries()) > len(before.Entries()) && now.State().Turn() == UsersTurn:
		return cannotUndo("has been handed back by the writer since", now)
	case before.State() == after.State() || before.State() == now.State():
	case handedToWriter && u.answeredSince(after, now):
		// A later answer keeps it with the writer.
	case now.State() == after.State(), handedToWriter && now.State() == Working:
		u.notifyHolder(now)
		u.restoreState(now, before.State())
	default:
		return cannotUndo("is "+now.State().Label()+" by now", now)
	}
	return nil
}

func (u undoing) answeredSince(after, now Heading) bool {
	return slices.ContainsFunc(now.Answers(), func(answer Heading) bool {
		_, known := u.after[answer.ID()]
		return !known && answer.At().Compare(after.At()) >= 0
	})
}

// restoreState does not put a question back in a writer's hands, which may be full by now.
func (u undoing) restoreState(question Heading, state State) {
	if state == Working {
		state = Todo
	}
	question.setState(state)
	if state == Todo {
		u.notifyWriter(question.ID())
	}
}

// added removes what the act added, unless anything has been said on it.
func (u undoing) added() error {
	var added []Heading
	for after := range u.After.all {
		now, exists := u.now[after.ID()]
		if _, existed := u.before[after.ID()]; existed || !exists {
			continue
		}
		if now.Digest() != after.Digest() || len(now.Entries()) > len(after.Entries()) {
			return cannotUndo("has been answered or rewritten since", now)
		}
		u.notifyHolder(now)
		added = append(added, now)
	}
	if len(added) > 0 {
		u.remove(added...)
	}
	return nil
}

// removed puts back what the act dropped, after what it used to follow.
func (u undoing) removed() error {
	for _, question := range u.Before.Headings() {
		if _, stayed := u.after[question.ID()]; !stayed {
			continue
		}
		if now, exists := u.now[question.ID()]; exists {
			now.node.Children = u.withRemoved(now.node.Children, question.node.Children)
			continue
		}
		for _, entry := range question.Entries() {
			if _, stayed := u.after[entry.ID()]; !stayed {
				return cannotUndo("has been dropped since", question)
			}
		}
	}
	u.doc.Headings = u.withRemoved(u.doc.Headings, u.Before.doc.Headings)
	for _, question := range u.Headings() {
		if _, existed := u.now[question.ID()]; !existed && question.IsQuestion() {
			u.restoreState(question, question.State())
		}
	}
	return nil
}

func (u undoing) withRemoved(now, before []*org.Heading) []*org.Heading {
	return insertMissing(now, before, func(id ID) bool {
		_, wasThere := u.before[id]
		_, stayed := u.after[id]
		return wasThere && !stayed
	})
}

// insertMissing adds to nodes a copy of each wanted one of others that it lacks, after the nearest node that precedes it there.
func insertMissing(nodes, others []*org.Heading, wanted func(ID) bool) []*org.Heading {
	has := make(map[ID]bool, len(nodes))
	for _, node := range nodes {
		has[idOf(node)] = true
	}
	following, previous := map[ID][]*org.Heading{}, ID("")
	for _, other := range others {
		if id := idOf(other); has[id] && id != "" {
			previous = id
		} else if id != "" && wanted(id) {
			following[previous] = append(following[previous], other.Clone())
		}
	}
	woven := following[""]
	for _, node := range nodes {
		woven = append(woven, node)
		if idOf(node) != "" {
			woven = append(woven, following[idOf(node)]...)
		}
	}
	return woven
}

func idOf(node *org.Heading) ID { return ID(node.Property(propID)) }

// order takes back a move.
func (u undoing) order() error {
	inAll := func(ws *Workspace) (ids []ID) {
		for _, heading := range ws.Headings() {
			if id := heading.ID(); u.before[id].node != nil && u.after[id].node != nil && u.now[id].node != nil {
				ids = append(ids, id)
			}
		}
		return ids
	}
	before, after := inAll(u.Before), inAll(u.After)
	if slices.Equal(before, after) {
		return nil
	}
	if !slices.Equal(after, inAll(u.Workspace)) {
		return refuse(CannotUndo, "That cannot be undone: the order has changed again since.")
	}
	for i, node := range u.doc.Headings {
		if len(after) > 0 && idOf(node) == after[0] {
			u.doc.Headings[i], before, after = u.now[before[0]].node, before[1:], after[1:]
		}
	}
	return nil
}
