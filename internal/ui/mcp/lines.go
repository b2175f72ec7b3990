package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// maxLineBytes bounds one message. It holds the IDs of 40,000 loops.
const maxLineBytes = 1 << 20

// lines is the stream under the SDK, which would end the session at the first
// line that it cannot decode. Such a line is answered here, and never passed on.
type lines struct {
	in     *bufio.Reader
	unread []byte

	mu  sync.Mutex
	out io.Writer
}

func newLines(in io.Reader, out io.Writer) *lines {
	return &lines{in: bufio.NewReaderSize(in, maxLineBytes), out: out}
}

func (l *lines) Read(p []byte) (int, error) {
	for len(l.unread) == 0 {
		if err := l.next(); err != nil {
			return 0, err
		}
	}
	n := copy(p, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

// next reads a line, and keeps it if it is sound.
func (l *lines) next() error {
	line, err := l.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = l.in.ReadSlice('\n')
		}
		return l.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the line is over %d bytes; split the call", maxLineBytes))
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) // PowerShell starts a pipe with a BOM
	if len(line) == 0 {
		return err
	}
	if !json.Valid(line) {
		return l.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON; send one message on each line")
	}
	if !isMessage(line) {
		return l.refuse(line, jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC 2.0 message")
	}
	l.unread = append(bytes.Clone(line), '\n')
	return nil
}

// isMessage accepts one message, or a batch in which no two calls share an ID.
func isMessage(line []byte) bool {
	var batch []json.RawMessage
	if line[0] != '[' || json.Unmarshal(line, &batch) != nil {
		batch = []json.RawMessage{line}
	}
	calls := map[jsonrpc.ID]bool{}
	for _, raw := range batch {
		message, err := jsonrpc.DecodeMessage(raw)
		if err != nil {
			return false
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			if calls[request.ID] {
				return false
			}
			calls[request.ID] = true
		}
	}
	return len(batch) > 0
}

// refuse answers with the line's ID or, as JSON-RPC 2.0 §5 asks, with null if it has none that can be read.
func (l *lines) refuse(line []byte, code int64, why string) error {
	var call struct{ ID any }
	_ = json.Unmarshal(line, &call)
	id, _ := jsonrpc.MakeID(call.ID)
	return json.NewEncoder(l).Encode(struct {
		Version string        `json:"jsonrpc"`
		ID      any           `json:"id"`
		Error   jsonrpc.Error `json:"error"`
	}{"2.0", id.Raw(), jsonrpc.Error{Code: code, Message: why}})
}

// Write takes a whole line at a time.
func (l *lines) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.out.Write(p)
}

func (*lines) Close() error { return nil }
