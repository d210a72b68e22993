package review

import (
	"slices"
	"strings"
)

// Accept lets pulled changes reach local writers. It changes no byte of the file,
// except that a pull request's comment, which is a note, becomes work.
type Accept struct {
	IDs []ID
	// Goal accepts the goal, and Rules the rules and the settings.
	Goal, Rules bool
}

func (act Accept) apply(e *edit) error {
	ids := slices.Clone(act.IDs)
	index := e.Index()
	for i, given := range ids {
		id, err := e.pendingID(given, index)
		if err != nil {
			return err
		}
		switch heading, inFile := index[id]; {
		case inFile && heading.IsQuestion() && heading.FromTeammate():
			e.notifyWriter(id)
		case inFile && heading.IsOpenComment() && !heading.IsPending() && !e.IsFinished():
			heading.becomeWork()
			e.notifyWriter(id)
		}
		e.accept(id)
		ids[i] = id
	}
	var parts []string
	if act.Goal && e.pending.Goal != nil {
		e.pending.Goal, parts = nil, append(parts, "goal")
	}
	if act.Rules && e.pending.HasRules() {
		e.pending.Rules, e.pending.Settings, parts = nil, nil, append(parts, "rules")
	}
	e.outcome.Event = Event{Verb: Accepted, IDs: ids}
	if len(parts) > 0 {
		e.outcome.Event.Detail = "the " + strings.Join(parts, " and the ")
	}
	if len(parts) > 0 && len(ids) > 0 {
		e.outcome.Event.Detail = "also " + e.outcome.Event.Detail
	}
	return nil
}

// pendingID resolves an id. It also finds a pending heading that a pull has dropped from the file.
func (e *edit) pendingID(given ID, index map[ID]Heading) (ID, error) {
	if _, waits := e.pending.Headings[given]; waits {
		return given, nil
	}
	heading, err := e.Find(given)
	if err == nil {
		return heading.Top().ID(), nil
	}
	for id := range e.pending.Headings {
		if _, inFile := index[id]; !inFile && id.HasPrefix(given) {
			return id, nil
		}
	}
	return "", err
}

func (e *edit) accept(id ID) { delete(e.pending.Headings, id) }
