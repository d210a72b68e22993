package export

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/page"
	"git-ws/cmd/internal/service"
	"git-ws/org/render"
	"git-ws/review"
	reviewcode "git-ws/review/code"
	"git-ws/review/proposal"
	"git-ws/review/view"
)

// Markdown writes text for a pull request: what was decided, and then every heading in full.
func Markdown(opts service.Export) error {
	m := markdown{Export: opts, out: bufio.NewWriter(opts.Out), locate: reviewcode.Locator(opts.Workspace.Repo()), index: opts.Snapshot.Index()}
	m.line("# " + literal(string(opts.Workspace.Name())))
	if goal := opts.Snapshot.Goal(); goal != "" {
		m.block(inline(goal))
	}
	headings := opts.Snapshot.Headings()
	m.decisions(inStates(headings, review.Done, review.Closing))
	for _, section := range sections(headings) {
		m.block("## " + section.Title)
		for _, heading := range section.Headings {
			if err := m.heading(heading); err != nil {
				return err
			}
		}
	}
	return m.out.Flush()
}

type markdown struct {
	service.Export
	out    *bufio.Writer
	locate view.Locator
	index  map[review.ID]review.Heading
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

// block writes lines after an empty one, if there are any.
func (m *markdown) block(lines ...string) {
	if len(lines) > 0 {
		m.line("")
	}
	for _, line := range lines {
		m.line(line)
	}
}

// decisions lists questions with the first line of each answer and result.
func (m *markdown) decisions(questions []review.Heading) {
	m.block("## Decided")
	var lines []string
	for _, question := range questions {
		title := "- " + inline(question.Title())
		if question.State() == review.Closing {
			title += " *(finished, not yet agreed)*"
		}
		lines = append(lines, title)
		for _, entry := range question.Entries() {
			if !entry.IsEarlierWording() {
				lines = append(lines, "  - "+m.saying(entry))
			}
		}
	}
	if len(lines) == 0 {
		lines = []string{"Nothing yet."}
	}
	m.block(lines...)
}

// saying is an entry's first line with its author. An answer to other words
// than the question's present ones quotes them, since its yes was not to these.
func (m *markdown) saying(entry review.Heading) string {
	text := "**" + literal(page.Author(entry, "")) + "**"
	if on := entry.Outline().SaidOn; on != "" && on != entry.Top().Title() {
		text += ", on “" + literal(m.Redactor.SaidOn(on)) + "”"
	} else if entry.IsEarlierWording() {
		text += " asked earlier"
	}
	return text + ": " + inline(entry.Title())
}

func (m *markdown) heading(heading review.Heading) error {
	m.block("### " + inline(heading.Title()))
	notes := []string{heading.State().Label()}
	if priority := heading.Priority(); priority != "" {
		notes = append(notes, "priority "+string(priority))
	}
	if author := page.Author(heading, ""); author != "" {
		notes = append(notes, "by "+author)
	}
	m.block(literal(strings.Join(slices.Concat(notes, view.Marks(heading)), " · ")) + " · " + code(string(heading.ID())))
	if err := m.body(heading); err != nil {
		return err
	}
	for _, entry := range heading.Entries() {
		m.line("")
		m.margin = "> "
		m.line(m.saying(entry))
		if err := m.body(entry); err != nil {
			return err
		}
		m.margin = ""
	}
	return nil
}

func (m *markdown) body(heading review.Heading) error {
	body := heading.Body()
	m.text(body.Lines)
	var items, options []string
	for _, link := range body.Links {
		if target, found := m.index[link.ID]; found {
			link.Title = target.Title()
		}
		items = append(items, "- *see:* "+literal(link.Title)+" ("+code(string(link.ID))+")")
	}
	for _, address := range body.Addresses {
		item := literal(address.URL)
		if render.IsWeb(address.URL) {
			item = link(address.URL, address.URL)
		}
		if address.Caption != "" {
			item = inline(address.Caption) + ": " + item
		}
		items = append(items, "- "+item)
	}
	if n := len(body.Lines); n > 0 && body.Lines[n-1].Bullet {
		for _, item := range items {
			m.line(item) // They carry on the list.
		}
	} else {
		m.block(items...)
	}
	for i, option := range body.Options {
		options = append(options, fmt.Sprintf("%d. %s", i+1, inline(option)))
	}
	m.block(options...)
	for _, place := range body.Places {
		if err := m.place(heading, place); err != nil {
			return err
		}
	}
	if carried := page.OwnProposal(heading); carried != nil {
		return m.proposal(carried, heading.ProposalStatus())
	}
	return nil
}

// text keeps each line a line: Markdown would run them together.
func (m *markdown) text(lines []review.Line) {
	for i, line := range lines {
		if i == 0 || line.Bullet != lines[i-1].Bullet {
			m.line("")
		}
		switch intention, text, found := strings.Cut(line.Text, " :: "); {
		case line.Bullet && found:
			m.line("- *" + literal(intention) + ":* " + inline(text))
		case line.Bullet:
			m.line("- " + inline(line.Text))
		case line.Text != "" && i+1 < len(lines) && !lines[i+1].Bullet && lines[i+1].Text != "":
			m.line(inline(line.Text) + "  ")
		default:
			m.line(inline(line.Text))
		}
	}
}

func (m *markdown) place(heading review.Heading, place review.Place) error {
	now, err := m.locate(heading, place)
	if err != nil {
		return err
	}
	excerpt, caption := view.Code(m.Redactor.Place(place)), code(place.String())
	if place.Caption != "" {
		caption += " · " + inline(place.Caption)
	}
	if excerpt.Kind == review.PictureExcerpt {
		caption += " (a picture)"
	}
	if drift := view.Drift(place, now); drift != "" {
		caption += " (" + literal(drift) + ")"
	}
	m.block(caption)
	if excerpt.Kind == review.HunkExcerpt {
		m.block(fenced("diff", excerpt.Lines)...)
	} else if len(excerpt.Lines) > 0 {
		m.block(fenced(languageOf(place.Path), excerpt.Lines)...)
	}
	return nil
}

// proposal writes each file's diff. What was decided is among the question's marks, and in its thread.
func (m *markdown) proposal(carried *review.Proposal, status review.ProposalStatus) error {
	files, err := proposed(m.Export, carried)
	if fault, isFault := errors.AsType[*proposal.FaultError](err); isFault {
		m.block("The proposed change cannot be shown: " + literal(fault.Error()))
		return nil
	}
	for _, file := range files {
		name := code(file.Path)
		if file.Status == view.FileRenamed {
			name = code(file.OldPath) + " → " + name
		}
		caption := "Proposed: " + name + " · " + string(file.Status)
		if mode := file.ModeChange(); mode != "" {
			caption += " · " + mode
		}
		if mark := view.LeftOut(status, file.Path); mark != "" {
			caption += " · **" + literal(mark) + "**"
		}
		if file.Instructs {
			caption += " · **" + reviewcode.InstructsAgents + "**"
		}
		m.block(caption)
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
	return err
}
