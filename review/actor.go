package review

import (
	"strings"
	"unicode"
)

// WriterName is what a writer is called, such as claude or claude-2.
type WriterName string

const longestWriterName = 64

// ParseWriterName checks a name for a writer.
func ParseWriterName(text string) (WriterName, error) {
	if text == "" || len(text) > longestWriterName || text[0] == '.' || strings.ContainsFunc(text, isInvalidInName) {
		return "", refuse(BadInput, "%s cannot name a writer. Use up to %d letters, digits, dots, dashes and underscores.",
			shortQuote(text), longestWriterName)
	}
	return WriterName(text), nil
}

// WriterNameFrom makes a name for a writer out of any text, such as a client's own name.
func WriterNameFrom(text string) WriterName {
	name, err := ParseWriterName(strings.Join(strings.FieldsFunc(text, isInvalidInName), "-"))
	if err != nil {
		return "agent"
	}
	return name
}

// JoinWriters lists names for a message.
func JoinWriters(writers []WriterName) string { return Join(writers, ", ") }

func isInvalidInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
}

// Actor is who does an act: a user, or a writer that works for that user.
type Actor struct {
	Person Person
	Writer WriterName
}

// IsUser reports whether the actor is the person.
func (a Actor) IsUser() bool { return a.Writer == "" }

// Holder is a writer and its owner, which together tell it from every other.
type Holder struct {
	Writer WriterName
	Owner  string // an email address
}

const holderSeparator = " for "

// Holder is the actor as the holder of a question.
func (a Actor) Holder() Holder { return Holder{Writer: a.Writer, Owner: a.Person.Email} }

// String gives the holder as "claude for ada@example.org", or "" for nobody.
func (h Holder) String() string {
	if h == (Holder{}) {
		return ""
	}
	return string(h.Writer) + holderSeparator + h.Owner
}

func parseHolder(text string) Holder {
	writer, owner, _ := strings.Cut(text, holderSeparator)
	return Holder{Writer: WriterName(writer), Owner: owner}
}
