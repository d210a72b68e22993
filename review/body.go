package review

import (
	"slices"
	"strconv"
	"strings"

	"git-ws/org"
)

// Body is what stands under a heading's title, in the order that it is written.
type Body struct {
	Lines   []Line
	Options []string
	// SaidOn is the line that an answer was given on.
	SaidOn    string
	Links     []Link
	Addresses []Address
	Places    []Place
	Proposal  *Proposal
	// Plan is the text of one version of a plan. An outline lacks it.
	Plan PlanText
}

// Line is one line of a body, as it was given: a writer's bullet or a user's text.
type Line struct {
	Text   string
	Bullet bool
}

// Link leads to another heading. Title is what that one was called when it was linked.
type Link struct {
	ID    ID
	Title string
}

// The spelling of a body's list items.
const (
	itemMark         = "- "
	bulletSeparator  = " :: "
	captionSeparator = " : "
	optionOpening    = "option "
	linkOpening      = "what :: "
	saidOnOpening    = "what :: said on « "
	saidOnClosing    = " »"
	linkClosing      = "]]"
	idScheme         = "id:"
)

// Texts returns the lines as plain strings.
func (b Body) Texts() []string {
	texts := make([]string, len(b.Lines))
	for i, line := range b.Lines {
		texts[i] = line.Text
	}
	return texts
}

// Body reads the heading's body. Drawers are kept in the file, and are no part of it.
func (h Heading) Body() Body { return h.readBody(true) }

// Outline is Body without the code under its places, and much quicker.
func (h Heading) Outline() Body { return h.readBody(false) }

// Options returns the body's options, and spares reading a body that has none.
func (h Heading) Options() []string {
	if !h.node.BodyContains(itemMark + optionOpening) {
		return nil
	}
	return h.Outline().Options
}

// OtherText returns the lines under a heading that are neither its body nor its entries:
// properties that are no field and mean nothing to git-ws, drawers, and deeper headings.
func (h Heading) OtherText() (lines []string) {
	for key, raw := range h.node.Properties {
		if !isAmongProperties(key, ownProperties) && !slices.ContainsFunc(h.Fields(), func(field Field) bool { return strings.EqualFold(key, string(field.Name)) }) {
			lines = append(lines, strings.TrimSpace(":"+key+": "+raw))
		}
	}
	for element := range h.node.Elements {
		if element.Kind == org.Drawer {
			lines = append(lines, slices.Concat([]string{element.Raw()}, element.RawContent(), []string{":END:"})...)
		}
	}
	for _, child := range h.node.Children {
		if h.IsEntry() || !isEntry(child) {
			for line := range strings.Lines(child.Raw()) {
				lines = append(lines, strings.TrimRight(line, "\r\n"))
			}
		}
	}
	return lines
}

func (h Heading) readBody(withCode bool) Body {
	reader := bodyReader{top: h.ws.top, withCode: withCode, inPlan: h.Top().IsPlan()}
	for element := range h.node.Elements {
		reader.read(element)
	}
	if places := reader.body.Places; len(places) > 0 {
		// The list goes by position, so it is void once places are added or removed by hand.
		if blobs := strings.Fields(h.node.Property(propBlobs)); len(blobs) == len(places) {
			for i, blob := range blobs {
				blob, places[i].Repeated = strings.CutSuffix(blob, repeatedMark)
				places[i].Blob = Hash(strings.TrimPrefix(blob, noBlob))
			}
		}
	}
	return reader.body
}

type bodyReader struct {
	body       Body
	top        string
	withCode   bool
	inPlan     bool // a block of Markdown is a version of the plan
	afterPlace bool // the last element was a place, which the next may show
	inProposal bool // the items of a proposal are being read
	blankLines int  // seen since the last line of text
}

func (r *bodyReader) read(element org.Element) {
	afterPlace := r.afterPlace
	r.afterPlace = false
	switch {
	case element.Kind == org.Drawer:
	case r.inPlan && isPlanBlock(element):
		if r.withCode {
			r.body.Plan = append(r.body.Plan, element.Code()...)
		}
	case afterPlace && r.readExcerpt(element):
	case element.Kind == org.Block && r.inProposal:
		r.inProposal = false
		if r.withCode {
			r.body.Proposal.Preview = element.Code()
		}
	case element.Kind == org.Block:
		r.readBlock(element)
	case !r.readItem(element.Raw()):
		r.readText(element.Raw())
	}
}

func (r *bodyReader) readText(raw string) {
	if strings.Trim(raw, " \t") == "" {
		r.blankLines++
		return
	}
	r.addLine(Line{Text: org.Unescape(raw)})
}

// addLine keeps blank lines only between lines of text.
func (r *bodyReader) addLine(line Line) {
	if len(r.body.Lines) > 0 {
		r.body.Lines = append(r.body.Lines, make([]Line, r.blankLines)...)
	}
	r.body.Lines, r.blankLines = append(r.body.Lines, line), 0
}

func (r *bodyReader) readBlock(block org.Element) {
	name, _ := block.Name()
	content := block.RawContent()
	if name == "quote" && r.readQuote(content) {
		return
	}
	for _, raw := range slices.Concat([]string{block.Raw()}, content, []string{"#+end_" + name}) {
		r.readText(raw)
	}
}

// readItem reads a list item that has a meaning, and reports whether raw was one.
func (r *bodyReader) readItem(raw string) bool {
	item, isItem := strings.CutPrefix(raw, itemMark)
	if !isItem {
		return false
	}
	if link, found := parseHeadingLink(item); found {
		r.body.Links = append(r.body.Links, link)
		return true
	}
	if quoted, found := strings.CutPrefix(item, saidOnOpening); found && strings.HasSuffix(quoted, saidOnClosing) {
		r.body.SaidOn = org.Unescape(strings.TrimSuffix(quoted, saidOnClosing))
		return true
	}
	if caption, link, found := parseCaptionedLink(item); found && r.readAnchor(caption, link) {
		return true
	}
	term, text, isBullet := strings.Cut(item, bulletSeparator)
	switch {
	case !isBullet:
		return false
	case r.readProposalItem(term, text):
	case term == optionOpening+strconv.Itoa(len(r.body.Options)+1):
		r.body.Options = append(r.body.Options, org.Unescape(text))
	default:
		r.addLine(Line{Text: org.Unescape(item), Bullet: true})
	}
	return true
}

// closingLink returns the first link of raw if raw ends with it, and what comes before.
func closingLink(raw string) (before string, link org.Link, found bool) {
	raw = strings.TrimRight(raw, " \t")
	if strings.HasSuffix(raw, linkClosing) {
		for span := range org.Links(raw) {
			return raw[:span.Start], span.Link, span.End == len(raw)
		}
	}
	return "", org.Link{}, false
}

func parseHeadingLink(item string) (Link, bool) {
	before, link, found := closingLink(item)
	id, isID := strings.CutPrefix(link.Target, idScheme)
	return Link{ID: ID(id), Title: link.Description}, found && isID && before == linkOpening
}

func parseCaptionedLink(item string) (caption string, link org.Link, found bool) {
	before, link, found := closingLink(item)
	caption, hasCaption := strings.CutSuffix(before, captionSeparator)
	return org.Unescape(caption), link, found && (hasCaption || before == "")
}
