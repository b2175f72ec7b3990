package mailbox

import (
	"time"

	"openloops/internal/ledger"
)

// Freshness says how far the mail reaches, and what is missing from it, with the days of a zone.
func (b *Mailbox) Freshness(asOf time.Time, settings ledger.Configuration, zone *time.Location) ledger.Freshness {
	var all reach
	sources := map[string]*reach{}
	for _, input := range b.inputs {
		sources[input] = &reach{}
	}
	for _, m := range b.Messages {
		all.add(m)
		for c := range m.Copies() {
			sources[c.Place.Source].add(m)
		}
	}
	fresh := ledger.Freshness{Coverage: all.coverage()}
	for i, source := range b.Sources {
		fresh.Sources = append(fresh.Sources, ledger.SourceCoverage{Name: source.Name, Coverage: sources[b.inputs[i]].coverage()})
	}
	fresh.Stale, fresh.Gaps = fresh.StaleAt(asOf, settings), b.gaps(asOf, settings, zone)
	return fresh
}

// reach holds the first and last of messages that are added in date order.
type reach struct{ oldest, newest, sent, received *Message }

func (r *reach) add(m *Message) {
	if r.oldest == nil {
		r.oldest = m
	}
	r.newest = m
	if m.From.Mine {
		r.sent = m
	} else {
		r.received = m
	}
}

func (r *reach) coverage() ledger.Coverage {
	at := func(m *Message) *time.Time {
		if m == nil {
			return nil
		}
		return new(m.At())
	}
	return ledger.Coverage{OldestMessageAt: at(r.oldest), NewestMessageAt: at(r.newest), NewestSentAt: at(r.sent), NewestReceivedAt: at(r.received)}
}
