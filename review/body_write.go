package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"git-ws/org"
)

// setBody replaces the body. Drawers, which are an editor's and not ours, stay.
func (h Heading) setBody(body Body) {
	elements := slices.DeleteFunc(h.node.Body(), func(e org.Element) bool { return e.Kind != org.Drawer })
	elements = append(elements, lineElements(body.Lines)...)
	if len(body.Plan) > 0 {
		elements = append(elements, org.NewSource(planLanguage, body.Plan))
	}
	for i, option := range body.Options {
		elements = append(elements, textItem(optionOpening+strconv.Itoa(i+1)+bulletSeparator+option))
	}
	if body.SaidOn != "" {
		elements = append(elements, org.NewLine(itemMark+saidOnOpening+org.EscapeCaption(body.SaidOn)+saidOnClosing))
	}
	for _, link := range body.Links {
		elements = append(elements, linkItem(link))
	}
	for _, address := range body.Addresses {
		elements = append(elements, captionedItem(address.Caption, org.Link{Target: address.URL}.String()))
	}
	for _, place := range body.Places {
		elements = append(elements, placeElements(place)...)
	}
	h.node.SetBody(append(elements, proposalElements(body.Proposal)...))
	h.node.SetProperty(propBlobs, blobList(body.Places))
}

// repeatedMark follows the blob of a place that is [Place.Repeated].
const repeatedMark = "*"

// blobList names each place's blob, in order. It is empty when none is known.
func blobList(places []Place) string {
	if !slices.ContainsFunc(places, func(place Place) bool { return place.Blob != "" }) {
		return ""
	}
	blobs := make([]string, len(places))
	for i, place := range places {
		blobs[i] = cmp.Or(string(place.Blob), noBlob)
		if place.Repeated {
			blobs[i] += repeatedMark
		}
	}
	return strings.Join(blobs, " ")
}

// setText replaces a body's lines of plain text, and leaves the rest as it is.
func (h Heading) setText(lines []Line) {
	reader := bodyReader{}
	kept := slices.DeleteFunc(h.node.Body(), func(element org.Element) bool {
		before := len(reader.body.Lines)
		reader.read(element)
		read := reader.body.Lines[before:]
		return len(read) > 0 && !read[len(read)-1].Bullet || strings.TrimSpace(element.Raw()) == ""
	})
	h.node.SetBody(append(lineElements(lines), kept...))
}

func lineElements(lines []Line) []org.Element {
	elements := make([]org.Element, len(lines))
	for i, line := range lines {
		if line.Bullet {
			elements[i] = textItem(line.Text)
			continue
		}
		raw := guardEnd(org.EscapeLine(line.Text))
		wouldBeTrimmed := strings.Trim(raw, " \t") == "" && (raw != "" || i == 0 || i == len(lines)-1)
		if looksLikeBullet(raw) || wouldBeTrimmed {
			raw = org.Guard + raw
		}
		elements[i] = org.NewLine(raw)
	}
	return elements
}

func looksLikeBullet(raw string) bool {
	return strings.HasPrefix(raw, itemMark) && strings.Contains(raw, bulletSeparator)
}

func textItem(text string) org.Element { return org.NewLine(itemMark + guardEnd(org.Escape(text))) }

// guardEnd keeps text from being read as a link, a place or a quoted line, all
// of which are told by how they end.
func guardEnd(raw string) string {
	if strings.HasSuffix(strings.TrimRight(raw, " \t"), linkClosing) || strings.HasSuffix(raw, saidOnClosing) {
		return raw + org.Guard
	}
	return raw
}

func linkItem(link Link) org.Element {
	return org.NewLine(itemMark + linkOpening + org.Link{Target: idScheme + string(link.ID), Description: link.Title}.String())
}

// captionedItem stays out of the list of terms above it, where go-org would give it the term "?".
func captionedItem(caption, rawLink string) org.Element {
	return org.NewLine(itemMark + captioned(caption, rawLink)).FlushLeft()
}

func captioned(caption, rawLink string) string {
	if caption == "" {
		return rawLink
	}
	return org.EscapeCaption(caption) + captionSeparator + rawLink
}
