// Package orgtest makes text that is hard on an Org file, for property tests.
package orgtest

import (
	"flag"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Fragments are pieces of text that mean something to Org, to an editor or to a workspace.
func Fragments() []string {
	return []string{
		" ", "  ", "\t", "\u00a0", "\u200b", "\ufeff", "\u2028", "\u0085", "\x00", "\x1b[2J", "\x7f", "\f", "␛", "␀", "␡",
		"a", "é界🙂", "?", "*", "* ", "** ", "* DONE x", ",", ",* x", "a **b**", "#", "# ", "+", "|", "- ", "--- ", "~", `\`,
		"TODO", "DONE ", "WAIT ", "COMMENT ", "[#A]", "[#1] ", ":", "::", " :: ", " : ", " :tag:", ":ARCHIVE:", "me: ", "writer: ",
		":PROPERTIES:", ":END:", ":ID: x", "CLOSED: [2027-01-02 Sat]", "#+TODO: a | x", "#+GOAL: x", "#+CALL: f()",
		"#+begin_src sh", "#+end_src", "#+BEGIN_QUOTE", "#+end_quote", "[", "]", "[[", "]]", "][",
		"[[id:nowhere][x]]", "[[file:a.go::1][a.go:1]]", "[[file:pictures/a.png]]", "[[https://example.org]]",
		"what :: ", "option 1 :: ", "said on « ", " »", " (old)",
		"[[elisp:(kill-emacs)]]", "<shell:ls>", "elisp", "SHELL:ls", "src_sh{ls}", "call_f()", "{{{m}}}", "@@html:<b>@@",
		"%%(diary)", "<%%(diary)>", "Local Variables", "Local Variables:", "eval: (kill-emacs)", "End:", "-*- mode: sh -*-",
	}
}

// Line makes valid UTF-8 with no line end in it.
func Line() *rapid.Generator[string] { return joined(Fragments()) }

// Text makes valid UTF-8 of any number of lines.
func Text() *rapid.Generator[string] {
	return joined(append([]string{"\n", "\n", "\n\n", "\r\n", "\r"}, Fragments()...))
}

func joined(fragments []string) *rapid.Generator[string] {
	// Rapid favours small numbers, so an index would favour the first fragments.
	return rapid.Custom(func(t *rapid.T) string {
		var text strings.Builder
		for _, pick := range rapid.SliceOfN(rapid.Uint32(), 0, 6).Draw(t, "fragments") {
			text.WriteString(fragments[int(pick%uint32(len(fragments)))])
		}
		return text.String()
	})
}

// Check tests a property, on the same inputs each time unless -rapid.seed names others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if setting := flag.Lookup(name); setting.Value.String() == setting.DefValue {
			if err := setting.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// CheckMany is like [Check] on a given number of inputs. The test cannot be parallel.
func CheckMany(t *testing.T, inputs int, property func(*rapid.T)) {
	t.Helper()
	setting := flag.Lookup("rapid.checks").Value
	set := func(value string) {
		if err := setting.Set(value); err != nil {
			t.Fatal(err)
		}
	}
	defer set(setting.String())
	set(strconv.Itoa(inputs))
	Check(t, property)
	t.Logf("%d random inputs", inputs)
}
