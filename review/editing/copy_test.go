package editing_test

import (
	"encoding/json"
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

func TestAnEditThatWasLeftIsResumed(t *testing.T) {
	for _, firstRelease := range []bool{false, true} {
		w := watch(t, "Lock it?")
		left := must(editing.OpenCopy(w.ws))
		text := must(os.ReadFile(left.Path))
		must(0, os.WriteFile(left.Path, append(text, "* TODO Explain this\n"...), 0o600))
		must(0, left.Close())
		if dir := filepath.Dir(left.Path); firstRelease { // It kept the base's text in the JSON.
			must(0, os.Remove(filepath.Join(dir, "base")))
			must(0, os.WriteFile(filepath.Join(dir, "base.json"), must(json.Marshal(map[string][]byte{"org": text})), 0o600))
		}
		w.ask("", "Log it?")

		resumed := must(editing.OpenCopy(w.ws))
		must(resumed.Commit(writers.InTurn))
		must(0, resumed.Close())
		if text := must(w.ws.Read()).Text(); !strings.Contains(text, "Log it?") || !strings.Contains(text, "Explain this") {
			t.Errorf("with firstRelease %v, the workspace is:\n%s", firstRelease, text)
		}
	}
}
