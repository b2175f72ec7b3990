package web

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"maps"
	"net/http"

	"openloops/report"
)

//go:embed openapi.json
var openAPIOutline []byte

type jsonObject = map[string]json.RawMessage

// serveOpenAPI completes openapi.json with the definitions in the schema of
// report.json, so that a loop is described in one place.
func serveOpenAPI(w http.ResponseWriter, _ *http.Request) {
	var document struct {
		OpenAPI    string                `json:"openapi"`
		Info       jsonObject            `json:"info"`
		Security   json.RawMessage       `json:"security"`
		Paths      jsonObject            `json:"paths"`
		Components map[string]jsonObject `json:"components"`
	}
	var borrowed struct {
		Definitions jsonObject `json:"$defs"`
	}
	schema := bytes.ReplaceAll(report.Schema(), []byte("#/$defs/"), []byte("#/components/schemas/"))
	err := errors.Join(json.Unmarshal(openAPIOutline, &document), json.Unmarshal(schema, &borrowed))
	if err == nil {
		maps.Copy(document.Components["schemas"], borrowed.Definitions)
	}
	respond(w, document, err)
}
