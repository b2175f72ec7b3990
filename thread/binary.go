package thread

import (
	"encoding/binary"
	"errors"
)

const fixedWords = 6

// AppendBinary packs the Node for a cache. Only the same release can unpack it.
func (n *Node) AppendBinary(data []byte) ([]byte, error) {
	counts := hash(n.ancestors)<<32 | hash(n.failed)<<1
	if n.isReply {
		counts |= 1
	}
	for _, words := range [...][]hash{{n.id, n.conversation, n.topic, hash(n.date), counts, n.untagged}, n.hashes} {
		for _, word := range words {
			data = binary.LittleEndian.AppendUint64(data, uint64(word))
		}
	}
	return data, nil
}

// UnmarshalBinary reads what AppendBinary wrote.
func (n *Node) UnmarshalBinary(data []byte) error {
	if len(data) < 8*fixedWords {
		return errors.New("thread: too few bytes for a Node")
	}
	word := func(i int) hash { return hash(binary.LittleEndian.Uint64(data[8*i:])) }
	counts := word(4)
	*n = Node{
		id: word(0), conversation: word(1), topic: word(2), date: int64(word(3)), untagged: word(5),
		ancestors: uint32(counts >> 32), failed: uint16(counts >> 1), isReply: counts&1 != 0,
		hashes: make([]hash, len(data)/8-fixedWords),
	}
	for i := range n.hashes {
		n.hashes[i] = word(fixedWords + i)
	}
	return nil
}
