package review

import (
	"maps"
	"slices"

	"git-ws/org"
)

// WriterView is a workspace as one writer sees it. Its Note methods update the record.
type WriterView struct {
	Workspace *Workspace
	Writer    Holder
	Record    *Record
	// Others are the user's other writers that are running.
	Others []WriterName
}

// Holds reports whether this writer is on the question.
func (v WriterView) Holds(question Heading) bool {
	return question.State() == Working && question.HeldBy() == v.Writer
}

// IsYours reports whether the question waits for this writer to take it up.
func (v WriterView) IsYours(question Heading) bool {
	return question.State().Turn() == WritersTurn && question.HeldBy() == Holder{} && v.meantFor(question) == ""
}

// meantFor names the other writer that a question waits for, if any: the one
// that it is addressed to, or else the one that asked, unless that is gone.
func (v WriterView) meantFor(question Heading) WriterName {
	switch addressee := question.For(); {
	case addressee == v.Writer.Writer:
		return ""
	case addressee != "":
		return addressee
	case len(v.Others) > 0 && slices.Contains(v.Others, question.Asker()):
		return question.Asker()
	}
	return ""
}

// Has reports whether the writer holds the question, or could.
func (v WriterView) Has(question Heading) bool { return v.IsYours(question) || v.Holds(question) }

// Held returns the question that the writer is on.
func (v WriterView) Held() (Heading, bool) {
	if held := v.Workspace.Where(v.Holds); len(held) > 0 {
		return held[0], true
	}
	return Heading{}, false
}

// Next returns the questions that the writer may take up next: its own of the
// highest priority. One that waits for a part of it stands in no other's way.
func (v WriterView) Next() []Heading {
	yours, open := v.Workspace.Where(v.IsYours), v.openParts()
	waits := func(question Heading) bool { return open[question.ID()] != nil }
	if len(open) > 0 && slices.ContainsFunc(yours, func(question Heading) bool { return !waits(question) }) {
		yours = slices.DeleteFunc(yours, waits)
	}
	priorities := v.Workspace.Priorities()
	var next []Heading
	for _, question := range yours {
		switch rank := priorities.rank(question.Priority()); {
		case len(next) == 0 || rank < priorities.rank(next[0].Priority()):
			next = []Heading{question}
		case rank == priorities.rank(next[0].Priority()):
			next = append(next, question)
		}
	}
	return next
}

// Work returns what is the writer's now: the question that it holds, then the next ones.
func (v WriterView) Work() []Heading { return append(v.Workspace.Where(v.Holds), v.Next()...) }

// NoteShown records that the writer has seen a question with all of its answers.
func (v WriterView) NoteShown(question Heading) {
	var digests []Digest
	for _, answer := range question.Answers() {
		digests = append(digests, answer.Digest())
	}
	if len(digests) == 0 {
		delete(v.Record.Shown, question.ID())
	} else {
		if v.Record.Shown == nil {
			v.Record.Shown = map[ID][]Digest{}
		}
		v.Record.Shown[question.ID()] = digests
	}
	if v.Holds(question) {
		v.Record.Held = HeldQuestion{ID: question.ID(), Title: Shorten(question.Title(), longestLabel), Words: question.Digest()}
		heard := Marks{}
		maps.Copy(heard, v.Record.Heard)
		heard[question.ID()], v.Record.Heard = question.mark(), heard
	}
}

func (v WriterView) unseen(question Heading) []Heading {
	shown := SetOf(v.Record.Shown[question.ID()])
	return slices.DeleteFunc(question.Answers(), func(answer Heading) bool { return shown[answer.Digest()] })
}

// PruneRecord drops from the record what it will not need again, so that it stays small.
func (v WriterView) PruneRecord() {
	states := map[ID]State{}
	var heard Marks // Work that has left the writer is news if it comes back.
	for _, question := range v.Workspace.Headings() {
		if mark, found := v.Record.Heard[question.ID()]; found && v.Has(question) {
			if heard == nil {
				heard = Marks{}
			}
			heard[question.ID()] = mark
		}
		if id := question.ID(); v.Record.Shown[id] != nil || v.Record.Knows.Rows[id].Count > 0 || slices.Contains(v.Record.AskedIfSure, id) {
			states[id] = question.State()
		}
	}
	v.Record.Heard = heard
	maps.DeleteFunc(v.Record.Shown, func(id ID, _ []Digest) bool { return states[id] == NoState || states[id] == Done })
	maps.DeleteFunc(v.Record.Knows.Rows, func(id ID, _ KnownLines) bool { return states[id] == NoState || states[id] == Done })
	v.Record.AskedIfSure = slices.DeleteFunc(slices.Clone(v.Record.AskedIfSure), func(id ID) bool { return states[id].Turn() != WritersTurn })
}

// News is what has happened to a writer's held question since it last saw it.
type News struct {
	// Was is the question as the writer knew it, and Question as it is, unless it was Dropped.
	Was      HeldQuestion
	Question Heading
	Dropped  bool
	// Lost means that the writer holds it no more.
	Lost     bool
	Reworded bool
	Answers  []Heading
	// Withdrawn counts the answers that it had seen, and that were since taken back or changed.
	Withdrawn int
}

// News returns what the writer has yet to hear about the question that it holds, if anything.
func (v WriterView) News() (News, bool) {
	news := News{Was: v.Record.Held}
	if news.Was.ID == "" {
		return news, false
	}
	question, found := v.Workspace.Get(news.Was.ID)
	news.Question, news.Dropped, news.Lost = question, !found, !found || !v.Holds(question)
	if news.Lost {
		return news, true
	}
	news.Reworded = question.Digest() != news.Was.Words
	news.Answers = v.unseen(question)
	news.Withdrawn = len(v.Record.Shown[question.ID()]) - (len(question.Answers()) - len(news.Answers))
	return news, news.Reworded || len(news.Answers) > 0 || news.Withdrawn > 0
}

// NoteHeard records that the writer has been told the news.
func (v WriterView) NoteHeard(news News) {
	if news.Lost {
		v.Record.Held, v.Record.Denial = HeldQuestion{}, ""
		v.Record.Turn.Progress = true // It is rid of that question, and has not failed at the rest.
	} else {
		v.NoteShown(news.Question)
	}
}

// Focus returns the file cut down to its front matter and the question that the writer holds, if it holds one.
// While the writer [WriterView.IsUndisturbed], that is all that decides whether a call of its may go ahead.
func (v WriterView) Focus() (text []byte, holds bool) {
	held, holds := v.Held()
	if !holds {
		return nil, false
	}
	doc := *v.Workspace.doc
	doc.Headings = []*org.Heading{held.node}
	return doc.Bytes(), true
}

// IsUndisturbed reports whether the writer is on the question that it believes it holds, with nothing to hear at its next step.
func (v WriterView) IsUndisturbed() bool {
	_, news := v.News()
	r := v.Record
	return r.Held.ID != "" && !news && !r.Nudged && r.Denial == "" && r.OwesRevspec == "" && len(r.Notices)+len(r.Awaits) == 0
}
