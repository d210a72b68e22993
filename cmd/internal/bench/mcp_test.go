package bench

import (
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review/prompt"
)

func BenchmarkMCP(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		b.Run("start", func(b *testing.B) {
			measure(b, 4, func() time.Duration {
				var client *mcpclient.Client
				defer func() { check(b, client.Close()) }()
				return timeOf(func() { client = f.connect(b) })
			})
		})

		client := f.connect(b)
		defer func() { check(b, client.Close()) }()
		b.Run("wake", func(b *testing.B) { measure(b, 10, func() time.Duration { return f.wake(b, client) }) })

		yours := string(f.ids[0])
		f.ws(b, "yes", yours)
		b.Run("list", func(b *testing.B) {
			measure(b, 1.5, func() time.Duration { return call(b, client, prompt.ListTool, nil) })
		})
		b.Run("act", func(b *testing.B) {
			next, after := "work", "put-down"
			measure(b, 1.5, func() time.Duration {
				next, after = after, next
				return call(b, client, prompt.StateTool, mcpclient.Args{"id": yours, "act": after})
			})
		})
		b.Run("question", func(b *testing.B) {
			at := f.places[len(f.places)/2]
			measure(b, 3, func() time.Duration {
				return call(b, client, prompt.QuestionTool, mcpclient.Args{
					"label": "Is this right?", "note": []string{"why :: it changed"},
					"file": at.File, "line": at.Line, "revspec": revspec,
				})
			})
		})
	})
}

func (f *fixture) connect(b *testing.B) *mcpclient.Client {
	b.Helper()
	client, err := mcpclient.Start(b.Context(), mcpclient.Options{Dir: f.Dir, Flags: []string{"-w", workspaceName}})
	check(b, err)
	return client
}

func call(b *testing.B, client *mcpclient.Client, tool string, args mcpclient.Args) time.Duration {
	b.Helper()
	return timeOf(func() {
		if result, err := client.Call(b.Context(), tool, args); err != nil || result.IsError {
			b.Fatalf("%s: %v %s", tool, err, result.Text)
		}
	})
}

// wake times from the start of git ws answer until a waiting writer has the listing.
func (f *fixture) wake(b *testing.B, client *mcpclient.Client) time.Duration {
	b.Helper()
	woken := make(chan time.Time, 1)
	go func() {
		defer func() { woken <- time.Now() }()
		result, err := client.Call(b.Context(), prompt.WaitTool, nil)
		if err != nil || !strings.Contains(result.Text, f.middle()) {
			b.Errorf("the wait gave %q, %v", result.Text, err)
		}
	}()
	for !b.Failed() && !strings.Contains(f.ws(b, "status", "--json"), `"waiting"`) {
		time.Sleep(time.Millisecond)
	}
	start := time.Now()
	f.ws(b, "answer", f.middle(), "yes")
	elapsed := (<-woken).Sub(start)
	f.ws(b, "settle", f.middle())
	return elapsed
}
