package review

import (
	"maps"
	"slices"
	"strings"

	"git-ws/org"
)

// phrases are pieces of text, each also as a quote and as a link would shorten it.
type phrases map[string]bool

func (p phrases) add(texts ...string) {
	for _, text := range texts {
		if text != "" {
			p[text], p[Shorten(text, longestQuotedLine)], p[Shorten(text, longestLabel)] = true, true, true
		}
	}
}

// addOwn adds all that an answer can be given on in one heading, without what is under it.
func (p phrases) addOwn(heading Heading) {
	body := heading.Body()
	p.add(heading.Title())
	p.add(body.Options...)
	for _, line := range body.Lines {
		_, afterIntention, _ := strings.Cut(line.Text, bulletSeparator)
		p.add(line.Text, afterIntention)
	}
	for _, address := range body.Addresses {
		p.add(address.URL, address.Caption)
	}
	for _, place := range body.Places {
		p.add(place.Caption)
		p.add(place.codeLines()...)
	}
	if body.Proposal != nil {
		p.add(body.Proposal.Patch)
		for _, line := range body.Proposal.Preview {
			p.add(textOfDiffLine(line))
		}
	}
}

// phrases are those of the heading and all under it.
func (h Heading) phrases() phrases {
	all := phrases{}
	for _, part := range h.subtree() {
		all.addOwn(part)
	}
	return all
}

// copies are the words of other headings that this one and all under it repeat, in quotes and in links.
func (h Heading) copies() phrases {
	all := phrases{}
	for _, part := range h.subtree() {
		all.add(part.Outline().SaidOn)
		for span := range org.Links(part.node.Title() + "\n" + normalized(part.linkingBody())) {
			if strings.HasPrefix(span.Target, idScheme) {
				all.add(span.Description)
			}
		}
	}
	return all
}

// dropped are headings that have been taken out of a workspace.
type dropped struct {
	ids   map[ID]bool
	words phrases
}

// forget removes the links to headings that are gone, and the copies of their words.
func (ws *Workspace) forget(headings []Heading) {
	if len(headings) == 0 {
		return
	}
	gone := dropped{ids: map[ID]bool{}, words: phrases{}}
	for _, heading := range headings {
		gone.ids[heading.ID()] = true
		gone.words.addOwn(heading)
		if heading.QuotedFile() != "" {
			gone.words.add(heading.Outline().SaidOn)
		}
	}
	delete(gone.ids, "") // a note need not have an id
	for _, heading := range ws.Headings() {
		heading.unquote(gone)
		for _, part := range heading.subtree() {
			part.unlink(gone)
		}
	}
}

// unquote removes, from the heading and all under it, the dropped lines that answers were given on.
func (h Heading) unquote(gone dropped) {
	var stays phrases
	for _, part := range h.subtree() {
		if !part.node.BodyContains(saidOnOpening) {
			continue
		}
		said := part.Outline().SaidOn
		// An answer to a fact is a subject that links to it, and the fact may have been reworded since.
		wasOnFact := slices.ContainsFunc(h.Outline().Links, func(link Link) bool {
			return gone.ids[link.ID] && (!part.IsEntry() || link.Title == Shorten(said, longestLabel))
		})
		if !wasOnFact && !gone.words[said] {
			continue
		}
		if stays == nil {
			stays = h.phrases()
		}
		if !stays[said] {
			part.node.SetBody(part.elements(func(element org.Element) bool { return !strings.HasPrefix(element.Raw(), itemMark+saidOnOpening) }))
			part.node.SetProperty(propQuotes, "")
		}
	}
}

// Revived returns the questions and facts of the workspace that have
// words which were in an earlier one, and which a later one was rid of.
func (ws *Workspace) Revived(earlier, later *Workspace) []ID {
	kept := later.Index()
	lost, lostAnywhere := map[ID]phrases{}, phrases{}
	for _, was := range earlier.Headings() {
		now, stayed := kept[was.ID()]
		if stayed && now.Same(was) {
			continue
		}
		words := was.phrases()
		if stayed {
			left := now.phrases()
			maps.Copy(left, now.copies())
			maps.DeleteFunc(words, func(text string, _ bool) bool { return left[text] })
		}
		lost[was.ID()] = words
		maps.Copy(lostAnywhere, words)
	}

	var revived []ID
	for _, heading := range ws.Headings() {
		now, stayed := kept[heading.ID()]
		if stayed && now.Same(heading) {
			continue
		}
		words, changed := lost[heading.ID()]
		if changed && !stayed || heading.phrases().intersects(words) || heading.copies().intersects(lostAnywhere) {
			revived = append(revived, heading.ID())
		}
	}
	return revived
}

func (p phrases) intersects(others phrases) bool {
	for text := range p {
		if others[text] {
			return true
		}
	}
	return false
}
