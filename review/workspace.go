// Package review holds every rule of a workspace: its headings and their states,
// what a user and a writer may do, and what a writer has been shown.
//
// It does no I/O. An interface turns its input into an [Act], and [Apply] returns
// the next workspace or a [Refusal]. Time, ids and excerpts are passed in.
package review

import (
	"bytes"
	"slices"
	"strings"

	"git-ws/org"
)

// Keywords of the front matter.
const (
	keyFormat     = "WORKSPACE"
	keyTitle      = "TITLE"
	keyStates     = "TODO"
	keyPriorities = "PRIORITIES"
	keyStartup    = "STARTUP"
	keyGoal       = "GOAL"
)

// format is how the file spells format 1, the only one so far.
const format = "t"

// Workspace is one state of a workspace. Only [Apply] changes one, and it
// changes a copy, so a Workspace and its headings can be shared freely.
type Workspace struct {
	doc *org.Document
	top string
	// parsed is the text that it was parsed from, if writing it would give just that.
	parsed string
	files  SideFiles
	// pending is what waits to be accepted in it, and withheld what was left out of it for that reason.
	pending  Pending
	withheld withheld
	// checkout is the working tree that it is seen from, if any.
	checkout *Checkout
	// user is the person that it is seen by, if that makes a difference.
	user Person
}

// Parse reads a workspace's file. Top is the top of the repository, to which
// absolute paths that an editor left are made relative; it may be empty.
func Parse(text, top string) (*Workspace, error) {
	ws, err := parseUnnamed(text, top)
	if err == nil && !ws.nameHeadings() {
		ws.parsed = text
	}
	return ws, err
}

// ParsePulled is Parse for another clone's file, which must be small enough to merge.
func ParsePulled(text, top string) (*Workspace, error) {
	if err := checkIncoming(text); err != nil {
		return nil, err
	}
	return Parse(text, top)
}

// parseUnnamed is Parse, but leaves the headings that lack an id without one.
func parseUnnamed(text, top string) (*Workspace, error) {
	ws, err := parse(text, top)
	if err != nil {
		return nil, err
	}
	if _, found := ws.doc.Keyword(keyFormat); !found {
		return nil, refuse(Damaged, "The file has no #+WORKSPACE: line above its first heading.")
	}
	return ws, nil
}

func parse(text, top string) (*Workspace, error) {
	if err := CheckStored(text); err != nil {
		return nil, err
	}
	if strings.IndexByte(text, 0) >= 0 {
		return nil, refuse(Damaged, "The file is not text: it holds a NUL byte.")
	}
	if !strings.Contains(text, "\n") && strings.Contains(strings.TrimSpace(text), "\r") {
		return nil, refuse(BadInput, "The file's lines end in CR alone. Save it with LF or CRLF line ends.")
	}
	ws := &Workspace{doc: org.Parse(text, keywords()), top: top}
	if version, found := ws.doc.Keyword(keyFormat); found && version != format && version != "1" {
		return nil, refuse(LaterFormat, "The file is of format %s, and this git-ws reads only format 1.", shortQuote(version))
	}
	return ws, nil
}

// Bytes writes the file. It differs from what was parsed only by the ids that were missing.
func (ws *Workspace) Bytes() []byte { return ws.doc.Bytes() }

// Text is [Workspace.Bytes] as a string. It is no copy, unless the workspace has been edited since it was parsed.
func (ws *Workspace) Text() string {
	if ws.parsed != "" {
		return ws.parsed
	}
	return string(ws.Bytes())
}

// Writes reports whether [Workspace.Bytes] would give the text.
func (ws *Workspace) Writes(text []byte) bool {
	if ws.parsed != "" {
		return ws.parsed == string(text)
	}
	return bytes.Equal(ws.Bytes(), text)
}

// Goal is the one line that says what the work is, if there is one.
func (ws *Workspace) Goal() string {
	goal, _ := ws.doc.Keyword(keyGoal)
	return goal
}

// setKeyword gives a keyword of the front matter one value or, with "", removes it.
func (ws *Workspace) setKeyword(key, value string) {
	if value == "" {
		ws.doc.SetKeywords(key)
	} else {
		ws.doc.SetKeywords(key, value)
	}
}

// Headings returns the level-1 headings, of every kind, in file order.
func (ws *Workspace) Headings() []Heading {
	headings := make([]Heading, 0, len(ws.doc.Headings))
	for _, node := range ws.doc.Headings {
		if node.Level() == 1 {
			headings = append(headings, Heading{ws: ws, node: node})
		}
	}
	return headings
}

// Where returns the level-1 headings that match, in file order.
func (ws *Workspace) Where(match func(Heading) bool) []Heading {
	return slices.DeleteFunc(ws.Headings(), func(h Heading) bool { return !match(h) })
}

// InState returns the questions in a state, in file order.
func (ws *Workspace) InState(state State) []Heading {
	return ws.Where(func(h Heading) bool { return h.State() == state })
}

// Walk returns what waits on the user, in the order to go through it.
func (ws *Workspace) Walk() []Heading {
	unread := ws.Where(Heading.IsUnread)
	notes := slices.DeleteFunc(slices.Clone(unread), Heading.IsForReading)
	tours := slices.DeleteFunc(slices.Clone(unread), func(h Heading) bool { return !h.IsTour() })
	facts := slices.DeleteFunc(unread, func(h Heading) bool { return !h.IsFact() })
	walk := slices.Concat(tours, ws.InState(Refine), ws.InState(Closing), notes, facts)
	if ws.pending.IsEmpty() {
		return walk
	}
	return append(ws.Where(Heading.AwaitsAcceptance), slices.DeleteFunc(walk, Heading.AwaitsAcceptance)...)
}

// all yields every level-1 heading, each followed by its entries.
func (ws *Workspace) all(yield func(Heading) bool) {
	for _, node := range ws.doc.Headings {
		if node.Level() != 1 {
			continue
		}
		if !yield(Heading{ws: ws, node: node}) {
			return
		}
		for _, child := range node.Children {
			if isEntry(child) && !yield(Heading{ws: ws, node: child, parent: node}) {
				return
			}
		}
	}
}
