package lsp

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"git-ws/cmd/internal/export"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/why"
)

// This file is about reading: the hover, a thread in a file of its own, and the walk.

func (s *server) hover(params protocol.HoverParams) (*protocol.Hover, error) {
	doc, line := s.documents[params.TextDocument.URI], int(params.Position.Line)+1
	if doc == nil || doc.path == "" {
		return nil, nil
	}
	headings, err := s.headingsOn(doc, review.Lines{First: line, Last: line})
	if err != nil {
		return nil, err
	}
	var parts []string
	for _, heading := range headings {
		thread, err := s.readThread(heading)
		if err != nil {
			return nil, err
		}
		// The code is right behind the hover. A proposal is not, so that stays.
		thread.Blocks = slices.DeleteFunc(thread.Blocks, func(block screen.Block) bool {
			place, isPlace := block.(*screen.Place)
			return isPlace && place.Now.Path == doc.path && place.Caption == "" && place.Side == review.NewSide
		})
		parts = append(parts, export.Thread(thread))
	}
	decisions, err := s.decisionsOn(doc, line)
	if decisions = slices.DeleteFunc(decisions, func(decision view.Decision) bool {
		return slices.Contains(review.IDsOf(headings), decision.ID)
	}); len(decisions) > 0 {
		parts = append(parts, export.Decisions(decisions))
	}
	if len(parts) == 0 {
		return nil, err
	}
	s.reportOnce(err)
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(parts, "\n---\n\n")},
		Range:    new(doc.rangeOf(line)),
	}, nil
}

// decisionsOn searches every workspace for what was decided about a line of a buffer.
func (s *server) decisionsOn(doc *document, line int) ([]view.Decision, error) {
	buffer, err := s.repo.Places().Follower().Buffer(doc.path, &doc.text)
	if err != nil {
		return nil, err
	}
	if line, err = buffer.SavedLine(line); err != nil || line == 0 {
		return nil, err
	}
	found, err := why.Search(s.repo, why.Query{At: []review.Place{{Path: doc.path, Line: line}}})
	return found.Decisions, errors.Join(append(found.Faults, err)...)
}

// readThread returns a heading's document, and notes that the user has been shown this version.
func (s *server) readThread(heading review.Heading) (screen.Document, error) {
	email, err := s.repo.Email()
	if err != nil {
		return screen.Document{}, err
	}
	record := s.noteShown(heading)
	if record.read = ""; s.waiting[heading.ID()] {
		record.read = record.version
	}
	return screen.NewReader(s.repo, s.snapshot.Workspace, email).Read(heading)
}

// openThread shows a heading in a file. Each version has its own, since an editor does not read an open file again.
func (s *server) openThread(id review.ID) error {
	heading, err := s.snapshot.Find(id)
	if err != nil {
		return err
	}
	heading = heading.Top()
	thread, err := s.readThread(heading)
	if err != nil {
		return err
	}
	name := url.QueryEscape(fmt.Sprintf("%.12s-%.8s-%d.md", heading.ID(), review.DigestOf(heading.Org()), os.Getpid()))
	state, file := s.repo.State(), s.ws.OwnDir("threads")+"/"+name
	if err := state.WritePrivate(file, []byte(screen.WithoutModelines(export.Thread(thread)))); err != nil {
		return err
	}
	s.threads[resolveLinks(state.Path(file))], s.cursor = cloneID(heading.ID()), screen.Cursor{ID: cloneID(heading.ID())}
	s.open(state.Path(file), 1)
	return nil
}

// open has the editor show a file. Helix does so without saying that it can, so every editor is asked.
func (s *server) open(file string, line int) {
	at := protocol.Position{Line: uint32(max(line, 1) - 1)}
	params := &protocol.ShowDocumentParams{URI: uri.File(file), TakeFocus: new(true), Selection: &protocol.Range{Start: at, End: at}}
	for _, doc := range s.documents {
		if doc.file == file {
			params.URI = doc.uri
		}
	}
	s.client.call(protocol.MethodWindowShowDocument, s.client.encode(params), func(response *jsonrpc2.Response) error {
		if result, err := decode[protocol.ShowDocumentResult](response.Result()); response.Err() != nil || err != nil || !result.Success {
			s.say(protocol.MessageTypeInfo, fmt.Sprintf("Open %s at line %d.", file, at.Line+1))
		}
		return nil
	})
}

// step goes to the next or the previous thing that waits: to its line or, if it has none, to its thread.
func (s *server) step(by int) error {
	cursor, waits := s.cursor.Step(s.snapshot.Workspace, by)
	if !waits {
		s.say(protocol.MessageTypeInfo, "Nothing waits on you.")
		return nil
	}
	s.cursor = cursor
	heading, err := s.snapshot.Find(cursor.ID)
	if err != nil {
		return err
	}
	walk := review.IDsOf(s.snapshot.Walk())
	s.say(protocol.MessageTypeInfo, fmt.Sprintf("%d of %d · %s", slices.Index(walk, cursor.ID)+1, len(walk), summary(code.Placed{Heading: heading})))
	places := heading.Body().Places
	if len(places) == 0 || heading.IsTour() || heading.Proposal() != nil {
		return s.openThread(cursor.ID)
	}
	now, err := code.Locator(s.repo)(heading, places[0])
	if err != nil {
		return err
	}
	for _, doc := range s.documents {
		all, err := s.placedIn(doc)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(all, func(p code.Placed) bool { return p.Heading.ID() == cursor.ID }); i >= 0 && doc.path != "" && doc.path == now.Path {
			now = all[i].Now
		}
	}
	if now.IsLost() || places[0].Excerpt.Kind == review.PictureExcerpt {
		return s.openThread(cursor.ID)
	}
	s.open(filepath.Join(s.repo.Top(), now.Path), now.Line)
	return nil
}
