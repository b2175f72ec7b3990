package worklist

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const tickets = "Tickets in March\n" +
	"Ticket;Opened;Status;Owner;Next step;Due Date;Reference\n" +
	"007;3/2/2026;In Progress;Sam;Call;1/4/2026;ignored\n" +
	"008;3/2/2026;Done;Sam;;;ignored\n;;;\n"

var ticketSettings = Settings{
	DateOrder: "dmy",
	Columns:   map[string]string{"Reference": "ticket", "received at": "Opened", "next_action": "Next step"},
	Statuses:  map[string]string{"in progress": "Active", "DONE": "closed"},
}

func TestOtherColumnsAndStatusesAreMapped(t *testing.T) {
	got := mustReview(t, tickets, ticketSettings).Queue
	want := []Item{{Record{"007", "2026-02-03", "active", "Sam", "Call", "2026-04-01"}, []string{}, 0, 1}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestInspectShowsWhatIsLeftToMap(t *testing.T) {
	got, err := Inspect([]byte(tickets), Settings{})
	if err != nil {
		t.Fatal(err)
	}
	wantError(t, got.Problem, InvalidCSV, "--map received_at=")
	want := &Inspection{
		Encoding: "utf-8", Separator: ";", HeaderLine: 2,
		Columns:       []string{"Ticket", "Opened", "Status", "Owner", "Next step", "Due Date", "Reference"},
		Mapping:       map[string]string{"reference": "Reference", "status": "Status", "owner": "Owner", "due_date": "Due Date"},
		MissingFields: []string{"received_at", "next_action"},
		Records:       2, TitleRows: 1, EmptyRows: 1,
		UnknownStatuses: []string{"In Progress", "Done"}, AmbiguousDates: 1, Problem: got.Problem,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestInspectFindsAHeaderOfUnknownNames(t *testing.T) {
	got, err := Inspect([]byte("Owner,Sam\n编号\t日期\t状态\n1\t2026-03-01\t新\n"), Settings{})
	if err != nil || got.HeaderLine != 2 || got.Separator != "\t" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadSettingsNameTheirFlag(t *testing.T) {
	for says, typed := range map[string]Settings{
		"--separator":  {Separator: `"`},
		"--encoding":   {Encoding: "klingon"},
		"--date-order": {DateOrder: "ydm"},
		"--strict":     {Strict: true, DateOrder: "dmy"},
		"--map takes":  {Columns: map[string]string{"Ticket": "reference"}},
		"--status-map": {Statuses: map[string]string{"Open": "begun"}},
		"two ways":     {Statuses: map[string]string{"Open": "new", "OPEN": "active"}},
	} {
		_, err := Settings{}.With(typed)
		wantError(t, err, InvalidArguments, says)
	}
	_, err := Settings{}.With(Settings{Format: "xml"})
	wantError(t, err, InvalidFormat, "--format")
}

func TestPairs(t *testing.T) {
	got, err := Pairs("--map", []string{"reference=Ticket,status=State", "owner=Name, first"})
	if want := map[string]string{"reference": "Ticket", "status": "State", "owner": "Name, first"}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	_, err = Pairs("--map", []string{"owner=A", "owner=B"})
	wantError(t, err, InvalidArguments, "two ways")
}

func TestSavedSettingsLoadAgain(t *testing.T) {
	path, want := filepath.Join(t.TempDir(), "settings.json"), mustCheck(t, ticketSettings)
	for _, s := range []Settings{{Strict: true}, want} {
		if err := s.Save(path); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := LoadSettings(path); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

// The file is as release 1.0.0 wrote it, and must never be changed.
func TestSettingsOfRelease1StillLoad(t *testing.T) {
	want := mustCheck(t, ticketSettings)
	want.Separator, want.Encoding, want.Format = ";", "gbk", CSV
	if got, err := LoadSettings("testdata/settings-1.0.0.json"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestSaveNeverReplacesAnotherKindOfFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "list.csv")
	if err := os.WriteFile(path, []byte(tickets), 0o600); err != nil {
		t.Fatal(err)
	}
	wantError(t, Settings{}.Save(path), InvalidArguments, "does not hold settings")
	if got, _ := os.ReadFile(path); string(got) != tickets {
		t.Errorf("the list became %q", got)
	}
}

func TestSettingsAsEditorsSaveThem(t *testing.T) {
	const text = "{\r\n\t\"version\": 1,\r\n\t\"separator\": \"Tab\"\r\n}"
	for _, input := range []string{text, "\ufeff" + text, encoded(text, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		encoded(text, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM))} {
		if got, err := parseSettings([]byte(input)); err != nil || got.Separator != "\t" {
			t.Errorf("%q: got %+v, %v", input, got, err)
		}
	}
}

func TestBadSettingsFileNamesTheFault(t *testing.T) {
	for input, says := range map[string]string{
		"":                                     "not valid JSON",
		"{\"version\": 1,\n}":                  "line 2: this is not valid JSON",
		"{\"version\": 1,\n\n\"strict\": 1}":   "line 3: a value has the wrong type",
		`{}`:                                   `"version": 1`,
		`{"version": 2, "map": [], "new": 1}`:  `"version": 1`,
		`{"version": 1, "delimiter": ";"}`:     "a key is not known",
		`{"version": 1, "date_order": "both"}`: "dmy or mdy",
	} {
		_, err := parseSettings([]byte(input))
		wantError(t, err, InvalidArguments, says)
	}
}
