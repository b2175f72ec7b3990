package scan_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"openloops/internal/testing/chattest"
	"openloops/internal/testing/mailtest"
)

// FuzzChat puts anything in a day, in the people and in a line, beside a day that is sound.
func FuzzChat(f *testing.F) {
	chat := chattest.Of(samAndLee + `in #ops lee kim
		1 02-02 09:00 lee: @me can you send me the lease? cc @kim {+1:me}
		2 02-02 09:05 me ^1: @kim 麻烦发一下 [file a.pdf]
		3 02-03 09:00 kim: morning`)
	f.Add(chat.Files["ops/2026-02-02.json"], chat.Files["users.json"], "<@UME> and <@UKIM>: ```x?``` is it <http://a|b> <")
	f.Add(`[{"ts":"1770022800.1","thread_ts":"1770022800.2","user":"UME"},{"ts":"1770022800.2","thread_ts":"1770022800.1","files":[{}]}`, `[{"id":"UME"}]`, "@")
	f.Fuzz(func(t *testing.T, day, users, text string) {
		dir := chat.Write(t, t.TempDir())
		line, _ := json.Marshal([]chattest.Line{{TS: "1770200000.000100", User: "ULEE", Text: text}})
		for name, content := range map[string]string{"ops/2026-02-02.json": day, "users.json": users, "ops/2026-02-04.json": string(line)} {
			mailtest.WriteFile(t, dir, name, content)
		}
		run := newRun(dir)
		run.Settings.Identities = []string{"slack:UME"}
		r := run.report(t)
		if data, _ := json.Marshal(r); r.Summary.TotalMessages < 1 || strings.Contains(string(data), chattest.Token) {
			t.Errorf("%s", data)
		}
		for _, loop := range append(r.OpenLoops, r.OwedLoops...) {
			if !utf8.ValidString(loop.Snippet) || utf8.RuneCountInString(loop.Snippet) > 240 {
				t.Errorf("snippet %q", loop.Snippet)
			}
		}
	})
}
