package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"openloops/internal/pipeline/weigh"
)

// sealed puts a line above weights that ties them to what they were learned from.
// The real mail is not in the project, so a test cannot learn them again; it can
// see that neither they nor anything that went into them has changed since.
func sealed(body string) (string, error) {
	inputs, err := inputsDigest()
	return fmt.Sprintf("# Written by `make model`. Seal: %.12x\n%s", sha256.Sum256(append(inputs, body...)), body), err
}

// inputsDigest covers the labels, the signs, and the features that the fictional
// mail gives, which change with the wording and with the code that reads it.
var inputsDigest = sync.OnceValues(func() ([]byte, error) {
	hash := sha256.New()
	for _, folder := range []string{"labels", "mailboxes", "stories"} {
		for name, text := range dataFiles(folder) {
			_, _ = fmt.Fprintln(hash, name, text)
		}
	}
	_, _ = fmt.Fprintln(hash, weigh.Blank(), answers, setAside, epochs, rate, leastWeight, wordDropout, cueDropout)
	sets, err := readFiction()
	if err != nil {
		return nil, err
	}
	lessons, err := lessonsOf(sets)
	study(lessons, blank())
	for _, l := range lessons {
		_, _ = fmt.Fprintln(hash, l.teaches)
		for _, s := range l.notes.Sentences {
			_ = binary.Write(hash, binary.LittleEndian, s.Keys)
		}
	}
	return slices.Clip(hash.Sum(nil)), err
})
