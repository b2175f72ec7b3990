package cli_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"openloops/internal/testing/browsertest"
)

// workplace is a folder with a scanned mailbox, in which the real program runs.
type workplace struct {
	t   *testing.T
	dir string
}

// newWorkplace has n requests to Sam and n from Sam, an hour apart. The latest are number 1.
func newWorkplace(t *testing.T, n int) *workplace {
	var mbox strings.Builder
	for i := 1; i <= n; i++ {
		other, date := fmt.Sprintf("p%d@example.net", i), fmt.Sprintf("Mon, 26 Jan 2026 %02d:00:00 +0000", 23-i)
		for _, m := range [][3]string{{other, "sam@example.com", "Invoice"}, {"sam@example.com", other, "Lease"}} {
			fmt.Fprintf(&mbox, "From x Mon Jan 26 00:00:00 2026\nFrom: %s\nTo: %s\nSubject: %s %d\nMessage-ID: <%[3]s%[4]d@example.com>\nDate: %s\n\n"+
				"Could you please send me the signed copy?\n\n", m[0], m[1], m[2], i, date)
		}
	}
	w := &workplace{t, t.TempDir()}
	w.must(os.WriteFile(filepath.Join(w.dir, "mail.mbox"), []byte(mbox.String()), 0o600))
	w.scan()
	return w
}

func (w *workplace) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *workplace) command(args ...string) *exec.Cmd {
	cmd := exec.Command("openloops", args...)
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "OPENLOOPS_STATE=", "OPENLOOPS_REPORT=")
	return cmd
}

func (w *workplace) scan() {
	w.t.Helper()
	if out, err := w.command("scan", "mail.mbox", "--identity", "sam@example.com", "--as-of", "2026-02-01").CombinedOutput(); err != nil {
		w.t.Fatalf("%v: %s", err, out)
	}
}

func (w *workplace) readJSON(name string, into any) {
	w.t.Helper()
	data, err := os.ReadFile(filepath.Join(w.dir, name))
	w.must(err)
	w.must(json.Unmarshal(data, into))
}

func (w *workplace) serve() string { return w.listen("serve") }

// listen returns the address that a server prints. An interrupt must end it cleanly.
func (w *workplace) listen(args ...string) string {
	cmd := w.command(args...)
	stdout, err := cmd.StdoutPipe()
	w.must(err)
	w.must(cmd.Start())
	w.t.Cleanup(func() {
		if runtime.GOOS == "windows" { // which cannot interrupt another process
			_, _ = cmd.Process.Kill(), cmd.Wait()
			return
		}
		w.must(cmd.Process.Signal(os.Interrupt))
		w.must(cmd.Wait())
	})
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "http://") {
			return lines.Text()
		}
	}
	w.t.Fatalf("%s printed no address", cmd)
	return ""
}

func TestTriageByKeyboardReachesTheStateFileAndTheNextScan(t *testing.T) {
	const rows = ".row .clip:not(.soft)"
	w := newWorkplace(t, 6)
	address := w.serve()
	browser := browsertest.New(t)
	browser.Do(chromedp.Navigate(address))
	browser.Idle()

	browser.Type("ejsmkii")
	browser.AwaitText(rows, "Invoice 6")
	browser.Type("z")
	browser.Do(chromedp.Reload())
	browser.AwaitText(rows, "Invoice 5", "Invoice 6")
	browser.Type("z") // a reload forgets no step
	browser.AwaitText(rows, "Invoice 2", "Invoice 5", "Invoice 6")
	browser.Type("i")

	var state struct {
		Decisions []struct{ Action string }
		Muted     []struct{ Kind string }
	}
	w.readJSON("openloops-state.json", &state)
	if got := fmt.Sprint(state); got != "{[{done} {snooze} {ignore}] [{conversation}]}" {
		t.Errorf("the state file holds %s", got)
	}

	w.scan()
	type loops []struct{ Subject, Status string }
	var next struct {
		Owed      loops `json:"owed_loops"`
		Dismissed loops `json:"dismissed_loops"`
	}
	w.readJSON("openloops-report/report.json", &next)
	for _, want := range []string{"Invoice 1 done", "Invoice 2 ignored", "Invoice 3 snoozed", "Invoice 4 muted", "Invoice 5 overdue"} {
		if !strings.Contains(fmt.Sprint(next), want) {
			t.Errorf("the next scan lacks %q: %v", want, next)
		}
	}
}
