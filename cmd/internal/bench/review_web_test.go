package bench

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// painted ends with the first frame after a text has come into the diff.
const painted = `new Promise((done) => {
	const look = () => requestAnimationFrame(() => (document.querySelector(".lines")?.textContent.includes("` + firstHunk + `") ? setTimeout(done, 0, true) : look()));
	look();
})`

// BenchmarkReviewInChromium times from git ws review --web to the first hunk painted, in a browser that is running.
// The address goes straight to the browser, so the system's opener is not in it.
func BenchmarkReviewInChromium(b *testing.B) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		b.Skip("there is no chromium on the PATH")
	}
	home := b.TempDir()
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WindowSize(1366, 768), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Env("HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	defer release()
	browser, quit := chromedp.NewContext(allocator)
	defer quit()
	check(b, chromedp.Do(browser))
	for _, opener := range []string{"xdg-open", "open"} {
		check(b, os.WriteFile(filepath.Join(home, opener), []byte("#!/bin/sh\n"), 0o700))
	}
	b.Setenv("PATH", home+string(os.PathListSeparator)+os.Getenv("PATH"))

	atEachChange(b, func(b *testing.B, f *fixture) {
		var times []time.Duration
		for b.Loop() {
			check(b, chromedp.Do(browser, chromedp.Navigate("about:blank")))
			server := command(f.Dir, "git-ws", "review", "--web") // So that the process is the server's own.
			out, err := server.StdoutPipe()
			check(b, err)
			times = append(times, timeOf(func() {
				check(b, server.Start())
				address, err := bufio.NewReader(out).ReadString('\n')
				check(b, err)
				check(b, chromedp.Do(browser, chromedp.Navigate(strings.TrimSpace(address))))
				awaitIn(browser, b, painted)
			}))
			awaitIn(browser, b, `new Promise((done) => setInterval(() => document.querySelector("[aria-busy=true]") || done(true), 5))`)
			process(server.Process.Pid).reportPeak(b, "MiB")
			check(b, server.Process.Signal(os.Interrupt))
			check(b, server.Wait())
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(times).Seconds()*1000, "ms")
	})
}

func awaitIn(browser context.Context, b *testing.B, promise string) {
	b.Helper()
	ctx, cancel := context.WithTimeout(browser, time.Minute)
	defer cancel()
	_, err := chromedp.Run(ctx, chromedp.Evaluate[bool](promise, chromedp.EvalAwaitPromise))
	check(b, err)
}
