package bench

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"git-ws/org"
	"git-ws/review/workspace"
)

// BenchmarkHugeFile reports the peak memory of commands, as a multiple of a workspace's file of 51 MiB.
func BenchmarkHugeFile(b *testing.B) {
	const mebibytes = 51
	f := newFixture(b, usualHeadings)
	f.Git("config", "maintenance.auto", "false") // No packer is to outlive the benchmark.
	front, headings := org.CutFront(f.Git("show", workspaceRef+":"+workspace.FileName) + "\n")
	ids := regexp.MustCompile(`:ID: \w+`)
	var text strings.Builder
	for text.WriteString(front); text.Len() < mebibytes<<20; {
		text.WriteString(ids.ReplaceAllStringFunc(headings, func(string) string { return ":ID: " + string(workspace.NewID()) }))
	}
	f.Git("update-ref", "-d", workspaceRef)
	f.start(b, []byte(text.String()))

	row := func(name string) {
		b.Run(name, func(b *testing.B) {
			b.Setenv("GIT_EDITOR", `echo '* TODO Explain this' >>`)
			peak := sync.OnceValue(func() float64 { return peakOf(b, command(f.Dir, "git-ws", name)) })
			for b.Loop() {
				peak()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(peak(), "MiB")
			b.ReportMetric(peak()/mebibytes, "files")
			b.ReportMetric(6, "target")
		})
	}
	row("edit")
	row("undo")

	// The remote is this repository, so that its git has nothing to pack, which would count as ours.
	const theirs = "refs/heads/workspaces/" + workspaceName
	base := f.Git("rev-parse", workspaceRef)
	f.ws(b, "raise", "Theirs")
	f.Git("update-ref", theirs, workspaceRef)
	f.Git("update-ref", workspaceRef, base)
	f.ws(b, "raise", "Ours")
	f.Git("remote", "add", "origin", fmt.Sprint("file://", f.Dir))
	row("pull")
}
