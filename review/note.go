package review

import (
	"cmp"
	"slices"
	"strings"
)

// readPrefix opens the key of a note's property that says what one person has read of it.
// Each person has their own, so that a merge keeps them all.
const readPrefix = "READ_"

// SeenBy returns the workspace as one person sees it: their unread notes, and their held subjects.
func (ws *Workspace) SeenBy(user Person) *Workspace {
	seen := *ws
	seen.user = user
	return &seen
}

// User is the person that the workspace is [Workspace.SeenBy].
func (ws *Workspace) User() Person { return ws.user }

// IsForPeople reports whether the heading is, or stands under, one that no writer is shown.
func (h Heading) IsForPeople() bool {
	kind := h.Top().otherKind()
	return kind == NoteKind || kind == ApprovalKind || kind == HeldKind
}

// HasAnyForPeople reports whether any heading [Heading.IsForPeople].
func (ws *Workspace) HasAnyForPeople() bool {
	for _, node := range ws.doc.Headings {
		if (Heading{ws: ws, node: node}).IsForPeople() {
			return true
		}
	}
	return false
}

// IsNote reports whether the heading is a note, settled or not.
func (h Heading) IsNote() bool { return h.parent == nil && h.otherKind() == NoteKind }

// To is the person that a note waits on. One who was unknown has only the name or the address that was typed.
func (h Heading) To() Person {
	if !h.IsNote() {
		return Person{}
	}
	return typedPerson(h.node.Property(propTo))
}

// isUnreadNote reports whether an open note concerns the user, and has words of others that the user has not read.
func (h Heading) isUnreadNote() bool {
	if h.State() != Noted {
		return false
	}
	user, parts := h.ws.user, h.WithEntries()
	isOwn := func(part Heading) bool {
		return parsePerson(cmp.Or(part.node.Property(propReworded), part.node.Property(propBy))).Is(user)
	}
	to := h.To()
	isNamed := to.Is(user) || to.Email == "" && user.closeness(to.Name) > 0
	if to != (Person{}) && !isNamed && !slices.ContainsFunc(parts, func(part Heading) bool { return part.Person().Is(user) }) {
		return false
	}
	read := SetOf(strings.Fields(h.node.Property(readKey(user))))
	return slices.ContainsFunc(parts, func(part Heading) bool {
		return !read[string(part.Digest())] && (!isOwn(part) || part == h && isNamed && h.Person().Is(user)) // One can leave a note for oneself.
	})
}

func readKey(person Person) string {
	return readPrefix + strings.ToUpper(string(DigestOf(strings.ToLower(person.Email))))
}

func (d detail) isReadMark() bool {
	return d.kind == propertyDetail && strings.HasPrefix(d.name, readPrefix) && len(d.name) == len(readPrefix)+IDLength
}

// setReadBy says that a person has read all of a note as it stands, or none of it.
func (h Heading) setReadBy(person Person, read bool) {
	var digests []Digest
	if read {
		for _, part := range h.WithEntries() {
			digests = append(digests, part.Digest())
		}
	}
	h.node.SetProperty(readKey(person), Join(digests, " "))
}

// keepsAnswers reports whether an answer stays under the heading. On any other it starts a heading of its own.
func (h Heading) keepsAnswers() bool { return h.IsQuestion() || h.IsNote() || h.State() == Unsent }

// reopen gives a heading the state that an answer leaves it in, unless a writer holds it.
func (h Heading) reopen() {
	if h.IsNote() {
		h.setState(Noted)
	} else {
		h.setState(Todo)
	}
}
