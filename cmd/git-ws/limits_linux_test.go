package main_test

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

const (
	memoryCap = 400 << 20
	// hugeSize cannot be held under memoryCap, so a refusal shows that it was not read whole.
	hugeSize = memoryCap + 1<<20
)

// capped runs git ws, with a cap on the memory of each process that it starts.
func capped(t *testing.T, repo *gittest.Repo, input io.Reader, args ...string) (output string, exitCode int) {
	t.Helper()
	script := fmt.Sprintf(`ulimit -d %d && exec git ws "$@"`, memoryCap>>10)
	command := exec.CommandContext(t.Context(), "sh", append([]string{"-c", script, "sh"}, args...)...)
	command.Dir, command.Stdin = repo.Dir, input
	combined, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return string(combined), command.ProcessState.ExitCode()
}

// letters is text without an end.
type letters struct{}

func (letters) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat("a", len(buffer))), nil
}

func hugeBetween(before, after string) io.Reader {
	return io.MultiReader(strings.NewReader(before), io.LimitReader(letters{}, hugeSize), strings.NewReader(after))
}

func TestInputPastALimitIsRefusedInBoundedMemory(t *testing.T) {
	repo := newWorkspace(t)
	id := raise(repo, "Do this")
	before := repo.Git("for-each-ref")
	t.Setenv("GIT_EDITOR", fmt.Sprintf(`grow() { dd if=/dev/null of="$1" bs=1 seek=%d 2>/dev/null; }; grow`, hugeSize))
	for _, test := range []struct {
		command  string
		input    io.Reader
		limit    string
		exitCode int
	}{
		{"raise -", letters{}, "1 MiB", 1},
		{"answer " + id + " -", letters{}, "1 MiB", 1},
		{"reword " + id + " -", letters{}, "1 MiB", 1},
		{"new other --from -", letters{}, "64 MiB", 1},
		{"hook claude", letters{}, "32 MiB", 1},
		{"hook codex", letters{}, "32 MiB", 1},
		{"hook gemini", letters{}, "32 MiB", 1},
		{"mcp", hugeBetween(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"`, "\"}}\n"), "32 MiB", 0},
		{"edit", nil, "64 MiB", 1},
	} {
		output, exitCode := capped(t, repo, test.input, strings.Fields(test.command)...)
		if exitCode != test.exitCode || !strings.Contains(output, test.limit) {
			t.Errorf("%s exits with %d, and says: %.500s", test.command, exitCode, output)
		}
	}
	if after := repo.Git("for-each-ref"); after != before {
		t.Errorf("the refs were\n%s\nand are\n%s", before, after)
	}

	t.Setenv("GIT_EDITOR", "git show workspaces/login:workspace.org >")
	if output, exitCode := capped(t, repo, nil, "edit"); exitCode != 0 {
		t.Errorf("the file that was too large cannot be shortened: %.500s", output)
	}
}

func TestAHugeWorkspaceInASmallObjectIsRefusedInBoundedMemory(t *testing.T) {
	hub := gittest.New(t, "--bare")
	load := exec.CommandContext(t.Context(), "git", "-c", "core.bigFileThreshold=1m", "-c", "fastimport.unpackLimit=0", "-c", "pack.compression=1", "fast-import", "--quiet")
	load.Dir, load.Stderr = hub.Dir, os.Stderr
	load.Stdin = hugeBetween(fmt.Sprintf("commit refs/workspaces/huge\ncommitter %s <%s> 1000000000 +0000\ndata 0\nM 100644 inline workspace.org\ndata %d\n",
		gittest.Name, gittest.Email, hugeSize), "\n")
	if err := load.Run(); err != nil {
		t.Fatal(err)
	}
	repo := newWorkspace(t)
	repo.Git("remote", "add", "origin", hub.Dir)
	refuses := func(repo *gittest.Repo, args ...string) {
		t.Helper()
		if output, exitCode := capped(t, repo, nil, args...); exitCode != 1 || !strings.Contains(output, "64 MiB") {
			t.Errorf("%q exits with %d, and says: %.500s", args, exitCode, output)
		}
	}
	refuses(repo, "pull")
	if taken := repo.Git("for-each-ref", "refs/workspaces/huge"); taken != "" {
		t.Errorf("the pull took %s", taken)
	}
	for _, command := range []string{"status", "list", "show --org", "raise Something"} {
		refuses(hub, strings.Fields("-w huge "+command)...)
	}
}

