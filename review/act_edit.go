package review

import (
	"cmp"
	"slices"
	"strings"
)

// Edit is all that a user did to the file in an editor. It is merged with what has happened since.
type Edit struct {
	// Base is the workspace as the editor was given it, with what then waited to be accepted.
	Base *Workspace
	// Saved is the file as the editor left it.
	Saved string
	// Merged is the [ParsedEdit.Intended] of the editor's last save, if it has not reloaded the file since.
	// Tried is that of a later save, which may or may not have been committed.
	Merged, Tried *Workspace
}

// ParsedEdit is an [Edit] whose new headings and answers have been given ids. It can be applied in place of the Edit.
type ParsedEdit struct {
	saved *savedFile
	// since is what the changes are counted from.
	since *Workspace
}

// Parse works out what the user changed in the file, or refuses it.
func (act Edit) Parse(env Env) (ParsedEdit, error) {
	saved, err := readSaved(act.Base, act.Saved, env)
	if err != nil {
		return ParsedEdit{}, err
	}
	if err := refuseTypedChecks(saved.Workspace, act.Base, act.Merged, act.Tried); err != nil {
		return ParsedEdit{}, err
	}
	since := cmp.Or(act.Merged, act.Base).WithPending(act.Base.pending)
	if earlier := cmp.Or(act.Tried, act.Merged); earlier != nil {
		if err := saved.continueFrom(earlier); err != nil {
			return ParsedEdit{}, err
		}
		saved.keepEarlierChanges(act.Base, earlier)
		saved.countFrom(since)
	} else {
		saved.linkLifted()
	}
	return ParsedEdit{saved, since}, nil
}

// Intended is the workspace with the user's changes alone, before they are merged with anyone else's.
func (act ParsedEdit) Intended() *Workspace { return act.saved.Workspace }

// KeptEarlier reports whether the file lacked a change of an earlier save, which stays.
func (act ParsedEdit) KeptEarlier() bool { return act.saved.keptEarlier }

func (act Edit) apply(e *edit) error {
	reading, err := act.Parse(e.Env)
	if err != nil {
		return err
	}
	return reading.apply(e)
}

func (act ParsedEdit) apply(e *edit) error {
	saved, event := act.saved, act.saved.event()
	history := []HistoryEntry{{At: e.Now, By: e.By, Event: event}, {At: e.Now, By: e.By, Event: Event{Verb: GoalSet}}}
	before, current := e.Index(), &Workspace{doc: e.doc, top: e.top}
	// This act is a person's and the latest, so it wins every tie without the other side's history.
	e.doc = Merge(act.since, Fork{saved.Workspace, history}, Fork{Workspace: current}).doc
	if sameFront(act.since, current) {
		e.doc.SetFront(saved.doc.Front()) // A merge goes by the set of lines, and would lose their order.
	}

	after := e.Index()
	e.keepPending(act.since.pending, before, after)
	for _, id := range saved.answered {
		// The user has read it, unless it changed while the editor was open.
		if now, stayed := before[id]; !stayed || now.Same(saved.base[id]) {
			e.accept(id)
		}
	}
	for _, id := range event.IDs {
		if now := before[id]; now.node != nil && now.IsNote() && after[id].node != nil && !after[id].IsForPeople() &&
			saved.base[id].node != nil && now.Version() != saved.base[id].Version() {
			e.withhold(id, e.By.Person.Email) // It was made work, with words that came while the editor was open.
		}
		if isNews(before[id], after[id]) {
			e.notifyWriter(id)
		}
		e.notePlanEdited(before[id], after[id], slices.Contains(saved.answered, id))
	}
	e.outcome.Event = event
	return nil
}

// keepPending marks a heading as pending again, if it was never accepted, was dropped meanwhile, and came back in the merge.
func (e *edit) keepPending(waited Pending, before, after map[ID]Heading) {
	for id := range waited.Headings {
		if _, waits := e.pending.Headings[id]; waits || before[id].node != nil || after[id].node == nil {
			continue
		}
		e.withhold(id, waited.Owner)
	}
}

// withhold marks a heading as pending, and hides it from the owner's writers.
func (e *edit) withhold(id ID, owner string) {
	if e.pending.Headings == nil {
		e.pending.Headings = map[ID]string{}
	}
	e.pending.Headings[id], e.pending.Owner = "", owner
}

// isNews reports whether a writer should hear of a change to a heading. One that is not there is the zero value.
func isNews(was, now Heading) bool {
	switch {
	case was.node != nil && was.State() == Working:
		return true
	case now.node == nil || now.State().Turn() != WritersTurn:
		return false
	}
	if was.node == nil || was.State() != now.State() {
		return true
	}
	return awaitsWriter(now, was, was)
}

// readSaved reads the file that an editor left, and says what was done to it.
func readSaved(base *Workspace, text string, env Env) (*savedFile, error) {
	text = plainLines(text)
	if strings.TrimSpace(text) == "" {
		return nil, refuse(BadInput, "The file is empty, so nothing was written.")
	}
	if lines := strings.TrimRight(text, "\n"); len(text) != len(lines)+1 {
		text = lines + "\n"
	}
	text, err := incoming(text, base.top)
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "\n", base.doc.LineEnd())
	typed, err := parseUnnamed(text, base.top)
	if err != nil {
		return nil, err
	}
	if err := checkNewShared(base, typed); err != nil {
		return nil, err
	}
	if err := checkNewRules(base, typed); err != nil {
		return nil, err
	}

	if goals := typed.doc.Keywords(keyGoal); len(goals) > max(1, len(base.doc.Keywords(keyGoal))) {
		return nil, refuse(BadInput, "The file has the goals %s and %s. Keep one #+GOAL: line.", shortQuote(goals[0]), shortQuote(goals[1]))
	}
	typed.preambleToHeading(base.doc.Front())
	saved := &savedFile{edit: &edit{Workspace: &Workspace{doc: base.doc.Clone(), top: base.top}, Env: env}, base: base.Index(), taken: map[ID]bool{}}
	saved.doc.Headings = typed.doc.Headings
	if !sameFront(base, typed) {
		saved.doc.SetFront(typed.doc.Front())
	}
	if err := saved.readHeadings(base); err != nil {
		return nil, err
	}
	return saved, saved.readFields(base)
}

func sameFront(one, other *Workspace) bool {
	return normalized(one.doc.Front()) == normalized(other.doc.Front())
}

func checkNewRules(base, saved *Workspace) error {
	had := SetOf(base.Rules())
	for _, rule := range saved.Rules() {
		if !had[rule] {
			if err := rule.check(); err != nil {
				return err
			}
		}
	}
	return nil
}

// event names the questions and facts that changed, and counts what a user would want confirmed.
func (s *savedFile) event() Event {
	var counts []string
	for _, count := range []struct {
		ids        []ID
		noun, rest string
	}{{s.answers, "answer", ""}, {s.added, "heading", " added"}, {s.dropped, "heading", " dropped"}} {
		if len(count.ids) > 0 {
			counts = append(counts, Count(len(count.ids), count.noun)+count.rest)
		}
	}
	event := Event{Verb: Edited, IDs: slices.Concat(s.changed, s.added, s.dropped), Related: s.answers, Detail: strings.Join(counts, ", ")}
	if len(event.IDs) == 0 {
		event.Detail = "the front matter or the order"
	}
	return event
}
