package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// process is the id of one that is running.
type process int

// reportPeak reports the most memory that it has used so far, in MiB, where the system tells.
func (p process) reportPeak(b *testing.B, unit string) {
	b.Helper()
	if runtime.GOOS == "linux" {
		b.ReportMetric(p.procNumber(b, "status", "VmHWM:")/1024, unit)
	}
}

// reportIdle reports the share of one core that a process takes while nothing happens.
func reportIdle(b *testing.B, p process) {
	b.Helper()
	busy := func() float64 { return p.procNumber(b, "task/*/schedstat", "") }
	before := busy()
	for b.Loop() {
		time.Sleep(100 * time.Millisecond)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*(busy()-before)/float64(b.Elapsed()), "%CPU")
}

// procNumber adds up the number that follows a label in each of the process's files that match.
func (p process) procNumber(b *testing.B, pattern, label string) (sum float64) {
	b.Helper()
	files, err := filepath.Glob(fmt.Sprintf("/proc/%d/%s", p, pattern))
	check(b, err)
	if len(files) == 0 {
		b.Skipf("the kernel has no /proc/PID/%s", pattern)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		check(b, err)
		_, after, _ := strings.Cut(string(text), label)
		var number float64
		_, err = fmt.Sscan(after, &number)
		check(b, err)
		sum += number
	}
	return sum
}
