package report

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"math"
	"runtime"
	"slices"

	// It decodes a loop in a third of the standard library's time.
	"github.com/segmentio/encoding/json"
	"golang.org/x/sync/errgroup"

	"openloops/internal/base/each"
	"openloops/internal/ledger"
)

// loose is report.json in two parts, so that its whole text is never in memory.
type loose struct {
	// outline is all but the loops that have a line each.
	outline []byte
	// lists holds those loops in batches, under the line that opens their list.
	lists map[string][]*[]Loop
}

// split decodes the long lists, which have a loop a line, on every core as they are read.
func split(r io.Reader) (*loose, error) {
	const batchSize = 256 << 10
	l, lines := &loose{lists: map[string][]*[]Loop{}}, bufio.NewScanner(r)
	lines.Buffer(make([]byte, bufferSize), math.MaxInt)
	var decoders errgroup.Group
	decoders.SetLimit(runtime.GOMAXPROCS(0))
	var opening string
	var batch []byte
	flush := func() {
		if text, loops := batch, new([]Loop); len(text) > 0 {
			batch, l.lists[opening] = make([]byte, 0, batchSize), append(l.lists[opening], loops)
			decoders.Go(func() error { return decodeLines(text, loops) })
		}
	}
	for lines.Scan() {
		line := lines.Bytes()
		isLoop := bytes.HasPrefix(line, []byte(indent+indent+`{"loop_id":`))
		if !isLoop || len(batch)+len(line) >= batchSize {
			flush()
		}
		if isLoop {
			batch = append(append(batch, line...), '\n')
		} else if l.outline = append(append(l.outline, line...), '\n'); bytes.HasSuffix(line, []byte("[")) {
			opening = string(line)
		}
	}
	return l, cmp.Or(decoders.Wait(), lines.Err())
}

func decodeLines(text []byte, loops *[]Loop) error {
	*loops = make([]Loop, 0, bytes.Count(text, []byte("\n")))
	for line := range bytes.Lines(text) {
		*loops = append(*loops, Loop{})
		loop := &(*loops)[len(*loops)-1]
		if err := json.Unmarshal(bytes.TrimRight(line, ",\n"), loop); err != nil {
			return err
		}
		tighten(loop)
	}
	return nil
}

// tighten gives back the room for ten items that the decoder leaves in every list.
func tighten(l *Loop) {
	for _, list := range []*[]string{&l.Recipients, &l.Participants, &l.Reasons, &l.Requests, &l.LegacyIDs} {
		*list = slices.Clone(*list)
	}
	l.Parties, l.Flags, l.Messages = slices.Clone(l.Parties), slices.Clone(l.Flags), slices.Clone(l.Messages)
	ledger.Canonicalize(l)
}

// fill puts the loops into the lists of the decoded outline.
func (l *loose) fill(r *Report) {
	for i, list := range ledger.Lists(r) {
		opening := indent + `"` + ledger.ListKeys[i] + `": [`
		if batches := l.lists[opening]; batches != nil {
			*list = slices.Concat(each.Of(append(batches, list), func(batch *[]Loop) []Loop { return *batch })...)
		}
	}
}
