package writers

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review/workspace"
)

func logging(t testing.TB) *Writer {
	t.Helper()
	repo, err := workspace.Open(gittest.New(t).Dir)
	succeed(t, err)
	t.Cleanup(func() { succeed(t, repo.Close()) })
	ws, err := repo.Ensure("login")
	succeed(t, err)
	return Named(ws, "claude")
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheOutputIsBoundedAndAReaderThatKeepsUpMissesNothing(t *testing.T) {
	writer := logging(t)
	const count = 1000 // which fill four parts
	var offset OutputOffset
	read := 0
	for n := range count {
		succeed(t, writer.Log(Output{Kind: ToolCalled, Text: fmt.Sprint(n, " ", strings.Repeat("x", 2*maxOutputText))}))
		if n%100 != 99 {
			continue
		}
		entries, next, err := ReadOutput(writer.Workspace, offset)
		succeed(t, err)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Text, strconv.Itoa(read)+" ") || entry.Writer != "claude" || entry.At.IsZero() {
				t.Fatalf("entry %d is %.80v", read, entry)
			}
			read++
		}
		offset = next
	}
	kept, _, err := ReadOutput(writer.Workspace, OutputOffset{part: 1, at: 5})
	succeed(t, err)
	if most := 2 * outputPartSize / maxOutputText; read != count || len(kept) < most/3 || len(kept) > most {
		t.Errorf("read %d of %d, and %d are kept", read, count, len(kept))
	}
}

func TestWritersLogAtOnce(t *testing.T) {
	writer := logging(t)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				if err := writer.Log(Output{Kind: ToolCalled, Text: strings.Repeat("x", maxOutputText)}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if entries, _, err := ReadOutput(writer.Workspace, OutputOffset{}); err != nil || len(entries) != 400 {
		t.Errorf("%d of 400 entries: %v", len(entries), err)
	}
}

func TestAHalfWrittenLineWaitsAndAGarbledOneIsPassedOver(t *testing.T) {
	writer := logging(t)
	succeed(t, appendOutput(writer.Workspace, []byte("\x00\x00\n"+`{"text":"ha`)))
	entries, offset, err := ReadOutput(writer.Workspace, OutputOffset{})
	if err != nil || len(entries) != 0 {
		t.Fatalf("read %v: %v", entries, err)
	}
	succeed(t, appendOutput(writer.Workspace, []byte(`lf"}`+"\n")))
	if entries, _, err = ReadOutput(writer.Workspace, offset); err != nil || len(entries) != 1 || entries[0].Text != "half" {
		t.Fatalf("read %v: %v", entries, err)
	}
}

func BenchmarkLog(b *testing.B) {
	writer := logging(b)
	for b.Loop() {
		succeed(b, writer.Log(Output{Kind: ToolCalled, Text: "Bash(go test ./...)"}))
	}
}
