package window

import (
	"crypto/sha256"
	"hash"
)

// Digest is the SHA-256 of what a Window reads. A short stream is hashed on the
// spot, and a long one on a goroutine of its own, which Sum ends.
type Digest struct {
	hash   hash.Hash
	size   int64
	pieces chan piece
	done   chan struct{}
}

type piece struct {
	bytes []byte
	loan  Loan
}

// NewDigest returns an empty Digest.
func NewDigest() *Digest { return &Digest{hash: sha256.New()} }

// Size is the number of bytes read so far.
func (d *Digest) Size() int64 { return d.size }

// Sum returns the hash and empties the Digest for another stream.
func (d *Digest) Sum() (sum [sha256.Size]byte) {
	if d.pieces != nil {
		close(d.pieces)
		<-d.done
	}
	d.hash.Sum(sum[:0])
	d.hash.Reset()
	d.size, d.pieces = 0, nil
	return sum
}

func (d *Digest) add(bytes []byte, loan Loan) {
	d.size += int64(len(bytes))
	if d.size <= readSize {
		d.write(piece{bytes, loan})
		return
	}
	if d.pieces == nil {
		d.pieces, d.done = make(chan piece, 128), make(chan struct{})
		go d.run()
	}
	d.pieces <- piece{bytes, loan}
}

func (d *Digest) run() {
	defer close(d.done)
	for p := range d.pieces {
		d.write(p)
	}
}

func (d *Digest) write(p piece) {
	d.hash.Write(p.bytes)
	p.loan.Done()
}
