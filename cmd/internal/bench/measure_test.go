package bench

import (
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"git-ws/cmd/internal/bintest"
	"git-ws/gitstore/gittest"
)

func TestMain(m *testing.M) { bintest.Main(m) }

// measure reports the median of what timed returns, in milliseconds and in
// commits. The unit is taken between the rounds, so that both feel the same
// noise. Target is the most commits that it should take at 300 headings.
func measure(b *testing.B, target float64, timed func() time.Duration) {
	b.Helper()
	small := newSmallRepo(b)
	against(b, "commits", target, func() time.Duration {
		return run(b, command(small.Dir, "git", "commit", "--quiet", "--allow-empty", "--message", "unit"))
	}, timed)
}

func newSmallRepo(b *testing.B) *gittest.Repo {
	b.Helper()
	repo := gittest.New(b)
	repo.Write("README", "small\n")
	repo.Commit("Start")
	return repo
}

// against is measure with another unit.
func against(b *testing.B, name string, target float64, unit, timed func() time.Duration) {
	b.Helper()
	unit()
	timed()
	againstCold(b, math.MaxInt, name, target, unit, timed)
}

// againstCold is against for what takes seconds: it does not warm up, and runs at most some rounds.
func againstCold(b *testing.B, rounds int, name string, target float64, unit, timed func() time.Duration) {
	b.Helper()
	var units, times []time.Duration
	for b.Loop() {
		if len(times) < rounds {
			units, times = append(units, unit()), append(times, timed())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times).Seconds()*1000, "ms")
	b.ReportMetric(float64(median(times))/float64(median(units)), name)
	if target > 0 {
		b.ReportMetric(target, "target")
	}
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

func command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	return cmd
}

// run times a whole process, with its output going to a pipe.
func run(b *testing.B, cmd *exec.Cmd) time.Duration {
	b.Helper()
	return timeOf(func() { output(b, cmd) })
}

func output(b *testing.B, cmd *exec.Cmd) string {
	b.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func timeOf(do func()) time.Duration {
	start := time.Now()
	do()
	return time.Since(start)
}

// reportMemory runs a command once more, and reports the most memory that it used.
func reportMemory(b *testing.B, cmd *exec.Cmd) {
	b.Helper()
	b.ReportMetric(peakOf(b, cmd), "MiB")
}

var peakProgram = sync.OnceValues(func() (string, error) { return bintest.Build("git-ws/cmd/internal/bench/peak") })

// peakOf runs a command, and returns the most MiB that it or one of its children used.
func peakOf(b *testing.B, cmd *exec.Cmd) float64 {
	b.Helper()
	peak, err := peakProgram()
	check(b, err)
	watched := command(cmd.Dir, peak, cmd.Args...)
	watched.Stdin, watched.Env = cmd.Stdin, cmd.Env
	said := strings.Fields(output(b, watched)) // The figure follows the command's own messages.
	bytes, err := strconv.ParseFloat(said[len(said)-1], 64)
	check(b, err)
	return bytes / (1 << 20)
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// atEachSize runs a benchmark on a small, a usual and a large workspace.
func atEachSize(b *testing.B, benchmark func(*testing.B, *fixture)) {
	for _, size := range []int{10, 300, 3000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) { benchmark(b, newFixture(b, size)) })
	}
}
