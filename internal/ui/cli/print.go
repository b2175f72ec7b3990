package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"openloops/internal/base/each"
	"openloops/internal/base/safetext"
	"openloops/internal/ledger"
)

// printf writes to standard output. Mail text goes through safetext first.
func (a *app) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stdout, format, args...)
}

// linef writes one line to standard output, made safe for a terminal.
func (a *app) linef(format string, args ...any) {
	a.printf("%s\n", safetext.Line(fmt.Sprintf(format, args...)))
}

// notef writes one line to standard error, made safe for a terminal.
func (a *app) notef(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, safetext.Line(fmt.Sprintf(format, args...)))
}

// printResult writes a value to standard output, made safe for a terminal.
func (a *app) printResult(value any) error {
	text, err := terminalJSON(value, "  ")
	if err == nil {
		_, err = a.stdout.Write(text)
	}
	return err
}

func terminalJSON(value any, indent string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	for _, first := range []byte{0x7f, 0xc2, 0xe2} { // of the characters to spell out
		if bytes.IndexByte(text.Bytes(), first) >= 0 {
			return []byte(controlEscaper().Replace(text.String())), err
		}
	}
	return text.Bytes(), err
}

// controlEscaper spells out what JSON lets stand and a terminal would act on: the
// C1 controls and the direction overrides. A JSON reader gets the same text back.
var controlEscaper = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, span := range [][2]rune{{0x7f, 0x9f}, {0x202a, 0x202e}, {0x2066, 0x2069}} {
		for r := span[0]; r <= span[1]; r++ {
			pairs = append(pairs, string(r), fmt.Sprintf(`\u%04x`, r))
		}
	}
	return strings.NewReplacer(pairs...)
})

// screenWidth is the terminal's width, or 0 when standard output is not one.
func (a *app) screenWidth() int {
	if file, ok := a.stdout.to.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return width
		}
	}
	return 0
}

// day spells a day of the calendar, and a.day the day on which an instant fell for the owner.
func day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func (a *app) day(t time.Time) string { return t.In(a.zone).Format(time.DateOnly) }

func (a *app) dueDay(loop *ledger.Loop) string { return day(ledger.DueOn(loop, a.zone)) }

func (a *app) minute(t time.Time) string { return t.In(a.zone).Format("2006-01-02 15:04") }

func (a *app) remarks(loop *ledger.Loop) []ledger.Remark {
	return ledger.Remarks(loop, english().In(a.zone))
}

func joinEach[T any](items []T, text func(T) string) string {
	return strings.Join(each.Of(items, text), ", ")
}
