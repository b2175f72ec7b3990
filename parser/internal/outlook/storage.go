package outlook

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/richardlehane/mscfb"

	"openloops/parser/internal/charset"
	"openloops/parser/internal/date"
	"openloops/parser/internal/limit"
)

// The types of property ([MS-OXCDATA] §2.11.1) that have a stream of their own.
const (
	typeNarrow = 0x001E
	typeWide   = 0x001F
	typeBytes  = 0x0102
)

// The bytes that may be read of one file, whatever the size of its attachments.
const (
	directoryBudget = 8 << 20
	contentBudget   = 64 << 20
)

// ErrPastLimit is a file that asks for more reading than any message needs.
var ErrPastLimit = errors.New("past a limit")

var errOverRation = fmt.Errorf("%w: %d MiB of directory, %d MiB of properties, or twice its own size", ErrPastLimit, directoryBudget>>20, contentBudget>>20)

// rationed bounds the work that a file can ask for by pointing many times at one place.
type rationed struct {
	src  io.ReaderAt
	left int64
	// err is the first reason why a read failed, which mscfb does not pass on.
	err error
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		r.err = errOverRation
		return 0, r.err
	}
	n, err := r.src.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if n == len(p) {
		return n, nil
	}
	r.err = cmp.Or(r.err, err)
	return n, err
}

// compound is a .msg file ([MS-OXMSG] §2.2).
type compound struct {
	file                    *rationed
	size                    int64
	root                    *storage
	recipients, attachments []*storage
	// codePage is that of narrow strings, or 0.
	codePage  int
	shortened bool
	// err is the first failure to read a property.
	err error
}

// storage holds the properties of the message, a recipient or an attachment.
type storage struct {
	*compound
	// streams are by tag, and fixed values by ID.
	streams map[uint32]*mscfb.File
	fixed   map[uint16]uint64
}

func openCompound(src io.ReaderAt, size int64) (*compound, error) {
	// No byte is needed twice, so a small file gets a small ration.
	const slack = 64 << 10
	c := &compound{file: &rationed{src: src, left: min(directoryBudget, 2*size+slack)}, size: size}
	directory, err := mscfb.New(c.file)
	if err != nil {
		return nil, cmp.Or(c.file.err, err)
	}
	c.file.left, c.root = min(contentBudget, 2*size+slack), c.newStorage()
	inner := map[string]*storage{}
	for _, entry := range directory.File {
		switch {
		case len(entry.Path) == 0 && strings.HasPrefix(entry.Name, "__recip_version1.0_"):
			inner[entry.Name] = c.newStorage()
			c.recipients = append(c.recipients, inner[entry.Name])
		case len(entry.Path) == 0 && strings.HasPrefix(entry.Name, "__attach_version1.0_"):
			inner[entry.Name] = c.newStorage()
			c.attachments = append(c.attachments, inner[entry.Name])
		case len(entry.Path) == 0:
			c.root.add(entry, 32)
		case len(entry.Path) == 1 && inner[entry.Path[0]] != nil: // deeper ones are of attached messages
			inner[entry.Path[0]].add(entry, 8)
		}
	}
	return c, nil
}

func (c *compound) newStorage() *storage {
	return &storage{compound: c, streams: map[uint32]*mscfb.File{}}
}

func (s *storage) add(entry *mscfb.File, headSize int) {
	const rowSize = 16
	if name, ok := strings.CutPrefix(entry.Name, "__substg1.0_"); ok {
		if tag, err := strconv.ParseUint(name, 16, 32); err == nil {
			s.streams[uint32(tag)] = entry
		}
	} else if entry.Name == "__properties_version1.0" {
		s.fixed = map[uint16]uint64{}
		table := s.read(entry, limit.Header)
		for rows := table[min(headSize, len(table)):]; len(rows) >= rowSize; rows = rows[rowSize:] {
			s.fixed[binary.LittleEndian.Uint16(rows[2:])] = binary.LittleEndian.Uint64(rows[8:])
		}
	}
}

// read returns the start of a stream, which can be read only once.
func (c *compound) read(stream *mscfb.File, most int64) []byte {
	if stream == nil || c.err != nil {
		return nil
	}
	if stream.Size > c.size {
		c.err = io.ErrUnexpectedEOF
		return nil
	}
	data := make([]byte, min(stream.Size, most))
	n, err := io.ReadFull(stream, data)
	if err != nil {
		c.err = cmp.Or(c.file.err, err)
	}
	return data[:n]
}

func (s *storage) stream(id, kind uint16) *mscfb.File { return s.streams[uint32(id)<<16|uint32(kind)] }

func (s *storage) has(id uint16) bool {
	return cmp.Or(s.stream(id, typeWide), s.stream(id, typeNarrow), s.stream(id, typeBytes)) != nil
}

func (s *storage) content(id, kind uint16) []byte {
	stream := s.stream(id, kind)
	s.shortened = s.shortened || stream != nil && stream.Size > limit.Condensed
	return s.read(stream, limit.Condensed)
}

// text returns the first of some strings that is not empty.
func (s *storage) text(ids ...uint16) string {
	for _, id := range ids {
		text := charset.FromUTF16LE(s.content(id, typeWide))
		if len(text) == 0 {
			text = charset.UTF8(s.content(id, typeNarrow), charset.OfCodePage(s.codePage))
		}
		if value := strings.TrimRight(string(text), "\x00"); value != "" {
			return value
		}
	}
	return ""
}

func (s *storage) number(id uint16) int { return int(int32(s.fixed[id])) }

// time is zero for a property that is missing, or Outlook's "never" in 4501.
func (s *storage) time(id uint16) time.Time {
	const ticksPerSecond, from1601To1970 = 10_000_000, 11_644_473_600
	if t := time.Unix(int64(s.fixed[id]/ticksPerSecond)-from1601To1970, 0).UTC(); date.IsPlausible(t.Year()) {
		return t
	}
	return time.Time{}
}
