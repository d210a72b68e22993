package bench

import (
	"bytes"
	"testing"
	"time"

	"git-ws/cmd/internal/api/apitest"
)

func BenchmarkAPI(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		client := apitest.Start(b, f.Dir, nil, "-w", workspaceName)
		server := process(client.Process.Pid)
		// call stops the clock at the answer's last byte. To decode it is the client's own work.
		call := func(b *testing.B, method string, params apitest.Params) time.Duration {
			var answer []byte
			elapsed := timeOf(func() {
				client.Send(method, params)
				for answer == nil || bytes.HasPrefix(answer, []byte(`{"jsonrpc":"2.0","method"`)) {
					answer = client.ReadLine()
				}
			})
			if !bytes.Contains(answer[:min(len(answer), 64)], []byte(`"result"`)) {
				b.Fatalf("%s: %s", method, answer)
			}
			return elapsed
		}
		call(b, "subscribe", nil)
		for _, read := range []struct {
			name, method string
			params       apitest.Params
		}{
			{"status", "status", nil},
			{"show", "show", apitest.Params{"id": f.middle()}},
			{"list", "list", apitest.Params{"acts": false}},
			{"list-with-acts", "list", nil},
		} {
			b.Run(read.name, func(b *testing.B) {
				measure(b, 1.5, func() time.Duration { return call(b, read.method, read.params) })
				server.reportPeak(b, "MiB")
			})
		}
		b.Run("act", func(b *testing.B) {
			undo := true
			measure(b, 1.5, func() time.Duration {
				undo = !undo
				return call(b, "later", apitest.Params{"id": f.middle(), "seen": "any", "undo": undo})
			})
			server.reportPeak(b, "MiB")
		})
		b.Run("idle", func(b *testing.B) { reportIdle(b, server) })
	})
}
