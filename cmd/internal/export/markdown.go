package export

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/service"
	"git-ws/org/render"
	"git-ws/review"
	"git-ws/review/checks"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// Markdown writes text for a pull request: what was decided, and then every heading in full.
func Markdown(opts service.Export) error {
	docs, err := read(opts)
	if err != nil {
		return err
	}
	results, err := checks.Exported(opts.Workspace, opts.Snapshot)
	if err != nil {
		return err
	}
	m := markdown{out: bufio.NewWriter(opts.Out)}
	m.line("# " + literal(string(opts.Workspace.Name())))
	if goal := opts.Snapshot.Goal(); goal != "" {
		m.block(inline(goal))
	}
	for _, shared := range opts.Snapshot.Shared() {
		m.block("**" + literal(shared.Key) + ":** " + literal(shared.Value))
	}
	for _, approval := range code.Approvals(opts.Workspace.Repo(), opts.Snapshot) {
		m.block("**" + literal(approval.Words()) + "**")
	}
	m.checks(results)
	m.decisions(inStates(docs, review.Done, review.Closing))
	for _, section := range sections(docs) {
		m.block("## " + section.Title)
		for _, doc := range section.Docs {
			m.heading(doc)
		}
	}
	return m.out.Flush()
}

// markdown writes lines. The last Flush reports a failure.
type markdown struct {
	out *bufio.Writer
	// margin opens every line. It is "> " inside an entry.
	margin string
}

func (m *markdown) line(text string) {
	if text == "" {
		fmt.Fprintln(m.out, strings.TrimSpace(m.margin))
	} else {
		fmt.Fprintln(m.out, m.margin+text)
	}
}

// block writes lines after an empty one.
func (m *markdown) block(lines ...string) {
	m.line("")
	for _, line := range lines {
		m.line(line)
	}
}

func (m *markdown) checks(results []checks.Result) {
	if len(results) > 0 {
		m.block("## Checks", "")
	}
	for _, result := range results {
		m.line("- **" + string(result.State) + "** " + literal(result.Name+" · "+result.Detail()))
	}
}

// decisions lists questions with the first line of each answer and result.
func (m *markdown) decisions(questions []screen.Document) {
	m.block("## Decided")
	var lines []string
	for _, question := range questions {
		title := "- " + inline(question.Title())
		if question.State() == review.Closing {
			title += " *(finished, not yet agreed)*"
		}
		lines = append(lines, title)
		for _, entry := range question.Thread() {
			if !entry.IsEarlierWording() {
				lines = append(lines, "  - "+entryLine(entry, entry.QuoteAlone))
			}
		}
		if names := screen.ChangesOf(question.Heading).Names; names != "" {
			lines = append(lines, "  - "+literal(names))
		}
	}
	if len(lines) == 0 {
		lines = []string{"Nothing yet."}
	}
	m.block(lines...)
}

// entryLine is an entry's first line, with its author and the words that it was said on.
func entryLine(entry screen.Document, quote string) string {
	text := "**" + literal(entry.Speaker()) + "**"
	if quote != "" {
		text += ", on “" + literal(quote) + "”"
	} else if entry.AskedEarlier() {
		text += " asked earlier"
	}
	return text + ": " + inline(entry.Title())
}

func (m *markdown) heading(doc screen.Document) {
	m.block("### " + inline(doc.Title()))
	notes := []string{doc.State().Label()}
	if priority := doc.Priority(); priority != "" {
		notes = append(notes, "priority "+string(priority))
	}
	if byline := doc.Byline(); byline != "" {
		notes = append(notes, byline)
	}
	if doc.Quote != "" {
		notes = append(notes, "on “"+doc.Quote+"”")
	}
	m.block(literal(strings.Join(slices.Concat(notes, doc.Marks), " · ")) + " · " + codeSpan(string(doc.ID())))
	m.values(doc.Values)
	m.blocks(doc.Blocks)
}

func (m *markdown) values(values []review.FieldValue) {
	var words []string
	for _, value := range values {
		text := "*" + literal(string(value.Field.Name)) + ":* " + literal(value.Text)
		if value.Unfit {
			text += " **(does not fit)**"
		}
		words = append(words, text)
	}
	if len(words) > 0 {
		m.block(strings.Join(words, " · "))
	}
}

