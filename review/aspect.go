package review

import "git-ws/org"

// aspect is a part of a heading that is compared and copied as a whole, such as its title.
// Its details, its links and what stands under it are not among them.
type aspect struct {
	name string
	// of spells the part out, for comparing.
	of func(Heading) string
	// take gives a heading the part as another has it.
	take func(into, from Heading)
}

// wordingProperties say whose a heading's words are, and what code they were about.
var wordingProperties = []string{propWriter, propBy, propAt, propRevspec, propBase, propTip, propBranch, propHead, propBlobs, propForgeComment, propForgeText}

// bodyProperties change together with the body.
var bodyProperties = append([]string{propAfter}, wordingProperties...)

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
	return aspect{
		name: "wording",
		of:   func(h Heading) string { return string(h.appendWording(nil)) },
		take: func(into, from Heading) {
			links := into.Outline().Links
			into.node.SetBody(append(into.elements(isDrawer), from.elements(isWordingElement)...))
			into.addLinks(links...)
			for _, key := range bodyProperties {
				into.node.SetProperty(key, from.node.Property(key))
			}
		},
	}
}

// appendWording spells out the body, and the properties that go with it.
func (h Heading) appendWording(to []byte) []byte {
	for element := range h.node.Elements {
		if isWordingElement(element) {
			to = element.AppendTrimmed(to)
		}
	}
	for _, key := range bodyProperties {
		to = appendAfter(to, '\n', h.node.Property(key))
	}
	if h.Top().IsPlan() { // In Markdown, indentation has a meaning.
		to = appendAfter(to, '\n', h.Body().Plan...)
	}
	return to
}

// appendAfter appends each part after a separator.
func appendAfter(to []byte, separator byte, parts ...string) []byte {
	for _, part := range parts {
		to = append(append(to, separator), part...)
	}
	return to
}

func isDrawer(element org.Element) bool { return element.Kind == org.Drawer }

func isWordingElement(element org.Element) bool {
	_, isLink := headingLinkOf(element)
	return !isLink && !isDrawer(element)
}

func (h Heading) elements(keep func(org.Element) bool) (kept []org.Element) {
	for element := range h.node.Elements {
		if keep(element) {
			kept = append(kept, element)
		}
	}
	return kept
}

// normalized leaves out indentation and line ends, which editors change at will.
func normalized(elements []org.Element) string {
	var spelled []byte
	for _, element := range elements {
		spelled = element.AppendTrimmed(spelled)
	}
	return string(spelled)
}
