package web

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/looptest"
	"openloops/internal/ui/words"
	"openloops/report"
)

var (
	lease   = looptest.Loop(ledger.Awaited, "Lee Chen", "Lease", 10)
	invoice = looptest.Loop(ledger.Owed, "Priya Rao", "Invoice", 2)
	budget  = looptest.Loop(ledger.Owed, "Lee Chen", "Budget", 400)
)

// site is a running server with its files.
type site struct {
	*Server
	t      *testing.T
	config desk.Config
	stop   func()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, r *ledger.Report) *site {
	t.Helper()
	dir := t.TempDir()
	config := desk.Config{ReportDir: dir, StatePath: filepath.Join(dir, "state.json"), Now: ticking()}
	must(t, report.Write(dir, r, report.Options{}))
	return serve(t, config)
}

func serve(t *testing.T, config desk.Config) *site {
	t.Helper()
	server, err := Listen(desk.New(config), Options{})
	must(t, err)
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		must(t, <-stopped)
		server.desk.Close()
	})
	return &site{server, t, config, stop}
}

// ticking is a clock on which no two decisions fall in the same second.
func ticking() func() time.Time {
	var seconds atomic.Int64
	return func() time.Time { return looptest.AsOf.Add(time.Duration(seconds.Add(1)) * time.Second) }
}

func staleReport() *ledger.Report {
	r := looptest.Report(lease, invoice)
	r.Freshness.NewestMessageAt = new(looptest.AsOf.AddDate(0, 0, -30))
	return r
}

// request is the owner's: "GET /path", or "POST /path BODY".
func (s *site) request(line string) *http.Request {
	method, rest, _ := strings.Cut(line, " ")
	path, body, _ := strings.Cut(rest, " ")
	r, err := http.NewRequest(method, "http://"+s.listener.Addr().String()+path, strings.NewReader(body))
	must(s.t, err)
	r.Close = true
	r.Header.Set("Authorization", "Bearer "+s.token)
	r.Header.Set("Content-Type", "application/json")
	return r
}

// answer has the parts of any reply that the tests look at.
type answer struct {
	*http.Response `json:"-"`
	text           string
	Loops          []ledger.Loop
	Undo           string
	Error          failure
}

