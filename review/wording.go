package review

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits on what a writer writes, in characters unless named otherwise.
const (
	longestLabel      = 200
	longestBullet     = 120
	longestBody       = 300
	longestAddress    = 2000
	longestQuotedLine = 400
	mostLines         = 80
	fewestOptions     = 2
	mostOptions       = 9
)

// intentions are the words that a bullet may open on.
var intentions = []string{"what", "why", "how", "therefore", "risk", "rule", "scope", "example", "who", "tl;dr", "authorship"}

// Wording is what a writer says in a question or a fact.
type Wording struct {
	Label     string
	Note      []string
	Options   []string
	Addresses []Address
	Anchors   Anchors
	// Priority, if any, is for a question of the writer's own that has none.
	Priority Priority
	// Fields are values to set, on a heading of the writer's own. Its others stay.
	Fields TypedValues
	// Proposal is a change to files that the question is to carry.
	Proposal *Proposal
}

func (w Wording) body() Body {
	return Body{Lines: bulletLines(w.Note), Options: w.Options, Addresses: w.Addresses, Places: w.Anchors.places()}
}

func bulletLines(bullets []string) (lines []Line) {
	for _, bullet := range bullets {
		lines = append(lines, Line{Text: bullet, Bullet: true})
	}
	return lines
}

// asks reports whether a title ends in a question mark, of any script.
func asks(title string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(title))
	return strings.ContainsRune("?？؟", last)
}

// faults gathers all that is wrong with one call, to be reported at once.
type faults struct {
	found      []string
	tooLong    bool
	lackBullet bool
}

func (f *faults) add(format string, args ...any) {
	f.found = append(f.found, fmt.Sprintf(format, args...))
}

func (f *faults) refusal() error {
	reason := BadWording
	switch {
	case len(f.found) == 0:
		return nil
	case f.tooLong:
		reason = TooLong
	case f.lackBullet && len(f.found) == 1:
		reason = NeedsBullet
	}
	return &Refusal{Reason: reason, Message: nothingWritten, Details: f.found}
}

// checkLine checks one line of text, and returns its length.
func (f *faults) checkLine(what, text string, longest int) int {
	length := utf8.RuneCountInString(text)
	if length > longest {
		f.tooLong = true
		f.add("%s is %d characters; the limit is %d, so cut %d: %s", what, length, longest, length-longest, shortQuote(text))
	}
	if strings.ContainsAny(text, "\r\n") {
		f.add("%s must be one line: %s", what, shortQuote(text))
	}
	if !utf8.ValidString(text) {
		f.add("%s is not UTF-8: %s", what, shortQuote(text))
	}
	return length
}

func (f *faults) checkLabel(label string, kind Kind, mustAsk bool) {
	f.checkLine("The label", label, longestLabel)
	word, _, _ := strings.Cut(strings.TrimSpace(label), " ")
	switch {
	case word == "":
		f.add("The label is empty.")
	case mustAsk && !asks(label):
		f.add("A question's label must end in \"?\" (to tell something, write a fact): %s", shortQuote(label))
	case kind == FactKind && asks(label):
		f.add("A fact's label cannot end in \"?\" (to ask something, write a question): %s", shortQuote(label))
	case kind == FactKind && slices.Contains(keywords(), word):
		f.add("A fact has no state, so its label cannot open on %s: %s", word, shortQuote(label))
	}
}

func (f *faults) checkWording(w Wording, heading Heading) {
	kind := heading.Kind()
	f.checkLabel(w.Label, kind, kind == QuestionKind && heading.PartOf() == "") // A part may be worded as a task.
	total := f.checkBullets(w.Note)
	for _, place := range w.Anchors.places() {
		total += f.checkLine("The caption of "+shortQuote(place.String()), place.Caption, longestBullet)
	}
	f.checkTotal("Bullets, options and captions of places", total+f.checkOptions(w.Options))
	for _, address := range w.Addresses {
		f.checkAddress(address)
	}
	f.found = append(f.found, w.Anchors.faults()...)
}

func (f *faults) checkBullets(bullets []string) (length int) {
	for i, bullet := range bullets {
		what := fmt.Sprintf("Bullet %d", i+1)
		length += f.checkLine(what, bullet, longestBullet)
		if intention, text, _ := strings.Cut(bullet, bulletSeparator); !slices.Contains(intentions, intention) || strings.TrimSpace(text) == "" {
			f.add("%s is not \"intention :: text\", with one of %s: %s", what, strings.Join(intentions, ", "), shortQuote(bullet))
		}
	}
	return length
}

func (f *faults) checkTotal(what string, length int) {
	if length > longestBody {
		f.tooLong = true
		f.add("%s come to %d characters; the limit is %d, so cut %d.", what, length, longestBody, length-longestBody)
	}
}

func (f *faults) checkOptions(options []string) (length int) {
	if count := len(options); count > 0 && (count < fewestOptions || count > mostOptions) {
		f.add("Give %d to %d options, not %d.", fewestOptions, mostOptions, count)
	}
	for i, option := range options {
		length += f.checkLine(fmt.Sprintf("Option %d", i+1), option, longestBullet)
		if strings.TrimSpace(option) == "" {
			f.add("Option %d is empty.", i+1)
		}
	}
	return length
}

func (f *faults) checkAddress(address Address) {
	f.checkLine("The web address", address.URL, longestAddress)
	f.checkLine("The caption of "+shortQuote(address.URL), address.Caption, longestBullet)
	if parsed, err := url.Parse(address.URL); err != nil || parsed.Host == "" ||
		!isWebAddress(address.URL) || strings.ContainsFunc(address.URL, unicode.IsSpace) {
		f.add("A web address is written whole, from http:// or https://, with no spaces: %s", shortQuote(address.URL))
	}
}

// checkHeight checks a heading as it is written in the file.
func (f *faults) checkHeight(heading Heading) {
	lines := heading.node.LineCount() - heading.workLines()
	if heading.Change().Branch != "" { // The writer did not choose to have that line.
		lines--
	}
	if lines > mostLines {
		f.tooLong = true
		f.add("With its code the heading is %d lines; the limit is %d. Use fewer places, or shorter ranges.", lines, mostLines)
	}
}

func (f *faults) needBullet() {
	f.lackBullet = true
	f.add("A question needs at least one bullet before it goes to the user. Places and addresses do not count.")
}
