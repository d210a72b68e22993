package proposal_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"io/fs"
	"testing"
)

// The first release kept no owners or attributes in a journal, nor where the journal was.
func TestAJournalOfTheFirstReleaseIsRevertedAndRecovered(t *testing.T) {
	type version struct {
		Exists bool
		Mode   fs.FileMode
		Data   []byte
	}
	type fingerprint struct {
		Exists, Executable bool
		Sum                [sha256.Size]byte
	}
	type step struct {
		Name   string
		Before version
		After  fingerprint
	}
	for _, name := range []string{".git/applied/one", ".git/journal"} {
		s := newSite(t, map[string]string{"edited": "new\n"})
		var encoded bytes.Buffer
		check(t, gob.NewEncoder(&encoded).Encode(struct {
			Top   string
			Steps []step
		}{s.Dir, []step{
			{"edited", version{true, 0o600, []byte("old\n")}, fingerprint{Exists: true, Sum: sha256.Sum256([]byte("new\n"))}},
			{"deleted", version{true, 0o750, []byte("gone\n")}, fingerprint{Sum: sha256.Sum256(nil)}},
		}}))
		if s.Write(name, encoded.String()); s.journal.IsOpen() {
			check(t, s.journal.Recover())
		} else {
			s.reverts(t)
		}
		same(t, name, s.contents(t), map[string]string{"edited": `-rw------- "old\n"`, "deleted": `-rwxr-x--- "gone\n"`})
	}
}
