package zipstream

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"
)

// Compression methods (§4.4.5).
const (
	methodStore     = 0
	methodDeflate   = 8
	methodDeflate64 = 9
	methodBzip2     = 12
)

// maxDescriptor is the size of a data descriptor with a signature and 64-bit sizes.
const maxDescriptor = 24

var errChecksum = errors.New("its checksum is wrong")

// Member is one file of the archive, readable until the next call of Next.
type Member struct {
	// Name is in whatever encoding the writer used.
	Name string

	z             *Reader
	flags, method uint16
	crc           uint32
	// start and packed span the compressed bytes. packed is 0 when the size follows
	// them in a data descriptor.
	start, packed int64

	content io.Reader
	sum     uint32
	err     error
}

// Read returns the member's content, and checks it against its CRC at the end.
func (m *Member) Read(p []byte) (n int, err error) {
	if m.content == nil && m.err == nil {
		m.content, m.err = m.open()
	}
	if m.err != nil {
		return 0, m.err
	}
	n, m.err = m.content.Read(p)
	m.sum = crc32.Update(m.sum, crc32.IEEETable, p[:n])
	if errors.Is(m.err, io.EOF) {
		m.err = m.finish()
	}
	return n, m.err
}

// Sealed returns why a member that may be sound cannot be read, or nil.
func (m *Member) Sealed() error {
	switch {
	case m.flags&flagEncrypted != 0:
		return errors.New("protected by a password")
	case m.method == methodStore, m.method == methodDeflate, m.method == methodBzip2:
		return nil
	case m.method == methodDeflate64:
		return errors.New("compressed with Deflate64")
	}
	return fmt.Errorf("compressed with zip method %d", m.method)
}

func (m *Member) open() (io.Reader, error) {
	switch err := m.Sealed(); {
	case err != nil:
		return nil, err
	case m.method == methodStore, m.packed == 0 && m.flags&flagDescriptor == 0:
		return packedBytes{m}, nil
	case m.method == methodBzip2:
		return bzip2.NewReader(packedBytes{m}), nil
	case m.z.inflater == nil:
		m.z.inflater = flate.NewReader(m.z.in)
		return m.z.inflater, nil
	}
	return m.z.inflater, m.z.inflater.(flate.Resetter).Reset(m.z.in, nil)
}

// finish reads what follows the content, and returns io.EOF if all is well.
func (m *Member) finish() error {
	if m.flags&flagDescriptor != 0 && !m.readDescriptor() {
		return io.ErrUnexpectedEOF
	}
	if m.sum != m.crc {
		return errChecksum
	}
	return io.EOF
}

// leave moves past whatever is left of the member, without inflating it.
func (m *Member) leave() {
	if errors.Is(m.err, io.EOF) || errors.Is(m.err, errChecksum) {
		m.z.skip(m.packed - m.consumed())
		return
	}
	// If this fails the input is at its end, which Next reports.
	_, _ = io.Copy(io.Discard, packedBytes{m})
	if m.flags&flagDescriptor != 0 {
		m.readDescriptor()
	}
}

func (m *Member) consumed() int64 { return m.z.offset() - m.start }

// readDescriptor reads a data descriptor (§4.3.9). Its signature is optional,
// and only what comes after it says reliably how wide its sizes are.
func (m *Member) readDescriptor() bool {
	d, size := m.z.peek(maxDescriptor), 12
	if bytes.HasPrefix(d, []byte(descriptorSignature)) {
		size += 4
	}
	if len(d) < size {
		return false
	}
	m.crc = le.Uint32(d[size-12:])
	if next := string(d[size:min(len(d), size+4)]); next != localSignature && next != directorySignature {
		size += 8
	}
	m.z.skip(int64(size))
	return true
}

// packedBytes reads the rest of a member as it is stored.
type packedBytes struct{ *Member }

func (m packedBytes) Read(p []byte) (int, error) {
	left := m.packed - m.consumed()
	if m.packed == 0 && m.flags&flagDescriptor != 0 {
		left = m.beforeDescriptor()
	}
	if left <= 0 {
		return 0, io.EOF
	}
	n, err := m.z.in.Read(p[:min(int64(len(p)), left)])
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// beforeDescriptor returns how many bytes surely belong to a member of unknown
// size. It ends at a descriptor that gives the distance from its start, which
// those of a zip file stored within it do not.
func (m *Member) beforeDescriptor() int64 {
	const sizeAt, sizeEnd = 8, 12
	buf := m.z.buffered(maxDescriptor)
	if len(buf) < sizeEnd {
		return sizeEnd // cut off: let the read fail
	}
	buf = buf[:min(len(buf), 16<<10)] // so that small reads do not search it all again
	for at := 0; ; at++ {
		i := bytes.Index(buf[at:], []byte(descriptorSignature))
		if at += i; i < 0 || at+sizeEnd > len(buf) {
			return int64(len(buf) - sizeEnd + 1)
		}
		if le.Uint32(buf[at+sizeAt:]) == uint32(m.consumed()+int64(at)) {
			return int64(at)
		}
	}
}
