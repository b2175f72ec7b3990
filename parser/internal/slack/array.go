package slack

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"openloops/parser/internal/limit"
)

// ErrNoArray is the error of a file that is something else than its name says.
var ErrNoArray = errors.New("it is not a JSON list of objects")

var errTooDeep = fmt.Errorf("its JSON nests more than %d deep", limit.JSONDepth)

// eachObject visits the objects of a JSON array, up to any damage. It only finds
// their ends, so that one bad object costs no other and none is too deep to decode.
func eachObject(data []byte, visit func(offset int, object []byte)) error {
	rest, opened := bytes.CutPrefix(skipSpace(data), []byte("["))
	if !opened {
		return ErrNoArray
	}
	for {
		switch rest = bytes.TrimLeft(rest, ", \t\r\n"); {
		case len(rest) == 0:
			return io.ErrUnexpectedEOF
		case rest[0] == ']' && len(skipSpace(rest[1:])) == 0:
			return nil
		case rest[0] != '{':
			return ErrNoArray
		}
		size, err := objectSize(rest)
		if err != nil {
			return err
		}
		visit(len(data)-len(rest), rest[:size])
		rest = rest[size:]
	}
}

func objectSize(data []byte) (int, error) {
	for i, depth := 0, 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			if depth++; depth > limit.JSONDepth {
				return 0, errTooDeep
			}
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1, nil
			}
		}
	}
	return 0, io.ErrUnexpectedEOF
}
