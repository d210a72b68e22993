//go:build e2e && linux

package vscode_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"git-ws/cmd/internal/web/chromiumtest"
)

const patience = 90 * time.Second

// screenshots is read at once, since a test clears git's variables.
var screenshots = os.Getenv("GIT_WS_SCREENSHOTS")

// window is VS Code in a browser of its own, worked with the mouse and the keyboard.
type window struct {
	t    *testing.T
	ctx  context.Context //nolint:containedctx // It is how chromedp names a tab.
	quit func() error
}

func openWindow(t *testing.T, address string) *window {
	t.Helper()
	ctx, quit, err := chromiumtest.Start(chromiumtest.Find())
	must(t, err)
	w := &window{t, ctx, quit}
	t.Cleanup(func() { must(t, w.quit()) })
	must(t, chromedp.Do(ctx, chromedp.EmulateViewport(1400, 900), chromedp.Navigate(address)))
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// evaluate runs a script in which all(selector, text) lists the displayed elements that have the text, in them or as their label.
func evaluate[T any](w *window, expression string, values ...string) T {
	w.t.Helper()
	given, err := json.Marshal(append([]string{}, values...))
	must(w.t, err)
	const script = `((a, b, c) => {
		const all = (selector, text) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility() &&
			(e.textContent + " " + (e.ariaLabel ?? "")).replaceAll("\u00a0", " ").includes(text));
		return %s;
	})(...%s)`
	result, err := chromedp.Run(w.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, expression, given)))
	must(w.t, err)
	return result
}

func (w *window) await(what string, met func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(patience); !met(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.photograph("failure")
			w.t.Fatalf("waited in vain for %s; the window reads:\n%s", what, evaluate[string](w, `document.body.innerText`))
		}
	}
}

func (w *window) until(condition string, values ...string) {
	w.t.Helper()
	w.await(fmt.Sprintf("%s with %q", condition, values), func() bool { return evaluate[bool](w, "Boolean("+condition+")", values...) })
}

func (w *window) see(selector, text string) {
	w.t.Helper()
	w.until(`all(a, b).length`, selector, text)
}

func (w *window) miss(selector, text string) {
	w.t.Helper()
	w.until(`!all(a, b).length`, selector, text)
}

// seeUnder waits until the line of code just above a thread has a text.
func (w *window) seeUnder(code, thread string) {
	w.t.Helper()
	w.until(`all(".comment-body", b).map((e) => e.closest(".review-widget")).some((thread) => thread && all(".view-line", a).some((line) =>
		Math.abs(thread.getBoundingClientRect().top - line.getBoundingClientRect().bottom - 4) < 12))`, code, thread)
}

// aim returns the middle of an element, once it stands still with nothing over it.
func (w *window) aim(element string, values ...string) (x, y float64) {
	w.t.Helper()
	var last [2]float64
	w.await(fmt.Sprintf("%s with %q", element, values), func() bool {
		before := last
		last = evaluate[[2]float64](w, `((e) => {
			const box = e?.getBoundingClientRect(), x = box?.x + Math.min(box?.width / 2, 120), y = box?.y + box?.height / 2;
			return e?.parentElement.contains(document.elementFromPoint(x, y)) ? [x, y] : [0, 0];
		})(`+element+`)`, values...)
		return last[0] > 0 && last == before
	})
	return last[0], last[1]
}

func (w *window) click(selector, text string) {
	w.t.Helper()
	must(w.t, chromedp.Do(w.ctx, chromedp.MouseClickXY(w.aim(`all(a, b)[0]`, selector, text))))
}

// clickIn clicks something in the thread that has a text.
func (w *window) clickIn(thread, selector, text string) {
	w.t.Helper()
	x, y := w.aim(`all(a, b).find((e) => e.closest(".review-widget")?.textContent.includes(c))`, selector, text, thread)
	must(w.t, chromedp.Do(w.ctx, chromedp.MouseClickXY(x, y)))
}

func (w *window) hover(selector, text string) {
	w.t.Helper()
	x, y := w.aim(`all(a, b)[0]`, selector, text)
	_, err := chromedp.Call(w.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseMoved", X: x, Y: y})
	must(w.t, err)
}

func (w *window) press(key string, modifiers ...kb.Modifier) {
	w.t.Helper()
	events := kb.Encode([]rune(key)[0])
	down, up := events[0], events[len(events)-1]
	for _, modifier := range modifiers {
		down.Modifiers |= int64(modifier)
	}
	if key == kb.Enter && modifiers == nil {
		down.Text = key
	}
	for _, event := range []*input.DispatchKeyEventParams{down, up} {
		_, err := chromedp.Call(w.ctx, input.DispatchKeyEvent, *event)
		must(w.t, err)
	}
}

func (w *window) write(text string) {
	w.t.Helper()
	_, err := chromedp.Call(w.ctx, input.InsertText, input.InsertTextParams{Text: text})
	must(w.t, err)
}

// reply types in the box of the thread that has a text, and sends nothing.
func (w *window) reply(thread, text string) {
	w.t.Helper()
	w.clickIn(thread, ".review-thread-reply-button", "")
	w.writeInBox(text)
}

func (w *window) writeInBox(text string) {
	w.t.Helper()
	w.until(`document.activeElement.closest(".review-widget .monaco-editor")?.closest(".review-widget")`)
	w.write(text)
	w.see(".review-widget .view-line", text)
	w.until(`document.activeElement.closest(".review-widget").querySelector(".monaco-button:not(.secondary, .disabled)")`)
}

// command runs one from the palette.
func (w *window) command(title string) {
	w.t.Helper()
	w.press(kb.F1)
	w.until(`document.activeElement.closest(".quick-input-widget")`)
	w.write(title)
	w.see(".quick-input-list .monaco-list-row.focused", title)
	w.press(kb.Enter)
}

// photograph saves a picture of the window, if GIT_WS_SCREENSHOTS names a directory.
func (w *window) photograph(name string) {
	w.t.Helper()
	if screenshots != "" {
		picture, err := chromedp.Call(w.ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{})
		must(w.t, err)
		must(w.t, os.WriteFile(filepath.Join(screenshots, "vscode-"+name+".png"), picture.Data, 0o600))
	}
}
