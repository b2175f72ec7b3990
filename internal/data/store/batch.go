package store

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"

	"openloops/internal/base/each"
	"openloops/internal/model"
	"openloops/internal/pipeline/record"
	"openloops/parser"
)

// A batch is committed at either limit, which bounds memory and what a kill undoes.
const batchMessages, batchBytes = 1000, 2 << 20

// batch names a row of mail.
type batch struct {
	id, pass int64
	copies   int
	source   *Source
}

// Neither can fail to be made with these options.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(1<<20))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil)
		return d
	})
)

func packMail(mail []*parser.Message) []byte { return compressor().EncodeAll(encode(mail), nil) }

func (t *tx) mail(b batch) (mail []*parser.Message) {
	var packed []byte
	t.each(`SELECT mail FROM batches WHERE id = $1`, []any{b.id}, []any{&packed}, func() {
		if data, err := decompressor().DecodeAll(packed, nil); t.check(damaged(err)) {
			mail = decode[[]*parser.Message](t, data)
		}
	})
	return mail
}

func (t *tx) insert(source *Source, pass int64, copies int, records, mail []byte) {
	t.exec(`INSERT INTO batches VALUES ($1, $2, $3, $4, $5, $6)`, t.serial(), source.ID, pass, copies, records, mail)
}

func recordOf(m *parser.Message, source *Source) record.Record {
	return record.Of(m, record.Place{Source: source.Path, Path: m.Location.Path, Offset: m.Location.Offset}, model.Learned())
}

// build tells this program from any whose wording, weights or code would give other
// records. A build that no commit names is known by its bytes.
var build = sync.OnceValue(func() uint64 {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") && !strings.HasSuffix(info.Main.Version, "+dirty") {
		return xxhash.Sum64String(info.Main.Version)
	}
	hash := xxhash.New()
	path, _ := os.Executable()
	if program, err := os.Open(path); err == nil {
		_, _ = io.Copy(hash, program)
		_ = program.Close()
	}
	return hash.Sum64()
})

func sealOf(packed []byte) []byte {
	return binary.LittleEndian.AppendUint64(nil, xxhash.Sum64(packed)^build())
}

// packRecords seals records, so that those of another build and damaged ones are both made anew.
func packRecords(records []record.Record) []byte {
	packed := record.Pack(records)
	return append(packed, sealOf(packed)...)
}

func isSealed(records []byte) bool {
	end := len(records) - 8
	return end >= 0 && bytes.Equal(records[end:], sealOf(records[:end]))
}

// reread makes a batch's records from its mail.
func reread(mail []*parser.Message, source *Source) []byte {
	return packRecords(each.Of(mail, func(m *parser.Message) record.Record { return recordOf(m, source) }))
}
