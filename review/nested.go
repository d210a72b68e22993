package review

import (
	"slices"
	"strings"

	"git-ws/org"
)

// Screens show level-1 headings and the entries under them. People nest headings
// to any depth, so what they type or import is brought into that shape first.

// unnesting says what becomes of the nested headings of one file.
type unnesting struct {
	// standsAlone picks those that become level-1 headings. Any other becomes an entry.
	standsAlone func(node *org.Heading, top Heading) bool
	// stays picks those that are left as they are.
	stays func(node *org.Heading, top Heading) bool
}

// lifted is a heading that has been taken out from under another.
type lifted struct{ heading, from Heading }

// unnest leaves every nested heading an entry, or a level-1 heading after the one that it was under.
func (ws *Workspace) unnest(how unnesting) (all []lifted) {
	var tops []*org.Heading
	var sort func(parent *org.Heading, top Heading)
	lift := func(node *org.Heading) {
		node.SetLevel(1)
		tops = append(tops, node)
		sort(node, Heading{ws: ws, node: node})
	}
	sort = func(parent *org.Heading, top Heading) {
		children := parent.Children
		parent.Children = nil
		for _, node := range children {
			switch {
			case how.stays(node, top):
				parent.Children = append(parent.Children, node)
				sort(node, top)
			case !isEntry(node) && how.standsAlone(node, top):
				all = append(all, lifted{Heading{ws: ws, node: node}, top})
				lift(node)
			default:
				makeEntry(node)
				top.node.Children = append(top.node.Children, node)
				sort(node, top)
			}
		}
	}
	for _, node := range ws.doc.Headings {
		lift(node)
	}
	ws.doc.Headings = tops
	return all
}

func isEntry(node *org.Heading) bool {
	title := node.Title()
	return node.Level() == 2 && (strings.HasPrefix(title, answerPrefix) || strings.HasPrefix(title, writerEntryPrefix))
}

// makeEntry makes an answer of a heading, unless it is an entry. It may open on "me:" in any spelling.
func makeEntry(node *org.Heading) {
	if node.SetLevel(2); isEntry(node) {
		return
	}
	title := node.Title()
	if opening, rest, found := strings.Cut(title, ":"); found && strings.EqualFold(opening+": ", answerPrefix) {
		title = strings.TrimSpace(rest)
	}
	node.SetTitle(answerPrefix + title)
}

// preambleToHeading makes a first heading of the text above the headings, but for the lines that old has too.
func (ws *Workspace) preambleToHeading(old []org.Element) {
	front := ws.doc.Front()
	isNew := missingFrom(old, front)
	var kept, text []org.Element
	for i, element := range front {
		if isNew[i] && element.IsText() || len(text) > 0 && isBlank(element) {
			text = append(text, element)
		} else {
			kept = append(kept, element)
		}
	}
	if len(text) == 0 {
		return
	}
	title := org.Unescape(strings.TrimSpace(text[0].Raw()))
	if text[0].Kind == org.Line {
		text = text[1:]
	}
	node := ws.doc.NewHeading(1, title)
	node.SetBody(withoutLastBlanks(text))
	ws.doc.SetFront(withoutLastBlanks(kept))
	ws.doc.Headings = slices.Insert(ws.doc.Headings, 0, node)
}

func withoutLastBlanks(elements []org.Element) []org.Element {
	for len(elements) > 0 && isBlank(elements[len(elements)-1]) {
		elements = elements[:len(elements)-1]
	}
	return elements
}
