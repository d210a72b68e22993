package writers

import (
	"slices"
	"testing"
	"time"
)

func TestAnUpdateFoldsIntoItsOwnWritersCall(t *testing.T) {
	lines := FoldOutput(nil, []Output{
		{Writer: "a", Kind: ToolCalled, Text: "Bash(ls)"},
		{Writer: "b", Kind: ToolCalled, Text: "Bash(ls)"},
		{Writer: "a", Kind: Said, Text: "Bash(ls)"},
	})
	lines = FoldOutput(lines, []Output{
		{Writer: "a", Kind: ToolUpdated, Text: "Bash(ls)", Outcome: CallDenied},
		{Writer: "a", Kind: Worked, Took: time.Second},
		{Writer: "a", Kind: ToolUpdated, Text: "Bash(rm x)", Outcome: CallFailed},
	})
	var got []OutputOutcome
	for _, line := range lines {
		got = append(got, line.Outcome)
	}
	if want := []OutputOutcome{CallDenied, "", "", CallFailed}; !slices.Equal(got, want) {
		t.Errorf("outcomes are %q, want %q", got, want)
	}
}

func TestWordsAreOneSafeLine(t *testing.T) {
	if got, want := (Output{Kind: Said, Text: "a\x1b[2J\nb"}).Words(), `a\x1b[2J ↵ b`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestElapsedCarriesOverWhenItRounds(t *testing.T) {
	for text, want := range map[string]string{
		"0s": "0.0s", "440ms": "0.4s", "9.96s": "10s", "59.6s": "1m00s", "185s": "3m05s", "59m59.7s": "1h00m", "26h7m": "26h07m",
	} {
		d, err := time.ParseDuration(text)
		succeed(t, err)
		if got := Elapsed(d); got != want {
			t.Errorf("Elapsed(%s) = %s, want %s", text, got, want)
		}
	}
}