func (s *site) send(r *http.Request) answer {
	s.t.Helper()
	response, err := http.DefaultClient.Do(r)
	must(s.t, err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	must(s.t, err)
	a := answer{Response: response, text: string(data)}
	if response.Header.Get("Content-Type") == "application/json" {
		must(s.t, json.Unmarshal(data, &a))
	}
	return a
}

func (s *site) ask(line string) answer { return s.send(s.request(line)) }

func (a answer) subjects() string {
	var subjects []string
	for _, loop := range a.Loops {
		subjects = append(subjects, loop.Subject)
	}
	return strings.Join(subjects, " ")
}

func (s *site) wantNoDecision() {
	s.t.Helper()
	if _, err := os.Stat(s.config.StatePath); err == nil {
		s.t.Error("the state file was written")
	}
}

func TestOnlyTheOwnerGetsIn(t *testing.T) {
	s := start(t, looptest.Report(lease))
	for _, c := range []struct {
		header, value string
		want          int
	}{
		{"Authorization", "", 401},
		{"Authorization", "Bearer ", 401},
		{"Authorization", "Bearer " + s.token[1:], 401},
		{"Authorization", "Basic " + s.token, 401},
		{"Host", "rebound.example:" + s.port, 403},
		{"Host", "localhost.example:" + s.port, 403},
		{"Host", "127.0.0.1", 403},
		{"Origin", "https://site.example", 403},
		{"Origin", "http://127.0.0.1:1", 403},
		{"Origin", "null", 403},
	} {
		for _, route := range s.table() {
			r := s.request(route.method + " " + strings.TrimSuffix(route.path, "{$}") + ` {"ids": ["` + lease.LoopID + `"]}`)
			if r.Header.Set(c.header, c.value); c.header == "Host" {
				r.Host = c.value
			}
			if a := s.send(r); a.StatusCode != c.want || a.Error.Hint == "" {
				t.Errorf("%s with %s %q: %d %s", route.path, c.header, c.value, a.StatusCode, a.text)
			}
		}
	}
	s.wantNoDecision()
}

func TestPrintedAddressSetsAStrictCookie(t *testing.T) {
	s := start(t, looptest.Report(lease))
	bare := func(path string) *http.Request {
		r := s.request("GET " + path)
		r.Header.Del("Authorization")
		return r
	}
	page := s.send(bare(strings.TrimPrefix(s.URL(), "http://127.0.0.1:"+s.port)))
	cookie := page.Cookies()[0]
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || !strings.Contains(cookie.Name, s.port) ||
		!strings.HasPrefix(page.Header.Get("Content-Security-Policy"), "default-src 'none'") {
		t.Errorf("headers = %v", page.Header)
	}
	r := bare("/api/loops")
	r.AddCookie(cookie)
	if a := s.send(r); a.subjects() != "Lease" {
		t.Errorf("with the cookie: %s", a.text)
	}
	for _, path := range []string{"/?token=wrong", "/api/loops?token=" + s.token} {
		if a := s.send(bare(path)); a.StatusCode != http.StatusUnauthorized || len(a.Cookies()) > 0 {
			t.Errorf("%s: %d", path, a.StatusCode)
		}
	}
}

func TestBadRequestsGetAJSONErrorAndChangeNothing(t *testing.T) {
	s := start(t, looptest.Report(lease, budget))
	for line, want := range map[string]int{
		"GET /api/loops?direction=up":                       400,
		"GET /api/loops?limit=many":                         400,
		"GET /api/loops?offset=-1":                          400,
		"GET /api/loops?older_than=soon":                    400,
		"GET /api/loops?persn=lee":                          400,
		"GET /api/loops?person=a&person=b":                  400,
		"GET /api/loops?person=%zz":                         400,
		"GET /api/loops/loop-absent":                        404,
		"GET /api/people/absent@example.net":                404,
		"GET /api/absent":                                   404,
		"GET /assets/..%2Fweb.go":                           404,
		"GET /api/done":                                     405,
		"DELETE /api/loops":                                 405,
		"POST /api/done ":                                   400,
		"POST /api/done null":                               400,
		`POST /api/done {"ids": "ID"}`:                      400,
		`POST /api/done {"ids": ["ID"]} {}`:                 400,
		`POST /api/done {"ids": ["ID"], "dry_run": true}`:   400,
		`POST /api/done {"ids": ["ID", "absent"]}`:          404,
		`POST /api/snooze {"ids": ["ID"]}`:                  400,
		`POST /api/snooze {"ids": ["ID"], "until": "soon"}`: 400,
		`POST /api/ignore-older {}`:                         400,
		`POST /api/undo {"undo": "absent"}`:                 404,

		`POST /api/ignore-older {"older_than": "1d", "status": ["done"]}`:    400,
		`POST /api/ignore-older?dry_run=true {"older_than": "1y"}`:           400,
		`POST /api/done {"ids": ["ID"]}` + strings.Repeat(" ", maxBodyBytes): 413,
	} {
		if a := s.ask(strings.ReplaceAll(line, "ID", lease.LoopID)); a.StatusCode != want || a.Error.Message == "" {
			t.Errorf("%.60s: %d %s; want %d", line, a.StatusCode, a.text, want)
		}
	}
	form := s.request(`POST /api/done {"ids": ["` + lease.LoopID + `"]}`)
	form.Header.Set("Content-Type", "text/plain")
	if a := s.send(form); a.StatusCode != http.StatusUnsupportedMediaType {
		t.Errorf("a form's post: %d", a.StatusCode)
	}
	s.wantNoDecision()
}

func TestParametersPickLoops(t *testing.T) {
	s := start(t, looptest.Report(lease, invoice, budget))
	for query, want := range map[string]string{
		"":                            "Lease Budget Invoice",
		"direction=owed&sort=newest":  "Invoice Budget",
		"status=open,snoozed":         "Invoice",
		"person=lee@example.net":      "Lease Budget",
		"search=priya+invoice":        "Invoice",
		"older_than=1w&newer_than=1y": "Lease",
		"offset=1&limit=1":            "Budget",
		"dismissed=true":              "",
	} {
		if a := s.ask("GET /api/loops?" + query); a.StatusCode != http.StatusOK || a.subjects() != want {
			t.Errorf("%s: %d %q, want %q", query, a.StatusCode, a.subjects(), want)
		}
	}
}

func TestStaleRankingsGet409UnlessAllowed(t *testing.T) {
	s := start(t, staleReport())
	for path, want := range map[string]int{
		"/api/loops": 409, "/api/people": 409, "/api/people/lee@example.net": 409, "/api/status": 200,
		"/api/search": 409, "/api/snoozed": 409, "/api/dismissed": 409, "/api/about": 200, "/api/loops/" + lease.LoopID: 200,
	} {
		if got, allowed := s.ask("GET "+path).StatusCode, s.ask("GET "+path+"?allow_stale=true").StatusCode; got != want || allowed != 200 {
			t.Errorf("%s: %d, and %d when allowed", path, got, allowed)
		}
	}
}

func TestDamagedStateFileIsReportedAndKept(t *testing.T) {
	s := start(t, looptest.Report(lease))
	must(t, os.WriteFile(s.config.StatePath, []byte("{oops"), 0o600))
	a := s.ask(`POST /api/done {"ids": ["` + lease.LoopID + `"]}`)
	if kept, _ := os.ReadFile(s.config.StatePath); a.StatusCode != http.StatusServiceUnavailable || string(kept) != "{oops" {
		t.Errorf("%d %s; the file holds %s", a.StatusCode, a.text, kept)
	}
}

func TestPortInUseSaysWhatToTry(t *testing.T) {
	taken, _ := strconv.Atoi(start(t, looptest.Report()).port)
	for _, port := range []int{taken, -1, 70000} {
		if _, err := Listen(nil, Options{Port: port}); !strings.Contains(fault.Hint(err), "--port") {
			t.Errorf("port %d: %v", port, err)
		}
	}
}

func TestScriptsSayOnlyWhatTheLanguageFilesHold(t *testing.T) {
	entries, err := assets.ReadDir("assets")
	must(t, err)
	var missing []string
	texts := words.For("en").Texts()
	for _, entry := range entries {
		script, err := assets.ReadFile("assets/" + entry.Name())
		must(t, err)
		for _, match := range regexp.MustCompile(`say\("([^"]+)"`).FindAllStringSubmatch(string(script), -1) {
			missing = append(missing, match[1])
		}
	}
	if missing = slices.DeleteFunc(missing, func(key string) bool { return texts[key] != "" }); len(missing) > 0 {
		t.Errorf("no words for %v", missing)
	}
}
