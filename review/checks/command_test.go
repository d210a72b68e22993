package checks

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheStartOfACommandIsShared(t *testing.T) {
	for command, want := range map[string]string{
		"make test": "make test", "go test ./...": "go test …", "npm run test:unit secret": "npm run test:unit …",
		"make TOKEN=secret": "make …", "make -psecret": "make …", "/home/ada/bin/login secret": "login …", "TOKEN=a/secret make": "…",
	} {
		if got := startOf(strings.Fields(command)); got != want {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}

func TestOutputIsShownAsText(t *testing.T) {
	got := Lines([]byte("\x1b[32mok\x1b[0m\r\n10%\r100%\n\x1b[2J\tx"))
	if want := []string{"ok", "100%", `\x1b[2J    x`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
