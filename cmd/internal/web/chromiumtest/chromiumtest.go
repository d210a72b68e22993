// Package chromiumtest starts Chromium for tests, with a home of its own and no host but 127.0.0.1.
package chromiumtest

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
)

// startPatience is for a cold start on a busy machine.
const startPatience = 3 * time.Minute

// Find returns the browser's program, or "" if none is on the PATH.
func Find() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Start starts the browser. Quit ends it, and removes its home.
func Start(program string) (browser context.Context, quit func() error, _ error) {
	home, err := os.MkdirTemp("", "git-ws-chromium-") // A test's own home would be removed under it.
	if err != nil {
		return nil, nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1280, 800),
		chromedp.Env("HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home),
		chromedp.WSURLReadTimeout(startPatience), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // It does not start as root otherwise.
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, closeBrowser := chromedp.NewContext(allocator)
	quit = func() error {
		closeBrowser()
		release()
		return os.RemoveAll(home)
	}
	if err := chromedp.Do(browser); err != nil {
		return nil, nil, errors.Join(err, quit())
	}
	return browser, quit, nil
}
