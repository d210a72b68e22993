package screen

import (
	"slices"
	"strings"
	"testing"
)

func TestAFilterIsCutBeforeEachCondition(t *testing.T) {
	for line, want := range map[string][]string{
		"  ":                               nil,
		"severity = nit":                   {"severity = nit"},
		"owner=Ada Lovelace  due <= today": {"owner=Ada Lovelace", "due <= today"},
		"owner= größe!=1":                  {"owner=", "größe!=1"},
		"severity=major, nit":              {"severity=major, nit"},
	} {
		if got := splitConditions(line); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func FuzzAFilterLosesNoWord(f *testing.F) {
	f.Add("owner=Ada Lovelace due <= today")
	f.Fuzz(func(t *testing.T, line string) {
		if got := strings.Join(splitConditions(line), " "); !slices.Equal(strings.Fields(got), strings.Fields(line)) {
			t.Errorf("%q gives %q", line, got)
		}
	})
}
