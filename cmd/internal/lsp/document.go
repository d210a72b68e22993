package lsp

import (
	"errors"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"git-ws/review"
	"git-ws/review/code"
)

// source is the server's name wherever an editor shows one.
const source = "git ws"

// document is a buffer that the editor has open.
type document struct {
	uri uri.URI
	// file has no symbolic links. Path is the same from the top of the repository, or "" for a file that is no part of the project.
	file, path string
	version    int32
	text       string
	// mayBeBehind says that an edit may have been missed since that text came.
	mayBeBehind bool

	// lines and placed are worked out when they are first needed after a change.
	lines    []string
	placed   []code.Placed
	isPlaced bool
	// isPublished says that the editor has its present diagnostics, and hasDiagnostics that those are any.
	isPublished, hasDiagnostics bool
}

func (d *document) edited() { d.lines, d.placed, d.isPlaced, d.isPublished = nil, nil, false, false }

// line counts from 1, as git does: only a line feed ends one.
func (d *document) line(number int) string {
	if d.lines == nil {
		d.lines = strings.Split(d.text, "\n")
	}
	if number < 1 || number > len(d.lines) {
		return ""
	}
	return strings.TrimSuffix(d.lines[number-1], "\r")
}

// rangeOf covers a line without its indentation. Line 0, the file as a whole, is the first.
func (d *document) rangeOf(number int) protocol.Range {
	number = max(number, 1)
	line := d.line(number)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return protocol.Range{
		Start: protocol.Position{Line: uint32(number - 1), Character: width(indent)},
		End:   protocol.Position{Line: uint32(number - 1), Character: width(line)},
	}
}

// width counts UTF-16 code units.
func width(text string) (units uint32) {
	for _, r := range text {
		units += uint32(utf16.RuneLen(r))
	}
	return units
}

// linesOf leaves out a last line of which nothing is selected, and any that the text lacks.
func (d *document) linesOf(selected protocol.Range) review.Lines {
	first, last := int(selected.Start.Line)+1, int(selected.End.Line)+1
	if selected.End.Character == 0 {
		last--
	}
	length := strings.Count(strings.TrimSuffix(d.text, "\n"), "\n") + 1
	return review.Lines{First: min(first, length), Last: min(max(first, last), length)}
}

// resolveLinks resolves the links in as much of a path as exists.
func resolveLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	} else if dir := filepath.Dir(path); dir != path {
		return filepath.Join(resolveLinks(dir), filepath.Base(path))
	}
	return path
}

func (s *server) didOpen(params protocol.DidOpenTextDocumentParams) error {
	opened := params.TextDocument
	if s.repo == nil || !opened.URI.IsFile() {
		return nil
	}
	doc := &document{uri: opened.URI, file: resolveLinks(opened.URI.FsPath()), version: opened.Version, text: opened.Text}
	if path, err := s.repo.FromTop(doc.file); err == nil && !strings.HasPrefix(doc.file, s.repo.CommonDir()+string(filepath.Separator)) {
		doc.path = path
	}
	s.documents[doc.uri] = doc
	return nil
}

// wholeChange is what the server has asked to be sent. The library's union takes ten times a text's size to decode.
type wholeChange struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges []struct {
		Range *protocol.Range `json:"range"`
		Text  string          `json:"text"`
	} `json:"contentChanges"`
}

// missedEdit keeps anything from being raised on a text that may no longer be the user's.
func (s *server) missedEdit() {
	for _, doc := range s.documents {
		doc.mayBeBehind = true
	}
}

func (s *server) didChange(data []byte) error {
	params, err := decode[wholeChange](data)
	if err != nil {
		s.missedEdit()
		return err
	}
	doc := s.documents[params.TextDocument.URI]
	if doc == nil || len(params.ContentChanges) == 0 {
		return nil
	}
	last := params.ContentChanges[len(params.ContentChanges)-1]
	if doc.mayBeBehind = last.Range != nil; doc.mayBeBehind {
		return errors.New("the editor sent part of a file, and the server had asked for whole ones")
	}
	doc.text, doc.version = last.Text, params.TextDocument.Version
	doc.edited()
	return s.drafts.keepTyped(doc)
}

func (s *server) didSave(params protocol.DidSaveTextDocumentParams) error {
	if doc := s.documents[params.TextDocument.URI]; doc != nil {
		doc.edited()
		s.report(s.saved(doc))
	}
	return nil
}

func (s *server) didClose(params protocol.DidCloseTextDocumentParams) error {
	if doc := s.documents[params.TextDocument.URI]; doc != nil {
		s.show(doc, nil)
		delete(s.documents, doc.uri)
	}
	return nil
}

// placedIn returns the open headings in a buffer. The file of a thread has its own heading on every line.
func (s *server) placedIn(doc *document) (_ []code.Placed, err error) {
	if doc.isPlaced || s.snapshot == nil {
		return doc.placed, nil
	}
	if id, isThread := s.threads[doc.file]; isThread {
		if heading, found := s.snapshot.Get(id); found {
			doc.placed = []code.Placed{{Heading: heading, Lines: review.Lines{First: 1, Last: strings.Count(doc.text, "\n") + 1}}}
		}
	} else if doc.path != "" {
		doc.placed, err = s.places.In(doc.path, &doc.text)
	}
	for _, placed := range doc.placed {
		s.noteShown(placed.Heading)
	}
	doc.isPlaced = err == nil
	return doc.placed, err
}

// headingsOn returns those that have a place on some lines, each once.
func (s *server) headingsOn(doc *document, lines review.Lines) (headings []review.Heading, _ error) {
	all, err := s.placedIn(doc)
	taken := map[review.ID]bool{}
	for _, placed := range all {
		covers := review.Lines{First: max(placed.Lines.First, 1), Last: max(placed.Lines.Last, 1)}
		if id := placed.Heading.ID(); covers.Overlaps(lines) && !taken[id] {
			headings, taken[id] = append(headings, placed.Heading), true
		}
	}
	return headings, err
}
