package proposal_test

import (
	"os"
	"strings"
	"testing"

	"git-ws/review/proposal"
)

func editOf(name, old, replacement string) []proposal.Action {
	return []proposal.Action{{Kind: proposal.Edit, File: name, Old: old, New: replacement}}
}

func (s site) applies(t *testing.T, actions []proposal.Action) proposal.Patch {
	t.Helper()
	patch, err := s.tree.Build(actions)
	check(t, err)
	check(t, s.apply(patch))
	return patch
}

func (s site) reverts(t *testing.T) {
	t.Helper()
	_, err := proposal.Revert(s.journal, s.record)
	check(t, err)
}

func TestThePatchIsInGitsFormAndTheFileStaysInItsOwn(t *testing.T) {
	for name, test := range map[string]struct{ attributes, before, after string }{
		"CRLF":              {"eol=crlf", "a\r\nb\r\n", "a\r\naño\r\nc\r\n"},
		"LF, though CRLF":   {"eol=crlf", "a\nb\n", "a\naño\nc\n"},
		"CRLF, though LF":   {"text=auto eol=lf", "a\r\nb\r\n", "a\r\naño\r\nc\r\n"},
		"mixed":             {"text", "a\nb\r\n", "a\naño\r\nc\r\n"},
		"Latin-1":           {"working-tree-encoding=latin1", "a\nb\n", "a\na\xf1o\nc\n"},
		"Latin-1 with CRLF": {"working-tree-encoding=latin1 text", "a\r\nb\r\n", "a\r\na\xf1o\r\nc\r\n"},
		"UTF-16":            {"working-tree-encoding=UTF-16LE", "a\x00\n\x00b\x00\n\x00", "a\x00\n\x00a\x00\xf1\x00o\x00\n\x00c\x00\n\x00"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, map[string]string{".gitattributes": "f " + test.attributes + "\n", "f": test.before})
			patch := s.applies(t, editOf("f", "b", "año\nc"))
			if s.Read("f") != test.after || !strings.HasSuffix(string(patch), " a\n-b\n+año\n+c\n") {
				t.Errorf("the file is %q, and the patch %q", s.Read("f"), patch)
			}
			if s.reverts(t); s.Read("f") != test.before {
				t.Errorf("the revert left %q", s.Read("f"))
			}
		})
	}
}

func TestAPatchFitsWhateverLineEndsACloneHas(t *testing.T) {
	windows := newSite(t, map[string]string{"f": "a\r\nb\r\n"})
	windows.Git("config", "core.autocrlf", "true")
	fromDisk, err := windows.tree.FromDiff("--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n a\r\n-b\r\n+c\r\n--- /dev/null\n+++ b/g\n@@ -0,0 +1 @@\n+g\n")
	check(t, err)
	unix := newSite(t, map[string]string{"f": "a\nb\n"})
	check(t, windows.apply(fromDisk))
	check(t, unix.apply(fromDisk))
	if got := windows.Read("f") + windows.Read("g") + unix.Read("f") + unix.Read("g"); got != "a\r\nc\r\ng\r\na\nc\ng\n" {
		t.Errorf("the files are %q", got)
	}

	windows.reverts(t)
	unconverted, err := newSite(t, map[string]string{"f": "a\r\nb\r\n"}).tree.Build(editOf("f", "b", "d"))
	check(t, err)
	if check(t, windows.apply(unconverted)); windows.Read("f") != "a\r\nd\r\n" {
		t.Errorf("a patch of the bytes on disk made %q", windows.Read("f"))
	}
}

func TestTextThatAFileCannotHoldOrGitWouldHideIsRefused(t *testing.T) {
	s := newSite(t, map[string]string{
		".gitattributes": "*.l1 working-tree-encoding=latin1\n*.key filter=crypt\n",
		"plain":          "\xf1 b\n", "f.l1": "b\n", "f.key": "b\n", "link": "b",
	})
	s.Git("config", "core.symlinks", "false")
	s.Git("update-index", "--add", "--cacheinfo", "120000,"+s.Git("hash-object", "-w", "link")+",link")
	for name, want := range map[string]string{"plain": "declares no encoding", "f.l1": "cannot be written in the encoding", "f.key": `filter "crypt"`, "link": "symbolic link"} {
		if _, err := s.tree.Build(editOf(name, "b", "€")); !isFault(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want a fault with %q", name, err, want)
		}
	}
}

func TestWithoutFileModesThePatchHasThoseOfTheIndex(t *testing.T) {
	s := newSite(t, map[string]string{"f": "a\n"})
	s.Commit("Start")
	s.Git("config", "core.fileMode", "false")
	check(t, os.Chmod(s.Path("f"), 0o755))
	patch, err := s.tree.FromDiff("diff --git a/f b/f\nold mode 100644\nnew mode 100755\n")
	if err != nil || !strings.Contains(string(patch), "old mode 100644\nnew mode 100755\n") {
		t.Errorf("got %q, %v", patch, err)
	}
	if patch := s.applies(t, editOf("f", "a", "b")); !strings.Contains(string(patch), " 100644\n") || s.contents(t)["f"] != `-rwxr-xr-x "b\n"` {
		t.Errorf("%q left %v", patch, s.contents(t))
	}
}

func TestARevertInACopyOfTheRepositoryLeavesTheOriginalAlone(t *testing.T) {
	s := newSite(t, map[string]string{"f": "a\n"})
	s.applies(t, editOf("f", "a", "b"))
	copied := t.TempDir()
	check(t, os.CopyFS(copied, os.DirFS(s.Dir)))
	_, err := proposal.Revert(proposal.Journal(copied+"/.git/journal"), copied+"/.git/applied/one")
	check(t, err)
	if data, err := os.ReadFile(copied + "/f"); err != nil || string(data) != "a\n" || s.Read("f") != "b\n" {
		t.Errorf("the copy has %q (%v), and the original %q", data, err, s.Read("f"))
	}
}
