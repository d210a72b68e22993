package gitstore

import (
	"cmp"
	"fmt"
	"os"
	"strings"
)

// Identity is whom git commit would name as the author, or [ErrNoIdentity].
func (r *Repo) Identity() (Person, error) {
	config, err := r.Config()
	if err != nil {
		return Person{}, err
	}
	stated := func(variable, field string) string {
		if value, set := os.LookupEnv(variable); set {
			return value
		}
		return cmp.Or(config.Get("author."+field), config.Get("user."+field))
	}
	person := Person{Name: stated("GIT_AUTHOR_NAME", "name"), Email: stated("GIT_AUTHOR_EMAIL", "email")}
	if takenAsIs(person.Name) && takenAsIs(person.Email) {
		return person, nil
	}
	signature, err := r.Var("GIT_AUTHOR_IDENT")
	if said(err, "identity unknown", "ident name", "disallowed characters") {
		return Person{}, fmt.Errorf("%w: run `git config --global user.name \"Your Name\"` "+
			"and `git config --global user.email you@example.org`", ErrNoIdentity)
	}
	person, _ = parseSignature(signature)
	return person, err
}

// takenAsIs reports whether every git would use a name or an address without
// guessing or tidying it.
func takenAsIs(text string) bool {
	return text != "" && text == signatureText(text) && text == strings.Trim(text, `.,:;"'\`)
}

// Var returns one of git's logical variables, such as GIT_EDITOR or GIT_PAGER.
func (r *Repo) Var(name string) (string, error) { return gitIn(r.dir, "var", name).line() }
