package review

import (
	"maps"
	"slices"
	"strings"

	"git-ws/org"
)

// Pending is what has arrived by a pull and is not accepted yet. It is local
// state, and says how to get from the file to what a local writer may see.
type Pending struct {
	// Headings has, for each heading that waits, the version that writers go on
	// with, as Org text. With "", they do not see the heading at all.
	Headings map[ID]string `json:"headings,omitempty"`
	// Goal and Rules are the ones in force, while the file has others.
	Goal  *string `json:"goal,omitempty"`
	Rules *[]Rule `json:"rules,omitempty"`
	// Settings is the rest of the front matter in force, as Org text. It is accepted with the rules.
	Settings *string `json:"settings,omitempty"`
	// Files has the side files that those headings and settings go on with, where the tree has others. With "", there was none.
	Files SideFiles `json:"files,omitempty"`
	// Owner is the email address of the user whose writers these are.
	Owner string `json:"owner,omitempty"`
	// NoWriter means that the user has no writer here to accept anything for, so none of this waits on them.
	NoWriter bool `json:"no_writer,omitempty"`
}

// IsEmpty reports whether everything is accepted.
func (p Pending) IsEmpty() bool { return p.Count() == 0 }

// Count is the number of things that wait: each heading, the goal, and the rules with the settings.
func (p Pending) Count() int {
	count := len(p.Headings)
	if p.Goal != nil {
		count++
	}
	if p.HasRules() {
		count++
	}
	return count
}

// HasRules reports whether a change of the rules or the settings waits.
func (p Pending) HasRules() bool { return p.Rules != nil || p.Settings != nil }

// keepFiles holds on to those of some side files that what stays in force names.
func (p *Pending) keepFiles(earlier SideFiles) {
	p.Files = nil
	if len(earlier) == 0 {
		return
	}
	texts := slices.Collect(maps.Values(p.Headings))
	if p.Settings != nil {
		texts = append(texts, *p.Settings)
	}
	if named := earlier.namedIn(strings.Join(texts, "\n")); len(named) > 0 {
		p.Files = named
	}
}

// IDs names the headings that wait, sorted.
func (p Pending) IDs() []ID { return slices.Sorted(maps.Keys(p.Headings)) }

// Pending returns what waits to be accepted.
func (ws *Workspace) Pending() Pending { return ws.pending }

// WithPending returns the workspace with what waits to be accepted in it.
func (ws *Workspace) WithPending(pending Pending) *Workspace {
	return &Workspace{doc: ws.doc, top: ws.top, parsed: ws.parsed, files: ws.files, pending: pending, checkout: ws.checkout, user: ws.user}
}

// IsPending reports whether the heading has pulled changes that no local writer has been shown.
func (h Heading) IsPending() bool {
	_, waits := h.ws.pending.Headings[h.Top().ID()]
	return waits
}

// FromTeammate reports whether a pulled change would direct a local writer.
func (h Heading) FromTeammate() bool {
	kept, waits := h.ws.pending.Headings[h.ID()]
	return waits && (kept != "" || h.IsPinned() || h.ws.pending.isForOurWriter(h))
}

// AwaitsAcceptance reports whether the heading waits on the user, to be accepted for their writer.
func (h Heading) AwaitsAcceptance() bool { return !h.ws.pending.NoWriter && h.FromTeammate() }

func (p Pending) isForOurWriter(question Heading) bool {
	holder := question.HeldBy()
	return question.State().Turn() == WritersTurn && (holder == Holder{} || holder.Owner == p.Owner)
}

// Withheld counts what [Workspace.Accepted] left out of this workspace.
func (ws *Workspace) Withheld() int { return ws.withheld.count }

type withheld struct {
	count int
	// dropped were never accepted, and stay pending in case an undo brings them back.
	dropped []ID
	// unsent has the text of each held subject that needs no acceptance.
	unsent map[ID]string
}

// Accepted returns the workspace as local writers see it: without what waits to be accepted, and without what is for people.
func (ws *Workspace) Accepted() *Workspace {
	accepted := ws.withoutPending()
	if !accepted.HasAnyForPeople() {
		return accepted
	}
	shown, doc := *accepted, *accepted.doc
	shown.doc, shown.parsed, shown.withheld.unsent, doc.Headings = &doc, "", map[ID]string{}, nil
	for _, node := range accepted.doc.Headings {
		if heading := (Heading{ws: accepted, node: node}); !heading.IsForPeople() {
			doc.Headings = append(doc.Headings, node)
		} else if heading.State() == Unsent {
			shown.withheld.unsent[heading.ID()] = heading.Org()
		}
	}
	return &shown
}

