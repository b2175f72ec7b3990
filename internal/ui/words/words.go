// Package words holds what the program says to its owner, in each language that
// it speaks. A language is one file of "key = text" lines.
package words

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"openloops/internal/base/when"
)

//go:embed *.txt
var files embed.FS

const fallback = "en"

// Book is the wording of one language.
type Book struct {
	// Lang is the language's code, such as "en".
	Lang  string
	texts map[string]string
	zone  *time.Location
}

var books = sync.OnceValue(func() map[string]*Book {
	all := map[string]*Book{}
	entries, _ := files.ReadDir(".") // embedded files cannot fail to read
	for _, entry := range entries {
		data, _ := files.ReadFile(entry.Name())
		book := &Book{Lang: strings.TrimSuffix(entry.Name(), ".txt"), texts: map[string]string{}, zone: time.UTC}
		for line := range strings.Lines(string(data)) {
			if key, text, ok := strings.Cut(line, "="); ok && line[0] != '#' {
				book.texts[strings.TrimSpace(key)] = unquote(strings.TrimSpace(text))
			}
		}
		all[book.Lang] = book
	}
	return all
})

// unquote reads a text that is in quotes to keep its spaces or line breaks.
func unquote(text string) string {
	if inner, err := strconv.Unquote(text); err == nil {
		return inner
	}
	return text
}

// Languages lists the codes that For knows.
func Languages() []string { return slices.Sorted(maps.Keys(books())) }

// For returns the wording of a language such as "zh" or "zh-CN", or else English.
func For(lang string) *Book {
	if end := strings.IndexAny(lang, "-_"); end >= 0 {
		lang = lang[:end]
	}
	if book, ok := books()[strings.ToLower(lang)]; ok {
		return book
	}
	return books()[fallback]
}

// Texts returns every text by its key.
func (b *Book) Texts() map[string]string { return maps.Clone(b.texts) }

// Has reports whether there is a text for key.
func (b *Book) Has(key string) bool { return b.texts[key] != "" }

// Say returns the text of key with {1}, {2} and so on filled in. When the first
// argument is the number 1, the text of key+".one" is preferred.
func (b *Book) Say(key string, args ...any) string {
	text, ok := b.texts[key]
	if !ok {
		return key
	}
	if len(args) == 0 {
		return text
	}
	if args[0] == 1 {
		if one, ok := b.texts[key+".one"]; ok {
			text = one
		}
	}
	return fill(text, args)
}

func fill(text string, args []any) string {
	filled := make([]byte, 0, 128)
	for {
		before, after, found := strings.Cut(text, "{")
		filled = append(filled, before...)
		if !found {
			return string(filled)
		}
		number, rest, _ := strings.Cut(after, "}")
		if n, _ := strconv.Atoi(number); n >= 1 && n <= len(args) {
			filled = fmt.Append(filled, args[n-1])
		}
		text = rest
	}
}

// Reason says why a message was taken for a request.
func (b *Book) Reason(code string) string { return b.term("reason.", code) }

// Flag says what a loop's flag means.
func (b *Book) Flag(code string) string { return b.term("flag.", code) }

// Doubt says why a loop may not be open, without the evidence.
func (b *Book) Doubt(code string) string { return b.term("doubt.", code) }

// Role says what a message did in its thread.
func (b *Book) Role(code string) string { return b.term("role.", code) }

func (b *Book) term(kind, code string) string {
	if text, ok := b.texts[kind+code]; ok {
		return text
	}
	return strings.ReplaceAll(code, "_", " ")
}

// In returns the same wording for a reader in another zone. A Book starts in UTC.
func (b *Book) In(zone *time.Location) *Book { return &Book{b.Lang, b.texts, zone} }

// Zone is the reader's.
func (b *Book) Zone() *time.Location { return b.zone }

// Date spells the day on which t fell for the reader.
func (b *Book) Date(t time.Time) string { return b.Day(t.In(b.zone)) }

// DateOrNone is Date for a time that may be missing.
func (b *Book) DateOrNone(t *time.Time) string {
	if t == nil {
		return b.Say("fresh.none")
	}
	return b.Date(*t)
}

// Day spells a day of the calendar, which is the same in every zone.
func (b *Book) Day(day time.Time) string { return day.Format(b.texts["layout.date"]) }

// Age spells d, rounded down to the unit that a person would use.
func (b *Book) Age(d time.Duration) string {
	switch {
	case d >= 2*when.Year:
		return b.Say("age.years", int(d/when.Year))
	case d >= when.Year/4:
		return b.Say("age.months", int(d/(when.Year/12)))
	case d >= when.Day:
		return b.Say("age.days", int(d/when.Day))
	case d >= time.Hour:
		return b.Say("age.hours", int(d/time.Hour))
	}
	return b.Say("age.moments")
}

// List joins the items of a list.
func (b *Book) List(items []string) string { return strings.Join(items, b.texts["list.comma"]) }
