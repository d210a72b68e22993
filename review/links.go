package review

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/org"
)

const idLinkOpening = "[[" + idScheme

// Links returns the ids that the heading and all under it link to, each once:
// the links of their bodies, and any that stand in their text.
func (h Heading) Links() []ID {
	var ids []ID
	seen := map[ID]bool{}
	collect := func(raw string) {
		for span := range org.Links(raw) {
			if id, isID := strings.CutPrefix(span.Target, idScheme); isID && !seen[ID(id)] {
				ids, seen[ID(id)] = append(ids, ID(id)), true
			}
		}
	}
	for _, heading := range h.subtree() {
		collect(heading.node.Title())
		for _, element := range heading.linkingBody() {
			if element.Kind == org.Line {
				collect(element.Raw())
			}
		}
	}
	return ids
}

// subtree returns the heading and all under it: its entries, and notes of any depth.
func (h Heading) subtree() []Heading {
	headings := []Heading{h}
	for i := 0; i < len(headings); i++ {
		for _, child := range headings[i].node.Children {
			headings = append(headings, Heading{ws: h.ws, node: child, parent: h.Top().node})
		}
	}
	return headings
}

// linkingBody returns the body if it may hold a link, and spares reading it otherwise.
func (h Heading) linkingBody() []org.Element {
	if !h.node.BodyContains(idLinkOpening) {
		return nil
	}
	return h.node.Body()
}

func headingLinkOf(element org.Element) (Link, bool) {
	item, isItem := strings.CutPrefix(element.Raw(), itemMark)
	link, found := parseHeadingLink(item)
	return link, found && isItem
}

func (h Heading) asLink() Link {
	return Link{ID: h.ID(), Title: Shorten(h.Title(), longestLabel)}
}

// addLinks gives the heading each link once, after its bullets and before its places.
// A link that it has already only gets the new words.
func (h Heading) addLinks(links ...Link) {
	lacking := h.relink(links...)
	if len(lacking) == 0 {
		return
	}
	var items []org.Element
	for _, link := range links {
		if latest, lacks := lacking[link.ID]; lacks {
			items = append(items, linkItem(latest))
			delete(lacking, link.ID)
		}
	}
	body, reader := h.node.Body(), bodyReader{}
	position := slices.IndexFunc(body, func(element org.Element) bool {
		reader.read(element)
		return len(reader.body.Addresses)+len(reader.body.Places) > 0
	})
	if position < 0 {
		position = len(body)
	}
	h.node.SetBody(slices.Insert(body, position, items...))
}

// relink updates the words of the heading's links to the same ids, and returns the links that it does not have.
func (h Heading) relink(links ...Link) (lacking map[ID]Link) {
	lacking = make(map[ID]Link, len(links))
	for _, link := range links {
		lacking[link.ID] = link
	}
	body, changed := h.linkingBody(), false
	for i, element := range body {
		link, isLink := headingLinkOf(element)
		if fresh, found := lacking[link.ID]; isLink && found {
			delete(lacking, link.ID)
			if link != fresh {
				body[i], changed = linkItem(fresh), true
			}
		}
	}
	if changed {
		h.node.SetBody(body)
	}
	return lacking
}

// carryLinks makes to a heading's links the changes that lead from one of its versions to another.
func (h Heading) carryLinks(from, to Heading) {
	had, gone := map[Link]bool{}, map[ID]bool{}
	for _, link := range from.Outline().Links {
		had[link], gone[link.ID] = true, true
	}
	next := to.Outline().Links
	for _, link := range next {
		delete(gone, link.ID)
	}
	if len(gone) > 0 {
		h.node.SetBody(h.elements(func(element org.Element) bool {
			link, isLink := headingLinkOf(element)
			return !isLink || !gone[link.ID]
		}))
	}
	h.addLinks(slices.DeleteFunc(next, func(link Link) bool { return had[link] })...)
}

// unlink removes the heading's links to what is gone. One that stands in text leaves its words,
// or the id if those are the dropped heading's own.
func (h Heading) unlink(gone dropped) {
	h.node.SetTitle(withoutLinks(h.node.Title(), gone))

	var kept []org.Element
	changed := false
	for _, element := range h.linkingBody() {
		if link, isLink := headingLinkOf(element); isLink && gone.ids[link.ID] {
			changed = true
			continue
		}
		if raw := element.Raw(); element.Kind == org.Line && withoutLinks(raw, gone) != raw {
			// The whole line is escaped anew, since the link's words may join their neighbours into syntax.
			line := Line{Text: withoutLinks(org.Unescape(raw), gone), Bullet: looksLikeBullet(raw)}
			if line.Bullet {
				line.Text = strings.TrimPrefix(line.Text, itemMark)
			}
			element, changed = lineElements([]Line{line})[0], true
		}
		kept = append(kept, element)
	}
	if changed {
		h.node.SetBody(kept)
	}
}

func withoutLinks(text string, gone dropped) string {
	var out strings.Builder
	copied := 0
	for span := range org.Links(text) {
		if id, isID := strings.CutPrefix(span.Target, idScheme); isID && gone.ids[ID(id)] {
			if gone.words[span.Description] {
				span.Description = ""
			}
			out.WriteString(text[copied:span.Start] + cmp.Or(span.Description, id))
			copied = span.End
		}
	}
	return out.String() + text[copied:]
}

// reached returns the ids that a chain of links leads to from any of the roots, and the roots.
func (ws *Workspace) reached(roots []Heading) map[ID]bool {
	index, reached := ws.Index(), SetOf(IDsOf(roots))
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		for _, id := range queue[0].Links() {
			// A question is a root or is about to go, so only facts carry a chain on.
			if target, found := index[id]; found && target.IsFact() && !reached[id] {
				reached[id], queue = true, append(queue, target)
			}
		}
	}
	return reached
}
