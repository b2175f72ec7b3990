package parser

import (
	"io"
	"io/fs"
)

// Options adjust Read. The zero value is ready to use.
type Options struct {
	// Stdin is read for the input "-". If Read ends early, one call of its Read
	// method may still be waiting.
	Stdin io.Reader
	// Progress, if set, is told the bytes of input read so far and their total,
	// which is 0 while unknown. Calls never overlap.
	Progress func(done, total int64)
	// Resume, if set, is asked about each file on disk, by its Location.Path, and
	// returns the byte at which to start: 0, its size to pass over it, or the Offset
	// of a message in a plain mbox. The Inventory covers only what is read. Calls may overlap.
	Resume func(path string, info fs.FileInfo) int64
}

// Inventory accounts for everything that Read met.
type Inventory struct {
	// Sources has one entry for each input, in the order given.
	Sources []Source
	// Problems are in order of location.
	Problems []Problem
	// OtherFiles counts the files passed over as not being mail. The reports
	// and state files of openloops are not among them.
	OtherFiles int
}

// Source describes one input.
type Source struct {
	// Name is the base name, never a local path.
	Name string
	// Kind is "mbox", "eml", "maildir", "eml-directory", "zip" and so on.
	Kind   string
	Size   int64
	SHA256 string
	// Messages counts those found, including the ones skipped.
	Messages int
}

// Problem is something in an input that its owner should hear about.
type Problem struct {
	Location Location
	Loss     Loss
	// Reason says what is wrong and what became of the mail.
	Reason string
}

// Loss says what a Problem cost.
type Loss uint8

// The kinds of loss.
const (
	// NoLoss is a remark: all the mail was read.
	NoLoss Loss = iota
	// MessageSkipped is one message that was found and not delivered.
	MessageSkipped
	// MessageShortened is one message that was delivered, cut by a limit.
	MessageShortened
	// FileDamaged is a file or archive that could not be read to its end.
	FileDamaged
)
