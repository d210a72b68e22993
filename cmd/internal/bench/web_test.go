package bench

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

// BenchmarkWeb times what the server does for a page, to the last byte. The browser's share is not in it.
func BenchmarkWeb(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		server := command(f.Dir, "git-ws", "web")
		out, err := server.StdoutPipe()
		check(b, err)
		check(b, server.Start())
		defer func() {
			check(b, server.Process.Signal(os.Interrupt))
			check(b, server.Wait())
		}()
		address, err := bufio.NewReader(out).ReadString('\n')
		check(b, err)

		for _, part := range []struct{ name, route string }{
			{"load", ""}, {"thread", "thread?id=" + f.middle()}, {"diff", "diff?id=" + f.middle()},
		} {
			b.Run(part.name, func(b *testing.B) {
				size := download(b, strings.TrimSpace(address)+part.route)
				for b.Loop() {
					download(b, strings.TrimSpace(address)+part.route)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms")
				b.ReportMetric(float64(size)/(1<<10), "KiB")
				process(server.Process.Pid).reportPeak(b, "MiB")
			})
		}
	})
}

func download(b *testing.B, address string) int64 {
	b.Helper()
	response, err := http.Get(address)
	check(b, err)
	defer func() { check(b, response.Body.Close()) }()
	if response.StatusCode != http.StatusOK {
		b.Fatal(response.Status)
	}
	size, err := io.Copy(io.Discard, response.Body)
	check(b, err)
	return size
}
