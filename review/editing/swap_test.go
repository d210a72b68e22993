package editing

import (
	"os"
	"path/filepath"
	"testing"
)

func TestExchangingInStepsSwapsTwoFiles(t *testing.T) {
	dir := t.TempDir()
	aside, path := filepath.Join(dir, "aside"), filepath.Join(dir, "file")
	for _, file := range []string{aside, path} {
		if err := os.WriteFile(file, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := exchangeInSteps(aside, path); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{aside: path, path: aside} {
		if text, err := os.ReadFile(file); string(text) != want {
			t.Errorf("%s holds %q (%v)", file, text, err)
		}
	}
	if left, err := os.ReadDir(dir); len(left) != 2 {
		t.Errorf("it left %v (%v)", left, err)
	}
}