func (ws *Workspace) withoutPending() *Workspace {
	if ws.pending.IsEmpty() {
		return ws
	}
	accepted := &Workspace{doc: ws.doc.Clone(), top: ws.top, files: ws.files.with(ws.pending.Files), checkout: ws.checkout}
	kept := maps.Clone(ws.pending.Headings)
	var nodes []*org.Heading
	for _, node := range accepted.doc.Headings {
		text, waits := kept[idOf(node)]
		if !waits {
			nodes = append(nodes, node)
			continue
		}
		nodes = append(nodes, org.Parse(text, keywords()).Headings...)
		accepted.withheld.count++
		delete(kept, idOf(node))
	}
	for _, id := range slices.Sorted(maps.Keys(kept)) {
		if kept[id] == "" {
			accepted.withheld.dropped = append(accepted.withheld.dropped, id)
		}
		nodes = append(nodes, org.Parse(kept[id], keywords()).Headings...) // A pull dropped it.
	}
	accepted.doc.Headings = nodes
	if settings := ws.pending.Settings; settings != nil {
		accepted.setSettings(*settings)
	}
	if goal := ws.pending.Goal; goal != nil {
		accepted.setKeyword(keyGoal, *goal)
		accepted.withheld.count++
	}
	if rules := ws.pending.Rules; rules != nil {
		accepted.setRules(*rules)
	}
	if ws.pending.HasRules() {
		accepted.withheld.count++
	}
	return accepted
}

// Pulled returns the workspace with everything pending in which it goes beyond
// accepted, which is what the owner's writers could see before the pull. With
// nil, that was nothing.
func (ws *Workspace) Pulled(accepted *Workspace, owner string) *Workspace {
	if accepted == nil {
		accepted = &Workspace{doc: org.Parse("", keywords())}
	}
	pending := Pending{Headings: map[ID]string{}, Owner: owner}
	for _, id := range accepted.withheld.dropped {
		pending.Headings[id] = ""
	}
	if goal := accepted.Goal(); goal != ws.Goal() {
		pending.Goal = &goal
	}
	if rules := append([]Rule{}, accepted.Rules()...); !sameRules(rules, ws.Rules()) {
		pending.Rules = &rules
	}

	if !slices.Equal(accepted.Settings(), ws.Settings()) {
		pending.Settings = new(accepted.settingsText())
	}
	changedFiles := ws.files.changedSince(accepted.files)
	directs := func(was, now Heading) bool {
		return (!was.Same(now) || len(changedFiles) > 0 && len(changedFiles.namedIn(now.Org())) > 0) && pending.directs(was, now)
	}
	before, now := accepted.Index(), ws.Index()
	for _, heading := range ws.Headings() {
		if heading.IsForPeople() {
			// It waits once it has become work. But the owner sends what is held in their name without reading it again.
			if heading.State() == Unsent && heading.Person().Is(Person{Email: owner}) && accepted.withheld.unsent[heading.ID()] != heading.Org() {
				pending.Headings[heading.ID()] = ""
			}
		} else if was, known := before[heading.ID()]; !known || was.IsEntry() || !pending.keepsOldVersion(was) && directs(was, heading) {
			pending.Headings[heading.ID()] = ""
		}
	}
	for _, was := range accepted.Where(pending.keepsOldVersion) {
		if heading, found := now[was.ID()]; !found || directs(was, heading) || takesAway(was, heading) {
			pending.Headings[was.ID()] = was.Org()
		}
	}
	pending.keepFiles(changedFiles)
	return ws.WithPending(pending)
}

// AllPending returns the workspace with everything pending, for when it is not known what was
// pulled. The rules that only forbid stay in force, without words that anyone may have written.
func (ws *Workspace) AllPending(owner string) *Workspace {
	var forbidding []Rule
	for _, rule := range ws.Rules() {
		switch rule.Kind {
		case DenyRule:
			forbidding = append(forbidding, Rule{Kind: DenyRule, Match: rule.Match, Words: "a rule forbids it"})
		case ApproveRule:
			forbidding = append(forbidding, rule)
		case SteerRule, AllowRule:
		}
	}
	accepted := &Workspace{doc: org.Parse("", keywords())}
	accepted.setRules(forbidding)
	return ws.Pulled(accepted, owner)
}

// keepsOldVersion reports whether writers keep seeing a heading's old version while a change to it is pending.
func (p Pending) keepsOldVersion(heading Heading) bool {
	return heading.IsPinned() || heading.State() == Working && heading.HeldBy().Owner == p.Owner
}

// directs reports whether a change says something new to a writer, or gives it work.
// Settling, reading, moving and dropping do neither.
func (p Pending) directs(was, now Heading) bool {
	if now.IsEntry() || now.Kind() != was.Kind() || now.IsPinned() && !was.IsPinned() {
		return true
	}
	if p.isForOurWriter(now) && (now.State() != was.State() || now.HeldBy() != was.HeldBy() || now.Priority() != was.Priority() ||
		now.For() != was.For() || now.Asker() != was.Asker() || len(now.Answers()) < len(was.Answers())) {
		return true
	}
	said := SetOf(was.contents())
	return slices.ContainsFunc(now.contents(), func(part string) bool { return !said[part] })
}

func takesAway(was, now Heading) bool {
	return now.HeldBy() != was.HeldBy() || now.IsPinned() != was.IsPinned() || len(now.Answers()) < len(was.Answers())
}

func sameRules(one, other []Rule) bool { return maps.Equal(SetOf(one), SetOf(other)) }
