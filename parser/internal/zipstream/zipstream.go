// Package zipstream reads a zip file from front to back, by its local headers.
//
// archive/zip starts from the directory at the end, which a cut-off download
// lacks and a pipe cannot reach, and hashing the file would be a second pass.
// Section numbers are those of PKWARE's APPNOTE.TXT.
package zipstream

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

const (
	localSignature      = "PK\x03\x04"
	descriptorSignature = "PK\x07\x08"
	directorySignature  = "PK\x01\x02"
	endSignature        = "PK\x05\x06"
	end64Signature      = "PK\x06\x06"

	localHeaderSize = 30
	// bufferSize holds the largest local header.
	bufferSize = 256 << 10

	flagEncrypted  = 1 << 0
	flagDescriptor = 1 << 3

	extraZip64       = 0x0001
	extraUnicodePath = 0x7075
)

// ErrGap is returned by Next after it has passed over bytes that are not a
// member. Reading can go on.
var ErrGap = errors.New("part of the archive is corrupt")

var errDirectory = errors.New("its directory is corrupt")

var le = binary.LittleEndian

// Reader steps through the members of a zip file.
type Reader struct {
	// in is a *bufio.Reader because flate has a fast path for one, on which it
	// reads no further than the end of a member.
	in       *bufio.Reader
	source   counter
	member   *Member
	inflater io.ReadCloser
}

// NewReader reads the zip file that r starts with.
func NewReader(r io.Reader) *Reader {
	z := &Reader{source: counter{Reader: r}}
	z.in = bufio.NewReaderSize(&z.source, bufferSize)
	// §8.5.3: the first part of a split archive starts with this.
	if string(z.peek(4)) == descriptorSignature {
		z.skip(4)
	}
	return z
}

// Next returns the next member, or io.EOF at the end of a whole archive.
func (z *Reader) Next() (*Member, error) {
	if m := z.member; m != nil {
		z.member = nil
		m.leave()
	}
	switch signature := string(z.peek(4)); {
	case signature == localSignature:
		return z.readHeader()
	case signature == directorySignature, signature == endSignature, signature == end64Signature:
		return nil, z.readDirectory()
	case len(signature) == 4 && z.seekHeader():
		return nil, ErrGap
	}
	return nil, io.ErrUnexpectedEOF
}

// readHeader reads a local file header (§4.3.7).
func (z *Reader) readHeader() (*Member, error) {
	h := z.peek(localHeaderSize)
	if len(h) < localHeaderSize {
		return nil, io.ErrUnexpectedEOF
	}
	nameEnd := localHeaderSize + int(le.Uint16(h[26:]))
	size := nameEnd + int(le.Uint16(h[28:]))
	if h = z.peek(size); len(h) < size {
		return nil, io.ErrUnexpectedEOF
	}
	m := &Member{
		Name:   string(h[localHeaderSize:nameEnd]),
		z:      z,
		flags:  le.Uint16(h[6:]),
		method: le.Uint16(h[8:]),
		crc:    le.Uint32(h[14:]),
		packed: int64(le.Uint32(h[18:])),
	}
	m.readExtra(h[nameEnd:])
	z.skip(int64(size))
	m.start, z.member = z.offset(), m
	return m, nil
}

func (m *Member) readExtra(extra []byte) {
	for len(extra) >= 4 {
		id, size := le.Uint16(extra), min(int(le.Uint16(extra[2:])), len(extra)-4)
		field := extra[4 : 4+size]
		switch {
		case id == extraZip64 && size >= 16 && m.packed == math.MaxUint32: // §4.5.3
			m.packed = int64(le.Uint64(field[8:]) & math.MaxInt64)
		case id == extraUnicodePath && size > 5: // §4.6.9
			m.Name = string(field[5:])
		}
		extra = extra[4+size:]
	}
}

// readDirectory returns io.EOF if the central directory (§4.3.12) runs whole up
// to an end record. It holds no mail, but a download that lacks it is suspect.
func (z *Reader) readDirectory() error {
	const entrySize, endSize = 46, 22
	for {
		h := z.peek(entrySize)
		switch {
		case len(h) >= endSize && string(h[:4]) == endSignature:
			return io.EOF
		case len(h) < entrySize:
			return io.ErrUnexpectedEOF
		case string(h[:4]) == directorySignature:
			z.skip(entrySize + int64(le.Uint16(h[28:])) + int64(le.Uint16(h[30:])) + int64(le.Uint16(h[32:])))
		case string(h[:4]) == end64Signature:
			const locatorSize = 20
			z.skip(12 + int64(le.Uint32(h[4:])) + locatorSize)
		default:
			return errDirectory
		}
	}
}

// seekHeader moves to the next local or directory header.
func (z *Reader) seekHeader() bool {
	for {
		buf := z.buffered(len(localSignature))
		if len(buf) < len(localSignature) {
			return false
		}
		if s := string(buf[:4]); s == localSignature || s == directorySignature {
			return true
		}
		i := bytes.Index(buf[1:], []byte("PK"))
		if i < 0 {
			i = len(buf) - 2
		}
		z.skip(int64(1 + i))
	}
}

// peek and skip come up short at the end of the input or on an error. Either
// way the archive is cut off, and the caller has the cause from its own reader.
func (z *Reader) peek(n int) []byte {
	buf, _ := z.in.Peek(n)
	return buf
}

func (z *Reader) skip(n int64) {
	for n > 0 {
		skipped, err := z.in.Discard(int(min(n, bufferSize)))
		if err != nil {
			return
		}
		n -= int64(skipped)
	}
}

// buffered returns all that has been read ahead: at least n bytes, if there are.
func (z *Reader) buffered(n int) []byte { return z.peek(max(n, z.in.Buffered())) }

func (z *Reader) offset() int64 { return z.source.n - int64(z.in.Buffered()) }

type counter struct {
	io.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.n += int64(n)
	return n, err
}
