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
	// StopsWithoutProgress counts the stops in a row that came with no progress.
	StopsWithoutProgress int `json:"fruitless,omitempty"`
}

// BeginChat starts a turn in which the user has just had their say.
func (r *Record) BeginChat() { r.Turn, r.MaySelfAssign = TurnRecord{Chat: true}, true }

// EndTurn forgets the turn, and the freedom that a chat turn had.
func (r *Record) EndTurn() { r.Turn, r.MaySelfAssign = TurnRecord{}, false }

// FirstSteer reports whether a steering rule has not yet denied a call on the held question, and records that it now has.
func (v WriterView) FirstSteer(rule Rule) bool {
	digest := DigestOf(rule.Match + "\n" + rule.Words)
	if slices.Contains(v.Record.Steered, digest) {
		return false
	}
	v.Record.Steered = append(slices.Clip(v.Record.Steered), digest)
	return true
}

// Marks has a digest of each of a writer's questions, with its last answer. A changed digest means that there is something new to hear.
type Marks map[ID]Digest

// Marks returns a mark for every question that is this writer's, at any priority.
// A user's answer or rewording changes it, and the writer's own acts do not.
func (v WriterView) Marks() Marks {
	marks := Marks{}
	for _, question := range v.Workspace.Headings() {
		if v.Has(question) {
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
	return DigestOf(said)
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
func (v WriterView) NoteListed() {
	v.Record.Heard, v.Record.Nudged = v.Marks(), false
	v.noteAwaited()
}

// HasUnheard reports whether the user, or a delegate, has done something for the writer that it has not been told of.
func (v WriterView) HasUnheard() bool {
	news, isNews := v.News()
	return v.Record.Nudged || len(v.Record.Notices) > 0 || isNews && !news.Lost ||
		len(v.Returned()) > 0 || v.Marks().NewerThan(v.Record.Heard)
}
