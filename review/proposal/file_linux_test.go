package proposal

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
)

const otherUser = 54321

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type fixture struct {
	*gittest.Repo
	t       *testing.T
	tree    Tree
	root    *os.Root
	journal Journal
	record  string
}

func newFixture(t *testing.T, names ...string) fixture {
	repo := gittest.New(t)
	for _, name := range names {
		repo.Write(name, "old\n")
	}
	git, err := gitstore.Open(repo.Dir)
	ok(t, err)
	root, err := os.OpenRoot(repo.Dir)
	ok(t, err)
	t.Cleanup(func() { ok(t, closeAfter(root, git.Close())) })
	return fixture{repo, t, Tree{Git: git}, root, Journal(repo.Path(".git/journal")), repo.Path(".git/record")}
}

func (f fixture) apply(patch Patch, err error) {
	f.t.Helper()
	ok(f.t, err)
	files, err := patch.Files()
	ok(f.t, err)
	ok(f.t, f.tree.Apply(files, f.journal, f.record))
}

func (f fixture) revert() {
	f.t.Helper()
	_, err := Revert(f.journal, f.record)
	ok(f.t, err)
}

func (f fixture) version(name string) diskFile {
	f.t.Helper()
	found, err := read(f.root, name)
	ok(f.t, err)
	return found
}

func (f fixture) has(name, text string, like diskFile) {
	f.t.Helper()
	if like.Data = []byte(text); !reflect.DeepEqual(f.version(name), like) {
		f.t.Errorf("%s is %+v with %+v, want %+v with %+v", name, f.version(name), f.version(name).Extras, like, like.Extras)
	}
}

// acl lets the owner read and write, and another user read.
func acl() []byte {
	const owner, user, group, mask, others, anyID = 1, 2, 4, 16, 32, 1<<32 - 1
	encoded := binary.LittleEndian.AppendUint32(nil, 2)
	for _, entry := range [][3]uint32{{owner, 6, anyID}, {user, 4, otherUser}, {group, 0, anyID}, {mask, 4, anyID}, {others, 0, anyID}} {
		encoded = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(encoded, entry[0]|entry[1]<<16), entry[2])
	}
	return encoded
}

func TestAFileKeepsAllButItsContent(t *testing.T) {
	f := newFixture(t, "edited", "moved", "deleted", "plain")
	for _, name := range []string{"edited", "moved", "deleted"} {
		if os.Getuid() == 0 {
			ok(t, os.Chown(f.Path(name), otherUser, otherUser+1))
		}
		for key, value := range map[string][]byte{"user.note": []byte("mine"), "system.posix_acl_access": acl()} {
			if err := unix.Setxattr(f.Path(name), key, value, 0); err != nil {
				t.Skipf("this file system cannot set %s: %v", key, err)
			}
		}
		ok(t, os.Chmod(f.Path(name), 0o750|fs.ModeSetuid|fs.ModeSetgid))
	}
	ok(t, unix.Setxattr(f.Dir, "system.posix_acl_default", acl(), 0))
	ok(t, os.Link(f.Path("plain"), f.Path("twin")))
	special, plain := f.version("edited"), f.version("plain")
	if special.Mode&fs.ModeSetuid == 0 || len(special.Extras.Attributes) < 2 {
		t.Fatalf("the file reads as %+v with %+v", special, special.Extras)
	}

	for _, undo := range []func(){f.revert, func() { ok(t, os.Rename(f.record, string(f.journal))); ok(t, f.journal.Recover()) }} {
		f.apply(f.tree.Build([]Action{
			{Kind: Edit, File: "edited", Old: "old", New: "new"}, {Kind: Edit, File: "plain", Old: "old", New: "new"},
			{Kind: Move, File: "moved", To: "there"}, {Kind: Delete, File: "deleted"},
		}))
		f.has("edited", "new\n", special)
		f.has("there", "old\n", special)
		f.has("plain", "new\n", plain)
		f.has("twin", "old\n", plain)
		undo()
		for _, name := range []string{"edited", "moved", "deleted"} {
			f.has(name, "old\n", special)
		}
	}
}

func TestModesFollowTheUmaskAndOutlastARevert(t *testing.T) {
	f := newFixture(t, "f")
	ok(t, os.Chmod(f.Path("f"), 0o644))
	defer syscall.Umask(syscall.Umask(0o077))
	f.apply(f.tree.FromDiff("diff --git a/f b/f\nold mode 100644\nnew mode 100755\ndiff --git a/g b/g\nnew file mode 100755\n"))
	if changed, made := f.version("f").Mode, f.version("g").Mode; changed != 0o755 || made != 0o700 {
		t.Errorf("the modes are %v and %v", changed, made)
	}
	ok(t, os.Chmod(f.Path("f"), 0o700))
	if f.revert(); f.version("f").Mode != 0o600 {
		t.Errorf("the revert made the mode %v", f.version("f").Mode)
	}
}

// asOtherUser runs do on a thread that has no more rights to files than another user.
func asOtherUser(do func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // The thread ends with the goroutine.
		if err := unix.Setfsuid(otherUser); err != nil {
			done <- err
			return
		}
		done <- do()
	}()
	return <-done
}

func TestAnotherUsersFileIsWrittenInPlaceOrNotAtAll(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("it takes root to act as two users")
	}
	f := newFixture(t, "shared", "private")
	ok(t, os.Chmod(f.Dir, 0o777))
	ok(t, os.Chmod(f.Path("shared"), 0o666))
	write := func(name string) error {
		change, next := transaction{keepsAll: true}, f.version(name)
		next.Data = []byte("new\n")
		change.add(name, f.version(name), next)
		return asOtherUser(func() error { return change.write(f.root) })
	}
	shared := f.version("shared")
	ok(t, write("shared"))
	f.has("shared", "new\n", shared)
	if err := write("private"); err == nil || !strings.Contains(err.Error(), "would not keep its owner") || f.Read("private") != "old\n" {
		t.Errorf("got %v, and the file has %q", err, f.Read("private"))
	}
}

func TestAFileThatWasHalfWrittenInPlaceIsPutBack(t *testing.T) {
	for left, want := range map[string]string{"": "old\n", "ne": "old\n", "mine": "mine"} {
		f := newFixture(t, "f")
		f.apply(f.tree.Build([]Action{{Kind: Edit, File: "f", Old: "old", New: "new"}}))
		ok(t, os.Rename(f.record, string(f.journal)))
		f.Write(copiedName("f"), "new\n")
		f.Write("f", left)
		ok(t, f.journal.Recover())
		if strays, err := filepath.Glob(f.Path(".git-ws-*")); err != nil || len(strays) > 0 || f.Read("f") != want {
			t.Errorf("from %q came %q, beside %v (%v)", left, f.Read("f"), strays, err)
		}
	}
}
