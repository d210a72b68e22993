// Package hooktest tests an adapter with the payloads that its real client sent, which are in its testdata.
package hooktest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/hooks"
)

// Client is the adapter under test.
type Client struct{ hooks.Adapter }

// Captured returns one payload.
func Captured(tb testing.TB, name string) []byte {
	tb.Helper()
	payload, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	if err != nil {
		tb.Fatal(err)
	}
	return payload
}

// Event decodes a payload that must be sound.
func (c Client) Event(t *testing.T, payload []byte) hooks.Event {
	t.Helper()
	event, err := c.Decode(payload)
	if err != nil {
		t.Fatal(err)
	}
	return event
}

// Replay decodes a captured payload.
func (c Client) Replay(t *testing.T, name string) hooks.Event {
	t.Helper()
	return c.Event(t, Captured(t, name))
}

// WantRefused sees that the payloads are errors, as are those that are no event of any client's.
func (c Client) WantRefused(t *testing.T, payloads ...string) {
	t.Helper()
	for _, payload := range append(payloads, ``, `[]`, `{"session_id": 7}`) {
		if event, err := c.Decode([]byte(payload)); err == nil {
			t.Errorf("%q gave %+v", payload, event)
		}
	}
}

// WantIgnored sees that the payloads are no events, nor is an unknown one whose members have other types than usual.
func (c Client) WantIgnored(t *testing.T, payloads ...[]byte) {
	t.Helper()
	const unknown = `{"prompt": [], "tool_name": "Bash", "tool_input": 7, "hook_event_name": "OfALaterRelease", "session_id": {}}`
	for _, payload := range append(payloads, []byte(unknown)) {
		if event := c.Event(t, payload); event.Kind != hooks.Ignored {
			t.Errorf("%s gave %+v", payload, event)
		}
	}
}

// WantOutput sees what a decision on a captured payload prints.
func (c Client) WantOutput(t *testing.T, name string, decision hooks.Decision, want string) {
	t.Helper()
	if got, err := c.Encode(c.Replay(t, name), decision); err != nil || string(got) != want {
		t.Errorf("%s, %+v: %v\n got %s\nwant %s", name, decision, err, got, want)
	}
}

// Fuzz starts from every captured payload. Only JSON may be decoded, and a denial of it must be JSON or nothing.
func (c Client) Fuzz(f *testing.F) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.json"))
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		f.Add(Captured(f, strings.TrimSuffix(filepath.Base(path), ".json")))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		event, err := c.Decode(payload)
		if err != nil {
			return
		}
		output, err := c.Encode(event, hooks.Decision{Verdict: hooks.Deny, Text: string(payload)})
		if err != nil || !json.Valid(payload) || output != nil && !json.Valid(output) {
			t.Errorf("%+v gave %q, %v", event, output, err)
		}
	})
}
