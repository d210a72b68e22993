package web

import (
	"fmt"

	"git-ws/review"
	"git-ws/review/screen"
)

// moveName is something that a reader does in a diff, and that changes no workspace.
type moveName string

// The moves.
const (
	moveToThread   moveName = "thread"
	moveToMatch    moveName = "find"
	moveToUnviewed moveName = "unviewed"
	filterFiles    moveName = "filter"
	keepPosition   moveName = "keep"
	widenHunk      moveName = "widen"
	showEveryLine  moveName = "whole"
	showHunks      moveName = "narrow"
	turnFolded     moveName = "fold"
	turnOnlyNew    moveName = "only-new"
)

// move is one as the page posts it. It starts from a line, or from a thread under one.
type move struct {
	Name   moveName        `json:"move"`
	From   screen.Position `json:"from"`
	Thread review.ID       `json:"thread"`
	// By is -1 to go backwards. Text is what to search for, or the filter.
	By   int    `json:"by"`
	Text string `json:"text"`
}

// spot is where a move leads.
type spot struct {
	At     screen.Position `json:"at"`
	Thread review.ID       `json:"thread,omitempty"`
	// Through is how many lines of its file come before it.
	Through int    `json:"through"`
	Said    string `json:"said,omitempty"`
	// Refusal says why the move leads nowhere.
	Refusal string `json:"refusal,omitempty"`
}

// spotAt takes a position as the review's methods return one.
func (l *load) spotAt(at screen.Position, err error) (spot, error) {
	if err != nil {
		return spot{}, err
	}
	files, err := l.Read(at.File, at.File+1)
	to := spot{At: at, Through: at.Line}
	for _, file := range files {
		for _, hunk := range file.Hunks[:max(min(at.Hunk, len(file.Hunks)), 0)] {
			to.Through += len(hunk.Lines)
		}
	}
	return to, err
}

// move answers with where the move that the page has posted leads.
func (v *visit) move() error {
	var m move
	if err := v.decode(&m); err != nil {
		return err
	}
	l, err := v.shownLoad()
	if err != nil {
		return err
	}
	switch m.Name {
	case filterFiles:
		indexes := []int{}
		for _, row := range l.list.Filter(screen.NewSearch(m.Text)) {
			indexes = append(indexes, row.Index)
		}
		return v.reply(indexes)
	case keepPosition:
		if err := v.saveBookmark(l, l.Bookmark(m.From)); err != nil {
			return err
		}
		return v.reply(nil)
	default:
	}
	to, err := l.move(m)
	if err != nil {
		return err
	}
	return v.reply(to)
}

func (l *load) move(m move) (spot, error) {
	files, err := l.Read(m.From.File, m.From.File+1)
	if err != nil || len(files) == 0 {
		return spot{Refusal: "There is no file here."}, err
	}
	file, by := files[0], 1
	if m.By < 0 {
		by = -1
	}
	switch m.Name {
	case moveToThread:
		from := screen.DiffThread{Under: m.From}
		from.Heading = m.Thread
		thread, found, err := l.NextThread(l.snapshot, from, by)
		if err != nil || !found {
			return spot{Refusal: "There is no thread in this diff."}, err
		}
		to, err := l.spotAt(thread.Under, nil)
		to.Thread = thread.Heading
		return to, err
	case moveToMatch:
		match, err := l.Find(screen.NewSearch(m.Text), m.From, by)
		if err != nil || match.Count == 0 {
			return spot{Refusal: screen.NoMatch}, err
		}
		to, err := l.spotAt(match.Position, nil)
		to.Said = fmt.Sprintf("%d of %d", match.Number, match.Count)
		return to, err
	case moveToUnviewed:
		next, found := l.list.Filter(screen.NewSearch(m.Text)).NextUnviewed(file.Index)
		if !found {
			next = file.Index
		}
		return spot{At: screen.Position{File: next, Hunk: screen.AtFile}}, nil
	case widenHunk:
		if file.Old == "" || file.New == "" || file.Hunks == nil {
			return spot{Refusal: "There are no more lines to show here."}, nil
		}
		m.From.Hunk = max(m.From.Hunk, 0)
		return l.spotAt(l.Widen(m.From))
	case showEveryLine, showHunks:
		mark := l.Bookmark(m.From)
		l.ShowEveryLine(file.Index, m.Name == showEveryLine)
		return l.spotAt(l.Locate(mark))
	case turnFolded:
		l.Unfold(file.Index, file.Folded)
	case turnOnlyNew:
		l.ShowWhole(file.Index, file.OnlyNew)
	default:
		return spot{}, badRequestError{fmt.Errorf("there is no move called %q", m.Name)}
	}
	return spot{At: screen.Position{File: file.Index, Hunk: screen.AtFile}}, nil
}

// bookmarkKey names a change for a server that writes nothing, and so keeps its bookmarks in memory.
func (v *visit) bookmarkKey(query screen.ReviewQuery) stamp { return stampOf(v.ws.Name(), query.Query) }

func (v *visit) saveBookmark(l *load, mark screen.Bookmark) error {
	if v.ReadOnly {
		v.bookmarks.Store(v.bookmarkKey(l.ReviewQuery), mark)
		return nil
	}
	return l.Leave(mark)
}

func (v *visit) lastBookmark(query screen.ReviewQuery) (screen.Bookmark, error) {
	if mark, found := v.bookmarks.Load(v.bookmarkKey(query)); found {
		return mark, nil
	}
	return screen.LastBookmark(v.ws, query)
}
