package parser

import (
	"io"
	"maps"
	"slices"

	"openloops/internal/base/fault"
	"openloops/parser/internal/proton"
	"openloops/parser/internal/tree"
)

// protonFiling reads the labels of one message of Proton's export.
func protonFiling(sidecar io.Reader) (filing Filing, err error) {
	folders, err := proton.Folders(sidecar)
	for _, folder := range folders {
		filing |= folderFiling(folder)
	}
	return filing, err
}

// lostLabels is damage, since a draft would pass for an answer.
func (s *session) lostLabels(at place, err error) {
	s.fail(at, &failure{
		what: "has labels that cannot be read (" + fault.Bare(err).Error() + "), so a draft or spam may count as ordinary mail",
		hint: "export it again",
	})
}

// withSidecar adds what the file beside a message says, if the folder has one.
func (s *session) withSidecar(at place) place {
	if at.sidecar == "" {
		return at
	}
	f, err := tree.Open(at.sidecar)
	if err != nil {
		s.lostLabels(at, err)
		return at
	}
	defer func() { _ = f.Close() }() // it was only read
	filing, err := protonFiling(f)
	if at.filing |= filing; err != nil {
		s.lostLabels(at, err)
	}
	return at
}

// pairs joins messages and sidecars, which pass through an archive in any order.
type pairs struct {
	// Both are by the path of the sidecar.
	labels  map[string]Filing
	waiting map[string]rawMessage
	room    allowance
	// overflowed says that some messages could not wait.
	overflowed bool
}

const mostWaiting = 64 << 20

func (a *archive) readSidecar(name string, content io.Reader) {
	m, waits := a.pairs.waiting[name]
	filing, err := protonFiling(&unpacker{a.reader, content})
	if message := proton.Message(name); err != nil && proton.NamedAsExport(message) {
		a.lostLabels(a.contents.placeOf(message), err)
	}
	if !waits {
		a.pairs.labels[name] = filing
		return
	}
	delete(a.pairs.waiting, name)
	a.pairs.room += allowance(len(m.bytes))
	m.envelope.filed |= filing
	a.deliver(m)
}

// awaitSidecar delivers a message once its labels are known.
func (a *archive) awaitSidecar(name string, m rawMessage) {
	sidecar := proton.Sidecar(name)
	filing, known := a.pairs.labels[sidecar]
	if _, taken := a.pairs.waiting[sidecar]; !known && !taken && proton.NamedAsExport(name) {
		if kept, ok := a.pairs.room.keep(m); ok {
			a.pairs.waiting[sidecar] = kept
			m.loan.Done()
			return
		}
		a.pairs.overflowed = true
	}
	m.envelope.filed |= filing
	a.deliver(m)
}

// endPairs delivers the messages whose sidecars never came.
func (a *archive) endPairs() {
	for _, sidecar := range slices.Sorted(maps.Keys(a.pairs.waiting)) {
		a.deliver(a.pairs.waiting[sidecar])
	}
	if a.pairs.overflowed && len(a.pairs.labels) > 0 {
		a.found.add(finding{failure: a.fail(a.contents.place, &failure{
			what: "has too many of Proton's messages ahead of their labels, so some drafts and spam count as ordinary mail", hint: hintUnpack,
		})})
	}
}
