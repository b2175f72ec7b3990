package store

import (
	"bytes"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sort"

	"github.com/djherbis/times"
)

// fileSet holds the files that a source had when it was last read, by their
// path within it. A source that is a file has one, named "".
type fileSet map[string]file

// file is what tells whether one has changed, and which of its stored mail it still holds.
type file struct {
	Stamp stamp
	// Tail is where the last message of a plain mbox starts, and Sum covers what is
	// before it. That message may have been half written, so it is read again.
	Tail int64
	Sum  uint32
	// Readings are the last pass that read it from the start, and those that went on from there.
	Readings []reading
}

// reading says that a pass read a file from a byte on.
type reading struct{ Pass, From int64 }

func (f *file) latest() reading { return f.Readings[len(f.Readings)-1] }

// stamp changes with a file. Some mail programs put back the time of modification,
// and none can put back that of change.
type stamp struct{ Size, Modified, Changed int64 }

func stampOf(info fs.FileInfo) stamp {
	s := stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}
	if t := times.Get(info); t.HasChangeTime() {
		s.Changed = t.ChangeTime().UnixNano()
	}
	return s
}

// holder returns the file that a message's path names or, in an archive, lies within.
func (files fileSet) holder(within string) (name string, found bool) {
	for name = within; name != "." && name != "/" && name != ""; name = path.Dir(name) {
		if _, found = files[name]; found {
			return name, true
		}
	}
	_, found = files[""]
	return "", found
}

// hold reports whether the source still has what a pass found at a place.
func (files fileSet) hold(within string, offset, pass int64) bool {
	name, found := files.holder(within)
	readings := files[name].Readings
	next := sort.Search(len(readings), func(i int) bool { return readings[i].Pass > pass })
	return found && next > 0 && (next == len(readings) || offset < readings[next].From)
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// sumOf extends a checksum over a part of an mbox, which must end where a message starts.
func sumOf(diskPath string, sum uint32, from, to int64) (_ uint32, ok bool) {
	if to <= 0 {
		return 0, false
	}
	r, err := os.Open(diskPath)
	if err != nil {
		return 0, false
	}
	defer func() { _ = r.Close() }() // it was only read
	buffer := make([]byte, 256<<10)
	for from < to {
		n, err := r.ReadAt(buffer[:min(to-from, int64(len(buffer)))], from)
		if err != nil {
			return 0, false
		}
		sum, from = crc32.Update(sum, castagnoli, buffer[:n]), from+int64(n)
	}
	n, _ := r.ReadAt(buffer[:len("From ")], to)
	return sum, bytes.Equal(buffer[:n], []byte("From "))
}

// resumeAt is the byte from which a file that has changed needs reading.
func (f *file) resumeAt(diskPath string) int64 {
	if sum, ok := sumOf(diskPath, 0, 0, f.Tail); ok && sum == f.Sum {
		return f.Tail
	}
	return 0
}

// markTail notes the last message of a file that has just been read. One that changed
// meanwhile, or is no plain mbox, is left to be read from the start.
func (f *file) markTail(diskPath string, last int64) {
	sum, ok := sumOf(diskPath, f.Sum, f.latest().From, last)
	if f.Tail, f.Sum = 0, 0; !ok {
		return
	}
	if info, err := os.Stat(diskPath); err == nil && stampOf(info) == f.Stamp {
		f.Tail, f.Sum = last, sum
	}
}

func (source *Source) diskPath(name string) string {
	return filepath.Join(source.Path, filepath.FromSlash(name))
}
