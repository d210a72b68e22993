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
	var blobs []string
	for _, place := range body.Places {
		elements = append(elements, placeElements(place)...)
		blobs = append(blobs, cmp.Or(string(place.Blob), noBlob))
	}
	h.node.SetBody(elements)
	h.node.SetProperty(propBlobs, strings.Join(blobs, " "))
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
		looksLikeBullet := strings.HasPrefix(raw, itemMark) && strings.Contains(raw, bulletSeparator)
		wouldBeTrimmed := strings.Trim(raw, " \t") == "" && (raw != "" || i == 0 || i == len(lines)-1)
		if looksLikeBullet || wouldBeTrimmed {
			raw = org.Guard + raw
		}
		elements[i] = org.NewLine(raw)
	}
	return elements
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

func captionedItem(caption, rawLink string) org.Element {
	if caption == "" {
		return org.NewLine(itemMark + rawLink)
	}
	return org.NewLine(itemMark + org.EscapeCaption(caption) + captionSeparator + rawLink)
}
