package review

import (
	"slices"
	"strings"

	"git-ws/org"
)

// shape tells which elements of a body could be rewordings of each other.
type shape struct {
	kind org.ElementKind
	item bool
}

func shapeOf(element org.Element) shape {
	return shape{element.Kind, strings.HasPrefix(strings.TrimSpace(element.Raw()), itemMark)}
}

func isBlank(element org.Element) bool { return strings.TrimSpace(element.Raw()) == "" }

// takeTyped removes from the body, and returns, the text that a user has added
// to it. What stands in for something that went is a rewording, and stays, as
// do drawers and links. So does the whole body of a new heading, whose was is the zero value.
func (h Heading) takeTyped(was Heading) ([]org.Element, error) {
	var old []org.Element
	if was.node != nil {
		old = was.node.Body()
	}
	body := h.node.Body()
	isNew, went := missingFrom(old, body), map[shape]int{}
	for i, isGone := range missingFrom(body, old) {
		if isGone {
			went[shapeOf(old[i])]++
		}
	}

	var kept, typed []org.Element
	typing := false
	for i, element := range body {
		switch {
		case isBlank(element):
		case isNew[i] && isStray(element):
			return nil, refuse(Damaged, "Under %s, the line %s has lost its heading, or its other end. Put that back, or remove the line.",
				excerpted(h.Title()), excerpted(strings.TrimSpace(element.Raw())))
		case !isNew[i] || !isWordingElement(element):
			typing = false
		default:
			went[shapeOf(element)]--
			typing = went[shapeOf(element)] < 0
		}
		if typing {
			typed = append(typed, element)
		} else {
			kept = append(kept, element)
		}
	}
	if was.node == nil || !holdsText(typed) {
		return nil, nil
	}
	if filled := func(all []org.Element) string { return spell(slices.DeleteFunc(slices.Clone(all), isBlank)) }; filled(kept) == filled(old) {
		kept = old // without the blank lines that set the text off
	}
	for len(kept) > 0 && isBlank(kept[len(kept)-1]) {
		kept = kept[:len(kept)-1]
	}
	h.node.SetBody(kept)
	return typed, nil
}

// missingFrom says of each element whether the others lack it. Blank lines do not count.
func missingFrom(others, elements []org.Element) []bool {
	has := map[string]int{}
	for i := range others {
		has[spell(others[i:i+1])]++
	}
	missing := make([]bool, len(elements))
	for i, element := range elements {
		spelled := spell(elements[i : i+1])
		has[spelled]--
		missing[i] = has[spelled] < 0 && !isBlank(element)
	}
	return missing
}

// isStray reports whether an element is left over from a heading, a drawer or a block that was cut in two.
func isStray(element org.Element) bool {
	line := strings.ToLower(strings.TrimSpace(element.Raw()))
	return line == ":properties:" ||
		element.Kind == org.Line && (line == ":end:" || strings.HasPrefix(line, "#+begin_") || strings.HasPrefix(line, "#+end_"))
}

func holdsText(elements []org.Element) bool {
	var reader bodyReader
	for _, element := range elements {
		reader.read(element)
	}
	return len(reader.body.Lines) > 0
}
