package review

import (
	"slices"
	"strings"
	"time"

	"git-ws/org"
)

// Kind says what a heading is.
type Kind string

// The kinds of heading that this release knows. A level-1 heading may state any other.
// Answers and writer's entries are the entries under a question.
const (
	QuestionKind    Kind = "question"
	FactKind        Kind = "fact"
	AnswerKind      Kind = "answer"
	WriterEntryKind Kind = "writer's entry" // an earlier wording, or a result
)

// The stated kinds that are for people alone. No writer is shown them.
const (
	NoteKind     Kind = "note"
	ApprovalKind Kind = "approval"
	HeldKind     Kind = "held" // a subject that its author has yet to send
)

const (
	answerPrefix      = "me: "
	writerEntryPrefix = "writer: "

	tagRead   = "ARCHIVE"
	tagPinned = "pinned"
)

// The properties of a heading. docs/format.md says what each holds.
const (
	propID       = "ID"
	propKind     = "WS_KIND"
	propWriter   = "WRITER"
	propBy       = "BY"
	propAt       = "AT"
	propHeldBy   = "HELD_BY"
	propFor      = "FOR"
	propAsker    = "ASKER"
	propPartOf   = "PART_OF"
	propRevspec  = "REVSPEC"
	propBase     = "BASE"
	propTip      = "TIP"
	propHead     = "HEAD"
	propBranch   = "BRANCH"
	propBlobs    = "BLOBS"
	propAfter    = "AFTER"
	propReworded = "REWORDED_BY"
	propDecided  = "DECIDED"
	propPatch    = "PATCH"
	propResult   = "RESULT"
	propQuotes   = "QUOTES"
	propTo       = "TO"
	propDigest   = "DIGEST"
)

// Heading is a question, a fact, a heading of some other kind, or an entry under one of those.
type Heading struct {
	ws     *Workspace
	node   *org.Heading
	parent *org.Heading // nil unless it is an entry
}

// ID is the heading's full id.
func (h Heading) ID() ID { return ID(h.node.Property(propID)) }

// Kind says what the heading is.
func (h Heading) Kind() Kind {
	switch {
	case h.parent != nil && strings.HasPrefix(h.node.Title(), answerPrefix):
		return AnswerKind
	case h.parent != nil:
		return WriterEntryKind
	}
	if other := h.otherKind(); other != "" {
		return other
	} else if h.node.State() != "" {
		return QuestionKind
	}
	return FactKind
}

// otherKind is the value of WS_KIND, or "" for a question, a plan, a fact or an entry.
func (h Heading) otherKind() Kind {
	if !h.node.PropertiesContain("_") { // Few keys have one, and every look at a state comes here.
		return ""
	}
	switch stated := Kind(strings.ToLower(h.node.Property(propKind))); stated {
	case QuestionKind, FactKind, AnswerKind, WriterEntryKind, PlanKind:
		return ""
	default:
		return stated
	}
}

// IsQuestion reports whether the heading is a question or a user's subject.
func (h Heading) IsQuestion() bool { return h.Kind() == QuestionKind }

// IsFact reports whether the heading is a fact.
func (h Heading) IsFact() bool { return h.Kind() == FactKind }

// IsEntry reports whether the heading stands under another.
func (h Heading) IsEntry() bool { return h.parent != nil }

// Top is the question or fact above an entry, and otherwise the heading itself.
func (h Heading) Top() Heading {
	if h.parent == nil {
		return h
	}
	return Heading{ws: h.ws, node: h.parent}
}

// State is a question's state. A heading of another kind has one of the [PseudoStates], whatever its keyword, except that a note can be [Done].
func (h Heading) State() State {
	if h.parent != nil {
		return NoState
	}
	switch h.otherKind() {
	case "":
		return State(h.node.State())
	case NoteKind:
		if State(h.node.State()) == Done {
			return Done
		}
		return Noted
	case TourKind:
		return Touring
	case HeldKind:
		return Unsent
	case ApprovalKind:
		return Approving
	default:
		return Other
	}
}

// Title is the heading's one line; an entry's comes without its "me: " or "writer: ".
func (h Heading) Title() string { return strings.TrimPrefix(h.node.Title(), h.prefix()) }

func (h Heading) prefix() string {
	switch h.Kind() {
	case AnswerKind:
		return answerPrefix
	case WriterEntryKind:
		return writerEntryPrefix
	default:
		return ""
	}
}

// IsRead reports whether the heading is a fact or a tour that the user has read, or a note with nothing for them to read.
func (h Heading) IsRead() bool {
	return h.IsForReading() && h.node.HasTag(tagRead) || h.IsNote() && !h.isUnreadNote()
}

// IsUnread reports whether the heading is a fact, a tour or a note that the user has yet to read.
func (h Heading) IsUnread() bool {
	return h.IsForReading() && !h.node.HasTag(tagRead) || h.isUnreadNote()
}

