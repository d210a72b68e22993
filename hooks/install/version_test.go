package install

import "testing"

func FuzzVersionIn(f *testing.F) {
	for text, want := range map[string]Version{
		"2.1.358 (Claude Code)\n": {2, 1, 358}, "tool v0.10.2-beta": {0, 10, 2}, "after 1.2 came 3.4.5": {3, 4, 5}, "": {}, "1.2": {},
	} {
		if got, found := versionIn(text); got != want || found != (want != Version{}) {
			f.Errorf("%q gave %v, %t", text, got, found)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		version, _ := versionIn(text)
		if again, found := versionIn(version.String()); again != version || !found {
			t.Errorf("%q gave %v, which reads back as %v", text, version, again)
		}
	})
}