// packOfADelta holds a small blob, and a delta that repeats it to the given size.
func packOfADelta(t *testing.T, size int) string {
	t.Helper()
	const baseSize, blobKind, deltaKind, copyAllOfBase = 64 << 10, 3, 6, 0x80
	pack := []byte("PACK\x00\x00\x00\x02\x00\x00\x00\x02")
	add := func(kind byte, prefix, data []byte) {
		pack = binary.AppendUvarint(append(pack, 0x80|kind<<4|byte(len(data)&15)), uint64(len(data)>>4))
		buffer := bytes.NewBuffer(append(pack, prefix...))
		deflater := zlib.NewWriter(buffer)
		_, err := deflater.Write(data)
		if err := errors.Join(err, deflater.Close()); err != nil {
			t.Fatal(err)
		}
		pack = buffer.Bytes()
	}
	start := len(pack)
	add(blobKind, nil, bytes.Repeat([]byte("a"), baseSize))
	sizes := binary.AppendUvarint(binary.AppendUvarint(nil, baseSize), uint64(size))
	add(deltaKind, []byte{byte(len(pack) - start)}, append(sizes, bytes.Repeat([]byte{copyAllOfBase}, size/baseSize)...))
	sum := sha1.Sum(pack)
	return string(append(pack, sum[:]...))
}

func TestAHugeWorkspaceInADeltaIsRefusedInBoundedMemory(t *testing.T) {
	for size, refusal := range map[int]string{65 << 20: "64 MiB", hugeSize: "over limit"} {
		hub := gittest.New(t, "--bare")
		hub.Pipe(packOfADelta(t, size), "index-pack", "--stdin")
		blobs := hub.Git("cat-file", "--batch-all-objects", "--batch-check=100644 blob %(objectname)\t%(objectsize)")
		tree := hub.Pipe(strings.Replace(blobs, fmt.Sprint("\t", size), "\tworkspace.org", 1), "mktree")
		hub.Git("update-ref", "refs/workspaces/huge", hub.Git("commit-tree", "-m", "huge", tree))
		repo := newWorkspace(t)
		repo.Git("remote", "add", "origin", hub.Dir)
		if output, exitCode := capped(t, repo, nil, "pull"); exitCode == 0 || !strings.Contains(output, refusal) {
			t.Errorf("with %d bytes, the pull exits with %d, and says: %.500s", size, exitCode, output)
		}
		if taken := repo.Git("for-each-ref", "refs/workspaces/huge"); taken != "" {
			t.Errorf("the pull took %s", taken)
		}
		raise(repo, "Still working")
	}
}

func TestMillionsOfShortHeadingsOrLinesAreRefusedInBoundedMemory(t *testing.T) {
	for line, limit := range map[string]string{"* x\n": "300000 headings", "\n": "3000000 lines"} {
		text := "#+WORKSPACE: t\n" + strings.Repeat(line, 8<<20/len(line)) + "end\n"
		hub, repo := gittest.New(t, "--bare"), newWorkspace(t)
		tree := hub.Pipe("100644 blob "+hub.Pipe(text, "hash-object", "-w", "--stdin")+"\tworkspace.org\n", "mktree")
		hub.Git("update-ref", "refs/workspaces/many", hub.Git("commit-tree", "-m", "many", tree))
		repo.Git("remote", "add", "origin", hub.Dir)
		repo.Write("many.org", text)
		t.Setenv("GIT_EDITOR", "cp many.org")
		for _, command := range []string{"new other --from many.org", "pull", "edit"} {
			if output, exitCode := capped(t, repo, nil, strings.Fields(command)...); exitCode != 1 || !strings.Contains(output, limit) {
				t.Errorf("%s exits with %d, and says: %.500s", command, exitCode, output)
			}
		}
	}
}
