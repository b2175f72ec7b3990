package mcp

import (
	"bytes"
	"strings"
	"testing"
)

const (
	greeting = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`
	listCall = `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"list_loops"}}`
	ping     = `{"jsonrpc":"2.0","id":7,"method":"ping"}`
)

// piped returns what the server answers, which must take in the list.
func piped(t *testing.T, in string) string {
	t.Helper()
	d, _ := newDesk(t, 20)
	var out bytes.Buffer
	if err := Serve(t.Context(), d, nil, false, strings.NewReader(in), &out); err != nil || !strings.Contains(out.String(), deck.LoopID) {
		t.Errorf("error %v, output %s", err, &out)
	}
	return out.String()
}

func TestPipedCallsAreAnsweredBeforeTheEnd(t *testing.T) {
	if out := piped(t, "\ufeff"+greeting+"\r\n  "+listCall+" \r\n"); strings.Contains(out, `"error"`) {
		t.Error(out)
	}
}

func TestAMalformedLineIsAnsweredAndTheServerReadsOn(t *testing.T) {
	const notJSON, notRPC = `"id":null,"error":{"code":-32700`, `"id":null,"error":{"code":-32600`
	for line, want := range map[string]string{
		"hello":                             notJSON,
		`{"jsonrpc":"2.0","id":7,`:          notJSON,
		"\xff\x00":                          notJSON,
		ping + ping:                         notJSON,
		"null":                              notRPC,
		"{}":                                notRPC,
		"[]":                                notRPC,
		"[1]":                               notRPC,
		"[" + ping + "," + ping + "]":       notRPC,
		strings.Repeat("x", 3*maxLineBytes): notRPC,
		`{"jsonrpc":"2.0","id":{},"method":"ping"}`:                  notRPC,
		`{"id":"a","method":"ping"}`:                                 `"id":"a","error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":7,"method":5}`:                        `"id":7,"error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":7,"method":"tools/call","params":42}`: `"id":7,"error"`,
		"[" + ping + "]": `[{"jsonrpc":"2.0","id":7,"result"`,
	} {
		if out := piped(t, greeting+line+"\n"+listCall); strings.Count(out, want) != 1 {
			t.Errorf("%.60q: no %s in %.600s", line, want, out)
		}
	}
}
