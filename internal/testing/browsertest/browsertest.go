// Package browsertest drives headless Chromium, for the tests of the report and the triage page.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is generous, for a busy machine. A passing test never waits it out.
const patience = 45 * time.Second

// Browser is a tab of headless Chromium. An uncaught exception, or anything that
// the page's Content-Security-Policy has to block, fails the test.
type Browser struct {
	t   *testing.T
	ctx context.Context
}

// New starts Chromium, or skips the test when there is none.
func New(t *testing.T) *Browser {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findChromium(t)), chromedp.WindowSize(1280, 900), chromedp.StartTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to run as root with it
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	process, stopProcess := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopProcess)
	return open(process, t)
}

// Tab opens another tab, which lasts as long as t.
func (b *Browser) Tab(t *testing.T) *Browser { return open(b.ctx, t) }

func open(parent context.Context, t *testing.T) *Browser {
	ctx, closeTab := chromedp.NewContext(parent)
	var watcher sync.WaitGroup
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		closeTab()
		watcher.Wait()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	messages := chromedp.Console(ctx)
	watcher.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleException || message.Source == "security") {
				t.Errorf("in the browser: %s", message.Text)
			}
		}
	})
	return &Browser{t, ctx}
}

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("chromium is not on PATH")
	return ""
}

// Do runs actions in the tab.
func (b *Browser) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// Media makes the tab lay pages out for "print" or "screen".
func (b *Browser) Media(media string) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media}); err != nil {
		b.t.Fatal(err)
	}
}

// Zone puts the tab in a time zone, such as "Asia/Shanghai".
func (b *Browser) Zone(name string) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: name}); err != nil {
		b.t.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression, as text.
func (b *Browser) Eval(expression string) (value string) {
	b.t.Helper()
	b.Do(chromedp.Func(func(ctx context.Context, tab *chromedp.Target) (err error) {
		value, err = chromedp.Evaluate[string]("String("+expression+")")(ctx, tab)
		return err
	}))
	return value
}

// Await waits until the expression has the wanted value.
func (b *Browser) Await(expression, want string) {
	b.t.Helper()
	deadline := time.Now().Add(patience)
	for got := b.Eval(expression); got != want; got = b.Eval(expression) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s\n got %q\nwant %q", expression, got, want)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// Idle waits until the web page has done all that it was asked to.
func (b *Browser) Idle() {
	b.t.Helper()
	b.Await(`document.body?.ariaBusy`, "false")
}

// Type presses each key in turn, as fast as it can, and waits for the web page.
func (b *Browser) Type(keys string) {
	b.t.Helper()
	for _, key := range keys {
		// A keyboard's character comes with its key-down, which a page can cancel.
		// chromedp.KeyEvent sends it apart.
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event); err != nil {
				b.t.Fatal(err)
			}
		}
	}
	b.Idle()
}

// Click clicks the first element that the selector finds, and waits for the web page.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.Do(chromedp.Click(chromedp.CSS(selector)))
	b.Idle()
}

// SlowClick is Click with the button held down for as long as a hand holds it.
func (b *Browser) SlowClick(selector string) {
	b.t.Helper()
	var x, y float64
	centre := fmt.Sprintf(`(({x, y, width, height}) => [x + width / 2, y + height / 2])(document.querySelector(%q).getBoundingClientRect())`, selector)
	if _, err := fmt.Sscanf(b.Eval(centre), "%f,%f", &x, &y); err != nil {
		b.t.Fatal(err)
	}
	b.Do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	time.Sleep(200 * time.Millisecond)
	b.Do(chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.Idle()
}

// AwaitText waits until the elements that the selector finds hold these texts.
func (b *Browser) AwaitText(selector string, want ...string) {
	b.t.Helper()
	b.Await(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((each) => each.textContent).join("|")`, selector), strings.Join(want, "|"))
}
