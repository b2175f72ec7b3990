package tree

import "io"

// File is a file that is open for reading.
type File interface {
	io.ReadCloser
	io.ReaderAt
	// Stamp is zero if the file cannot be examined.
	Stamp() Stamp
}

// Stamp changes when a file is written to.
type Stamp struct{ Size, Modified int64 }
