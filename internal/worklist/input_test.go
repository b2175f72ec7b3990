package worklist

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestByteLimit(t *testing.T) {
	if data, err := ReadAll(io.LimitReader(endless{}, 50_000_000)); err != nil || len(data) != 50_000_000 {
		t.Fatalf("at the limit: %d bytes, %v", len(data), err)
	}
	_, err := ReadAll(endless{})
	wantError(t, err, InputTooLarge, "50 MB")
}

func TestFilePastTheLimitIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if err := file.Truncate(50_000_001); err != nil {
		t.Fatal(err)
	}
	_, err = ReadAll(file)
	wantError(t, err, InputTooLarge, "50 MB")
	if offset, _ := file.Seek(0, io.SeekCurrent); offset != 0 {
		t.Errorf("read %d bytes", offset)
	}
}

func TestRecordLimit(t *testing.T) {
	full := header + strings.Repeat(sound, 200_000) + ",,,,,\n"
	if got := mustReview(t, full, Settings{}).Summary.TotalRecords; got != 200_000 {
		t.Fatalf("at the limit: %d records", got)
	}
	_, err := Review([]byte(full+sound), today, Settings{})
	wantError(t, err, InputTooLarge, "record 200001")
	_, err = Inspect([]byte(full+sound), Settings{})
	wantError(t, err, InputTooLarge, "200,000 records")
}
