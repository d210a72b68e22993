package review

import (
	"slices"
	"strings"
	"time"

	"git-ws/org"
)

// Fork is one side of a merge: a workspace, and the acts that made it from the base, oldest first.
type Fork struct {
	*Workspace
	History []HistoryEntry
}

// HistoryEntry is an act as the history has it.
type HistoryEntry struct {
	At    time.Time
	By    Actor
	Event Event
}

// Merged is the result of a merge.
type Merged struct {
	*Workspace
	// GoalReplaced is the earlier of two goals, when both sides changed it.
	GoalReplaced string
}

// Merge joins two workspaces by heading, three ways. Base is nil if they have
// nothing in common. It never fails, never loses what a person wrote, and gives
// the same file whichever of the two comes first. docs/team.md has its rules.
func Merge(base *Workspace, one, other Fork) Merged {
	if one.doc.Compare(other.doc) > 0 {
		one, other = other, one
	}
	if base == nil {
		base = &Workspace{doc: org.Parse("", keywords())}
	}
	m := merger{base: base, a: newFork(one), b: newFork(other), into: &Workspace{doc: one.doc.Clone(), top: one.top}}
	merged := Merged{Workspace: m.into, GoalReplaced: m.frontMatter()}
	m.into.doc.Headings = m.siblings(nil, base.doc.Headings, one.doc.Headings, other.doc.Headings)

	m.into.foldCopies()

	// One side may have linked or quoted what the other dropped, or moved by hand what the other changed.
	m.into.nameHeadings()
	var gone []Heading
	stayed := m.into.Index()
	for heading := range base.all {
		if _, found := stayed[heading.ID()]; !found {
			gone = append(gone, heading)
		}
	}
	m.into.forget(gone)
	m.mergeTours()
	m.into.files = m.sideFiles()
	return merged
}

type merger struct {
	base, into *Workspace
	a, b       fork
}

// The keys of [fork.history] for the acts on the front matter. No heading has such an id.
const (
	goalHistory   ID = ""
	reviewHistory ID = "\nreview"
	sharedHistory ID = " shared"
	fieldsHistory ID = " fields"
)

// fork has a side's acts by the heading that each was on.
type fork struct {
	*Workspace
	history map[ID][]HistoryEntry
}

func newFork(side Fork) fork {
	history := map[ID][]HistoryEntry{}
	for _, entry := range side.History {
		ids := entry.Event.IDs
		if entry.Event.Verb == GoalSet || len(ids) == 0 && entry.Event.Verb == Edited {
			ids = []ID{goalHistory}
		}
		if entry.Event.Verb == Followed {
			ids = entry.Event.Related
		}
		if entry.Event.Verb == ReviewSet {
			ids = []ID{reviewHistory}
		}
		if maySetShared(entry.Event) {
			history[sharedHistory] = append(history[sharedHistory], entry)
		}
		if mayDeclare(entry.Event) {
			history[fieldsHistory] = append(history[fieldsHistory], entry)
		}
		for _, id := range ids {
			history[id] = append(history[id], entry)
		}
	}
	return fork{side.Workspace, history}
}

// last returns the side's last act on a heading that matches, or the zero value.
func (f fork) last(id ID, matches func(Event) bool) (_ HistoryEntry, found bool) {
	for _, entry := range slices.Backward(f.history[id]) {
		if matches(entry.Event) {
			return entry, true
		}
	}
	return HistoryEntry{}, false
}

// bIsLater breaks a tie by the times of the sides' last matching acts. The clocks may be wrong.
func (m merger) bIsLater(id ID, matches func(Event) bool) bool {
	a, _ := m.a.last(id, matches)
	b, _ := m.b.last(id, matches)
	return b.At.After(a.At)
}

func anyEvent(Event) bool { return true }

