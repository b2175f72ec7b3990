package web

import (
	"cmp"
	"embed"
	"net/http"
	"path"
	"strings"

	"openloops/internal/ui/look"
	"openloops/internal/ui/words"
)

//go:embed assets
var assets embed.FS

// mediaTypes does not ask the system, because the Windows registry often calls .js plain text.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) { sendAsset(w, r, "index.html") }

func serveAsset(w http.ResponseWriter, r *http.Request) { sendAsset(w, r, r.PathValue("name")) }

func sendAsset(w http.ResponseWriter, r *http.Request, name string) {
	if name == "look.css" {
		send(w, name, []byte(look.CSS))
	} else if data, err := assets.ReadFile("assets/" + name); err == nil {
		send(w, name, data)
	} else {
		notFound(w, r)
	}
}

func send(w http.ResponseWriter, name string, data []byte) {
	w.Header().Set("Content-Type", mediaTypes[path.Ext(name)])
	_, _ = w.Write(data)
}

// book is the wording for a request: in the language picked on the page, or else
// that of --lang, or else the browser's.
func (s *Server) book(r *http.Request) *words.Book {
	browser, _, _ := strings.Cut(r.Header.Get("Accept-Language"), ",")
	return words.For(cmp.Or(r.URL.Query().Get("lang"), s.lang, browser))
}

func (s *Server) serveWords(w http.ResponseWriter, r *http.Request) {
	book := s.book(r)
	names := map[string]string{}
	for _, lang := range words.Languages() {
		names[lang] = words.For(lang).Say("language.name")
	}
	reply(w, http.StatusOK, struct {
		Lang      string            `json:"lang"`
		Languages map[string]string `json:"languages"`
		Texts     map[string]string `json:"texts"`
	}{book.Lang, names, book.Texts()})
}
