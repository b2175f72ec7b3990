package parser

import (
	"runtime"
	"sync"

	"openloops/parser/internal/window"
)

// A batch is large enough to make its handover cheap, and small enough that a
// window holds several for each decoder.
const (
	batchMessages = 64
	batchBytes    = 256 << 10
)

// rawMessage is a message on its way to a decoder, still in the window that it
// was read into.
type rawMessage struct {
	bytes    []byte
	envelope envelope
	loan     window.Loan
	location Location
	// chat, if set, is all that it has.
	chat *chatLines
}

type batch struct {
	messages []rawMessage
	bytes    int
}

var spareBatches = sync.Pool{New: func() any { return new(batch) }}

func (r *reader) deliver(m rawMessage) {
	if r.batch == nil {
		r.batch = spareBatches.Get().(*batch)
	}
	r.batch.messages = append(r.batch.messages, m)
	r.batch.bytes += len(m.bytes)
	if len(r.batch.messages) == batchMessages || r.batch.bytes >= batchBytes {
		r.flush()
	}
}

func (r *reader) flush() {
	if r.batch != nil {
		r.batches <- r.batch
		r.batch = nil
	}
}

// startDecoders returns a function that waits for them to finish what was sent.
func (s *session) startDecoders(visit func(*Message)) (stop func()) {
	workers := runtime.GOMAXPROCS(0)
	s.batches = make(chan *batch, 32+workers)
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			var d decoder
			for b := range s.batches {
				for i := range b.messages {
					if chat := b.messages[i].chat; chat != nil {
						s.decodeChat(chat, visit)
					} else if m := s.decode(&d, &b.messages[i]); m != nil {
						visit(m)
					}
				}
				clear(b.messages)
				b.messages, b.bytes = b.messages[:0], 0
				spareBatches.Put(b)
			}
			s.addLabels(d.tally)
		})
	}
	return func() {
		close(s.batches)
		running.Wait()
	}
}

func (s *session) decode(d *decoder, raw *rawMessage) *Message {
	defer raw.loan.Done()
	if s.ctx.Err() != nil {
		return nil
	}
	m, cut, err := d.decode(raw.bytes, raw.envelope)
	if err != nil {
		s.report(raw.location, MessageSkipped, err.Error())
		return nil
	}
	if cut != "" {
		s.report(raw.location, MessageShortened, cut)
	}
	m.Location = raw.location
	return m
}

func (s *session) addLabels(seen labelTally) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.labels.labelled += seen.labelled
	s.labels.recognised += seen.recognised
}

func (s *session) checkLabels() {
	if s.labels.labelled > 0 && s.labels.recognised == 0 {
		s.report(Location{Offset: -1}, NoLoss,
			"none of the Gmail labels is one that openloops knows, so drafts, spam and trash count as ordinary mail")
	}
}
