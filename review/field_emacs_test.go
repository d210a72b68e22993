package review_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/review"
)

func TestEmacsOffersTheChoicesOfAField(t *testing.T) {
	if _, err := exec.LookPath("emacs"); err != nil {
		t.Skip("emacs is not installed")
	}
	options := []string{"nit", "needs work", "1.10", "c#", `a"b\`, "nil", "é", "?", "[x]", "'q", "a;b", "."}
	s := fresh(t)
	id := s.Raise("A")
	s.Do(ada, review.AddField{Name: "size", Type: "select(" + strings.Join(options, ",") + ")"})
	s.Do(ada, review.AddField{Name: "tested", Type: "checkbox"})
	s.Do(ada, review.AddField{Name: "due", Type: "date"})
	s.Do(ada, review.SetFields{ID: id, Values: review.TypedValues{"size": "nit", "tested": "no", "due": "2027-1-2"}})
	file := filepath.Join(t.TempDir(), "workspace.org")
	if err := os.WriteFile(file, s.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	emacs := exec.Command("emacs", "--batch", "-Q", "--eval", `(prefer-coding-system 'utf-8)`, file, "--eval", `(progn
		(goto-char (point-max))
		(write-region (mapconcat #'identity (org-property-get-allowed-values nil "size") ",") nil "offered")
		(search-backward ":size:") (org-property-next-allowed-value)
		(goto-char (point-max)) (search-backward ":tested:") (org-property-next-allowed-value)
		(goto-char (point-max)) (search-backward "02 Sat") (org-timestamp-up-day 1)
		(save-buffer))`)
	emacs.Dir = filepath.Dir(file)
	if output, err := emacs.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if offered, err := os.ReadFile(filepath.Join(emacs.Dir, "offered")); err != nil || string(offered) != strings.Join(options, ",") {
		t.Errorf("Emacs offers %s (%v)", offered, err)
	}
	saved, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	s.Do(ada, review.Edit{Base: s.Workspace, Saved: string(saved)})
	wantValues(t, s.Heading(id), "size=needs work tested=yes due=2027-01-03")
}
