package claude_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"git-ws/hooks"
	"git-ws/hooks/claude"
)

func FuzzDecode(f *testing.F) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.json"))
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		payload, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		event, err := claude.Adapter{}.Decode(payload)
		if err != nil {
			return
		}
		output, err := claude.Adapter{}.Encode(event, hooks.Decision{Verdict: hooks.Deny, Text: string(payload)})
		if err != nil || !json.Valid(output) {
			t.Errorf("got %q, %v", output, err)
		}
	})
}
