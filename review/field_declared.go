package review

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// A field is declared by a #+FIELD: line. A #+PROPERTY: line follows from that, so that Emacs offers its choices.
const (
	keyField      = "FIELD"
	keyProperty   = "PROPERTY"
	choicesSuffix = "_ALL"
)

// BrokenField is a declaration that cannot be read, as a pull or an import may bring. It is kept, and declares nothing.
type BrokenField struct {
	Declaration string `json:"declaration"`
	Fault       string `json:"fault"`
}

// Name is the name that it would declare, by which it can be removed.
func (b BrokenField) Name() FieldName { return declaredName(b.Declaration) }

func declaredName(declaration string) FieldName {
	name, _ := cutFieldName(declaration)
	return foldFieldName(name)
}

// declarations is what some front matter says of fields.
type declarations struct {
	front  string
	fields Fields
	broken []BrokenField
}

// lastDeclarations saves reading the front matter again for each row of a list.
var lastDeclarations atomic.Pointer[declarations]

func (ws *Workspace) declarations() *declarations {
	if last := lastDeclarations.Load(); last != nil && last.front == ws.doc.RawFront() {
		return last
	}
	read := &declarations{front: strings.Clone(ws.doc.RawFront())}
	for _, line := range ws.doc.Keywords(keyField) {
		field, err := ParseField(line, time.Time{})
		if err == nil {
			err = read.fields.haveRoomFor(field)
		}
		if err != nil {
			read.broken = append(read.broken, BrokenField{line, err.Error()})
		} else {
			read.fields = append(read.fields, field)
		}
	}
	lastDeclarations.Store(read)
	return read
}

func (all Fields) haveRoomFor(field Field) error {
	if other, taken := all.Get(field.Name); taken {
		return refuse(FieldExists, "There is a field %s already: %s.", field.Name, other)
	}
	if len(all) >= mostFields {
		return refuse(BadInput, "A workspace is limited to %d fields. Remove one first.", mostFields)
	}
	return nil
}

// Fields returns the fields that the workspace declares. The caller must not change them.
func (ws *Workspace) Fields() Fields { return slices.Clip(ws.declarations().fields) }

// BrokenFields returns the declarations that cannot be read.
func (ws *Workspace) BrokenFields() []BrokenField { return slices.Clone(ws.declarations().broken) }

// declare writes a field's lines, in place of any that have its name.
func (ws *Workspace) declare(field Field) {
	ws.replaceKeyword(keyField, field.Name.isDeclaredBy, field.String())
	ws.replaceKeyword(keyProperty, field.Name.hasChoicesIn, field.choicesLine())
}

// offerChoices makes the lines for Emacs agree with the declarations.
func (ws *Workspace) offerChoices() {
	for _, field := range ws.Fields() {
		ws.replaceKeyword(keyProperty, field.Name.hasChoicesIn, field.choicesLine())
	}
}

func (ws *Workspace) undeclare(name FieldName) {
	ws.replaceKeyword(keyField, name.isDeclaredBy, "")
	ws.replaceKeyword(keyProperty, name.hasChoicesIn, "")
}

// replaceKeyword puts one value, or with "" none, in place of the values of a keyword that match.
func (ws *Workspace) replaceKeyword(key string, matches func(string) bool, value string) {
	values := ws.doc.Keywords(key)
	position := slices.IndexFunc(values, matches)
	if values = slices.DeleteFunc(values, matches); position < 0 {
		position = len(values)
	}
	if value != "" {
		values = slices.Insert(values, position, value)
	}
	ws.doc.SetKeywords(key, values...)
}

func (name FieldName) isDeclaredBy(declaration string) bool { return declaredName(declaration) == name }

func (name FieldName) hasChoicesIn(property string) bool {
	words := strings.Fields(property)
	return len(words) > 0 && strings.EqualFold(words[0], string(name)+choicesSuffix)
}

// choicesLine lists the choices for Emacs, which reads them as Lisp. It is "" for a field that has none.
func (f Field) choicesLine() string {
	choices := f.Choices()
	if len(choices) == 0 {
		return ""
	}
	words := []string{string(f.Name) + choicesSuffix}
	for _, choice := range choices {
		words = append(words, lispWord(f.stored(choice)))
	}
	return strings.Join(words, " ")
}

// lispWord quotes all but a plain word, since Lisp would read 1.10 as 1.1, and c# not at all.
func lispWord(text string) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	if lower := strings.ToLower(text); strings.Contains(letters, lower[:1]) && strings.Trim(lower, letters+"0123456789-_") == "" {
		return text
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}
