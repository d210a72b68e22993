//go:build unix

package web_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"git-ws/cmd/internal/bintest"
)

// startPatience is for a cold start on a busy machine.
const startPatience = 3 * time.Minute

// chromium is the one browser that all tests open their tabs in, since it takes longer to start than they do to run.
var chromium struct {
	once    sync.Once
	browser context.Context //nolint:containedctx // It is how chromedp names a browser.
	err     error
	quit    func() error
}

func TestMain(m *testing.M) {
	bintest.Main(m)
	if chromium.quit == nil {
		return
	}
	if err := chromium.quit(); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

// startChromium returns the browser, and starts it if no test has yet.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
	if found < 0 && os.Getenv("CI") != "" {
		t.Fatal("CI is set, and there is no chromium on the PATH")
	} else if found < 0 {
		t.Skip("there is no chromium on the PATH, so the page is not tested in a browser")
	}
	chromium.once.Do(func() { chromium.err = launch(names[found]) })
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return chromium.browser
}

func launch(program string) error {
	home, err := os.MkdirTemp("", "git-ws-chromium-") // A test's own home would be removed under it.
	if err != nil {
		return err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WindowSize(1280, 800),
		chromedp.Env("HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home),
		chromedp.WSURLReadTimeout(startPatience), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // It does not start as root otherwise.
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, quit := chromedp.NewContext(allocator)
	chromium.browser, chromium.quit = browser, func() error {
		quit()
		release()
		return os.RemoveAll(home)
	}
	return chromedp.Do(browser)
}
