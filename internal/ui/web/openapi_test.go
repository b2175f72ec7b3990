package web

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers/legacy"

	"openloops/internal/testing/looptest"
)

// document is the served one, closed so that a key it does not describe is a failure.
func (s *site) document() *openapi3.T {
	text := strings.ReplaceAll(s.ask("GET /api/openapi.json").text, `"properties":`, `"unevaluatedProperties":false,"properties":`)
	document, err := openapi3.NewLoader().LoadFromData([]byte(text))
	must(s.t, err)
	must(s.t, document.Validate(s.t.Context()))
	return document
}

// hold checks a request and its answer against the document, and returns the operation as a route.
func (s *site) hold(document *openapi3.T, line string, want int) (string, answer) {
	s.t.Helper()
	router, err := legacy.NewRouter(document)
	must(s.t, err)
	request := s.request(line)
	route, values, err := router.FindRoute(request)
	must(s.t, err)
	asked := &openapi3filter.RequestValidationInput{
		Request: request, PathParams: values, Route: route,
		Options: &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	must(s.t, openapi3filter.ValidateRequest(s.t.Context(), asked))
	for name := range request.URL.Query() {
		if route.Operation.Parameters.GetByInAndName("query", name) == nil {
			s.t.Errorf("%s: %s is not described", line, name)
		}
	}
	a := s.ask(line)
	answered := &openapi3filter.ResponseValidationInput{RequestValidationInput: asked, Status: a.StatusCode, Header: a.Header}
	if err := openapi3filter.ValidateResponse(s.t.Context(), answered.SetBodyBytes([]byte(a.text))); err != nil || a.StatusCode != want {
		s.t.Errorf("%s: %d %v", line, a.StatusCode, err)
	}
	return route.Method + " " + route.Path, a
}

func TestAPIHoldsToItsOpenAPIDocument(t *testing.T) {
	s := start(t, looptest.Report(lease, invoice, budget, looptest.Hostile(), looptest.HostilePromise()))
	document, held, undo := s.document(), map[string]bool{}, ""
	for _, line := range []string{
		`POST /api/done {"ids": ["ID"]}`,
		`POST /api/undo {"undo": "UNDO"}`,
		`POST /api/ignore {"ids": ["ID"]}`,
		`POST /api/keep {"ids": ["ID"]}`,
		`POST /api/reopen {"ids": ["ID"]}`,
		`POST /api/snooze {"ids": ["ID"], "for": "3d"}`,
		`POST /api/snooze {"ids": ["ID"], "until": "2026-03-01"}`,
		`POST /api/ignore-older {"older_than": "1y", "kind": "all", "direction": "owed", "person": "lee", "status": ["overdue"], "dry_run": false}`,
		`POST /api/mute {"targets": [{"kind": "conversation", "value": "ID"}, {"value": "priya@example.net"}]}`,
		`POST /api/unmute {"targets": [{"value": "priya@example.net"}]}`,
		`POST /api/note {"id": "ID", "text": "Rang on Monday"}`,
		`POST /api/remind {"message": "<boxes@example.com>", "by": "1w"}`,
		"GET /api/news?kind=all&account=sam@example.com&sort=rank",
		"GET /api/status",
		"GET /api/status?kind=all",
		"GET /api/about?lang=zh",
		"GET /api/search?text=lee&offset=0&limit=5&allow_stale=true",
		"GET /api/snoozed?offset=0&limit=5&allow_stale=true",
		"GET /api/dismissed?offset=0&limit=5&allow_stale=true",
		"GET /api/loops",
		"GET /api/loops?kind=promise&fold=looks_kept,maybe&only_likely=false",
		"GET /api/agenda/mallory?allow_stale=true",
		"GET /api/loops?direction=both&status=muted,ignored&dismissed=true&person=lee&search=e&older_than=1d&newer_than=2y&sort=due&offset=0&limit=1&allow_stale=true",
		"GET /api/loops/ID",
		"GET /api/people?kind=all&direction=owed&search=a&offset=0&limit=1&allow_stale=true",
		"GET /api/people/lee@example.net?kind=all&allow_stale=true",
		"GET /api/openapi.json",
	} {
		route, a := s.hold(document, strings.NewReplacer("ID", lease.LoopID, "UNDO", undo).Replace(line), 200)
		held[route], undo = true, a.Undo
	}
	inHome := serve(t, asked(t))
	for _, line := range []string{
		"GET /api/conversations/m0@example.com?offset=0&limit=5&text_offset=3&quotes=true",
		"GET /api/messages?text=signed&offset=0&limit=5",
		"GET /api/history/lee@paperkite.example?offset=0&limit=5",
		"GET /api/sources",
		"POST /api/update {}",
	} {
		route, _ := inHome.hold(document, line, 200)
		held[route] = true
		s.hold(document, line, 409)
	}
	inHome.hold(document, "GET /api/status", 200)
	s.hold(document, "GET /api/loops/absent", 404)
	stale := start(t, staleReport())
	stale.hold(document, "GET /api/loops", 409)
	stale.hold(document, "GET /api/status", 200)

	var served []string
	for _, route := range s.table() {
		if strings.HasPrefix(route.path, "/api/") {
			served = append(served, route.method+" "+route.path)
		}
	}
	slices.Sort(served)
	if tried := slices.Sorted(maps.Keys(held)); !slices.Equal(served, tried) || document.Paths.Len() != len(served) {
		t.Errorf("%d paths are described\nserved: %v\n tried: %v", document.Paths.Len(), served, tried)
	}
}
