package install

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAPathIsSpelledAsItIsStored(t *testing.T) {
	root := t.TempDir()
	if err := os.MkdirAll(filepath.Join(root, "Code", "Écran"), 0o700); err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{"code/éCRAN": "Code/Écran", "Code/Écran": "Code/Écran", "CODE/missing": "Code/missing"} {
		if got := spelledAsStored(filepath.Join(root, typed)); got != filepath.Join(root, want) {
			t.Errorf("%s is spelled %s, want %s", typed, got, want)
		}
	}
}
