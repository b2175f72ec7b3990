package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"openloops/scripts/internal/mailgen"
)

// named is how many loops one command decides.
const named = 200

// deskRows time the commands that work on a report, each after a scan that is not timed.
func (b *bench) deskRows() []row {
	of := func(name, what string, size int, nudging bool, run func(input, desk) (sample, error)) row {
		limits := target{ratio: linear, wall: 2 * time.Second, mib: 300}
		return row{name, b.sized(what, size), b.onDesk(b.requests(size, nudging), run), b.onDesk(b.requests(size/10, nudging), run).called("a tenth of it"), limits}
	}
	deciding := func(verb string) func(input, desk) (sample, error) {
		return func(_ input, d desk) (sample, error) {
			return b.time(d.env(), append([]string{b.binary, verb}, d.someIDs()...)...)
		}
	}
	return []row{
		of("check", "second check, snoozed loop of %d", 20_000, true, b.secondCheck),
		of("done", "done, 200 IDs among %d loops", 50_000, false, deciding("done")),
		of("mute", "mute, 200 IDs among %d loops", 50_000, false, deciding("mute")),
		of("list", "list --json of %d loops", 50_000, false, func(_ input, d desk) (sample, error) { return b.time(d.env(), b.binary, "list", "--json") }),
		of("serve", "serve, first page of %d loops", 50_000, false, b.serve),
	}
}

// requests is an mbox of the owner's requests, each to another person, or of one that is nudged over and over.
func (b *bench) requests(size int, nudging bool) input {
	size = b.scaled(size)
	return input{filepath.Join(b.inputs, fmt.Sprintf("requests-%t-%d.mbox", nudging, size)), func(path string) (mailgen.Counts, error) {
		counts := mailgen.Counts{Messages: size + 1, Awaited: size}
		if nudging {
			counts.Awaited = 1
		}
		return counts, create(path, func(w io.Writer) error {
			end, _ := time.Parse(time.DateOnly, mailgen.AsOf)
			write := func(id int, from, to, headers, text string) {
				date := end.AddDate(0, 0, -8).Add(time.Duration(id-size) * time.Minute)
				_, _ = fmt.Fprintf(w, "From - %s\nFrom: %s\nTo: %s\nDate: %s\nMessage-ID: %s\n%s\n%s\n\n", // create reports any failure
					date.Format(time.ANSIC), from, to, date.Format(time.RFC1123Z), requestID(id), headers, text)
			}
			for id := range size {
				to, headers := fmt.Sprintf("Person %d <p%[1]d@example.net>", id), fmt.Sprintf("Subject: Quote %d\n", id)
				if nudging {
					to, headers = "lee@example.net", fmt.Sprintf("Subject: Re: The quote\nIn-Reply-To: %s\n", requestID(id-1))
				}
				write(id, mailgen.Owner, to, headers, "Could you send me the signed quote?")
			}
			write(size, "kim@example.org", mailgen.Owner, "Subject: The visit\n", "The visit went well.")
			return nil
		})
	}}
}

func requestID(n int) string { return fmt.Sprintf("<r%d@example.com>", n) }

// desk is a folder with a report and a state file, and the number of its loops.
type desk struct {
	dir   string
	loops int
}

func (d desk) env() []string {
	return []string{
		"OPENLOOPS_REPORT=" + filepath.Join(d.dir, "report"), "OPENLOOPS_STATE=" + filepath.Join(d.dir, "state.json"), "OPENLOOPS_IDENTITY=" + mailgen.Owner,
	}
}

// someIDs are Message-IDs, which cost the most to look up.
func (d desk) someIDs() (ids []string) {
	for n := 0; n < d.loops; n += max(d.loops/named, 1) {
		ids = append(ids, requestID(n))
	}
	return ids
}

var scanFlags = []string{"--as-of", mailgen.AsOf, "--stale-after", "30d"}

func (b *bench) onDesk(in input, run func(input, desk) (sample, error)) job {
	return job{input: in, run: func(dir string, planted mailgen.Counts) (sample, error) {
		d := desk{dir, planted.Awaited}
		if _, err := b.time(d.env(), append([]string{b.binary, "scan", in.path}, scanFlags...)...); err != nil {
			return sample{}, err
		}
		if err := checkCounts(filepath.Join(dir, "report", "report.json"), planted); err != nil {
			return sample{}, err
		}
		return run(in, d)
	}}
}

func (b *bench) secondCheck(in input, d desk) (sample, error) {
	check := slices.Concat([]string{b.binary, "check", in.path, "--history", filepath.Join(d.dir, "history")}, scanFlags)
	_, err := b.time(d.env(), b.binary, "snooze", requestID(0), "--for", "1w")
	_, first := b.time(d.env(), check...)
	s, second := b.time(d.env(), check...)
	return s, cmp.Or(err, first, second)
}

// serve times the start and the first page. For the peak it goes on to what a morning's triage would ask.
func (b *bench) serve(_ input, d desk) (s sample, err error) {
	cmd := exec.CommandContext(b.ctx, b.binary, "serve")
	cmd.Env = append(os.Environ(), d.env()...)
	stdout, err := cmd.StdoutPipe()
	start := time.Now()
	if err != nil || cmd.Start() != nil {
		return s, cmp.Or(err, errors.New("serve did not start"))
	}
	defer func() {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		s.peak = peakBytes(cmd.ProcessState)
	}()
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	page, err := url.Parse(strings.TrimSpace(line))
	if err != nil || page.Host == "" {
		return s, fmt.Errorf("serve printed %q", line)
	}
	const firstPage = "/api/loops?sort=rank&limit=50"
	err = b.ask(page, http.MethodGet, firstPage, nil)
	s.wall = time.Since(start)
	for _, id := range d.someIDs()[:min(10, d.loops)] {
		body, _ := json.Marshal(map[string][]string{"ids": {id}})
		err = cmp.Or(err, b.ask(page, http.MethodPost, "/api/done", body), b.ask(page, http.MethodGet, firstPage, nil))
	}
	return s, err
}

func (b *bench) ask(page *url.URL, method, path string, body []byte) error {
	request, err := http.NewRequestWithContext(b.ctx, method, "http://"+page.Host+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+page.Query().Get("token"))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if _, err = io.Copy(io.Discard, response.Body); response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	return err
}
