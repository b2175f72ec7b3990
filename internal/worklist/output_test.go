package worklist

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func printed(t *testing.T, format Format, write func(io.Writer, Format) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantValid(t *testing.T, fragment, document string) {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("../../docs/worklist.schema.json" + fragment)
	if err != nil {
		t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		t.Errorf("%v\n%s", err, document)
	}
}

func TestJSONFollowsTheSchema(t *testing.T) {
	for _, input := range []string{example(t) + ",1/2/2026,new,,,3/4/2026\n", header + "A,2026-01-01,closed,,,\n"} {
		wantValid(t, "", printed(t, JSON, mustReview(t, input, Settings{}).Write))
	}
	for _, input := range []string{example(t), tickets} {
		inspection, err := Inspect([]byte(input), Settings{})
		if err != nil {
			t.Fatal(err)
		}
		wantValid(t, "#/$defs/inspection", printed(t, JSON, inspection.Write))
	}
	for _, code := range []Code{InvalidArguments, InvalidDate, InvalidFormat, MissingInput, InputTooLarge, InvalidEncoding, InvalidCSV, InternalError} {
		var out bytes.Buffer
		if err := Errorf(code, "it failed").at(3, 2).Write(&out); err != nil {
			t.Fatal(err)
		}
		wantValid(t, "#/$defs/failure", out.String())
	}
}

func TestStreamedJSONIsWhatTheEncoderWrites(t *testing.T) {
	result := mustReview(t, example(t), Settings{})
	var want strings.Builder
	if err := writeJSON(&want, result); err != nil {
		t.Fatal(err)
	}
	if got := printed(t, JSON, result.Write); got != want.String() {
		t.Errorf("got %s\nwant %s", got, &want)
	}
}

func TestCSVQuotesEveryCellAndDefusesFormulas(t *testing.T) {
	result := mustReview(t, header+`=1+1,2026-02-01,@new,-Sam,"+Say ""hi""",`, Settings{})
	want := `"reference","received_at","status","owner","next_action","due_date","review_flags"` + "\r\n" +
		`"'=1+1","2026-02-01","'@new","'-Sam","'+Say ""hi""","","unknown_status;missing_due_date"` + "\r\n"
	if got := printed(t, CSV, result.Write); got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestTableIsSafeForATerminalAndSaysWhatToTry(t *testing.T) {
	got := printed(t, Table, mustReview(t, header+"A1,3/4/2026,open,\x1b[31mSam,Call,\n", Settings{}).Write)
	if strings.Contains(got, "\x1b") || !strings.Contains(got, "--date-order") || !strings.Contains(got, "--status-map") {
		t.Errorf("got %q", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailedWriteIsReported(t *testing.T) {
	for _, format := range []Format{JSON, CSV, Table} {
		if err := mustReview(t, header+sound, Settings{}).Write(fullDisk{}, format); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
