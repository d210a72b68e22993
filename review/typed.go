package review

import (
	"regexp"
	"slices"
	"strings"

	"git-ws/org"
)

// incoming checks a file that a person has saved, takes the paths of this machine out of its links,
// and puts a space for a no-break space after a headline's stars or state, where the two look alike.
func incoming(text, top string) (string, error) {
	if err := checkEncoding("The file", text); err != nil {
		return "", err
	}
	if top != "" {
		for _, link := range []string{"[[file:", "[[file+emacs:"} {
			text = strings.ReplaceAll(text, link+top+"/", link)
		}
	}
	if strings.Contains(text, "\u00a0") {
		opening := regexp.MustCompile(`(?m)^\*+[ \xa0]((` + strings.Join(keywords(), "|") + `)\xa0)?`)
		text = opening.ReplaceAllStringFunc(text, func(found string) string { return strings.ReplaceAll(found, "\u00a0", " ") })
	}
	return text, checkIncoming(text)
}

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
			return nil, refuse(BadInput, "Under %s, the line %s has lost its heading, or its other end. Put that back, or remove the line.",
				shortQuote(h.Title()), shortQuote(strings.TrimSpace(element.Raw())))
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
	if filled := func(all []org.Element) string { return normalized(slices.DeleteFunc(slices.Clone(all), isBlank)) }; filled(kept) == filled(old) {
		kept = old // without the blank lines that set the text off
	}
	h.node.SetBody(withoutLastBlanks(kept))
	return typed, nil
}

// missingFrom says of each element whether the others lack it. Blank lines do not count.
func missingFrom(others, elements []org.Element) []bool {
	has := map[string]int{}
	for i := range others {
		has[normalized(others[i:i+1])]++
	}
	missing := make([]bool, len(elements))
	for i, element := range elements {
		spelled := normalized(elements[i : i+1])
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

// typedLines is an entry's title and its text, as they were typed.
func (h Heading) typedLines() []Line { return append([]Line{{Text: h.Title()}}, h.Outline().Lines...) }

// joinForMatching puts each line between two line ends, so that only whole lines match.
func joinForMatching(lines []Line) string {
	var spelled strings.Builder
	for _, line := range lines {
		spelled.WriteString("\n" + strings.TrimSpace(line.Text))
	}
	return spelled.String() + "\n"
}

// withoutRepeats takes out of a typed entry the earlier ones that it repeats, and returns the
// others. What is left is a new entry. If nothing is, this one stands for the last that it repeats.
func (h Heading) withoutRepeats(earlier []Heading) (others []Heading) {
	lines, body := h.typedLines(), h.Body()
	var last Heading
	slices.SortStableFunc(earlier, func(a, b Heading) int { return len(b.typedLines()) - len(a.typedLines()) })
	for _, old := range earlier {
		above, _, found := strings.Cut(joinForMatching(lines), joinForMatching(old.typedLines()))
		if !found || old.Kind() != h.Kind() {
			others = append(others, old)
			continue
		}
		start := strings.Count(above, "\n")
		lines, last = slices.Delete(lines, start, start+len(old.typedLines())), old
	}
	if last.node == nil {
		return others
	}
	first := slices.IndexFunc(lines, func(line Line) bool { return strings.TrimSpace(line.Text) != "" })
	if first < 0 {
		lines, first, body.SaidOn = last.typedLines(), 0, last.Outline().SaidOn
		h.takeIdentityOf(last)
	}
	h.node.SetTitle(h.prefix() + strings.TrimSpace(lines[first].Text))
	body.Lines = trimBlank(lines[first+1:])
	h.setBody(body)
	return others
}

// completes reports whether a typed entry is an earlier one whose last line has been typed on.
func (h Heading) completes(earlier Heading) bool {
	return strings.HasPrefix(joinForMatching(h.typedLines()), strings.TrimSuffix(joinForMatching(earlier.typedLines()), "\n"))
}

func trimBlank(lines []Line) []Line {
	for len(lines) > 0 && lines[0].Text == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1].Text == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}
