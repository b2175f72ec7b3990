package web

import (
	"context"
	"crypto/subtle"
	"net/http"
	"strings"

	"openloops/internal/base/fault"
)

var securityHeaders = map[string]string{
	// With Trusted Types and no policy, the browser refuses to make markup from any string.
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
	"Cache-Control":                "no-store",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin", // under no-referrer, a POST may carry "Origin: null"
	"X-Content-Type-Options":       "nosniff",
	"X-DNS-Prefetch-Control":       "off",
}

// guard lets only the owner's requests through, and bounds each in size and time.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range securityHeaders {
			w.Header().Set(name, value)
		}
		if err := s.admit(w, r); err != nil {
			s.refuse(w, r, err)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), workTimeout)
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (s *Server) admit(w http.ResponseWriter, r *http.Request) error {
	const hint = "the address that openloops serve printed"
	// A site can point its own name at 127.0.0.1, but the browser still sends that name.
	if !s.isOwnHost(r.Host) {
		return fault.New("%w: Host %q is not this server", errForbidden, r.Host).Try(hint)
	}
	// A page on another port of this machine is the same site, so the cookie alone would let it in.
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return fault.New("%w: Origin %q is another site", errForbidden, origin).Try(hint)
	}
	if r.URL.Path == "/" && s.isToken(r.URL.Query().Get("token")) {
		http.SetCookie(w, &http.Cookie{Name: s.cookieName(), Value: s.token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		return nil
	}
	if !s.isToken(s.credential(r)) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return fault.New("%w", errToken).Try(hint + ", or its token as Authorization: Bearer TOKEN")
	}
	return nil
}

func (s *Server) isOwnHost(host string) bool {
	name, port, hasPort := strings.Cut(strings.ToLower(host), ":")
	if !hasPort {
		port = "80"
	}
	return (name == loopback || name == "localhost") && port == s.port
}

func (s *Server) credential(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	if cookie, err := r.Cookie(s.cookieName()); err == nil {
		return cookie.Value
	}
	return ""
}

func (s *Server) isToken(text string) bool {
	return subtle.ConstantTimeCompare([]byte(text), []byte(s.token)) == 1
}

// cookieName holds the port, because cookies ignore it and two servers may run at once.
func (s *Server) cookieName() string { return "openloops-" + s.port }
