// Package msgtest builds Outlook .msg files for tests.
package msgtest

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"time"
	"unicode/utf16"
)

var le = binary.LittleEndian

// Properties are those of a message, a recipient or an attachment, by ID.
type Properties struct {
	// Text is written in UTF-16, and Narrow and Bytes as they are.
	Text, Narrow, Bytes map[uint16]string
	Numbers             map[uint16]uint64

	Recipients, Attachments []Properties
	// Attached is the message that an attachment holds.
	Attached *Properties
}

// Ticks is a time as a property holds it.
func Ticks(t time.Time) uint64 { return uint64(t.Unix()+11_644_473_600) * 10_000_000 }

// File returns a message as a compound file.
func (p Properties) File() string { return Compound(p.entries(32)...) }

func (p Properties) entries(headSize int) (all []Entry) {
	streams := func(kind uint16, values map[uint16]string, encode func(string) []byte) {
		for _, id := range slices.Sorted(maps.Keys(values)) {
			all = append(all, Entry{Name: fmt.Sprintf("__substg1.0_%04X%04X", id, kind), Data: encode(values[id])})
		}
	}
	asIs := func(s string) []byte { return []byte(s) }
	streams(0x001F, p.Text, wide)
	streams(0x001E, p.Narrow, asIs)
	streams(0x0102, p.Bytes, asIs)
	table := make([]byte, headSize)
	for _, id := range slices.Sorted(maps.Keys(p.Numbers)) {
		table = le.AppendUint64(le.AppendUint64(table, uint64(id)<<16), p.Numbers[id])
	}
	all = append(all, Entry{Name: "__properties_version1.0", Data: table})
	for i, r := range p.Recipients {
		all = append(all, Entry{Name: fmt.Sprintf("__recip_version1.0_#%08X", i), Children: r.entries(8)})
	}
	for i, a := range p.Attachments {
		all = append(all, Entry{Name: fmt.Sprintf("__attach_version1.0_#%08X", i), Children: a.entries(8)})
	}
	if p.Attached != nil {
		all = append(all, Entry{Name: "__substg1.0_3701000D", Children: p.Attached.entries(24)})
	}
	return all
}

func wide(s string) []byte {
	data, _ := binary.Append(nil, le, utf16.Encode([]rune(s)))
	return data
}

// Entry is a stream of a compound file, or a storage if it has children.
type Entry struct {
	Name     string
	Data     []byte
	Children []Entry
}

const (
	sectorSize, miniSize, miniCutoff = 512, 64, 4096
	endOfChain, none                 = 0xFFFFFFFE, 0xFFFFFFFF
)

// area is sectors of one size, and the table that chains them.
type area struct {
	size        int
	data, table []byte
}

func (a *area) add(data []byte) (first uint32) {
	if len(data) == 0 {
		return endOfChain
	}
	first = uint32(len(a.data) / a.size)
	for sector := range slices.Chunk(data, a.size) {
		a.data = append(append(a.data, sector...), make([]byte, a.size-len(sector))...)
		a.table = le.AppendUint32(a.table, uint32(len(a.data)/a.size))
	}
	le.PutUint32(a.table[len(a.table)-4:], endOfChain)
	return first
}

type builder struct {
	main, mini area
	directory  [][]byte
}

// row adds an entry to the directory ([MS-CFB] §2.6.1), with no siblings yet.
func (b *builder) row(e Entry, kind byte) uint32 {
	row, id := make([]byte, 128), uint32(len(b.directory))
	b.directory = append(b.directory, row)
	le.PutUint16(row[64:], uint16(copy(row, wide(e.Name))+2))
	row[66] = kind
	le.PutUint64(row[68:], 1<<64-1)
	le.PutUint32(row[76:], none)
	link := row[76:]
	for _, child := range e.Children {
		next := b.row(child, 2-byte(min(1, len(child.Children))))
		le.PutUint32(link, next)
		link = b.directory[next][72:]
	}
	if len(e.Data) < miniCutoff {
		le.PutUint32(row[116:], b.mini.add(e.Data))
	} else {
		le.PutUint32(row[116:], b.main.add(e.Data))
	}
	le.PutUint32(row[120:], uint32(len(e.Data)))
	return id
}

// Compound returns a compound file of up to 6 MiB.
func Compound(entries ...Entry) string {
	b := builder{main: area{size: sectorSize}, mini: area{size: miniSize}}
	b.row(Entry{Name: "Root Entry", Children: entries}, 5)
	le.PutUint32(b.directory[0][116:], b.main.add(b.mini.data))
	le.PutUint32(b.directory[0][120:], uint32(len(b.mini.data)))

	head := make([]byte, sectorSize)
	copy(head, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
	copy(head[24:], "\x3e\x00\x03\x00\xfe\xff\x09\x00\x06\x00")
	le.PutUint32(head[48:], b.main.add(slices.Concat(b.directory...)))
	le.PutUint32(head[56:], miniCutoff)
	le.PutUint32(head[60:], b.main.add(b.mini.table))
	le.PutUint32(head[64:], uint32((len(b.mini.table)+sectorSize-1)/sectorSize))
	le.PutUint32(head[68:], endOfChain)
	tables := (len(b.main.table) + sectorSize - 1) / sectorSize
	first := b.main.add(b.main.table)
	le.PutUint32(head[44:], uint32(tables))
	for i := range tables {
		le.PutUint32(head[76+4*i:], first+uint32(i))
	}
	return string(head) + string(b.main.data)
}
