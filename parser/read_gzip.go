package parser

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// paddedGzip reads gzip members to the end of a stream, passing over the zeros
// with which tar and tape drives fill their last block.
type paddedGzip struct {
	*gzip.Reader
	src *bufio.Reader
}

func newPaddedGzip(src *bufio.Reader) (io.ReadCloser, error) {
	z, err := gzip.NewReader(src)
	if err != nil {
		return nil, err
	}
	z.Multistream(false)
	return paddedGzip{z, src}, nil
}

func (g paddedGzip) Read(p []byte) (int, error) {
	for {
		n, err := g.Reader.Read(p)
		if errors.Is(err, io.EOF) {
			err = g.nextMember()
		}
		if n > 0 || err != nil || len(p) == 0 {
			return n, err
		}
	}
}

func (g paddedGzip) nextMember() error {
	for {
		c, err := g.src.ReadByte()
		if err != nil {
			return err
		}
		if c != 0 {
			_ = g.src.UnreadByte() // it follows a ReadByte
			err = g.Reset(g.src)
			g.Multistream(false)
			return err
		}
	}
}
