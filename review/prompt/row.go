package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
)

// Reader writes for one writer. Whatever it shows of a question is noted in the
// view's record as shown.
type Reader struct {
	review.WriterView
	Locate view.Locator
	// MustWait means that nothing can wake the writer once it has ended its turn.
	MustWait bool
	// Brief keeps a listing to its first few questions, where the agent waits for it and has not asked.
	Brief bool

	terse bool
}

const entryIndent = "    "

// row writes one heading. Only a row starts at the margin and only an entry on an
// id; stored text follows a mark, so that it cannot pass for either.
func (r Reader) row(heading review.Heading) (string, error) {
	if heading.IsTour() {
		return tourRow(heading), nil
	}
	if heading.IsFact() {
		return joinSafe(append([]string{fmt.Sprintf("fact %s — %s", heading.ID(), heading.Title())}, valueLines(heading)...)), nil
	}
	words := []string{r.stateWord(heading), string(heading.ID())}
	if priority := heading.Priority(); priority != "" {
		words = append(words, "[#"+string(priority)+"]")
	}
	if holder := heading.HeldBy(); holder != (review.Holder{}) && !r.Holds(heading) {
		words = append(words, "(by "+holder.String()+")")
	}
	if heading.State() == review.Todo && !r.IsYours(heading) {
		words = append(words, "(for "+string(cmp.Or(heading.For(), heading.Asker()))+")")
	}
	under, knowsRest := r.linesUnder(heading), false
	if r.terse {
		under, knowsRest = r.newLines(heading, under)
	}
	if places := heading.Body().Places; len(places) > 0 && (!knowsRest || len(under) > 0) {
		place, err := r.place(heading, places[0])
		if err != nil {
			return "", err
		}
		words = append(words, place)
	}

	return joinSafe(append([]string{strings.Join(words, " ") + " — " + heading.Title()}, under...)), nil
}

func (r Reader) linesUnder(heading review.Heading) []string {
	lines := append(bodyLines("  ", heading.Body(), heading), valueLines(heading)...)
	if status := heading.ProposalStatus(); len(status.Elsewhere) > 0 {
		lines = append(lines, "  - the proposal :: "+view.DecidedByFile(status))
	}
	lines = slices.Concat(lines, planLines(heading), partLines(heading))
	for _, entry := range heading.Entries() {
		lines = append(lines, r.entryLines(entry)...)
	}
	return lines
}

func (r Reader) stateWord(question review.Heading) string {
	if r.IsYours(question) {
		return review.Todo.Word()
	}
	if question.State() == review.Todo {
		return notYours
	}
	return question.State().Word()
}

func (r Reader) place(heading review.Heading, place review.Place) (string, error) {
	if place.Side != review.NewSide && place.Quote != nil { // A user picked lines that the file does not have.
		return place.WithSide(), nil
	}
	position, err := r.Locate(heading, place)
	if err != nil {
		return "", err
	}
	text := view.Now(place, position).String()
	if place.Excerpt.Kind == review.HunkExcerpt {
		text += " (hunk)"
	}
	if position.Status != review.Same && position.Status != review.Moved {
		text += " (" + string(position.Status) + ")"
	}
	return text, nil
}

func (r Reader) entryLines(entry review.Heading) []string {
	first := fmt.Sprintf("  %s — %s: %s", entry.ID(), view.Speaker(entry, r.Writer.Owner), planEntryNote(entry)+entry.Title())
	if entry.Decides() != review.Undecided && !strings.EqualFold(entry.Person().Email, r.Writer.Owner) {
		first += " (in their own clone)"
	}
	return append([]string{first}, bodyLines(entryIndent, entry.Outline(), entry.Top())...)
}

func bodyLines(indent string, body review.Body, question review.Heading) []string {
	var lines []string
	add := func(mark, text string) { lines = append(lines, indent+mark+text) }
	for _, line := range body.Lines {
		if line.Bullet {
			add("- ", line.Text)
		} else {
			add("> ", line.Text)
		}
	}
	for i, option := range body.Options {
		add(fmt.Sprintf("- option %d :: ", i+1), option)
	}
	if body.SaidOn != "" && body.SaidOn != question.Title() {
		add("- said on ", "« "+body.SaidOn+" »")
	}
	if body.Proposal != nil {
		add("- proposes a change to ", strings.Join(body.Proposal.Files, ", "))
	}
	for _, link := range body.Links {
		add("- see ", string(link.ID)+" « "+link.Title+" »")
	}
	for _, address := range body.Addresses {
		add("- see ", address.URL)
	}
	for _, place := range body.Places {
		for _, line := range place.Quote {
			add("| ", line)
		}
	}
	return lines
}

func joinSafe(lines []string) string {
	for i, line := range lines {
		lines[i] = view.Safe(line)
	}
	return strings.Join(lines, "\n")
}

// Paragraphs joins the parts that are not empty, with a blank line between them.
func Paragraphs(parts ...string) string { return join("\n\n", parts) }

func lines(parts ...string) string { return join("\n", parts) }

func join(separator string, parts []string) string {
	var text strings.Builder
	for _, part := range parts {
		if part != "" && text.Len() > 0 {
			text.WriteString(separator)
		}
		text.WriteString(part)
	}
	return text.String()
}
