package review

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func completes(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", "content": %s}}]}`, must(json.Marshal(content)))
	}
}

func refuses(code int, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.Header().Set("Location", "/moved")
		http.Error(w, "no, "+r.Header.Get("Authorization"), code)
	}
}

// Both of the fixture's requests have a "you".
var isErrand = completes(`{"verdict": "errand", "message": 0, "quote": "you"}`)

// serve answers with each handler in turn, and then with the last.
func serve(t *testing.T, handlers ...http.HandlerFunc) (*Server, *atomic.Int32) {
	calls := new(atomic.Int32)
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request chatRequest
		if err := json.Unmarshal(must(io.ReadAll(r.Body)), &request); err != nil || r.URL.Path != "/v1/chat/completions" ||
			request.Model != "wren" || r.Header.Get("Authorization") != "Bearer secret" {
			t.Errorf("%s: %+v, %v", r.URL, request, err)
		}
		handlers[min(int(calls.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(mock.Close)
	s := must(NewServer(mock.URL))
	s.Model, s.Key, s.Timeout, s.pause = "wren", "secret", time.Minute, time.Millisecond
	return s, calls
}

func (f *fixture) ask(s *Server) (dropped []Dropped, err error) {
	d, questions := f.questions()
	err = d.Ask(f.Context(), s, questions, func(more ...Dropped) { dropped = append(dropped, more...) })
	return dropped, err
}

func TestWhatMayPassIsTriedAgain(t *testing.T) {
	for name, failure := range map[string]http.HandlerFunc{
		"429": refuses(429, "0"), "503": refuses(503, "Mon, 05 Jan 2026 09:00:00 GMT"), "500": refuses(500, ""),
		"cut": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			_, _ = io.WriteString(w, `{"choices": [`)
		},
		"html": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") },
	} {
		f := newFixture(t)
		s, calls := serve(t, failure, failure, isErrand)
		if dropped, err := f.ask(s); err != nil || dropped != nil || calls.Load() != 4 || f.lease().Review == nil {
			t.Errorf("%s: %d calls, %v, %v", name, calls.Load(), dropped, err)
		}
	}
}

func TestAFailureLeavesTheRulesInCharge(t *testing.T) {
	for _, c := range []struct {
		handler http.HandlerFunc
		calls   int32
		says    string
	}{
		{refuses(500, ""), 2 * mostTries, "500 no, Bearer [key]"},
		{refuses(429, "3600"), 1, "wait for 1h"},
		{refuses(401, ""), 1, "401"},
		{refuses(307, ""), 1, "redirects"},
	} {
		f := newFixture(t)
		s, calls := serve(t, c.handler)
		if _, err := f.ask(s); err == nil || !strings.Contains(err.Error(), c.says) || calls.Load() != c.calls || f.lease().Review != nil {
			t.Errorf("%s: %d calls, %v", c.says, calls.Load(), err)
		}
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	s, _ := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.Timeout = 30 * time.Millisecond
	if _, err := newFixture(t).ask(s); err == nil || !strings.Contains(err.Error(), "no answer within 30ms") {
		t.Errorf("got %v", err)
	}
}

func TestRetryAfterIsWhatIsWaitedFor(t *testing.T) {
	s, _ := serve(t, refuses(429, "7"))
	if _, err := s.try(t.Context(), "?"); err.(*hiccup).wait != 7*time.Second { //nolint:errorlint // try wraps nothing
		t.Errorf("got %#v", err)
	}
}

func TestARunGoesOnWithoutPayingTwice(t *testing.T) {
	f := newFixture(t)
	s, calls := serve(t, isErrand, refuses(401, ""), isErrand)
	for i, want := range []int32{2, 3, 3} {
		if _, err := f.ask(s); calls.Load() != want || (err != nil) != (i == 0) {
			t.Errorf("run %d: %d calls, %v", i, calls.Load(), err)
		}
	}
}

func TestAMalformedAnswerIsAskedAgainLast(t *testing.T) {
	f := newFixture(t)
	s, _ := serve(t, completes(`{"verdict": "err`))
	d, before := f.questions()
	var dropped []Dropped
	must(0, d.Ask(t.Context(), s, before[:1], func(more ...Dropped) { dropped = more }))
	if _, after := f.questions(); len(dropped) != 1 || len(after) != 2 || after[1].LoopID != before[0].LoopID {
		t.Errorf("dropped %v, and left %v", dropped, after)
	}
}

func TestAPromptThatIsRejectedHoldsUpNoOther(t *testing.T) {
	f := newFixture(t)
	s, calls := serve(t, refuses(400, ""), isErrand)
	if dropped, err := f.ask(s); err != nil || len(dropped) != 1 || calls.Load() != 2 {
		t.Errorf("%d calls, %v, %v", calls.Load(), dropped, err)
	}

	f = newFixture(t)
	s, _ = serve(t, refuses(400, ""))
	d, before := f.questions()
	err := d.Ask(t.Context(), s, before[:1], func(...Dropped) {})
	if _, after := f.questions(); err == nil || len(after) != 2 || after[1].LoopID != before[0].LoopID {
		t.Errorf("got %v, and left %v", err, after)
	}
}

func TestAServerThatIsNotThereIsNoFaultOfThePrompt(t *testing.T) {
	if isOfOnePrompt(&hiccup{error: &net.OpError{Op: "dial"}}) || !isOfOnePrompt(&hiccup{error: &net.OpError{Op: "read"}}) {
		t.Error("only a failure to connect should end the run at once")
	}
}

func TestOnlyLoopbackIsLocal(t *testing.T) {
	for address, want := range map[string]bool{
		"http://LOCALHOST:11434/v1/": true, "http://127.0.0.1:8080": true, "http://[::1]/v1/chat/completions": true,
		"http://localhost.models.example/v1": false, "https://127.0.0.1.models.example": false, "http://192.0.2.1": false,
	} {
		if s := must(NewServer(address)); s.IsLocal() != want || s.endpoint.Path != "/v1/chat/completions" {
			t.Errorf("%s: local is %t, at %s", address, s.IsLocal(), s.endpoint)
		}
	}
	for _, address := range []string{"localhost:11434", "file:///tmp/x", "https://me:secret@models.example"} {
		if _, err := NewServer(address); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", address, err)
		}
	}
}

// A model of random weights knows nothing, so this shows only that the request and its schema are taken.
func TestARealServerAnswersInTheSchema(t *testing.T) {
	address := os.Getenv("OPENLOOPS_TEST_MODEL_URL")
	if address == "" {
		t.Skip("OPENLOOPS_TEST_MODEL_URL names no server")
	}
	s := must(NewServer(address))
	s.Model, s.Timeout = "any", time.Minute
	answer := must(s.complete(t.Context(), newFixture(t).leasePrompt()))
	if r, found := lastReply(answer); !found || doubts[r.Verdict] == "" && r.Verdict != open {
		t.Errorf("got %q", answer)
	}
}
