package desk

import (
	"context"
	"errors"
	"slices"
	"sync"

	"openloops/internal/base/each"
	"openloops/internal/base/fault"
	"openloops/internal/data/state"
	"openloops/internal/data/store"
	"openloops/internal/ledger"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/scan"
)

// archive is the stored mail that goes with one bundle, without its text.
type archive struct {
	*store.Snapshot
	store  *store.Store
	bundle *origin

	threads  func() [][]*mailbox.Message
	threadOf func() map[*mailbox.Message][]*mailbox.Message
	// byName holds messages under their keys and normal Message-IDs.
	byName func() map[string][]*mailbox.Message
	// found is the last search, which paging repeats.
	found struct {
		words    terms
		messages []*mailbox.Message
	}
}

// inArchive gives do the stored mail. One query reads it at a time, and none of them holds up a list.
func (d *Desk) inArchive(ctx context.Context, v *view, do func(*archive) error) (err error) {
	d.reading.Lock()
	defer d.reading.Unlock()
	for range 2 {
		if d.archive == nil || d.archive.bundle != v.origin {
			if err := d.loadArchive(ctx, v); err != nil {
				return err
			}
		}
		if err = do(d.archive); !errors.Is(err, store.ErrChanged) {
			break
		}
		d.dropArchive()
	}
	return err
}

func (d *Desk) dropArchive() {
	if d.archive != nil {
		_ = d.archive.store.Close() // it was only read
		d.archive = nil
	}
}

func (d *Desk) loadArchive(ctx context.Context, v *view) error {
	d.dropArchive()
	s, err := d.openStore(ctx)
	if err != nil {
		return err
	}
	snapshot, err := s.Snapshot(ctx, v.GeneratedAt, v.givenIdentities())
	if err == nil && len(snapshot.Sources) == 0 { // it has been lost, and must not pass for mail with no match
		err = fault.New("the store %s holds no mail", s).Try("%s", d.config.Home.Command("open", "EXPORT"))
	}
	if err != nil {
		return errors.Join(err, s.Close())
	}
	a := &archive{Snapshot: snapshot, store: s, bundle: v.origin}
	a.threads = sync.OnceValue(func() [][]*mailbox.Message { return slices.Collect(a.Threads()) })
	a.threadOf = sync.OnceValue(func() map[*mailbox.Message][]*mailbox.Message {
		threadOf := make(map[*mailbox.Message][]*mailbox.Message, len(a.Messages))
		for _, thread := range a.threads() {
			for _, m := range thread {
				threadOf[m] = thread
			}
		}
		return threadOf
	})
	a.byName = sync.OnceValue(func() map[string][]*mailbox.Message {
		byName := make(map[string][]*mailbox.Message, 2*len(a.Messages))
		for _, m := range a.Messages {
			ref := ledger.MessageRef{Key: m.Key(), MessageID: m.ID, CopyIDs: m.CopyIDs()}
			for _, name := range append(state.MessageIDs(ref), ref.Key) {
				byName[name] = append(byName[name], m)
			}
		}
		return byName
	})
	d.archive = a
	return nil
}

// find returns the message with this key or Message-ID, or else the one that a loop of this ID quotes.
func (a *archive) find(v *view, typed string) (*mailbox.Message, error) {
	found := a.byName()[state.NormalID(typed)]
	if len(found) == 0 {
		loop, err := v.find(typed)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return nil, err
		}
		if err == nil {
			found = a.byName()[loop.Messages[0].Key]
		}
	}
	switch len(found) {
	case 0:
		return nil, fault.New("%q %w among the loops or the stored mail", typed, ErrNotFound).Try("an ID from openloops list or openloops search")
	case 1:
		return found[0], nil
	}
	return nil, fault.New("%q is %w: %d messages have it", typed, ErrAmbiguous, len(found)).Try("one of %s", some(each.Of(found, (*mailbox.Message).Key)))
}

// Message is a stored message without its text.
type Message struct {
	ledger.Event
	Subject string `json:"subject"`
	// To holds the first few of its recipients.
	To             []ledger.Person `json:"to"`
	RecipientCount int             `json:"recipient_count"`
}

func (a *archive) describe(m *mailbox.Message) Message {
	const named = 10
	recipients := m.Recipients()
	return Message{scan.EventOf(a.Mailbox, m), m.Subject, each.Of(recipients[:min(len(recipients), named)], scan.PersonOf), len(recipients)}
}
