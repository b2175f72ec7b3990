// Package thread sorts messages into conversations. It opens no file and reads
// no clock, and its time is linear but for sorting.
package thread

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"openloops/internal/base/mailaddr"
	"openloops/internal/base/subject"
	"openloops/parser"
)

// Node is the little that threading needs of a message, so that millions fit
// in memory: its IDs, subject and people, as hashes.
type Node struct {
	id, conversation, topic hash
	// untagged is a reply's topic without its tags, if it has any. They may be a gateway's own.
	untagged hash
	date     int64
	// hashes holds the ancestors, the direct parent first; then the address and
	// name of each person, the sender first; then those that a bounce gives up on.
	hashes    []hash
	ancestors uint32
	failed    uint16
	isReply   bool
}

// hash stands for a string; 0 is the empty one.
type hash uint64

func hashOf(s string) hash {
	if s == "" {
		return 0
	}
	// Gateways change the case of IDs, so fold it; the buffer stays on the stack.
	folded := append(make([]byte, 0, 128), s...)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c + 'a' - 'A'
		}
	}
	return hash(xxhash.Sum64(folded))
}

// NodeOf reduces a message to a Node.
func NodeOf(m *parser.Message) Node {
	rest, kind := subject.Split(m.Subject)
	n := Node{
		id:           hashOf(m.ID),
		conversation: hashOf(m.Conversation),
		topic:        topicHash(rest),
		date:         m.Date.Unix(),
		isReply:      kind == subject.Reply || kind == subject.Notice || m.Marks&parser.Helpdesk != 0,
	}
	if n.isReply {
		if bare := subject.Bare(rest); bare != rest && bare != "" {
			n.untagged = topicHash(bare)
		}
	}
	hashes := make([]hash, 0, 32)
	add := func(h hash) {
		if h != 0 && h != n.id && (len(hashes) == 0 || h != hashes[0]) {
			hashes = append(hashes, h)
		}
	}
	add(hashOf(m.InReplyTo))
	for _, id := range slices.Backward(m.References) {
		add(hashOf(id))
	}
	n.ancestors = uint32(len(hashes))
	for _, people := range [...][]parser.Address{{m.From}, m.To, m.Cc, m.Bcc, m.ReplyTo} {
		for _, who := range people {
			hashes = append(hashes, addressHash(who.Email), nameHash(who.Name))
		}
	}
	for _, email := range m.FailedRecipients {
		hashes = append(hashes, addressHash(email))
	}
	n.failed = uint16(min(len(m.FailedRecipients), math.MaxUint16))
	n.hashes = slices.Clone(hashes)
	return n
}

func topicHash(title string) hash {
	return hash(xxhash.Sum64(subject.AppendTopic(make([]byte, 0, 128), title)))
}

func addressHash(email string) hash { return hashOf(mailaddr.Canonical(email)) }

// nameHash lets a full name stand for its person: Exchange's sent items hold
// nothing else, and people answer from other addresses. A lone first name
// could be anyone's.
func nameHash(name string) (sum hash) {
	words := 0
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		sum += hashOf(word) // in any order: "Nair, Priya"
		words++
	}
	if words == 1 && name[0] < utf8.RuneSelf {
		return 0
	}
	return sum
}

// Merge adds the links of another copy of the same message, so that an answer
// to either copy finds it.
func (n *Node) Merge(other Node) {
	const plenty = 1000
	for _, id := range append([]hash{other.id}, other.parents()...) {
		if id != 0 && id != n.id && n.ancestors < plenty && !slices.Contains(n.parents(), id) {
			n.hashes = slices.Insert(slices.Clip(n.hashes), int(n.ancestors), id) // in a copy, which other Nodes do not share
			n.ancestors++
		}
	}
	if n.conversation == 0 {
		n.conversation = other.conversation
	}
}

func (n *Node) parents() []hash { return n.hashes[:n.ancestors] }
func (n *Node) people() []hash  { return n.hashes[n.ancestors : len(n.hashes)-int(n.failed)] }

func (n *Node) failedRecipients() []hash { return n.hashes[len(n.hashes)-int(n.failed):] }
func (n *Node) responds() bool           { return n.isReply || n.failed > 0 }
