package review

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Is reports whether two people have one email address.
func (p Person) Is(other Person) bool {
	return p.Email != "" && strings.EqualFold(p.Email, other.Email)
}

// Short is the person's name, or their address if they have none.
func (p Person) Short() string { return cmp.Or(p.Name, p.Email) }

// typedPerson reads a name, an address or both, as they are typed or pasted.
func typedPerson(text string) Person {
	trim := func(text string) string {
		return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"'“”‘’<>@,;\ufeff", r) })
	}
	name, email, hasBoth := strings.Cut(text, "<")
	if !hasBoth && strings.Contains(trim(text), "@") {
		name, email = "", text
	}
	return Person{Name: strings.Join(strings.Fields(trim(name)), " "), Email: strings.TrimPrefix(trim(email), "mailto:")}
}

// closeness says how well a typed name fits the person: 2 for their whole name, 1 for
// some words of it or for their address up to the @, and 0 for not at all.
func (p Person) closeness(name string) int {
	words := func(text string) []string {
		return strings.FieldsFunc(unaccented(strings.ToLower(text)), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",.-_", r) })
	}
	login, _, _ := strings.Cut(p.Email, "@")
	typed, own := words(name), words(p.Name)
	switch {
	case len(typed) == 0:
		return 0
	case len(typed) > 1 && slices.Equal(typed, own):
		return 2
	case slices.Equal(typed, words(login)) || !slices.ContainsFunc(typed, func(word string) bool { return !slices.Contains(own, word) }):
		return 1
	}
	return 0
}

// unaccented leaves out the accents of letters, which not every keyboard has.
func unaccented(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Diacritic, r) && unicode.Is(unicode.Inherited, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

// FindPerson returns the one of some people that a typed name or address means. If it means
// none of them, it returns what was typed, and known is false. It refuses one that means several.
func FindPerson(text string, among []Person) (found Person, known bool, _ error) {
	if err := checkEncoding("The name", text); err != nil {
		return Person{}, false, err
	}
	typed := typedPerson(text)
	if typed == (Person{}) || strings.ContainsFunc(typed.Email, unicode.IsSpace) || strings.ContainsAny(typed.Email, ",;") || strings.Count(typed.Email, "@") > 1 {
		return Person{}, false, refuse(BadInput, "%s does not name one person. Give a name or an email address, or name nobody to tell everyone.", shortQuote(text))
	}
	var matches []Person
	best := 1
	for _, person := range among {
		if person.Is(typed) {
			return person, true, nil
		}
		switch closeness := person.closeness(typed.Name); {
		case typed.Email != "":
		case closeness > best:
			best, matches = closeness, []Person{person}
		case closeness == best && !slices.ContainsFunc(matches, person.Is):
			matches = append(matches, person)
		}
	}
	switch len(matches) {
	case 0:
		return typed, false, nil
	case 1:
		return matches[0], true, nil
	}
	refusal := refuse(BadInput, "%s could be %d people. Give the email address of one:", shortQuote(text), len(matches))
	for _, match := range matches {
		refusal.Details = append(refusal.Details, withoutControls(match.String()))
	}
	return Person{}, false, refusal
}

// Person is someone as git knows them.
type Person struct {
	Name, Email string
}

// String gives the person as Name <email>.
func (p Person) String() string { return p.Name + " <" + p.Email + ">" }

func parsePerson(text string) Person {
	name, email, _ := strings.Cut(text, "<")
	return Person{Name: strings.TrimSpace(name), Email: strings.TrimSuffix(email, ">")}
}
