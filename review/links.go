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

// addLink gives the heading the link once, after its bullets and before its places.
func (h Heading) addLink(link Link) {
	if h.relink(link) {
		return
	}
	body, reader := h.node.Body(), bodyReader{}
	position := slices.IndexFunc(body, func(element org.Element) bool {
		reader.read(element)
		return len(reader.body.Addresses)+len(reader.body.Places) > 0
	})
	if position < 0 {
		position = len(body)
	}
	h.node.SetBody(slices.Insert(body, position, linkItem(link)))
}

// relink updates the words of the heading's link to the same id, and reports whether it has one.
func (h Heading) relink(fresh Link) bool {
	body := h.linkingBody()
	for i, element := range body {
		if link, isLink := headingLinkOf(element); isLink && link.ID == fresh.ID {
			if link != fresh {
				body[i] = linkItem(fresh)
				h.node.SetBody(body)
			}
			return true
		}
	}
	return false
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
	index, reached := ws.Index(), map[ID]bool{}
	for _, root := range roots {
		reached[root.ID()] = true
	}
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
