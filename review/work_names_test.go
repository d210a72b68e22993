package review

import (
	"slices"
	"testing"
)

func FuzzNamesOfWorkReadBack(f *testing.F) {
	f.Add("a [1].md", `"quoted"`)
	f.Add("日本\n語", "\xff\\")
	f.Fuzz(func(t *testing.T, first, second string) {
		splitNames(first) // It may have been typed by hand.
		if names := []string{first, second}; first != "" && second != "" && !slices.Equal(splitNames(joinNames(names)), names) {
			t.Errorf("%q read back as %q", names, splitNames(joinNames(names)))
		}
	})
}
