package review

import (
	"slices"
	"strings"

	"git-ws/org"
)

// aspect is a part of a heading that changes independently of its other parts.
// Its state, its links and what stands under it need more care, and are not among them.
type aspect struct {
	name string
	// of spells the part out, for comparing.
	of func(Heading) string
	// take gives a heading the part as another has it.
	take func(into, from Heading)
}

// wordingProperties say whose a heading's words are, and what code they were about.
var wordingProperties = []string{propWriter, propBy, propAt, propRevspec, propBase, propTip, propHead, propBlobs}

// copyWording gives a new entry the body of a wording. Its links and drawers stay with the question.
func copyWording(entry *org.Heading, wording Heading) {
	for _, key := range wordingProperties {
		entry.SetProperty(key, wording.node.Property(key))
	}
	entry.SetBody(wording.elements(isWordingElement))
}

func titleAspect() aspect {
	return aspect{"title", func(h Heading) string { return h.node.Title() },
		func(into, from Heading) { into.node.SetTitle(from.node.Title()) }}
}

func bodyAspect() aspect {
	properties := append([]string{propAfter}, wordingProperties...)
	return aspect{
		name: "wording",
		of: func(h Heading) string {
			parts := []string{spell(h.elements(isWordingElement))}
			for _, key := range properties {
				parts = append(parts, h.node.Property(key))
			}
			return strings.Join(parts, "\n")
		},
		take: func(into, from Heading) {
			links := into.Outline().Links
			into.node.SetBody(append(into.elements(isDrawer), from.elements(isWordingElement)...))
			for _, link := range links {
				into.addLink(link)
			}
			for _, key := range properties {
				into.node.SetProperty(key, from.node.Property(key))
			}
		},
	}
}

// detailAspects are the parts beside the wording that any of the headings has.
func detailAspects(headings ...Heading) []aspect {
	aspects := []aspect{
		{"priority", func(h Heading) string { return h.node.Priority() },
			func(into, from Heading) { into.node.SetPriority(from.node.Priority()) }},
		{"planning", func(h Heading) string { return strings.TrimSpace(h.node.Planning()) },
			func(into, from Heading) { into.node.SetPlanning(from.node.Planning()) }},
		{"drawers", func(h Heading) string { return spell(h.elements(isDrawer)) },
			func(into, from Heading) {
				rest := into.elements(func(element org.Element) bool { return !isDrawer(element) })
				into.node.SetBody(append(from.elements(isDrawer), rest...))
			}},
	}
	var tags, keys []string
	for _, heading := range headings {
		tags, keys = append(tags, heading.node.Tags()...), append(keys, heading.node.PropertyKeys()...)
	}
	for _, tag := range slices.Compact(slices.Sorted(slices.Values(tags))) {
		aspects = append(aspects, tagAspect(tag))
	}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		if key != propID && key != propHeldBy && key != propAfter && !slices.Contains(wordingProperties, key) {
			aspects = append(aspects, aspect{key, func(h Heading) string { return h.node.Property(key) },
				func(into, from Heading) { into.node.SetProperty(key, from.node.Property(key)) }})
		}
	}
	return aspects
}

func tagAspect(tag string) aspect {
	return aspect{
		name: tag,
		of: func(h Heading) string {
			if h.node.HasTag(tag) {
				return tag
			}
			return ""
		},
		take: func(into, from Heading) { into.node.SetTag(tag, from.node.HasTag(tag)) },
	}
}

func isDrawer(element org.Element) bool { return element.Kind == org.Drawer }

func isWordingElement(element org.Element) bool {
	_, isLink := headingLinkOf(element)
	return !isLink && !isDrawer(element)
}

func (h Heading) elements(keep func(org.Element) bool) []org.Element {
	return slices.DeleteFunc(h.node.Body(), func(element org.Element) bool { return !keep(element) })
}

// spell leaves out indentation and line ends, which editors change at will.
func spell(elements []org.Element) string {
	var spelled strings.Builder
	for _, element := range elements {
		for _, line := range append([]string{element.Raw()}, element.RawContent()...) {
			spelled.WriteString(strings.TrimSpace(line) + "\n")
		}
	}
	return spelled.String()
}

// carryLinks makes to a heading's links the changes that lead from one of its versions to another.
func (h Heading) carryLinks(from, to Heading) {
	old, next := from.Outline().Links, to.Outline().Links
	for _, link := range old {
		if !slices.ContainsFunc(next, func(kept Link) bool { return kept.ID == link.ID }) {
			h.node.SetBody(h.elements(func(element org.Element) bool {
				other, isLink := headingLinkOf(element)
				return !isLink || other.ID != link.ID
			}))
		}
	}
	for _, link := range next {
		if !slices.Contains(old, link) {
			h.addLink(link)
		}
	}
}
