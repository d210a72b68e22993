package review

import (
	"maps"
	"slices"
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
func (d WriterView) Holds(question Heading) bool {
	return question.State() == Working && question.HeldBy() == d.Writer
}

// IsYours reports whether the question waits for this writer to take it up.
func (d WriterView) IsYours(question Heading) bool {
	return question.State().Turn() == WritersTurn && question.HeldBy() == Holder{} && d.meantFor(question) == ""
}

// meantFor names the other writer that a question waits for, if any: the one
// that it is addressed to, or else the one that asked, unless that is gone.
func (d WriterView) meantFor(question Heading) WriterName {
	switch addressee := question.For(); {
	case addressee == d.Writer.Writer:
		return ""
	case addressee != "":
		return addressee
	case len(d.Others) > 0 && slices.Contains(d.Others, question.Asker()):
		return question.Asker()
	}
	return ""
}

// Has reports whether the writer holds the question, or could.
func (d WriterView) Has(question Heading) bool { return d.IsYours(question) || d.Holds(question) }

// Held returns the question that the writer is on.
func (d WriterView) Held() (Heading, bool) {
	if held := d.Workspace.Where(d.Holds); len(held) > 0 {
		return held[0], true
	}
	return Heading{}, false
}

// Next returns the questions that the writer may take up next: its own of the
// highest priority. One that waits for a part of it stands in no other's way.
func (d WriterView) Next() []Heading {
	yours, open := d.Workspace.Where(d.IsYours), d.openParts()
	waits := func(question Heading) bool { return open[question.ID()] != nil }
	if len(open) > 0 && slices.ContainsFunc(yours, func(question Heading) bool { return !waits(question) }) {
		yours = slices.DeleteFunc(yours, waits)
	}
	priorities := d.Workspace.Priorities()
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
func (d WriterView) Work() []Heading { return append(d.Workspace.Where(d.Holds), d.Next()...) }

// NoteShown records that the writer has seen a question with all of its answers.
func (d WriterView) NoteShown(question Heading) {
	var digests []Digest
	for _, answer := range question.Answers() {
		digests = append(digests, answer.Digest())
	}
	if len(digests) == 0 {
		delete(d.Record.Shown, question.ID())
	} else {
		if d.Record.Shown == nil {
			d.Record.Shown = map[ID][]Digest{}
		}
		d.Record.Shown[question.ID()] = digests
	}
	if d.Holds(question) {
		d.Record.Held = HeldQuestion{ID: question.ID(), Title: Shorten(question.Title(), longestLabel), Words: question.Digest()}
		heard := Marks{}
		maps.Copy(heard, d.Record.Heard)
		heard[question.ID()], d.Record.Heard = question.mark(), heard
	}
}

func (d WriterView) unseen(question Heading) []Heading {
	shown := map[Digest]bool{}
	for _, digest := range d.Record.Shown[question.ID()] {
		shown[digest] = true
	}
	return slices.DeleteFunc(question.Answers(), func(answer Heading) bool { return shown[answer.Digest()] })
}

// Forget drops from the record what it will not need again, so that it stays small.
func (d WriterView) Forget() {
	states := map[ID]State{}
	var heard Marks // Work that has left the writer is news if it comes back.
	for _, question := range d.Workspace.Headings() {
		if mark, found := d.Record.Heard[question.ID()]; found && d.Has(question) {
			if heard == nil {
				heard = Marks{}
			}
			heard[question.ID()] = mark
		}
		if id := question.ID(); d.Record.Shown[id] != nil || slices.Contains(d.Record.AskedIfSure, id) {
			states[id] = question.State()
		}
	}
	d.Record.Heard = heard
	maps.DeleteFunc(d.Record.Shown, func(id ID, _ []Digest) bool { return states[id] == NoState || states[id] == Done })
	d.Record.AskedIfSure = slices.DeleteFunc(slices.Clone(d.Record.AskedIfSure), func(id ID) bool { return states[id].Turn() != WritersTurn })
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
func (d WriterView) News() (News, bool) {
	news := News{Was: d.Record.Held}
	if news.Was.ID == "" {
		return news, false
	}
	question, found := d.Workspace.Get(news.Was.ID)
	news.Question, news.Dropped, news.Lost = question, !found, !found || !d.Holds(question)
	if news.Lost {
		return news, true
	}
	news.Reworded = question.Digest() != news.Was.Words
	news.Answers = d.unseen(question)
	news.Withdrawn = len(d.Record.Shown[question.ID()]) - (len(question.Answers()) - len(news.Answers))
	return news, news.Reworded || len(news.Answers) > 0 || news.Withdrawn > 0
}

// NoteHeard records that the writer has been told the news.
func (d WriterView) NoteHeard(news News) {
	if news.Lost {
		d.Record.Held, d.Record.Denial = HeldQuestion{}, ""
		d.Record.Turn.Progress = true // It is rid of that question, and has not failed at the rest.
	} else {
		d.NoteShown(news.Question)
	}
}