func (m *markdown) blocks(blocks []screen.Block) {
	for len(blocks) > 0 {
		lines := leadingLines(blocks, listItem)
		if len(lines) == 0 {
			lines = keepBreaks(leadingLines(blocks, prose))
		}
		if len(lines) > 0 {
			m.block(lines...)
		} else {
			m.figure(blocks[0])
		}
		blocks = blocks[max(len(lines), 1):]
	}
}

// leadingLines draws the blocks at the start that are of one kind, each as a line.
func leadingLines(blocks []screen.Block, draw func(screen.Block) (string, bool)) (lines []string) {
	for _, block := range blocks {
		line, isOfKind := draw(block)
		if !isOfKind {
			break
		}
		lines = append(lines, line)
	}
	return lines
}

func listItem(block screen.Block) (string, bool) {
	switch block := block.(type) {
	case screen.Text:
		if block.Intention != "" {
			return "- *" + literal(block.Intention) + ":* " + inline(block.Words), true
		}
		return "- " + inline(block.Words), block.Bullet
	case screen.Link:
		return "- *see:* " + literal(block.Title) + " (" + codeSpan(string(block.ID)) + ")", true
	case screen.Address:
		item := literal(block.URL)
		if render.IsWeb(block.URL) {
			item = link(block.URL, block.URL)
		}
		if block.Caption != "" {
			item = inline(block.Caption) + ": " + item
		}
		return "- " + item, true
	}
	return "", false
}

func prose(block screen.Block) (string, bool) {
	text, isText := block.(screen.Text)
	return inline(text.Words), isText && !text.Bullet
}

// keepBreaks keeps each line of a paragraph a line: Markdown would run them together.
func keepBreaks(lines []string) []string {
	for i := 1; i < len(lines); i++ {
		if lines[i-1] != "" && lines[i] != "" {
			lines[i-1] += "  "
		}
	}
	return lines
}

// stop writes a tour's words on a place, if there are any.
func (m *markdown) stop(stop review.Stop) {
	if stop.Number == 0 {
		return
	}
	m.block("#### " + fmt.Sprint(stop.Number) + ". " + inline(stop.Label))
	if stop.Risk != "" {
		m.block("*risk:* " + inline(stop.Risk))
	}
}

// figure writes a block that is more than a line.
func (m *markdown) figure(block screen.Block) {
	switch block := block.(type) {
	case screen.Options:
		m.line("")
		for i, option := range block {
			m.line(fmt.Sprintf("%d. %s", i+1, inline(option)))
		}
	case *screen.Place:
		m.stop(block.Stop)
		m.place(block)
	case *screen.Plan:
		m.plan(block)
	case *screen.Proposal:
		m.proposal(block)
	case screen.Thread:
		for _, entry := range block {
			m.line("")
			m.margin = "> "
			m.line(entryLine(entry, entry.Quote))
			m.blocks(entry.Blocks)
			m.margin = ""
		}
	}
}

func (m *markdown) place(place *screen.Place) {
	caption := codeSpan(place.String())
	if place.Caption != "" {
		caption += " · " + inline(place.Caption)
	}
	if place.IsPicture() {
		caption += " (a picture)"
	}
	if drift := place.Drift().Text; drift != "" {
		caption += " (" + literal(drift) + ")"
	}
	m.block(caption)
	if excerpt := view.Code(place.Place); excerpt.Kind == review.HunkExcerpt {
		m.block(fenced("diff", excerpt.Lines)...)
	} else if len(excerpt.Lines) > 0 {
		m.block(fenced(languageOf(place.Path), excerpt.Lines)...)
	}
}

// proposal writes each file's diff. What was decided is among the question's marks, and in its thread.
func (m *markdown) proposal(proposal *screen.Proposal) {
	if proposal.Err != nil {
		m.block("The proposed change cannot be shown: " + literal(proposal.Err.Error()))
	}
	for _, file := range proposal.Diff {
		caption := []string{"Proposed: " + codeSpan(file.Name()), string(file.Status)}
		for _, note := range file.Notes() {
			caption = append(caption, "**"+literal(note.Text)+"**")
		}
		m.block(strings.Join(caption, " · "))
		var lines []string
		for _, hunk := range file.Hunks {
			lines = append(lines, hunk.Header)
			for _, line := range hunk.Lines {
				lines = append(lines, string(line.Mark)+line.Text+line.Label())
			}
		}
		if len(lines) > 0 {
			m.block(fenced("diff", lines)...)
		}
	}
}
