package review

import "slices"

// TurnRecord is what steering remembers of the turn that a writer is in.
type TurnRecord struct {
	// Chat means that the user began the turn by typing, and is watching.
	Chat bool `json:"chat,omitempty"`
	// Denials counts the tool calls that were denied in a row.
	Denials int `json:"denials,omitempty"`
	// SentOn means that the writer has stopped once, and was told to go on.
	// Progress means that it has since handed a question over or changed a file.
	SentOn   bool `json:"sentOn,omitempty"`
	Progress bool `json:"progress,omitempty"`
	// Fruitless counts the stops in a row that came with no progress.
	Fruitless int `json:"fruitless,omitempty"`
}

// BeginChat starts a turn in which the user has just had their say.
func (r *Record) BeginChat() { r.Turn, r.MaySelfAssign = TurnRecord{Chat: true}, true }

// EndTurn forgets the turn, and the freedom that a chat turn had.
func (r *Record) EndTurn() { r.Turn, r.MaySelfAssign = TurnRecord{}, false }

// FirstSteer reports whether a steering rule has yet to speak on the held question, and notes that it now has.
func (d WriterView) FirstSteer(rule Rule) bool {
	digest := Digest(digestOf(rule.Match + "\n" + rule.Words))
	if slices.Contains(d.Record.Steered, digest) {
		return false
	}
	d.Record.Steered = append(slices.Clip(d.Record.Steered), digest)
	return true
}

// Marks stand for the questions on a writer's side, each as the user last left it.
type Marks map[ID]Digest

// Marks returns a mark for every question that is this writer's, at any priority.
// A user's answer or rewording changes it, and the writer's own acts do not.
func (d WriterView) Marks() Marks {
	marks := Marks{}
	for _, question := range d.Workspace.Headings() {
		if d.Has(question) {
			marks[question.ID()] = question.mark()
		}
	}
	return marks
}

func (h Heading) mark() Digest {
	said := h.Title()
	if answers := h.Answers(); len(answers) > 0 {
		last := answers[len(answers)-1]
		said += "\n" + string(last.ID()) + last.Title()
	}
	return Digest(digestOf(said))
}

// NewerThan reports whether any of the marks is not among the older ones.
func (m Marks) NewerThan(older Marks) bool {
	for id, mark := range m {
		if older[id] != mark {
			return true
		}
	}
	return false
}

// NoteListed records that the writer knows of all the work that it has.
func (d WriterView) NoteListed() {
	d.Record.Heard, d.Record.Nudged = d.Marks(), false
	d.noteAwaited()
}

// HasUnheard reports whether the user, or a delegate, has done something for the writer that it has not been told of.
func (d WriterView) HasUnheard() bool {
	news, isNews := d.News()
	return d.Record.Nudged || len(d.Record.Notices) > 0 || isNews && !news.Lost ||
		len(d.Returned()) > 0 || d.Marks().NewerThan(d.Record.Heard)
}
