package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Digest stands for the heading's title, text and options: what its reader responds to.
func (h Heading) Digest() Digest {
	body := h.Outline()
	return DigestOf(strings.Join(slices.Concat([]string{string(h.ID()), h.Title()}, body.Texts(), body.Options), "\n"))
}

// Record is what one writer has been shown and asked. It is local, and never in the file.
type Record struct {
	// Shown holds, by question, the answers that the writer has seen.
	Shown map[ID][]Digest `json:"shown,omitempty"`
	// AskedIfSure names the questions on which it has called close.
	AskedIfSure []ID `json:"askedIfSure,omitempty"`
	// Held is the question that it believes it holds.
	Held HeldQuestion `json:"held,omitzero"`
	// MaySelfAssign lets it make one new question that it holds at once, for what the user asked in chat.
	MaySelfAssign bool `json:"mayCarryIn,omitempty"`
	// Nudged means that the user wants it told where things stand, at its next step.
	Nudged bool `json:"nudged,omitempty"`
	// OwesRevspec is a question whose diff the user asked for, and which names none.
	OwesRevspec ID `json:"owesRevspec,omitempty"`
	// Notices are yet to be told.
	Notices []ProposalNotice `json:"tidings,omitempty"`
	// Denial is the reason for a denied call, where the client could not pass it on. It is kept until the writer is told, or lets the question go.
	Denial string `json:"denial,omitempty"`
	// Awaits are the delegated parts whose end it has yet to hear of.
	Awaits []Link `json:"awaits,omitempty"`
	// Heard is the work that it has been told of.
	Heard Marks `json:"heard,omitempty"`
	// Offered is its plan from its client's plan mode, until it has left that.
	Offered OfferedPlan `json:"offered,omitzero"`
	// Steered has a digest of each steering rule that has already denied a call on the held question.
	Steered []Digest   `json:"steered,omitempty"`
	Turn    TurnRecord `json:"turn,omitzero"`
	Knows   Knowledge  `json:"knows,omitzero"`
}

// Knowledge is what a writer has written or read in its present context, so that a reply need not repeat it.
type Knowledge struct {
	// Context changes whenever the writer may have forgotten.
	Context string `json:"context,omitempty"`
	// Rows has the lines of each question, and Advice the last text on each topic.
	Rows   map[ID]KnownLines `json:"rows,omitempty"`
	Advice map[string]Digest `json:"advice,omitempty"`
}

// KnownLines stands for the first lines of a text.
type KnownLines struct {
	Count  int    `json:"count"`
	Digest Digest `json:"digest"`
}

// HeldQuestion is a held question as its writer last saw it.
type HeldQuestion struct {
	ID    ID     `json:"id"`
	Title string `json:"title"`
	Words Digest `json:"words"`
}

// Clone copies the record. An act only ever replaces its other lists and maps.
func (r Record) Clone() Record {
	r.Shown = maps.Clone(r.Shown)
	return r
}

// RollBack restores the record to before a message that never reached the writer. What the user has added since stays.
func (r *Record) RollBack(before Record) {
	r.Shown, r.Heard, r.Held, r.Awaits = before.Shown, before.Heard, before.Held, before.Awaits
	r.Nudged, r.Notices = r.Nudged || before.Nudged, slices.Concat(before.Notices, r.Notices)
	r.OwesRevspec, r.Denial = cmp.Or(r.OwesRevspec, before.OwesRevspec), cmp.Or(r.Denial, before.Denial)
}

func (r *Record) askIfSure(id ID) {
	r.clearAskedIfSure(id)
	r.AskedIfSure = append(r.AskedIfSure, id)
}

func (r *Record) clearAskedIfSure(id ID) {
	r.AskedIfSure = slices.DeleteFunc(slices.Clone(r.AskedIfSure), func(asked ID) bool { return asked == id })
}
