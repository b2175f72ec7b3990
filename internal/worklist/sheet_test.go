package worklist

import (
	"encoding/csv"
	"errors"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"openloops/internal/testing/mailtest"
)

func example(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("../../examples/worklist.csv")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func encoded(text string, e encoding.Encoding) string {
	out, err := e.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return out
}

// rewritten saves text again with another separator, after edit has had each row.
func rewritten(text string, separator rune, edit func([]string)) string {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		panic(err)
	}
	for _, cells := range rows {
		edit(cells)
	}
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = separator
	_ = w.WriteAll(rows)
	return out.String()
}

func withDates(text, layout string) string {
	return regexp.MustCompile(`\d{4}-\d\d-\d\d`).ReplaceAllStringFunc(text, func(iso string) string {
		day, _ := time.Parse(time.DateOnly, iso)
		return day.Format(layout)
	})
}

func TestExampleSavedAnyWayGivesTheSameQueue(t *testing.T) {
	text := example(t)
	head, body, _ := strings.Cut(text, "\n")
	keep := func([]string) {}
	semicolons, tabs := rewritten(text, ';', keep), rewritten(text, '\t', keep)
	want := mustReview(t, text, Settings{})
	for name, c := range map[string]struct {
		input    string
		settings Settings
		// strict says whether Strict reads it too.
		strict bool
	}{
		"BOM":                    {input: "\ufeff" + text, strict: true},
		"CRLF":                   {input: strings.ReplaceAll(text, "\n", "\r\n"), strict: true},
		"CR":                     {input: strings.ReplaceAll(text, "\n", "\r"), strict: true},
		"no last line end":       {input: strings.TrimSpace(text), strict: true},
		"blank lines":            {input: "\n" + strings.ReplaceAll(text, "\n", "\n \n"), strict: true},
		"columns reversed":       {input: rewritten(text, ',', slices.Reverse), strict: true},
		"upper-case header":      {input: strings.ToUpper(head) + "\n" + body, strict: true},
		"another column":         {input: strings.ReplaceAll(text, "\n", ",x\n"), strict: true},
		"spaces around cells":    {input: strings.NewReplacer(`,"`, `, "`, `",`, `" , `).Replace(text), strict: true},
		"empty last columns":     {input: strings.ReplaceAll(text, "\n", ",,\n"), strict: true},
		"separator given":        {input: rewritten(text, '^', keep), settings: Settings{Separator: "^"}, strict: true},
		"GBK":                    {input: encoded(text, simplifiedchinese.GB18030), settings: Settings{Encoding: "GBK"}, strict: true},
		"Windows-1252":           {input: encoded(text, charmap.Windows1252), settings: Settings{Encoding: "cp1252"}, strict: true},
		"BOM beats --encoding":   {input: "\ufeff" + text, settings: Settings{Encoding: "gbk"}, strict: true},
		"semicolons":             {input: semicolons},
		"tabs":                   {input: tabs},
		"pipes":                  {input: rewritten(text, '|', keep)},
		"sep line":               {input: "\ufeffsep=^\r\n" + rewritten(text, '^', keep)},
		"UTF-16LE":               {input: encoded(tabs, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
		"UTF-16BE":               {input: encoded(text, unicode.UTF16(unicode.BigEndian, unicode.UseBOM))},
		"UTF-16 with no BOM":     {input: encoded(text, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))},
		"title":                  {input: "Follow-ups, March\n\n" + semicolons},
		"title block":            {input: "Exported,2026-03-01,,,,\nOwner,Sam,Status,draft,,\n,,,,,\n" + text},
		"empty rows":             {input: strings.ReplaceAll(text, "\n", "\n,,,,,\n")},
		"header's empty columns": {input: head + ",,\n" + body},
		"rows' empty columns":    {input: head + "\n" + strings.ReplaceAll(body, "\n", ",,\n")},
		"twin other columns":     {input: strings.ReplaceAll(text, "\n", ",x,x\n")},
		"header in words":        {input: "Reference,Received At,Status,Owner,NextAction,Due-Date\n" + body},
		"dates with slashes":     {input: withDates(text, "2006/1/2")},
		"dates with names":       {input: withDates(text, "2 Jan 2006")},
		"Chinese dates":          {input: withDates(text, "2006年1月2日")},
		"dates with times":       {input: withDates(text, time.RFC3339)},
		"dates day first":        {input: withDates(text, "2/1/2006"), settings: Settings{DateOrder: "dmy"}},
		"dates month first":      {input: withDates(text, "1/2/06"), settings: Settings{DateOrder: "MDY"}},
	} {
		t.Run(name, func(t *testing.T) {
			same := func(r *Result) bool { return r.Summary == want.Summary && reflect.DeepEqual(r.Queue, want.Queue) }
			if got := mustReview(t, c.input, c.settings); !same(got) {
				t.Errorf("got %+v\nwant %+v", got, want)
			}
			strict := mustCheck(t, c.settings)
			strict.Strict = true
			if got, err := Review([]byte(c.input), today, strict); (err == nil && same(got)) != c.strict {
				t.Errorf("same queue under Strict should be %v; error %v", c.strict, err)
			}
		})
	}
}

func TestFaultRejectsTheInputAndNamesItsPlaceButNoCell(t *testing.T) {
	const secret = "SECRET,2026-02-01,new,Sam,"
	for name, c := range map[string]struct {
		input        string
		settings     Settings
		code         Code
		says         string
		line, record int
	}{
		"empty":             {"\ufeff \r\n", Settings{}, MissingInput, "empty", 0, 0},
		"only separators":   {",,,\n", Settings{Separator: ","}, InvalidCSV, "only empty rows", 0, 0},
		"header only":       {header, Settings{}, InvalidCSV, "no record", 1, 0},
		"missing header":    {"reference,received_at,status,SECRET,next_action\n", Settings{}, InvalidCSV, "no column for owner, due_date", 1, 0},
		"no header":         {secret + "Call,\n", Settings{}, InvalidCSV, "--map reference=", 1, 0},
		"absent mapped":     {header + sound, Settings{Columns: map[string]string{"owner": "SECRET"}}, InvalidCSV, "no column for owner", 1, 0},
		"duplicate header":  {"Due Date," + header, Settings{}, InvalidCSV, "columns 1 and 7", 1, 0},
		"quote in header":   {`"SECRET,` + header + sound, Settings{}, InvalidCSV, "never closed", 1, 0},
		"unclosed quote":    {header + sound + secret + "\"Call,\n" + sound, Settings{}, InvalidCSV, "never closed", 3, 2},
		"quote closed late": {header + secret + "\"Call,\n" + secret + "\"Write\",\n", Settings{}, InvalidCSV, "closing quote", 2, 1},
		"strict bare quote": {header + secret + "5\" pipe,\n", Settings{Strict: true}, InvalidCSV, "not quoted", 2, 1},
		"short row":         {header + secret + "\"a\r\nb\",\n\n" + secret + "Call\n", Settings{}, InvalidCSV, "6 cells and this row has 5", 5, 2},
		"long row":          {header + secret + "Call, then write,2026-04-01\n", Settings{}, InvalidCSV, "this row has 7", 2, 1},
		"record on top":     {secret + "Call,\n" + header + sound, Settings{}, InvalidCSV, "above the header", 1, 0},
		"too many columns":  {header + strings.Repeat(",", maxColumns), Settings{}, InvalidCSV, "16,384", 2, 1},
		"not UTF-8":         {header + sound + secret + "Caf\xe9,\n", Settings{}, InvalidEncoding, "--encoding", 3, 0},
		"not GBK":           {header + secret + "\x81,\n", Settings{Encoding: "gbk"}, InvalidEncoding, "GBK", 2, 0},
		"UTF-16 cut short":  {"\xff\xfea\x00\n\x00b", Settings{}, InvalidEncoding, "UTF-16", 2, 0},
		"workbook":          {"PK\x03\x04SECRET", Settings{}, InvalidEncoding, "save the sheet as CSV", 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := Review([]byte(c.input), today, c.settings)
			wantError(t, err, c.code, c.says)
			if e, _ := errors.AsType[*Error](err); e.Line != c.line || e.Record != c.record || strings.Contains(strings.ToUpper(e.Message), "SECRET") {
				t.Errorf("got %#v, want line %d and record %d", e, c.line, c.record)
			}
		})
	}
}

