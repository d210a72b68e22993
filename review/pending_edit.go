package review

import (
	"slices"

	"git-ws/org"
)

// applyBehindPending runs a writer's act on what the writer may see, and merges the result into the file.
func applyBehindPending(ws *Workspace, act Act, env Env) (Outcome, error) {
	accepted := ws.Accepted()
	outcome, err := Apply(accepted, act, env)
	if refusal := RefusalIn(err); refusal != nil && refusal.Reason == UnknownID && accepted.Withheld() > 0 {
		refusal.Message += " What was pulled from a teammate is out of reach until the user accepts it."
	}
	if err != nil {
		return Outcome{Workspace: ws, Record: outcome.Record}, err
	}
	if ws.Goal() != "" && outcome.Workspace.Goal() != accepted.Goal() { // A pulled one waits.
		return Outcome{Workspace: ws, Record: env.Record}, refuseNewGoal()
	}
	merged := Merge(accepted, Fork{outcome.Workspace, []HistoryEntry{{At: env.Now, By: env.By, Event: outcome.Event}}}, Fork{Workspace: ws})
	if own, found := merged.Get(outcome.ID); found && outcome.Event.Verb == Toured { // It is later than a pulled one, whatever the clocks say.
		merged.keepOnlyTour(own)
	}
	outcome.Workspace.withheld = accepted.withheld
	outcome.Workspace = merged.SeenBy(env.By.Person).WithSideFiles(ws.files).Pulled(outcome.Workspace, ws.pending.Owner)
	return outcome, nil
}

// applyToAccepted repeats a user's changes on the accepted versions of what is pending, so that local writers see them at once.
func (e *edit) applyToAccepted(before *Workspace) {
	if e.pending.Goal != nil && e.Goal() != before.Goal() {
		e.pending.Goal = nil
	}
	if e.pending.Rules != nil {
		inForce := before.WithPending(Pending{Rules: e.pending.Rules}).Accepted()
		inForce.carryRules(before, e.Workspace)
		e.pending.Rules = new(append([]Rule{}, inForce.Rules()...))
		if sameRules(*e.pending.Rules, e.Rules()) {
			e.pending.Rules = nil
		}
	}

	if e.pending.Settings != nil && slices.Equal(before.Accepted().Settings(), e.Settings()) {
		e.pending.Settings = nil
	}
	e.shareWithWriters(before.Shared().changesTo(e.Shared())...)
	e.declareForWriters(before)
	was, now, accepted := before.Index(), e.Index(), before.Accepted().Index()
	for id, text := range e.pending.Headings {
		heading, stays := now[id]
		switch _, existed := was[id]; {
		case !existed:
		case !stays:
			e.pending.Headings[id] = ""
		case text != "" && !was[id].Same(heading):
			e.pending.Headings[id] = carryToAccepted(accepted[id], was[id], heading, e.pending)
		}
	}
	e.outcome.ForWriter = slices.DeleteFunc(e.outcome.ForWriter, func(id ID) bool {
		text, waits := e.pending.Headings[id]
		return waits && text == "" && before.pending.Headings[id] == ""
	})
}

// markPendingSince marks as pending whatever the act has added, since those words are not the user's.
func (e *edit) markPendingSince(before *Workspace) {
	if before.Writes(e.Bytes()) {
		return
	}
	if e.pending = e.Pulled(before.Accepted(), e.By.Person.Email).pending; e.pending.IsEmpty() {
		e.pending = Pending{}
	} else {
		e.pending.NoWriter = before.pending.NoWriter
	}
}

// changeSettingsInForce changes the accepted settings, if pulled ones are pending.
func (e *edit) changeSettingsInForce(change func(inForce *Workspace)) {
	if e.pending.Settings == nil {
		return
	}
	inForce := &Workspace{doc: org.Parse(*e.pending.Settings, nil), files: e.files.with(e.pending.Files)}
	change(inForce)
	e.pending.Settings = new(inForce.settingsText())
	if slices.Equal(inForce.Settings(), e.Settings()) {
		e.pending.Settings = nil
	}
}

// carryToAccepted repeats on a heading's accepted version, kept, the changes that lead from was to now.
// It returns the result as Org text, or "" if writers no longer need that version.
func carryToAccepted(kept, was, now Heading, pending Pending) string {
	kept.carryDetails(was, now)
	if title := titleAspect(); title.of(was) != title.of(now) {
		title.take(kept, now)
	}
	if was.State() != now.State() {
		kept.setState(now.State())
	}
	if !pending.keepsOldVersion(kept) {
		return ""
	}
	kept.node.Children = slices.DeleteFunc(kept.node.Children, func(child *org.Heading) bool {
		_, existed := was.ws.Get(idOf(child))
		_, stays := now.ws.Get(idOf(child))
		return existed && !stays
	})
	return kept.Org()
}