// IsForReading reports whether the heading is a fact or a tour, which asks nothing and is marked as read.
func (h Heading) IsForReading() bool {
	kind := h.Kind()
	return kind == FactKind || kind == TourKind
}

// IsPinned reports whether the heading is a fact that the user keeps.
func (h Heading) IsPinned() bool { return h.IsFact() && h.node.HasTag(tagPinned) }

// IsResult reports whether an entry is a writer's word on what it did or needs.
func (h Heading) IsResult() bool {
	return h.Kind() == WriterEntryKind && h.node.Property(propResult) != ""
}

// IsEarlierWording reports whether an entry is a wording that its question has since left behind.
func (h Heading) IsEarlierWording() bool { return h.Kind() == WriterEntryKind && !h.IsResult() }

// IsSubject reports whether a question is in a user's words. One that was typed
// by hand says neither who wrote it nor who asked, and is told by its last mark.
func (h Heading) IsSubject() bool {
	return h.State() == Unsent || h.IsQuestion() && h.Writer() == "" && !h.IsPlan() && (h.node.Property(propBy) != "" || !asks(h.Title()))
}

// Writer names the writer whose words these are, if any.
func (h Heading) Writer() WriterName { return WriterName(h.node.Property(propWriter)) }

// Person is the user whose words these are, if any.
func (h Heading) Person() Person { return parsePerson(h.node.Property(propBy)) }

// By gives whose words these are as the file has it: a writer's name, a person, or "".
func (h Heading) By() string {
	if writer := h.Writer(); writer != "" {
		return string(writer)
	}
	return h.node.Property(propBy)
}

// At is when the words were written. It is zero when the file does not say so readably.
func (h Heading) At() time.Time {
	at, err := time.Parse(time.RFC3339, h.node.Property(propAt))
	if err != nil {
		return time.Time{}
	}
	return at
}

// HeldBy is the writer that is on a question. A question that was set to WORKING
// by hand has none, and any writer may take it.
func (h Heading) HeldBy() Holder {
	if h.State() != Working {
		return Holder{}
	}
	return parseHolder(h.node.Property(propHeldBy))
}

// Change is the diff that the heading is about.
func (h Heading) Change() Change {
	branch, owner := parseBranch(h.node.Property(propBranch))
	return Change{
		Branch:  branch,
		Owner:   owner,
		Revspec: h.node.Property(propRevspec),
		Base:    Hash(h.node.Property(propBase)),
		Tip:     Hash(h.node.Property(propTip)),
	}
}

// Origin is the commit at which one of the heading's places was read, or the
// one that was checked out if it was read from the working tree. It may be "".
func (h Heading) Origin(place Place) Hash {
	switch change := h.Change(); {
	case place.Side == OldSide:
		return change.Base
	case change.Tip != "" && change.Tip != Worktree:
		return change.Tip
	}
	return Hash(h.node.Property(propHead))
}

// QuotedFile is the file that the line which an answer was said on is from, if it is a line of code.
func (h Heading) QuotedFile() string { return h.node.Property(propQuotes) }

// Entries returns the dialogue under a question, oldest first.
func (h Heading) Entries() []Heading {
	if h.parent != nil {
		return nil
	}
	var entries []Heading
	for _, child := range h.node.Children {
		if isEntry(child) {
			entries = append(entries, Heading{ws: h.ws, node: child, parent: h.node})
		}
	}
	return entries
}

// WithEntries returns the heading, and then its entries.
func (h Heading) WithEntries() []Heading { return append([]Heading{h}, h.Entries()...) }

// clone returns a copy of a level-1 heading that later edits leave alone.
func (h Heading) clone() Heading { return Heading{ws: h.ws, node: h.node.Clone()} }

// Answers returns the entries that users wrote, oldest first.
func (h Heading) Answers() []Heading {
	return slices.DeleteFunc(h.Entries(), func(entry Heading) bool { return entry.Kind() != AnswerKind })
}

// Org returns the heading and its entries as the file has them.
func (h Heading) Org() string { return h.node.Raw() }

// Same reports whether two headings have the same [Heading.Org].
func (h Heading) Same(other Heading) bool { return h.node.Equal(other.node) }

// describeKind says in a message what a heading is that is no question.
func (h Heading) describeKind() string {
	switch kind := h.Kind(); kind {
	case FactKind, TourKind, NoteKind:
		return "a " + string(kind)
	case ApprovalKind:
		return "an approval"
	case HeldKind:
		return "held back until it is sent"
	default:
		return "of the kind " + shortQuote(string(kind))
	}
}

// reference names the heading in a message.
func (h Heading) reference() string {
	return withoutControls(string(h.ID())) + " " + shortQuote(h.Title())
}
