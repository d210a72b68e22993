package bench

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// notePaint has every page note the time just after the first frame that has the first hunk.
const notePaint = `window.painted = new Promise((done) => {
	const look = () => requestAnimationFrame(() => (document.querySelector(".lines")?.textContent.includes("` + firstHunk + `") ? setTimeout(() => done(Date.now())) : look()));
	look();
})`

// BenchmarkReviewInChromium times from git ws review --web to the first hunk painted, in a browser that is running.
// The address goes straight to the browser, so the system's opener is not in it. If difit is there, it takes turns with it.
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
	_, err = chromedp.Call(browser, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: notePaint})
	check(b, err)
	for _, opener := range []string{"xdg-open", "open"} {
		check(b, os.WriteFile(filepath.Join(home, opener), []byte("#!/bin/sh\n"), 0o700))
	}
	b.Setenv("PATH", home+string(os.PathListSeparator)+os.Getenv("PATH"))

	atEachChange(b, func(b *testing.B, f *fixture) {
		var times, difitTimes []time.Duration
		for b.Loop() {
			if difit, found := findPeer("difit"); found {
				difitTimes = append(difitTimes, untilDifitReplies(b, f, difit))
			}
			check(b, chromedp.Do(browser, chromedp.Navigate("about:blank")))
			server := command(f.Dir, "git-ws", "review", "--web") // So that the process is the server's own.
			out, err := server.StdoutPipe()
			check(b, err)
			start := time.Now()
			check(b, server.Start())
			address, err := bufio.NewReader(out).ReadString('\n')
			check(b, err)
			check(b, chromedp.Do(browser, chromedp.Navigate(strings.TrimSpace(address))))
			times = append(times, time.UnixMilli(awaitIn(browser, b, "window.painted")).Sub(start))
			awaitIn(browser, b, `new Promise((done) => setInterval(() => document.querySelector("#shown[aria-busy=false] .file-rows > *") && done(0), 5))`)
			process(server.Process.Pid).reportPeak(b, "MiB")
			check(b, server.Process.Signal(os.Interrupt))
			check(b, server.Wait())
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(times).Seconds()*1000, "ms")
		if difitTimes != nil {
			b.ReportMetric(median(difitTimes).Seconds()*1000, "difit-ms")
		}
	})
}

// untilDifitReplies times from the command to its server's whole reply with the diff. No page is painted.
func untilDifitReplies(b *testing.B, f *fixture, program string) time.Duration {
	b.Helper()
	difit := reader{shows: "Reviewing", line: []string{program, "HEAD", "--no-open"}, env: []string{"HOME=" + b.TempDir()}}
	start := time.Now()
	ui := difit.open(b, f)
	defer func() { check(b, ui.Close()) }()
	port := regexp.MustCompile(`started on http://\S+:(\d+)`).FindStringSubmatch(ui.Output())
	if port == nil {
		b.Fatalf("difit gave no address:\n%s", ui.Output())
	}
	request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, "http://localhost:"+port[1]+"/api/diff", nil)
	check(b, err)
	reply, err := http.DefaultClient.Do(request)
	check(b, err)
	diff, err := io.ReadAll(reply.Body)
	check(b, errors.Join(err, reply.Body.Close()))
	if !bytes.Contains(diff, []byte(firstHunk)) {
		b.Fatalf("difit replied without the first hunk: %.200s", diff)
	}
	return time.Since(start)
}

func awaitIn(browser context.Context, b *testing.B, promise string) int64 {
	b.Helper()
	ctx, cancel := context.WithTimeout(browser, time.Minute)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[int64](promise, chromedp.EvalAwaitPromise))
	check(b, err)
	return value
}
