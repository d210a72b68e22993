package toolcall

import (
	"strings"
	"unicode"
)

// scope is what gives a command's words their meaning as paths.
type scope struct {
	dir string
	// variables are those that the line sets. All its scopes share them.
	variables map[string]string
}

func newScope(site Site) scope {
	return scope{dir: site.Dir, variables: map[string]string{
		"HOME":           home(),
		"XDG_STATE_HOME": stateHome(),
		"GIT_DIR":        site.CommonDir,
	}}
}

// path returns the full path that a word names.
func (s scope) path(word string) string {
	if path := absolute(s.dir, s.expand(word)); len(path) <= maxPath {
		return path
	}
	return unknownDir
}

// in returns the scope after a change of directory.
func (s scope) in(dir string) scope {
	s.dir = s.path(dir)
	return s
}

func (s scope) set(name, word string) {
	if value := s.expand(word); len(value) <= maxPath {
		s.variables[name] = value
	}
}

// expand replaces a variable that opens a word, which is what decides where a path leads.
func (s scope) expand(word string) string {
	text, found := strings.CutPrefix(word, "$")
	if !found {
		return word
	}
	text, braced := strings.CutPrefix(text, "{")
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	name := text[:len(text)-len(rest)]
	if braced {
		_, rest, _ = strings.Cut(rest, "}")
	}
	if name == "PWD" {
		return s.dir + rest
	}
	if value, known := s.variables[name]; known {
		return value + rest
	}
	return unknownDir + rest
}
