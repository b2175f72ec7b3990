package zipstream

import (
	"archive/zip"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
)

// pack names each member by its position. archive/zip puts sizes after the content.
func pack(t testing.TB, method uint16, contents ...string) []byte {
	t.Helper()
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for i, content := range contents {
		member, err := w.CreateHeader(&zip.FileHeader{Name: string(rune('a' + i)), Method: method})
		if err == nil {
			_, err = io.WriteString(member, content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

// unpack reads at most limit bytes of each member.
func unpack(archive []byte, limit int64) (contents []string, err error) {
	for z := NewReader(bytes.NewReader(archive)); ; {
		member, nextErr := z.Next()
		switch {
		case errors.Is(nextErr, io.EOF):
			return contents, err
		case errors.Is(nextErr, ErrGap):
			err = errors.Join(err, nextErr)
		case nextErr == nil:
			content, readErr := io.ReadAll(io.LimitReader(member, limit))
			contents, err = append(contents, string(content)), errors.Join(err, readErr)
		default:
			return contents, errors.Join(err, nextErr)
		}
	}
}

func FuzzReadsWhatArchiveZipWrites(f *testing.F) {
	f.Add("", "one", uint32(math.MaxUint32))
	f.Add(strings.Repeat("long ", bufferSize/2), descriptorSignature+localSignature, uint32(math.MaxUint32))
	f.Add(string(pack(f, zip.Store, "within", "another")), strings.Repeat("unread ", 9000), uint32(9))
	f.Fuzz(func(t *testing.T, a, b string, limit uint32) {
		for _, method := range []uint16{zip.Store, zip.Deflate} {
			got, err := unpack(pack(t, method, a, b), int64(limit))
			want := []string{a[:min(int64(len(a)), int64(limit))], b[:min(int64(len(b)), int64(limit))]}
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("method %d: got %.40q, %v", method, got, err)
			}
		}
	})
}

func FuzzAnyBytesEnd(f *testing.F) {
	f.Add(pack(f, zip.Store, "one", "two"))
	f.Add(pack(f, zip.Deflate, "one", "two"))
	f.Add(zip64("one", true))
	f.Fuzz(func(t *testing.T, archive []byte) {
		if contents, _ := unpack(archive, 1<<20); len(contents) > len(archive)/localHeaderSize {
			t.Errorf("%d members in %d bytes", len(contents), len(archive))
		}
	})
}

func TestEveryCutIsNoticed(t *testing.T) {
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		archive := pack(t, method, "first", "second")
		second := bytes.LastIndex(archive, []byte(localSignature))
		for cut := range archive {
			got, err := unpack(archive[:cut], math.MaxInt64)
			if !errors.Is(err, io.ErrUnexpectedEOF) || cut >= second && got[0] != "first" {
				t.Errorf("method %d cut at %d: got %q, %v", method, cut, got, err)
			}
		}
	}
}

func TestMembersAfterDamageAreRead(t *testing.T) {
	for _, damage := range []struct{ old, with string }{{"second", "sekond"}, {localSignature, "PK??"}} {
		archive := pack(t, zip.Store, "first", "second", "third")
		copy(archive[1+bytes.Index(archive[1:], []byte(damage.old)):], damage.with)
		got, err := unpack(archive, math.MaxInt64)
		if err == nil || got[0] != "first" || got[len(got)-1] != "third" {
			t.Errorf("%q: got %q, %v", damage.with, got, err)
		}
	}
}

// zip64 returns a stored member with 64-bit sizes, before or after its content.
func zip64(content string, after bool) []byte {
	crc, size := crc32.ChecksumIEEE([]byte(content)), uint64(len(content))
	h := make([]byte, localHeaderSize)
	copy(h, localSignature)
	le.PutUint32(h[14:], crc)
	le.PutUint64(h[18:], math.MaxUint64)
	h[26], h[28] = 1, 20
	h = append(h, "a\x01\x00\x10\x00"...)
	sizes := le.AppendUint64(le.AppendUint64(nil, size), size)
	if !after {
		return slices.Concat(h, sizes, []byte(content))
	}
	h[6] = flagDescriptor
	return slices.Concat(h, make([]byte, len(sizes)), []byte(content+descriptorSignature), le.AppendUint32(nil, crc), sizes)
}

func TestZip64(t *testing.T) {
	archive := slices.Concat(zip64("one", false), zip64("two", true), pack(t, zip.Deflate, "three"))
	if got, err := unpack(archive, math.MaxInt64); err != nil || !slices.Equal(got, []string{"one", "two", "three"}) {
		t.Errorf("got %q, %v", got, err)
	}
	// More members than 16 bits can count bring the zip64 end records.
	many := make([]string, math.MaxUint16+1)
	if got, err := unpack(pack(t, zip.Store, many...), 1); err != nil || len(got) != len(many) {
		t.Errorf("got %d members, %v", len(got), err)
	}
}