func TestCellsStayAsTyped(t *testing.T) {
	got := mustReview(t, header+"00417,2026-02-01,new,1E5,Order a 5\" pipe,\n", Settings{}).Queue[0].Record
	if want := (Record{"00417", "2026-02-01", "new", "1E5", `Order a 5" pipe`, ""}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSplitterReadsWhatEncodingCSVWrites(t *testing.T) {
	cell := rapid.Map(rapid.StringOf(rapid.RuneFrom([]rune("ab ,;\t\"\n好"))), trim)
	mailtest.Property(t, func(t *rapid.T) {
		rows := rapid.SliceOf(rapid.SliceOfN(cell, 1, 4)).Draw(t, "rows")
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		_ = w.WriteAll(rows)
		s := splitter{rest: text.String(), separator: byte(w.Comma), strict: true}
		for _, want := range rows {
			if got, err := s.next(nil); err != nil || !slices.Equal(got.cells, want) {
				t.Fatalf("got %q, %v; want %q", got.cells, err, want)
			}
		}
		if s.more() {
			t.Fatalf("left %q", s.rest)
		}
	})
}

func FuzzReviewAccountsForEveryRecord(f *testing.F) {
	f.Add([]byte(example(f)), false)
	f.Add([]byte("sep=;\ntitle\n"+strings.ReplaceAll(header, ",", ";")+"a;1 Mar 26 9:00;new;;;2026年3月1日\n"), false)
	f.Add([]byte("\xff\xfea\x00,\x00"), true)
	f.Fuzz(func(t *testing.T, data []byte, strict bool) {
		result, err := Review(data, today, Settings{Strict: strict})
		inspection, inspectErr := Inspect(data, Settings{Strict: strict})
		if (err == nil) != (inspectErr == nil && inspection.Problem == nil) {
			t.Fatalf("Review says %v, and Inspect %v, %+v", err, inspectErr, inspection)
		}
		if err == nil && len(result.Queue)+result.Summary.ClosedExcluded != inspection.Records {
			t.Fatalf("%d records became %+v", inspection.Records, result.Summary)
		}
	})
}
