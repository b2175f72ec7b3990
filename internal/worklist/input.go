package worklist

import (
	"bytes"
	"io"
	"io/fs"
)

// The most that one list may hold.
const (
	maxBytes   = 50_000_000
	maxRecords = 200_000
	maxColumns = 16_384 // as in Excel
)

// ReadAll reads r to its end, and stops as soon as it is known to be too large.
func ReadAll(r io.Reader) ([]byte, error) {
	size := knownSize(r)
	if size <= maxBytes {
		data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := data.ReadFrom(io.LimitReader(r, maxBytes+1)); err != nil {
			return nil, err
		}
		if data.Len() <= maxBytes {
			return data.Bytes(), nil
		}
	}
	return nil, Errorf(InputTooLarge, "the input is larger than 50 MB; split it, or leave out the columns that are not reviewed")
}

// knownSize is the size of a file, and 0 for a stream.
func knownSize(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}
