package review

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"git-ws/org"
)

// PicturesFolder is where a workspace's tree keeps pictures.
const PicturesFolder = "pictures/"

// The spelling of a place. What a link's target cannot say, its description does.
const (
	fileScheme       = "file:"
	attributionMark  = "--- "
	privateNote      = " (private picture)"
	numberLinesParam = "-n"
	noBlob           = "-"
)

func placeElements(place Place) []org.Element {
	link := placeLink(place).String()
	var elements []org.Element
	if len(place.Quote) > 0 {
		var quote []string
		for _, line := range place.Quote {
			quote = append(quote, org.EscapeLine(line))
		}
		elements = append(elements, org.NewQuote(append(quote, attributionMark+captioned(place.Caption, link))))
	} else {
		elements = append(elements, captionedItem(place.Caption, link))
	}

	switch excerpt := place.Excerpt; {
	case excerpt.Kind == HunkExcerpt:
		return append(elements, org.NewSource("diff", excerpt.Lines))
	case excerpt.Kind == SourceExcerpt:
		parameters := cmp.Or(excerpt.Language, "text") + " " + numberLinesParam + " " + strconv.Itoa(excerpt.FirstLine)
		return append(elements, org.NewSource(parameters, excerpt.Lines))
	case excerpt.Picture != "":
		return append(elements, org.NewLine("  "+org.Link{Target: fileScheme + excerpt.Picture}.String()))
	}
	return elements
}

func placeLink(place Place) org.Link {
	link := org.Link{Target: fileScheme + place.Path}
	if strings.HasPrefix(place.Path, "~") { // An editor would look in the home directory.
		link.Target = fileScheme + "./" + place.Path
	}
	if place.Line > 0 {
		link.Search = strconv.Itoa(place.Line)
	}
	link.Description = Place{Path: path.Base(place.Path), Line: place.Line, EndLine: place.EndLine, Side: place.Side}.WithSide()
	if place.Excerpt.Kind == PictureExcerpt && place.Excerpt.Picture == "" {
		link.Description += privateNote
	}
	return link
}

// readAnchor reads a link to a web address or to a place, and reports whether it was one.
func (r *bodyReader) readAnchor(caption string, link org.Link) bool {
	if isWebAddress(link.Target) {
		r.body.Addresses = append(r.body.Addresses, Address{URL: link.Target, Caption: cmp.Or(caption, link.Description)})
		return true
	}
	file, isFile := link.File()
	if !isFile || file == "" {
		return false
	}
	if r.top != "" {
		file = strings.TrimPrefix(file, r.top+"/")
	}
	place := Place{Path: path.Clean(file), Caption: caption, Line: lineNumber(link.Search)}

	if notes, found := strings.CutPrefix(link.Description, path.Base(place.Path)); found {
		if notes, found = strings.CutSuffix(notes, privateNote); found {
			place.Excerpt.Kind = PictureExcerpt
		}
		for _, side := range []Side{OldSide, ProposedSide} {
			if notes, found = strings.CutSuffix(notes, side.note()); found {
				place.Side = side
			}
		}
		if end, isRange := strings.CutPrefix(notes, ":"+link.Search+"-"); isRange {
			place.EndLine = lineNumber(end)
		}
	}
	r.body.Places, r.afterPlace = append(r.body.Places, place), true
	return true
}

// lineNumber is 0 for what is not one, such as the text that a hand-written link searches for.
func lineNumber(text string) int {
	number, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0
	}
	return int(number)
}

// readQuote reads a quote that ends on the place it is from, and reports whether it did.
func (r *bodyReader) readQuote(content []string) bool {
	if len(content) == 0 {
		return false
	}
	quote := content[:len(content)-1]
	attribution, attributed := strings.CutPrefix(content[len(content)-1], attributionMark)
	caption, link, found := parseCaptionedLink(attribution)
	if _, isFile := link.File(); !attributed || !found || !isFile || !r.readAnchor(caption, link) {
		return false
	}
	for i, line := range quote {
		quote[i] = org.Unescape(line)
	}
	r.lastPlace().Quote = quote
	return true
}

// readExcerpt reads what a place shows, and reports whether the element was that.
func (r *bodyReader) readExcerpt(element org.Element) bool {
	excerpt := &r.lastPlace().Excerpt
	if element.Kind == org.Line {
		before, link, found := closingLink(element.Raw())
		file, isFile := link.File()
		if !found || !isFile || strings.TrimSpace(before) != "" || !strings.HasPrefix(file, PicturesFolder) {
			return false
		}
		*excerpt = Excerpt{Kind: PictureExcerpt, Picture: file}
		return true
	}

	name, parameters := element.Name()
	switch {
	case name != "src" || len(parameters) == 0:
		return false
	case len(parameters) > 2 && parameters[1] == numberLinesParam:
		*excerpt = Excerpt{Kind: SourceExcerpt, Language: parameters[0], FirstLine: lineNumber(parameters[2])}
	case parameters[0] == "diff":
		*excerpt = Excerpt{Kind: HunkExcerpt}
	default:
		return false
	}
	if r.withCode {
		excerpt.Lines = element.Code()
	}
	return true
}

func (r *bodyReader) lastPlace() *Place { return &r.body.Places[len(r.body.Places)-1] }

func isWebAddress(text string) bool {
	scheme, _, found := strings.Cut(text, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}
