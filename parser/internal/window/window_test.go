package window

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/iotest"
)

func TestLentBytesSurviveLaterReads(t *testing.T) {
	stream := make([]byte, 3*ringSize*minSpare)
	_, _ = rand.NewChaCha8([32]byte{}).Read(stream)
	var w Window
	var borrowers sync.WaitGroup
	// Loans are held for as long as possible: until the window asks for them.
	var held []func()
	w.Recall = func() {
		for _, check := range held {
			borrowers.Go(check)
		}
		held = nil
	}
	digest := NewDigest()
	w.Reset(bytes.NewReader(stream), digest)
	for size := 1; len(w.Peek(size)) > 0; size = size * 7 % (2*minSpare + 11) {
		piece := w.Peek(size)
		piece = piece[:min(size, len(piece))]
		offset, loan := w.Offset(), w.Lend()
		held = append(held, func() {
			defer loan.Done()
			if !bytes.HasPrefix(stream[offset:], piece) {
				t.Errorf("the bytes at %d changed while lent", offset)
			}
		})
		w.Discard(len(piece))
	}
	w.Recall()
	borrowers.Wait()
	if digest.Size() != int64(len(stream)) || digest.Sum() != sha256.Sum256(stream) {
		t.Error("the digest is not that of the stream")
	}
}

func TestBytesBeforeAnErrorAreKept(t *testing.T) {
	broken := errors.New("broken")
	var w Window
	w.Reset(io.MultiReader(bytes.NewReader([]byte("start")), iotest.ErrReader(broken)), nil)
	got, err := io.ReadAll(&w)
	if string(got) != "start" || !errors.Is(err, broken) || !errors.Is(w.Err(), broken) {
		t.Errorf("got %q, %v", got, err)
	}
}
