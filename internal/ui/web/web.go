// Package web serves the triage page and its JSON API to the owner alone. It
// translates between HTTP and package desk, and decides nothing itself.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"openloops/internal/base/fault"
	"openloops/internal/desk"
)

const loopback = "127.0.0.1"

// Bounds on one request.
const (
	maxBodyBytes   = 1 << 20
	maxHeaderBytes = 64 << 10
	headerTimeout  = 5 * time.Second
	readTimeout    = 10 * time.Second
	workTimeout    = 20 * time.Second
	writeTimeout   = 30 * time.Second
	idleTimeout    = time.Minute
	stopTimeout    = 2 * time.Second
)

// Options adjust a Server.
type Options struct {
	// Port is 0 for any free one.
	Port int
	// Lang is the page's language, or "" for the browser's.
	Lang string
}

// Server is listening from the moment that Listen returns it.
type Server struct {
	desk     *desk.Desk
	listener net.Listener
	port     string
	token    string
	lang     string
}

// Listen opens a port on the loopback address, and makes a new token.
func Listen(d *desk.Desk, opts Options) (*Server, error) {
	if opts.Port < 0 || opts.Port > 65535 {
		return nil, fault.New("%d is not a port", opts.Port).Try("--port from 1 to 65535, or leave it out for a free one")
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort(loopback, strconv.Itoa(opts.Port)))
	if err != nil {
		return nil, fault.New("cannot listen on port %d: %w", opts.Port, err).Try("another --port, or leave it out for a free one")
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	return &Server{desk: d, listener: listener, port: port, token: rand.Text(), lang: opts.Lang}, nil
}

// URL opens the page. It holds the token.
func (s *Server) URL() string {
	return fmt.Sprintf("http://%s:%s/?token=%s", loopback, s.port, s.token)
}

// Serve answers requests until ctx ends, and then lets those in progress finish.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler:           s.guard(s.routes()),
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	closeSpareConnections(server)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// closeSpareConnections keeps a shutdown from waiting on those that a browser has opened in advance.
func closeSpareConnections(server *http.Server) {
	var spare sync.Map
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			spare.Store(conn, nil)
		} else {
			spare.Delete(conn)
		}
	}
	server.RegisterOnShutdown(func() {
		for conn := range spare.Range {
			_ = conn.(net.Conn).Close()
		}
	})
}

// route is one operation. Every one under /api/ is in openapi.json.
type route struct {
	method, path string
	handler      http.HandlerFunc
}

func (s *Server) table() []route {
	const get, post = http.MethodGet, http.MethodPost
	return []route{
		{get, "/{$}", servePage},
		{get, "/assets/{name}", serveAsset},
		{get, "/words.json", s.serveWords},
		{get, "/api/openapi.json", serveOpenAPI},

		{get, "/api/status", query(s.status)},
		{get, "/api/about", query(s.about)},
		{get, "/api/search", query(s.search)},
		{get, "/api/snoozed", query(s.snoozed)},
		{get, "/api/dismissed", query(s.dismissed)},
		{get, "/api/loops", query(s.loops)},
		{get, "/api/loops/{id}", query(s.loop)},
		{get, "/api/people", query(s.people)},
		{get, "/api/people/{address}", query(s.person)},
		{get, "/api/agenda/{person}", query(s.agenda)},
		{get, "/api/news", query(s.news)},
		{get, "/api/history/{address}", query(s.past)},
		{get, "/api/messages", query(s.messages)},
		{get, "/api/conversations/{id}", query(s.conversation)},
		{get, "/api/sources", query(s.sources)},

		{post, "/api/done", action(onLoops(s.desk.Done))},
		{post, "/api/ignore", action(onLoops(s.desk.Ignore))},
		{post, "/api/keep", action(onLoops(s.desk.Keep))},
		{post, "/api/reopen", action(onLoops(s.desk.Reopen))},
		{post, "/api/snooze", action(s.snooze)},
		{post, "/api/ignore-older", action(s.ignoreOlder)},
		{post, "/api/mute", action(onTargets(s.desk.Mute))},
		{post, "/api/unmute", action(onTargets(s.desk.Unmute))},
		{post, "/api/note", action(s.note)},
		{post, "/api/remind", action(s.remind)},
		{post, "/api/update", action(s.update)},
		{post, "/api/undo", action(s.undo)},
	}
}

// routes answers a wrong method or path itself, where ServeMux would use plain text.
func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for _, route := range s.table() {
		mux.HandleFunc(route.method+" "+route.path, route.handler)
		mux.HandleFunc(route.path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Allow", route.method)
			fail(w, fault.New("%w: %s", errMethod, r.Method).Try("%s", route.method))
		})
	}
	mux.HandleFunc("/", notFound)
	return mux
}

func notFound(w http.ResponseWriter, r *http.Request) {
	fail(w, fault.New("path %q %w", r.URL.Path, desk.ErrNotFound).Try("one that /api/openapi.json lists"))
}
