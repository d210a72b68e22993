package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/cmd/internal/run/runtest/journal"
)

// settling lets a runner finish with what went before. If it has not, the figure only gets worse.
const settling = 100 * time.Millisecond

func BenchmarkRun(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		w := f.runWriter(b, "ada")
		b.Run("prompt", func(b *testing.B) {
			measure(b, 10, func() time.Duration {
				defer w.awaitRest(b)
				return w.timeUntil(b, runtest.Prompted, "answer", f.middle(), "refine Is it so?")
			})
		})
		b.Run("cancel", func(b *testing.B) {
			measure(b, 10, func() time.Duration {
				defer w.awaitRest(b)
				w.timeUntil(b, runtest.Waiting, "answer", f.middle(), "hang")
				return w.timeUntil(b, runtest.Cancelled, "settle", f.middle())
			})
		})
		b.Run("idle", func(b *testing.B) {
			before := len(w.Events(runtest.Prompted))
			time.Sleep(time.Second)
			reportIdle(b, w.runner)
			b.ReportMetric(float64(len(w.Events(runtest.Prompted))-before), "turns")
		})
	})
}

// BenchmarkRunMemory reports the runner's peak as the turns go by. In each, the agent
// takes up a question, thinks, speaks, runs a command and puts the question down.
func BenchmarkRunMemory(b *testing.B) {
	f := newFixture(b, usualHeadings)
	w := f.runWriter(b, "ada", "--max-turns=100000")
	f.ws(b, "answer", f.middle(), `think Let me see; say Found it; run touch file; call set_workspace_state {"id":"{id}","act":"put-down"}; idle`)
	for turns := 100; turns <= 1000; turns += 100 {
		if w.AwaitNth(turns, runtest.Ended, ""); turns == 100 || turns%500 == 0 {
			w.runner.reportPeak(b, fmt.Sprintf("MiB-at-%d", turns))
		}
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkRunEightWriters times from the first of eight subjects, one for each writer, until all are closed.
func BenchmarkRunEightWriters(b *testing.B) {
	f := newFixture(b, usualHeadings)
	writers := make([]writer, 8)
	for i := range writers {
		writers[i] = f.runWriter(b, fmt.Sprint("writer", i))
	}
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		for _, w := range writers {
			f.ws(b, "raise", "--for", w.name, "tell It is so")
		}
		var took time.Duration
		for _, w := range writers {
			took = max(took, w.AwaitNth(len(times)+1, runtest.Replied, "close-for-sure").At.Sub(start))
		}
		times = append(times, took)
	}
	refusals := 0
	for _, w := range writers {
		for _, refusal := range w.Events(runtest.Refused) {
			if !strings.HasPrefix(refusal.Text, "Not closed yet") { // Every writer is asked whether it is sure.
				refusals++
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times).Seconds()*1000, "ms")
	b.ReportMetric(float64(refusals), "refusals")
}

// writer is the scripted agent under a runner.
type writer struct {
	*runtest.Agent
	name    string
	fixture *fixture
	runner  process
}

// runWriter returns once the writer rests.
func (f *fixture) runWriter(b *testing.B, name string, flags ...string) writer {
	b.Helper()
	agent := runtest.Writer(b, f.Repo, name)
	runner := command(f.Dir, "git-ws", append([]string{"run", name}, flags...)...)
	check(b, runner.Start())
	b.Cleanup(func() {
		check(b, runner.Process.Signal(os.Interrupt))
		check(b, runner.Wait())
	})
	w := writer{Agent: agent, name: name, fixture: f, runner: process(runner.Process.Pid)}
	w.Await(runtest.Began, "")
	w.awaitRest(b)
	return w
}

// awaitRest waits until no writer is starting or working.
func (w writer) awaitRest(b *testing.B) {
	b.Helper()
	for limit := time.Now().Add(time.Minute); ; time.Sleep(journal.Pace) {
		status := w.fixture.ws(b, "status", "--json")
		if !strings.Contains(status, `"activity":"starting"`) && !strings.Contains(status, `"activity":"working"`) {
			return
		}
		if time.Now().After(limit) {
			b.Fatalf("the writer does not rest: %s", status)
		}
	}
}

// timeUntil times from the start of a command until the agent has the event that follows from it.
func (w writer) timeUntil(b *testing.B, kind journal.Kind, args ...string) time.Duration {
	b.Helper()
	before := len(w.Events(kind))
	time.Sleep(settling)
	start := time.Now()
	w.fixture.ws(b, args...)
	time.Sleep(settling) // To read the journal meanwhile would take a core from the runner.
	return w.AwaitNth(before+1, kind, "").At.Sub(start)
}
