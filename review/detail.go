package review

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/org"
)

// A detail is a part of a heading beside its words and its state: its priority, its dates,
// or one tag, property or drawer. Each changes on its own, whether or not this release knows it.
type detail struct {
	kind detailKind
	name string
}

type detailKind string

const (
	priorityDetail detailKind = "priority"
	planningDetail detailKind = "planning"
	tagDetail      detailKind = "tag"
	propertyDetail detailKind = "property"
	drawerDetail   detailKind = "drawer"
)

// String names the detail in a message.
func (d detail) String() string { return withoutControls(cmp.Or(d.name, string(d.kind))) }

func drawerOf(element org.Element) detail {
	return detail{drawerDetail, strings.ToUpper(strings.Trim(element.Raw(), " \t:"))}
}

// details has the value of each detail of a heading, spelled out for comparing. One that it lacks is "".
type details map[detail]string

func (h Heading) details() details {
	values := map[detail][]string{}
	add := func(d detail, value string) { values[d] = append(values[d], value, "\n") }
	if priority := h.node.Priority(); priority != "" {
		add(detail{kind: priorityDetail}, priority)
	}
	if planning := strings.TrimSpace(h.node.Planning()); planning != "" {
		add(detail{kind: planningDetail}, planning)
	}
	for _, tag := range h.node.Tags() {
		add(detail{tagDetail, tag}, "")
	}
	for key, raw := range h.node.Properties {
		if key != propID && key != propHeldBy && !slices.Contains(bodyProperties, key) {
			add(detail{propertyDetail, key}, raw)
		}
	}
	for _, drawer := range h.elements(isDrawer) {
		add(drawerOf(drawer), normalized([]org.Element{drawer}))
	}
	all := make(details, len(values))
	for d, parts := range values {
		all[d] = strings.Join(parts, "")
	}
	return all
}

// changed returns the details that have another value in the other set, sorted.
func (all details) changed(other details) []detail {
	var changed []detail
	for d, value := range all {
		if other[d] != value {
			changed = append(changed, d)
		}
	}
	for d := range other {
		if all[d] == "" {
			changed = append(changed, d)
		}
	}
	slices.SortFunc(changed, func(a, b detail) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name)) })
	return changed
}

// takeDetails gives the heading the picked details as another has them, and reports whether that changed it.
func (h Heading) takeDetails(from Heading, pick func(detail) bool) bool {
	taken, kinds := map[detail]bool{}, map[detailKind]bool{}
	for _, d := range h.details().changed(from.details()) {
		if pick(d) {
			taken[d], kinds[d.kind] = true, true
		}
	}
	if kinds[priorityDetail] {
		h.node.SetPriority(from.node.Priority())
	}
	if kinds[planningDetail] {
		h.node.SetPlanning(from.node.Planning())
	}
	if kinds[tagDetail] {
		isTaken := func(tag string) bool { return taken[detail{tagDetail, tag}] }
		theirs := slices.DeleteFunc(from.node.Tags(), func(tag string) bool { return !isTaken(tag) })
		h.node.SetTags(append(slices.DeleteFunc(h.node.Tags(), isTaken), theirs...))
	}
	if kinds[propertyDetail] {
		h.node.TakeProperties(from.node, func(key string) bool { return taken[detail{propertyDetail, key}] })
	}
	if kinds[drawerDetail] {
		isTaken := func(element org.Element) bool { return isDrawer(element) && taken[drawerOf(element)] }
		h.node.SetBody(append(from.elements(isTaken), slices.DeleteFunc(h.node.Body(), isTaken)...))
	}
	return len(taken) > 0
}

// carryDetails makes to a heading's details the changes that lead from one of its versions to another.
func (h Heading) carryDetails(from, to Heading) {
	old, next := from.details(), to.details()
	h.takeDetails(to, func(d detail) bool { return old[d] != next[d] })
}
