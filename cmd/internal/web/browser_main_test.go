//go:build unix

package web_test

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"git-ws/cmd/internal/bintest"
	"git-ws/cmd/internal/web/chromiumtest"
)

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
	program := chromiumtest.Find()
	if program == "" && os.Getenv("CI") != "" {
		t.Fatal("CI is set, and there is no chromium on the PATH")
	} else if program == "" {
		t.Skip("there is no chromium on the PATH, so the page is not tested in a browser")
	}
	chromium.once.Do(func() { chromium.browser, chromium.quit, chromium.err = chromiumtest.Start(program) })
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return chromium.browser
}
