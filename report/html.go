package report

import (
	"html/template"
	"io"

	"openloops/internal/words"
)

var page = template.Must(template.New("").Parse(`<!doctype html><meta charset="utf-8"><title>openloops</title>
{{range .Listed}}<h3>{{.Direction}} {{.Status}}: {{.Subject}}</h3><p>{{.Snippet}}</p>{{end}}`))

func writeHTML(w io.Writer, r *Report, _ *words.Book, _ []string) error { return page.Execute(w, r) }
