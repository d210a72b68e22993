package cli

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"git-ws/review"
	"git-ws/review/checks"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// page prints headings with their code and their threads.
func (p *printer) page(ws *workspace.Workspace, content *review.Workspace, headings []review.Heading) error {
	repo := ws.Repo()
	email, err := repo.Email()
	if err != nil {
		return err
	}
	reader := screen.NewReader(repo, content, email)
	results := sync.OnceValues(func() ([]checks.Result, error) { return checksNow(ws) })
	for i, heading := range headings {
		doc, err := reader.Read(heading)
		if err != nil || p.failed() {
			return err
		}
		if i > 0 {
			p.line()
		}
		notes := slices.Concat(doc.Marks, []string{doc.Byline(), clock(doc.At()), doc.Change().Revspec})
		p.flow(2, yellow.of(string(doc.ID())+"  "), p.label(heading), dim.of(noted(notes...)))
		p.flow(0, red.of(priorityMark(heading)), bold.of(doc.Title()))
		p.values(doc.Values)
		p.blocks(doc, "  ")
		if heading.State() == review.Closing {
			if results, err := results(); err != nil {
				return err
			} else if len(results) > 0 {
				p.line()
				p.checks(results, "  check ")
			}
		}
		switch changes := screen.ChangesOf(heading); {
		case !doc.ShowsChanges() || changes.Names == "":
		case len(headings) > 1: // Each diff takes several runs of git.
			p.line()
			p.flow(2, dim.of("  "+changes.Names))
		default:
			if err := p.work(ws, heading, "  "); err != nil {
				return err
			}
		}
	}
	return nil
}

// values prints a heading's fields on one line. A default is faint.
func (p *printer) values(values []review.FieldValue) {
	var spans []span
	for _, value := range values {
		style := cyan
		if value.Unfit {
			style = yellow
		} else if value.IsDefault {
			style = dim
		}
		spans = append(spans, dim.of(separator), style.of(value.String()))
	}
	if len(spans) > 0 {
		spans[0] = plain.of("  ")
		p.flow(2, spans...)
	}
}

// noted puts a separator before each note that is not empty.
func noted(notes ...string) string {
	return strings.Join(slices.Insert(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), 0, ""), separator)
}

func clock(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Local().Format("2006-01-02 15:04")
}

func (p *printer) blocks(doc screen.Document, margin string) {
	item := func(spans ...span) { p.flow(len(margin)+2, slices.Insert(spans, 0, plain.of(margin))...) }
	if doc.Quote != "" {
		item(dim.of("said on: " + doc.Quote))
	}
	for _, block := range doc.Blocks {
		switch block := block.(type) {
		case screen.Text:
			switch {
			case block.Text == "":
				p.line()
			case block.Intention != "":
				item(dim.of(block.Intention+" :: "), plain.of(block.Words))
			case block.Bullet:
				item(dim.of("- "), plain.of(block.Words))
			default:
				p.flow(len(margin), plain.of(margin+block.Words))
			}
		case screen.Options:
			for i, option := range block {
				item(yellow.of(fmt.Sprintf("%d. ", i+1)), plain.of(option))
			}
		case screen.Link:
			item(dim.of("see "), yellow.of(string(block.ID)), plain.of("  "+block.Title))
		case screen.Address: // Never wrapped, so that the terminal can open it.
			p.line(plain.of(margin), cyan.of(block.URL), dim.of(noted(block.Caption)))
		case *screen.Place:
			p.place(block, margin)
		case *screen.Proposal:
			p.proposal(doc, block, margin)
		case *screen.Plan:
			p.plan(block, margin)
		case screen.Other:
			for _, line := range block {
				p.line(dim.of(margin + line))
			}
		case screen.Thread:
			for _, entry := range block {
				speaker := green
				if entry.Kind() == review.WriterEntryKind {
					speaker = magenta
				}
				p.line()
				p.flow(4, speaker.of("  "+entry.Speaker()+": "), plain.of(entry.Title()), dim.of(noted(string(entry.ID()))))
				p.blocks(entry, "    ")
			}
		}
	}
}
