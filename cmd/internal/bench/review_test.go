package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/gitstore/gittest"
)

const (
	// firstHunk is in the first changed line of the first file, and changeSubject is the commit's.
	firstHunk     = "firstHunk"
	changeSubject = "Check it all"
)

// atEachChange runs a benchmark on a small and a large change. Each is one commit on a branch, and is under review.
func atEachChange(b *testing.B, benchmark func(*testing.B, *fixture)) {
	b.Run("small", func(b *testing.B) { benchmark(b, newChange(b, 49, 530)) })
	b.Run("large", func(b *testing.B) { benchmark(b, newChange(b, 618, 32_000)) })
}

// newChange edits so many files, so that about so many lines are added or removed.
func newChange(b *testing.B, files, lines int) *fixture {
	b.Helper()
	f, edits := &fixture{Repo: gittest.New(b)}, (lines+files)/files/2
	sources := goFiles(b, ".", files, 6*edits+1, 3000)
	for _, source := range sources {
		f.Write(source.path, source.text)
	}
	f.Commit("Start")

	f.Git("switch", "--quiet", "--create", "change")
	for i, source := range sources {
		text := strings.Split(source.text, "\n")
		for edit := range edits {
			text[edit*len(text)/edits] += " // checked"
		}
		if i == 0 {
			text[0] = "// " + firstHunk
		}
		f.Write(source.path, strings.Join(text, "\n"))
	}
	f.Commit(changeSubject)
	f.Git("gc", "--quiet")
	f.ws(b, "review")
	return f
}

// reader is a program that shows a change, and a text that is on screen once it has.
type reader struct {
	name, shows string
	line, env   []string
}

// BenchmarkReview times from the command to the first hunk on screen, beside lazygit and delta if they are there.
func BenchmarkReview(b *testing.B) {
	atEachChange(b, func(b *testing.B, f *fixture) {
		ours := reader{name: "ws", shows: firstHunk, line: []string{"git", "ws", "review"}}
		b.Run("first-hunk", func(b *testing.B) {
			readers, times := append([]reader{ours}, peerReaders(b)...), map[string][]time.Duration{}
			for b.Loop() {
				for _, each := range readers {
					var ui screen
					times[each.name] = append(times[each.name], timeOf(func() { ui = each.open(b, f) }))
					ui.quit(b)
				}
			}
			b.ReportMetric(0, "ns/op")
			for name, all := range times {
				b.ReportMetric(median(all).Seconds()*1000, name+"-ms")
			}
		})

		ours.line = []string{"git-ws", "review"} // So that the process is the UI's own.
		ui := ours.open(b, f)
		defer func() { check(b, ui.Close()) }()
		ui.Still(time.Second)
		for name, key := range map[string]string{"page": "pgdown", "next-file": "]"} {
			b.Run(name, func(b *testing.B) { measure(b, 2, func() time.Duration { return ui.press(b, key) }) })
			check(b, ui.Press("g"))
		}
		b.Run("idle", func(b *testing.B) {
			check(b, ui.Type("/no such words\r")) // It reads every file.
			ui.see(b, "No match")
			ui.Still(time.Second)
			reportIdle(b, process(ui.Pid()))
			process(ui.Pid()).reportPeak(b, "MiB")
		})
	})
}

// peerReaders are those that are installed. Each has an empty home. Lazygit is done when it lists the commit.
func peerReaders(b *testing.B) (readers []reader) {
	b.Helper()
	home, config := b.TempDir(), filepath.Join(b.TempDir(), "lazygit.yml")
	env := []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home, "XDG_STATE_HOME=" + home, "XDG_CACHE_HOME=" + home}
	if lazygit, found := findPeer("lazygit"); found {
		check(b, os.WriteFile(config, []byte("disableStartupPopups: true\nupdate: {method: never}\ngit: {autoFetch: false}\n"), 0o600))
		readers = append(readers, reader{"lazygit", changeSubject, []string{lazygit, "--use-config-file", config}, env})
	}
	if delta, found := findPeer("delta"); found {
		readers = append(readers, reader{"delta", firstHunk, []string{"sh", "-c", `git diff main... | "$0" --paging=always`, delta}, env})
	}
	return readers
}

func findPeer(name string) (path string, found bool) {
	path, err := exec.LookPath(filepath.Join(os.Getenv(peersVariable), name))
	if err != nil {
		path, err = exec.LookPath(name)
	}
	return path, err == nil
}

func (r reader) open(b *testing.B, f *fixture) screen {
	b.Helper()
	cmd := command(f.Dir, r.line[0], r.line[1:]...)
	cmd.Env = append(tuitest.Environ(), r.env...)
	terminal, err := tuitest.Start(cmd, tuitest.Size{Width: 120, Height: 40})
	check(b, err)
	ui := screen{terminal}
	ui.see(b, r.shows)
	return ui
}

// quit ends a program and its children by its own key, which may have to close a view first.
func (ui screen) quit(b *testing.B) {
	b.Helper()
	check(b, ui.Type("qq"))
	_, err := ui.Wait()
	check(b, err)
	check(b, ui.Close())
}
