package main_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"git-ws/gitstore/gittest"
)

// diskVariable names the directory on which the test, run again in namespaces of its own, mounts its disk.
const diskVariable = "TRIAL_DISK"

func TestTrialOfAFullDiskAndAReadOnlyOne(t *testing.T) {
	dir := os.Getenv(diskVariable)
	if dir == "" {
		runInOwnNamespaces(t)
		return
	}
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=4m"); err != nil {
		t.Skip("cannot mount a tmpfs:", err)
	}
	source, teammate := sharedWorkspace(t)
	if err := os.CopyFS(dir, os.DirFS(source.Dir)); err != nil {
		t.Fatal(err)
	}
	repo := gittest.At(t, dir)
	tried, refused := 0, 0
	// try runs each write on a disk that spoil has spoilt, and again after mend.
	try := func(cause string, spoil, mend func()) {
		theirs := fmt.Sprint(pulledWords, tried)
		raise(teammate, theirs)
		for _, write := range [][]string{
			{"raise", "Own"}, {"pull"}, {"rename", "login", "other"}, {"rename", "other", "login"}, {"delete", "--yes", "login"}, {"restore", "login"},
		} {
			write = append([]string{"ws"}, write...)
			before := workspaceRefs(repo)
			spoil()
			_, err := repo.Try(write...)
			if len(wantNothingAccepted(t, repo)) == 1 {
				wantIn(t, repo.Git("ws", "show"), pulledWords+" first")
				repo.Git("ws", "status")
				repo.Git("ws", "log")
			}
			mend()
			if tried++; err == nil {
				continue
			}
			refused++
			// Of a ref that it cannot write, git fetch gives only the path.
			if said := strings.ToLower(err.Error()); !strings.Contains(said, cause) && (write[1] != "pull" || !strings.Contains(said, "couldn't write")) {
				t.Errorf("the error does not say %q: %v", cause, err)
			}
			if after := workspaceRefs(repo); after == before || strings.Contains(after, before) && write[1] == "rename" {
				repo.Git(write...)
			} else if write[1] == "raise" || write[1] == "pull" {
				t.Errorf("%q failed, yet moved\n%s\nto\n%s", write, before, after)
			}
		}
		wantIn(t, repo.Git("show", "workspaces/login:workspace.org"), theirs)
		wantNothingAccepted(t, repo)
	}

	// With a page more each time, a write gets one step further.
	for pages := range gittest.Size(3, 12) {
		try("no space left", func() { fillDisk(t, repo.Path("ballast"), pages) }, func() { repo.Remove("ballast") })
	}
	remount := func(flags uintptr) func() {
		return func() {
			if err := unix.Mount("", dir, "", unix.MS_REMOUNT|flags, ""); err != nil {
				t.Fatal(err)
			}
		}
	}
	try("read-only file system", remount(unix.MS_RDONLY), remount(0))
	repo.Git("fsck", "--strict")
	if t.Logf("%d writes, of which %d were refused", tried, refused); refused == 0 {
		t.Error("the disk never got in the way")
	}
}

func workspaceRefs(repo *gittest.Repo) string { return repo.Git("for-each-ref", "refs/workspaces") }

// fillDisk writes a file that leaves only so many pages free.
func fillDisk(t *testing.T, path string, pages int) {
	t.Helper()
	if err := os.WriteFile(path, make([]byte, 8<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
		t.Fatalf("filling the disk gave %v", err)
	}
	info, err := os.Stat(path)
	if err == nil {
		err = os.Truncate(path, info.Size()-int64(pages*os.Getpagesize()))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func runInOwnNamespaces(t *testing.T) {
	t.Helper()
	var output bytes.Buffer
	again := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	again.Env, again.Stdout, again.Stderr = append(os.Environ(), diskVariable+"="+gittest.TempDir(t)), &output, &output
	again.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	if err := again.Start(); err != nil {
		t.Skip("cannot make a mount namespace:", err)
	}
	if err := again.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &output)
	}
	if strings.Contains(output.String(), "--- SKIP") {
		t.Skip(&output)
	}
	t.Log(&output)
}
