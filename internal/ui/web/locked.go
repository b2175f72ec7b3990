package web

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"net/http"
	"strings"

	"openloops/internal/ui/look"
)

const (
	// lockedStyle is in the page, since a stylesheet would need the token too.
	lockedStyle = `main { display: grid; gap: .9rem; max-width: 36rem; margin: 0 auto; padding: 3rem 1.25rem; }`
	lockedPage  = `<!doctype html>
<html lang="%s">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>openloops</title>
<style>%s</style>
<main><p class="brand">openloops</p><h1>%s</h1><p>%s</p><p><code>openloops serve --open</code></p></main>
`
)

// refuse answers a request that was not admitted: in words for a person who has
// reloaded the page after a restart, and in JSON for a program.
func (s *Server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	if !errors.Is(err, errToken) || r.URL.Path != "/" || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		fail(w, err)
		return
	}
	book, style := s.book(r), look.CSS+lockedStyle
	hash := sha256.Sum256([]byte(style))
	w.Header().Set("Content-Security-Policy", fmt.Sprintf("default-src 'none'; style-src 'sha256-%s'; frame-ancestors 'none'", base64.StdEncoding.EncodeToString(hash[:])))
	w.Header().Set("Content-Type", mediaTypes[".html"])
	w.WriteHeader(http.StatusUnauthorized)
	say := func(key string) string { return html.EscapeString(book.Say(key)) }
	_, _ = fmt.Fprintf(w, lockedPage, say("language.tag"), style, say("web.locked"), say("web.locked.advice"))
}
