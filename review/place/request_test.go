package place

import (
	"testing"

	"git-ws/review"
)

func TestParseRequest(t *testing.T) {
	for text, want := range map[string]Request{
		"a.go":       {File: "a.go"},
		"a.go:3":     {File: "a.go", Line: 3},
		"a.go:3-9":   {File: "a.go", Line: 3, EndLine: 9},
		"a:b.go":     {File: "a:b.go"},
		"12:30:7":    {File: "12:30", Line: 7},
		"42":         {File: "42"},
		`C:\a.go:12`: {File: `C:\a.go`, Line: 12},
	} {
		if got, err := ParseRequest(text); got != want || err != nil {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", ":3", "a:0", "a:-1", "a:3-", "a:3-0", "a:9-3", "a:1-2-3", "a:99999999999999999999"} {
		if got, err := ParseRequest(text); err == nil {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}

func FuzzParseRequest(f *testing.F) {
	f.Add("dir/a:b.go:3-9")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := ParseRequest(text)
		if err != nil {
			return
		}
		printed := review.Place{Path: first.File, Line: first.Line, EndLine: first.EndLine}.String()
		if again, err := ParseRequest(printed); err != nil || again.File != first.File || again.lines() != first.lines() {
			t.Errorf("%q is %+v, but printed and read again it is %+v, %v", text, first, again, err)
		}
	})
}

func TestLanguage(t *testing.T) {
	for name, want := range map[string]string{
		"a/b.go": "go", "x.PY": "python", "Makefile": "makefile", "LICENSE": "text", "a.": "text",
		"a.sh :eval yes": "text", "a.py pyi": "text",
	} {
		if got := language(name); got != want {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
}
