package mime

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"
	"github.com/jhillyerd/enmime/v2"

	"openloops/parser/internal/limit"
)

// splitWithGoMessage returns a copy of each entity of a multipart body.
func splitWithGoMessage(body []byte, boundary string) (entities [][]byte, err error) {
	parts := textproto.NewMultipartReader(bytes.NewReader(body), boundary)
	for len(entities) <= limit.Parts {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		var entity bytes.Buffer
		if err := textproto.WriteHeader(&entity, part.Header); err != nil {
			return nil, err
		}
		_, err = entity.ReadFrom(part)
		entities = append(entities, entity.Bytes())
		if errors.Is(err, io.ErrUnexpectedEOF) {
			break // the closing delimiter is missing
		} else if err != nil {
			return nil, err
		}
	}
	return entities, nil
}

// splitWithEnmime does the same, far more slowly, for what go-message refuses.
func splitWithEnmime(body []byte, boundary string) (entities [][]byte, err error) {
	// enmime has no limit on nesting, so it is told that every child is a leaf.
	const outermost = "multipart/x-outermost"
	parser := enmime.NewParser(
		enmime.RawContent(true),
		enmime.MaxMIMEParts(limit.Parts),
		enmime.SetCustomParseMediaType(func(value string) (string, map[string]string, []string, error) {
			if value == outermost {
				return "multipart/mixed", map[string]string{"boundary": boundary}, nil, nil
			}
			return "application/octet-stream", map[string]string{}, nil, nil
		}))
	if bytes.Contains(body, []byte(outermost)) {
		return nil, errors.ErrUnsupported
	}
	root, err := parser.ReadParts(io.MultiReader(strings.NewReader("Content-Type: "+outermost+"\n\n"), bytes.NewReader(body)))
	if err != nil {
		return nil, err
	}
	for part := root.FirstChild; part != nil; part = part.NextSibling {
		var entity []byte
		for _, name := range slices.Sorted(maps.Keys(part.Header)) {
			entity = fmt.Appendf(entity, "%s: %s\n", name, part.Header.Get(name))
		}
		entities = append(entities, append(append(entity, '\n'), part.Content...))
	}
	return entities, nil
}
