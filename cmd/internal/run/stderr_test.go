package run

import (
	"io"
	"strings"
	"testing"
	"unicode/utf8"
)

// The throws are shortened from those of Node 24.
var causes = map[string]string{
	"node:fs:561\n  return binding.open(\n                 ^\n\nError: ENOENT: no such file or directory, open 'a.json'\n" +
		"    at Object.openSync (node:fs:561:18)\n    at node:internal/main/run_main_module:33:47 {\n  errno: -2,\n  code: 'ENOENT'\n}\n\nNode.js v24.16.0\n": "Error: ENOENT: no such file or directory, open 'a.json'",

	"  throw err;\n  ^\n\nError: Cannot find module 'x'\nRequire stack:\n- /a.js\n- /b.js\n" +
		"    at require (node:internal/modules/helpers:153:16)\n\nNode.js v24.16.0\n": "Error: Cannot find module 'x' | Require stack: | - /a.js",

	"TypeError: outer\n    at Object.<anonymous> (/a.js:1:16) {\n  [cause]: Error: inner\n      at Object.<anonymous> (/a.js:1:45)\n}\n": "TypeError: outer",

	"/a.js:1\nthrow e\n^\nout of cheese\n(Use `node --trace-uncaught ...` to show where the exception was thrown)\n\nNode.js v24.16.0\n": "throw e | ^ | out of cheese",

	"Error: long ago\n    at f (/a.js:1:1)\nusage:\n  frob FILE\n  frob --all": "usage: | frob FILE | frob --all",

	"": "",
}

func tailOf(tb testing.TB, text string) []string {
	tb.Helper()
	var stderr tail
	if _, err := io.WriteString(&stderr, text); err != nil {
		tb.Fatal(err)
	}
	return stderr.lines()
}

func TestTheCauseIsTheMessageOfAThrow(t *testing.T) {
	for stderr, want := range causes {
		if got := causeIn(tailOf(t, stderr)); got != want {
			t.Errorf("got %q, want %q, from:\n%s", got, want, stderr)
		}
	}
}

func TestALongStderrSaysWhatIsLeftOut(t *testing.T) {
	lines := tailOf(t, "first\n"+strings.Repeat("1234567\n", tailSize/8))
	if len(lines) != tailSize/8+1 || !strings.Contains(lines[0], "6 bytes") {
		t.Errorf("there are %d lines, from %q", len(lines), lines[0])
	}
}

func FuzzCauseIn(f *testing.F) {
	for stderr := range causes {
		f.Add(stderr)
	}
	f.Fuzz(func(t *testing.T, stderr string) {
		if cause := causeIn(tailOf(t, stderr)); !utf8.ValidString(cause) || strings.Contains(cause, "\n") || utf8.RuneCountInString(cause) > 1000 {
			t.Errorf("the cause is no short line: %q", cause)
		}
	})
}
