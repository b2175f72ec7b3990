// Package wire packs values for a cache, and unpacks them several times faster than
// encoding/gob can. One function describes a type for both directions, so the two
// cannot drift apart. The strings that come out share one block of memory.
package wire

import (
	"encoding"
	"encoding/binary"
	"math"

	"openloops/internal/base/slab"
)

// Coder packs what it is shown or, if it came from Unpack, fills it in, from zero.
type Coder struct {
	Unpacking bool
	numbers   []byte
	// packed holds each string once, at its place.
	packed []byte
	places map[string]int
	// text is what was packed, and read counts the bytes of numbers that have been.
	text string
	read int
}

func (c *Coder) next(size int) []byte {
	c.read += size
	return c.numbers[c.read-size : c.read]
}

// Pack returns a Coder that packs.
func Pack() *Coder { return &Coder{places: map[string]int{}} }

// Bytes returns all that was packed.
func (c *Coder) Bytes() []byte {
	out := binary.AppendUvarint(make([]byte, 0, binary.MaxVarintLen64+len(c.packed)+len(c.numbers)), uint64(len(c.packed)))
	return append(append(out, c.packed...), c.numbers...)
}

// Unpack returns a Coder for what Bytes gave. The caller vouches for the data, as by a checksum.
func Unpack(data []byte) *Coder {
	size, n := binary.Uvarint(data)
	return &Coder{Unpacking: true, text: string(data[n:][:size]), numbers: data[n:][size:]}
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int codes a number that is mostly small.
func Int[T integer](c *Coder, v *T) {
	if c.Unpacking {
		*v = T(c.uvarint())
	} else {
		c.numbers = binary.AppendUvarint(c.numbers, uint64(*v))
	}
}

// uvarint is binary.Uvarint without its checks, and so small enough to be inlined.
func (c *Coder) uvarint() (value uint64) {
	for shift := 0; ; shift += 7 {
		b := c.numbers[c.read]
		c.read++
		if value |= uint64(b&0x7f) << shift; b < 0x80 {
			return value
		}
	}
}

// Hashes codes numbers that use all their bits.
func Hashes[T ~uint32](c *Coder, values []T) {
	if !c.Unpacking {
		for _, value := range values {
			c.numbers = binary.LittleEndian.AppendUint32(c.numbers, uint32(value))
		}
		return
	}
	data := c.next(4 * len(values))
	for i := range values {
		values[i] = T(binary.LittleEndian.Uint32(data[4*i:]))
	}
}

// Floats codes each value exactly.
func (c *Coder) Floats(values []float32) {
	for i := range values {
		if c.Unpacking {
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(c.next(4)))
		} else {
			c.numbers = binary.LittleEndian.AppendUint32(c.numbers, math.Float32bits(values[i]))
		}
	}
}

// Bools codes up to 64 flags as one number.
func (c *Coder) Bools(flags ...*bool) {
	var bits uint64
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	Int(c, &bits)
	for i := 0; c.Unpacking && i < len(flags); i++ {
		*flags[i] = bits&(1<<i) != 0
	}
}

// String codes a string.
func (c *Coder) String(s *string) {
	if c.Unpacking {
		if size := c.uvarint(); size > 0 {
			*s = c.text[c.uvarint():][:size]
		} else {
			*s = ""
		}
		return
	}
	if Int(c, new(len(*s))); *s == "" {
		return
	}
	place, known := c.places[*s]
	if !known {
		place, c.packed = len(c.packed), append(c.packed, *s...)
		c.places[*s] = place
	}
	Int(c, &place)
}

// Marshaled codes a value that packs itself.
func (c *Coder) Marshaled(v interface {
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}) {
	var data []byte
	if !c.Unpacking {
		data, _ = v.AppendBinary(nil) // it fails only on a value that no mail gives
	}
	size := len(data)
	if Int(c, &size); c.Unpacking {
		_ = v.UnmarshalBinary(c.next(size)) // it is what AppendBinary gave
	} else {
		c.numbers = append(c.numbers, data...)
	}
}

// Slice codes a length and returns the elements, for the caller to code. When
// unpacking they come from spare.
func Slice[T any](c *Coder, s *[]T, spare *slab.Of[T]) []T {
	if !c.Unpacking {
		Int(c, new(len(*s)))
	} else if size := c.uvarint(); size > 0 {
		*s = spare.Take(int(size))
	}
	return *s
}

// Pointer codes whether p is set and returns it, for the caller to code what it points to.
func Pointer[T any](c *Coder, p **T, spare *slab.Of[T]) *T {
	if !c.Unpacking {
		c.Bools(new(*p != nil))
	} else if c.uvarint() != 0 {
		*p = &spare.Take(1)[0]
	}
	return *p
}
