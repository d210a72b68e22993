package editing_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/review/editing"
	"git-ws/review/writers"
)

func TestABufferOfAnEarlierEditTakesNothingBack(t *testing.T) {
	w := watch(t, "Lock it?")
	first := must(editing.OpenCopy(w.ws))
	buffer := must(os.ReadFile(first.Path))
	must(first.Commit(writers.InTurn))
	must(0, first.Close())
	w.ask("", "Log it?")

	second := must(editing.OpenCopy(w.ws))
	must(0, os.MkdirAll(filepath.Dir(first.Path), 0o777))
	must(0, os.WriteFile(first.Path, append(buffer, "surely\n"...), 0o600))
	must(second.Commit(writers.InTurn))
	must(0, second.Close())
	if text := string(must(w.ws.Read()).Bytes()); !strings.Contains(text, "Log it?") {
		t.Errorf("the workspace is:\n%s", text)
	}
	if _, err := editing.OpenCopy(w.ws); err == nil || !strings.Contains(err.Error(), first.Path) {
		t.Errorf("the next edit gave %v, and should name the stray save", err)
	}
}
