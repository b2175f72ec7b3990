package web

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/base/when"
	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/ui/words"
)

func (s *Server) status(p *params) (*desk.Status, error) { return s.desk.Status(p.kind()) }

func (s *Server) loops(p *params) (*desk.LoopList, error) { return s.desk.Loops(p.query()) }

func (s *Server) news(p *params) (*desk.News, error) { return s.desk.News(p.query()) }

func (p *params) query() desk.Query {
	return desk.Query{
		Filter: desk.Filter{
			Kind:      p.kind(),
			Direction: ledger.Direction(p.text("direction")),
			Statuses:  desk.Words[ledger.Status](p.all("status")),
			Dismissed: p.flag("dismissed"),
			Person:    p.text("person"),
			Account:   p.text("account"),
			Search:    p.text("search"),
			OlderThan: p.duration("older_than"),
			NewerThan: p.duration("newer_than"),
		},
		Folds: desk.Words[ledger.Fold](p.all("fold")), OnlyLikely: p.flag("only_likely"),
		Order: desk.Order(p.text("sort")), Page: p.page(), AllowStale: p.allowStale,
	}
}

func (s *Server) about(p *params) (*desk.About, error) {
	return s.desk.About(words.For(p.text("lang")))
}

func (s *Server) search(p *params) (*desk.Found, error) {
	return s.desk.Search(p.text("text"), p.page(), p.allowStale)
}

func (s *Server) snoozed(p *params) (*desk.LoopList, error) {
	return s.desk.Snoozed(p.page(), p.allowStale)
}

func (s *Server) dismissed(p *params) (*desk.LoopList, error) {
	return s.desk.Dismissed(p.page(), p.allowStale)
}

func (s *Server) loop(p *params) (*desk.LoopDetail, error) { return s.desk.Loop(p.path("id")) }

func (s *Server) people(p *params) (*desk.PeopleList, error) {
	return s.desk.People(desk.PeopleQuery{
		Kind: p.kind(), Direction: ledger.Direction(p.text("direction")), Search: p.text("search"), Page: p.page(), AllowStale: p.allowStale,
	})
}

func (s *Server) person(p *params) (*desk.PersonDetail, error) {
	return s.desk.Person(p.path("address"), p.kind(), p.allowStale)
}

func (s *Server) agenda(p *params) (*desk.Agenda, error) {
	return s.desk.Agenda(p.path("person"), p.allowStale)
}

func (s *Server) past(p *params) (*desk.Past, error) {
	return s.desk.Past(p.ctx, p.path("address"), p.page())
}

func (s *Server) messages(p *params) (*desk.MessageList, error) {
	return s.desk.SearchMail(p.ctx, p.text("text"), p.page())
}

func (s *Server) conversation(p *params) (*desk.Conversation, error) {
	hasOffset, page := p.unread.Has("offset"), p.page()
	q := desk.ConversationQuery{ID: p.path("id"), Limit: page.Limit, TextOffset: p.number("text_offset"), Quotes: p.flag("quotes")}
	if hasOffset {
		q.Offset = &page.Offset
	}
	return s.desk.Conversation(p.ctx, q)
}

func (s *Server) sources(p *params) (*desk.SourceList, error) { return s.desk.Sources(p.ctx) }

// query makes the handler of a GET. A parameter that is malformed, or that ask
// did not read, fails it: a misspelt filter must not pass for an answer.
func query[T any](ask func(*params) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		values, err := url.ParseQuery(r.URL.RawQuery)
		if err != nil {
			fail(w, fault.New("%w query: %w", desk.ErrInvalid, err))
			return
		}
		p := &params{ctx: r.Context(), path: r.PathValue, unread: values}
		p.allowStale = p.flag("allow_stale")
		result, err := ask(p)
		if unknown := slices.Sorted(maps.Keys(p.unread)); len(unknown) > 0 {
			err = fault.New("%w parameter %q", desk.ErrInvalid, unknown[0]).Try("one that /api/openapi.json lists")
		} else if p.err != nil {
			err = p.err
		}
		respond(w, result, err)
	}
}

// params reads a request's parameters, and keeps the last failure.
type params struct {
	ctx        context.Context
	path       func(name string) string
	unread     url.Values
	allowStale bool
	err        error
}

func (p *params) all(name string) []string {
	defer delete(p.unread, name)
	return p.unread[name]
}

func (p *params) text(name string) string {
	values := p.all(name)
	if len(values) > 1 {
		p.err = fault.New("%w %s: it is given twice", desk.ErrInvalid, name)
	}
	return strings.Join(values, "")
}

func (p *params) kind() ledger.Kind { return ledger.Kind(p.text("kind")) }

func (p *params) flag(name string) bool { return parsed(p, name, "true or false", strconv.ParseBool) }

func (p *params) duration(name string) time.Duration {
	return parsed(p, name, "a duration such as 90d or 1y", when.ParseDuration)
}

func (p *params) page() desk.Page {
	return desk.Page{Offset: p.number("offset"), Limit: p.number("limit")}
}

func (p *params) number(name string) int { return parsed(p, name, "a whole number", strconv.Atoi) }

func parsed[T any](p *params, name, hint string, parse func(string) (T, error)) T {
	text := p.text(name)
	value, err := parse(text)
	if err != nil && text != "" {
		p.err = fault.New("%w %s %q", desk.ErrInvalid, name, text).Try("%s", hint)
	}
	return value
}