// frontMatter merges its lines as a set, which suits rules, and then settles the goal.
func (m merger) frontMatter() (goalReplaced string) {
	spelled := func(ws *Workspace) map[string]bool {
		set := map[string]bool{}
		for _, line := range ws.doc.Front() {
			set[normalized([]org.Element{line})] = true
		}
		return set
	}
	inBase, inA, inB := spelled(m.base), spelled(m.a.Workspace), spelled(m.b.Workspace)
	lines := slices.DeleteFunc(m.a.doc.Front(), func(line org.Element) bool {
		text := normalized([]org.Element{line})
		return inBase[text] && !inB[text]
	})
	for _, line := range m.b.doc.Front() {
		if text := normalized([]org.Element{line}); !inBase[text] && !inA[text] {
			lines = append(lines, line)
		}
	}
	if sameFront(m.base, m.a.Workspace) && !sameFront(m.base, m.b.Workspace) {
		lines = m.b.doc.Front() // With their order.
	}
	m.into.doc.SetFront(lines)
	m.mergeReview()
	m.mergeShared()
	m.mergeFields()

	base, goal, other := m.base.Goal(), m.a.Goal(), m.b.Goal()
	if goal == base || other != base && m.bIsLater(goalHistory, anyEvent) {
		goal, other = other, goal
	}
	m.into.setKeyword(keyGoal, goal)
	if other == base || other == goal {
		return ""
	}
	return other
}

// nodeKey tells siblings apart: by id or, for a note that has none, by its words.
type nodeKey string

type keyed struct {
	keys  []nodeKey
	nodes map[nodeKey]*org.Heading
}

func keyNodes(nodes []*org.Heading) keyed {
	all, repeats := keyed{nodes: make(map[nodeKey]*org.Heading, len(nodes))}, map[nodeKey]int{}
	for _, node := range nodes {
		key := nodeKey(idOf(node))
		if key == "" {
			key = nodeKey(strings.Join(strings.Fields(node.Raw()), " "))
		}
		repeats[key]++
		if repeats[key] > 1 {
			key += nodeKey("\n" + Count(repeats[key], "time"))
		}
		all.keys, all.nodes[key] = append(all.keys, key), node
	}
	return all
}

// among returns the keys that the others have too, in order.
func (k keyed) among(others ...keyed) []nodeKey {
	return slices.DeleteFunc(slices.Clone(k.keys), func(key nodeKey) bool {
		return slices.ContainsFunc(others, func(other keyed) bool { return other.nodes[key] == nil })
	})
}

// siblings merges the headings under a parent, which is nil at the top.
func (m merger) siblings(parent *org.Heading, baseNodes, aNodes, bNodes []*org.Heading) []*org.Heading {
	base, a, b := keyNodes(baseNodes), keyNodes(aNodes), keyNodes(bNodes)
	order := interleave(a, b)
	if slices.Equal(a.among(base, b), base.among(a, b)) {
		order = interleave(b, a) // Only b can have moved anything.
	}

	var merged []*org.Heading
	for _, key := range order {
		was, inA, inB := base.nodes[key], a.nodes[key], b.nodes[key]
		switch {
		case inA != nil && inB != nil:
			merged = append(merged, m.heading(parent, was, inA, inB)...)
		case inA != nil && !same(was, inA): // added, or changed by the side that did not drop it
			merged = append(merged, inA.Clone())
		case inB != nil && !same(was, inB):
			merged = append(merged, inB.Clone())
		}
	}
	return merged
}

func same(one, other *org.Heading) bool { return one != nil && one.Equal(other) }

// interleave puts what only second has into first's order: after what it follows
// there and, among what only first has, by time.
func interleave(first, second keyed) []nodeKey {
	following, previous := map[nodeKey][]nodeKey{}, nodeKey("")
	for _, key := range second.keys {
		if first.nodes[key] != nil {
			previous = key
		} else {
			following[previous] = append(following[previous], key)
		}
	}
	order, waiting := make([]nodeKey, 0, len(first.keys)), following[""]
	for _, key := range first.keys {
		shared := second.nodes[key] != nil
		for len(waiting) > 0 && (shared || timeOf(second.nodes[waiting[0]]).Before(timeOf(first.nodes[key]))) {
			order, waiting = append(order, waiting[0]), waiting[1:]
		}
		order = append(order, key)
		if shared {
			waiting = following[key]
		}
	}
	return append(order, waiting...)
}

func timeOf(node *org.Heading) time.Time { return Heading{node: node}.At() }
