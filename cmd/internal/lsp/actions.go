package lsp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// This file lists what can be done at a line. What a heading allows is for [action.OffersOn] to say.

// A menu has one line for each action.
const longestLabel, longestQuote = 60, 32

// selection is the argument of the command that begins a subject or a note.
type selection struct {
	Name action.Name `json:"name"`
	URI  uri.URI     `json:"uri"`
	// Version is that of the buffer in which the lines were picked.
	Version int32 `json:"version"`
	Line    int   `json:"line"`
	EndLine int   `json:"end_line"`
}

// picked is the argument of the command that carries out an offer. It holds in one workspace only.
type picked struct {
	Workspace workspace.Name `json:"workspace"`
	action.Offer
}

// menu gathers commands, and the first failure to spell one.
type menu struct {
	commands []protocol.Command
	err      error
}

func (m *menu) add(title, command string, argument any) {
	added := protocol.Command{Title: plainLine(title), Command: command}
	if argument != nil {
		data, err := json.Marshal(argument)
		added.Arguments, m.err = []protocol.LSPAny{data}, cmp.Or(m.err, err)
	}
	m.commands = append(m.commands, added)
}

// offersOn has the likeliest first, and one offer for each of a set of choices.
func offersOn(heading review.Heading, names []review.WriterName) (all action.Offers) {
	for _, offer := range action.OffersOn(heading, names) {
		offer.Label = review.Shorten(offer.Label, longestLabel)
		if offer.Choices == nil {
			if offer.Ask != "" {
				offer.Label += "…"
			}
			all = append(all, offer)
		}
		for _, choice := range offer.Choices {
			chosen := action.Offer{Label: offer.Ask + ": " + choice, Rank: max(offer.Rank, action.Other), Request: offer.Request}
			if chosen.Request.Text = choice; choice != offer.Request.Text || heading.IsNote() {
				all = append(all, chosen)
			}
		}
	}
	return all.ByRank()
}

func (s *server) codeActions(params protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	doc := s.documents[params.TextDocument.URI]
	// An editor that asks for one kind, such as the fixes to make on saving, must get nothing to run.
	if doc == nil || s.snapshot == nil || len(params.Context.Only) > 0 {
		return []protocol.CodeAction{}, nil
	}
	lines := doc.linesOf(params.Range)
	headings, err := s.headingsOn(doc, lines)
	if err != nil {
		return nil, err
	}
	var m menu
	// Actions on every line would light an editor's bulb on every line.
	isWanted := params.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic || params.Range.Start != params.Range.End
	addNew := func() {
		if isWanted && doc.path != "" {
			on, at := fmt.Sprintf("line %d", lines.First), selection{action.Raise, doc.uri, doc.version, lines.First, lines.Last}
			if lines.Last > lines.First {
				on = fmt.Sprintf("lines %d-%d", lines.First, lines.Last)
			}
			m.add("Raise a subject on "+on+"…", newCommand, at)
			at.Name = action.Note
			m.add("Leave a note on "+on+"…", newCommand, at)
		}
	}
	if lines.Last > lines.First { // Someone who has selected lines most likely means those.
		addNew()
	}
	s.addActs(&m, headings)
	if lines.Last == lines.First {
		addNew()
	}
	if len(s.waiting) > 0 && (isWanted || len(headings) > 0) {
		m.add(fmt.Sprintf("Next of what waits on you (%d)", len(s.waiting)), nextCommand, nil)
		m.add("Previous of what waits on you", previousCommand, nil)
	}
	actions := make([]protocol.CodeAction, len(m.commands))
	for i, command := range m.commands {
		actions[i] = protocol.CodeAction{Title: command.Title, Command: command}
	}
	return actions, m.err
}

func (s *server) addActs(m *menu, headings []review.Heading) {
	if len(headings) == 0 {
		return
	}
	listed, err := writers.ListIn(s.ws, s.snapshot)
	s.reportOnce(err)
	for _, heading := range headings {
		about := " · " + view.Quote(heading.Title(), longestQuote)
		offers := offersOn(heading, writers.NamesOf(listed))
		m.add("Read the thread"+about, threadCommand, heading.ID())
		for _, offer := range offers {
			m.add(offer.Label+about, offerCommand, picked{s.ws.Name(), offer})
		}
	}
}

// codeLenses has each heading's title, which opens its thread, and the acts that a screen has in its footer.
func (s *server) codeLenses(params protocol.CodeLensParams) (jsonrpc2.RawMessage, error) {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return jsonArray(nil), nil
	}
	// They are encoded one by one: for a whole list, the library takes seven times its size.
	var lenses [][]byte
	all, err := s.placedIn(doc)
	for _, placed := range all {
		var m menu
		m.add(review.Shorten(summary(placed), longestLabel), threadCommand, placed.Heading.ID())
		record := s.noteShown(placed.Heading)
		if record.lenses == nil {
			for _, offer := range offersOn(placed.Heading, nil) {
				if offer.Rank <= action.Usual {
					m.add(offer.Label, offerCommand, picked{s.ws.Name(), offer})
				}
			}
			record.lenses = m.commands[1:]
		}
		for _, command := range slices.Concat(m.commands[:1], record.lenses) {
			lenses = append(lenses, s.client.encode(&protocol.CodeLens{Range: doc.rangeOf(placed.Lines.First), Command: command}))
		}
		err = cmp.Or(err, m.err)
	}
	return jsonArray(lenses), err
}
