package bench

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/review/prompt"
)

// openBullet is on the screen once: under the question that is open.
const openBullet = "it says little"

func (f *fixture) measureFirstScreen(b *testing.B) {
	measure(b, 15, func() time.Duration {
		var ui screen
		defer func() { check(b, ui.Close()) }()
		return timeOf(func() { ui = f.open(b) })
	})
}

func BenchmarkTUI(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		b.Run("first-screen", f.measureFirstScreen)

		ui := f.open(b)
		defer func() { check(b, ui.Close()) }()
		b.Run("key", func(b *testing.B) {
			key, back := "b", "f"
			measure(b, 2, func() time.Duration {
				key, back = back, key
				return ui.press(b, key)
			})
		})
		b.Run("write", func(b *testing.B) {
			client := f.connect(b)
			defer func() { check(b, client.Close()) }()
			round := 0
			measure(b, 10, func() time.Duration {
				round++
				label := fmt.Sprintf("Is wording %d better?", round)
				ui.rest()
				return timeOf(func() {
					call(b, client, prompt.QuestionTool, mcpclient.Args{"id": f.ids[2], "label": label, "note": "why :: it is new"})
					ui.see(b, label)
				})
			})
			process(ui.Pid()).reportPeak(b, "MiB")
		})
		b.Run("idle", func(b *testing.B) {
			ui.Still(time.Second)
			reportIdle(b, process(ui.Pid()))
		})
	})
}

func BenchmarkTUIDiff(b *testing.B) {
	f := newFixture(b, 10)
	var before, after strings.Builder
	for line := range 25_000 {
		fmt.Fprintf(&before, "var limit%d = compute(%[1]d, \"old\")\n", line)
		fmt.Fprintf(&after, "var limit%d = compute(%[1]d, \"new\")\n", line)
	}
	f.Write("large.go", before.String())
	f.Commit("Add a large file")
	f.Write("large.go", after.String())
	f.Commit("Change all of it")
	f.ws(b, "settle", string(f.ids[0]))
	client := f.connect(b)
	call(b, client, prompt.QuestionTool, mcpclient.Args{
		"id": f.ids[1], "label": "Is all this needed?", "note": "why :: " + openBullet, "file": "large.go", "line": 12_500, "revspec": "HEAD^!",
	})
	check(b, client.Close())

	ui := f.open(b)
	defer func() { check(b, ui.Close()) }()
	opening := timeOf(func() {
		check(b, ui.Press("d"))
		ui.see(b, "limit12505")
	})
	measure(b, 2, func() time.Duration { return ui.press(b, "pgdown") })
	b.ReportMetric(opening.Seconds()*1000, "ms-to-open")
	process(ui.Pid()).reportPeak(b, "MiB")
}

// screen is the running UI. Its times include the emulator's, which stands in for a terminal's.
type screen struct{ *tuitest.Terminal }

// open returns once the first question shows.
func (f *fixture) open(b *testing.B) screen {
	b.Helper()
	cmd := command(f.Dir, "git-ws")
	cmd.Env = tuitest.Environ()
	terminal, err := tuitest.Start(cmd, tuitest.Size{Width: 120, Height: 40})
	check(b, err)
	ui := screen{terminal}
	ui.see(b, openBullet)
	return ui
}

func (ui screen) see(b *testing.B, text string) {
	b.Helper()
	_, err := ui.See(text)
	check(b, err)
}

// rest leaves the screen still between rounds. A fixed pause would start each at the same point of a frame.
func (ui screen) rest() tuitest.Screen {
	const least = 25 * time.Millisecond
	return ui.Still(least + rand.N(least))
}

// press times from a key until the screen changes.
func (ui screen) press(b *testing.B, key string) time.Duration {
	b.Helper()
	before := ui.rest()
	return timeOf(func() {
		check(b, ui.Press(key))
		_, err := ui.Until("a change", func(now tuitest.Screen) bool { return !reflect.DeepEqual(now, before) })
		check(b, err)
	})
}
