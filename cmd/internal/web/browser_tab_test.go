//go:build unix

package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const browserPatience = 90 * time.Second

// tab is a page in the browser. Its test fails if the page writes to the console, or asks for anything from elsewhere.
type tab struct {
	t   *testing.T
	ctx context.Context //nolint:containedctx // It is how chromedp names a tab.

	mu     sync.Mutex
	faults []string
}

func openTab(browser context.Context, t *testing.T, address string) *tab {
	t.Helper()
	page, home := &tab{t: t}, address[:strings.LastIndex(address, "/")+1]
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(func(event any) {
		if fault := faultIn(event, home); fault != "" {
			page.mu.Lock()
			defer page.mu.Unlock()
			page.faults = append(page.faults, fault)
		}
	}))
	page.ctx = ctx
	t.Cleanup(func() {
		defer closeTab()
		if faults := page.takeFaults(); len(faults) > 0 {
			t.Errorf("in the browser:\n%s", strings.Join(faults, "\n"))
		}
	})
	page.do(chromedp.Navigate(address))
	return page
}

func faultIn(event any, address string) string {
	home, _, _ := strings.Cut(address, "#")
	switch event := event.(type) {
	case *runtime.EventConsoleAPICalled:
		return fmt.Sprintf("a call of console.%s", event.Type)
	case *runtime.EventExceptionThrown:
		return event.ExceptionDetails.Text + " " + event.ExceptionDetails.Exception.Description
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" || event.Entry.Level == "warning" {
			return event.Entry.Text + " " + event.Entry.URL
		}
	case *network.EventRequestWillBeSent:
		if url := event.Request.URL; !strings.HasPrefix(url, home) && !strings.HasPrefix(url, "data:") {
			return "a request for " + url
		}
	}
	return ""
}

// takeFaults returns the faults so far, and forgets them.
func (p *tab) takeFaults() []string {
	p.t.Helper()
	p.holds(`true`) // Events come in order, so all earlier ones are here after this.
	p.mu.Lock()
	defer p.mu.Unlock()
	faults := p.faults
	p.faults = nil
	return faults
}

// logged waits for a fault that is due, and forgives it.
func (p *tab) logged(text string) {
	p.t.Helper()
	p.await("the console to say "+text, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		before := len(p.faults)
		p.faults = slices.DeleteFunc(p.faults, func(fault string) bool { return strings.Contains(fault, text) })
		return len(p.faults) < before
	})
}

// forgive forgets the faults so far that have a text.
func (p *tab) forgive(text string) {
	p.t.Helper()
	others := slices.DeleteFunc(p.takeFaults(), func(fault string) bool { return strings.Contains(fault, text) })
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = append(p.faults, others...)
}

// leave goes away from a page whose server has stopped, and forgives its failed requests.
func (p *tab) leave() {
	p.t.Helper()
	p.do(chromedp.Navigate("about:blank"))
	p.forgive("net::ERR_")
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func evaluate[T any](p *tab, expression string, values ...string) T {
	p.t.Helper()
	given, err := json.Marshal(append([]string{}, values...))
	if err != nil {
		p.t.Fatal(err)
	}
	const script = `((a, b, $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)]) => %s)(...%s)`
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](fmt.Sprintf(script, expression, given)))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return result
}

// holds evaluates a condition, in which a and b are the values, and $ and $$ find one element and all.
func (p *tab) holds(condition string, values ...string) bool {
	p.t.Helper()
	return evaluate[bool](p, "Boolean("+condition+")", values...)
}

func (p *tab) await(what string, met func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(browserPatience); !met(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %s; the page reads:\n%s", what, evaluate[string](p, `document.body.innerText`))
		}
	}
}

func (p *tab) until(condition string, values ...string) {
	p.t.Helper()
	p.await(fmt.Sprintf("%s with %q", condition, values), func() bool { return p.holds(condition, values...) })
}

// see waits for a text in an element that is displayed.
func (p *tab) see(selector, text string) {
	p.t.Helper()
	p.until(`$$(a).some((e) => e.checkVisibility() && e.textContent.includes(b))`, selector, text)
}

func (p *tab) lacks(selector string) {
	p.t.Helper()
	if p.holds(`$(a)`, selector) {
		p.t.Errorf("the page has %s:\n%s", selector, evaluate[string](p, `document.body.innerText`))
	}
}

// press types as a keyboard does. [chromedp.KeyEvent] would type a character even after the page has taken its key.
func (p *tab) press(keys string) {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, *event); err != nil {
				p.t.Fatal(err)
			}
		}
	}
}

// click presses what a pointer would hit in the middle of the element that opens on a text, once that is the element.
// Aiming and pressing are one step, since a live page may shift between two.
func (p *tab) click(selector, text string) {
	p.t.Helper()
	p.until(`$$(a).some((e) => {
		if (e.disabled || !e.textContent.trim().startsWith(b)) return false;
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect(), hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
		return e.contains(hit) && (hit.click(), true);
	})`, selector, text)
}

// point clicks with the mouse, which also moves the focus. It is for a page that stands still.
func (p *tab) point(selector, text string) {
	p.t.Helper()
	p.see(selector, text)
	p.pointAt(`$$(a).find((e) => e.textContent.includes(b))`, selector, text)
}

// pointAtNth clicks one of the elements that are displayed, if there are any.
func (p *tab) pointAtNth(selector string, nth int) {
	p.t.Helper()
	p.pointAt(`((all) => all[b % all.length])($$(a).filter((e) => e.checkVisibility()))`, selector, strconv.Itoa(nth))
}

func (p *tab) pointAt(element string, values ...string) {
	p.t.Helper()
	spot := evaluate[[]float64](p, `[`+element+`].filter(Boolean).flatMap((e) => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})`, values...)
	if len(spot) > 0 {
		p.do(chromedp.MouseClickXY(spot[0], spot[1]))
	}
}
