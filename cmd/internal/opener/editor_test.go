package opener

import (
	"strings"
	"testing"
)

func TestEachEditorGetsTheLineItsOwnWay(t *testing.T) {
	for editor, want := range map[string]string{
		"vim":                          "+7 /a.go",
		"emacsclient -t":               "+7 /a.go",
		"code --wait":                  "--goto /a.go:7",
		`"/Apps/Sublime Text/subl" -w`: "/a.go:7",
		"env A=b hx":                   "/a.go:7",
		"idea --wait":                  "--line 7 /a.go",
	} {
		if got := strings.Join(editorArguments(editor, "/a.go", 7), " "); got != want {
			t.Errorf("%s gets %q, want %q", editor, got, want)
		}
	}
}
