package mailbox

import (
	"fmt"
	"slices"
	"time"

	"openloops/internal/base/when"
	"openloops/internal/ledger"
)

// A silence on one side is a gap when it is this long and the other side wrote
// this many messages during it.
const (
	gapLength   = 30 * when.Day
	gapMessages = 5
	mostGaps    = 10
)

// Freshness says how far the mail reaches and what is missing from it. Whether
// that is stale depends on the clock, and is left unset.
func (b *Mailbox) Freshness() ledger.Freshness {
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
	switch {
	case len(b.Owner.Identities) == 0: // without an owner there are no sides
	case all.sent == nil:
		fresh.Gaps = []ledger.Gap{{Kind: ledger.NoSentMail, Description: "the export holds no mail sent by you, so every request to you looks unanswered: add the Sent folder, or check --identity"}}
	case all.received == nil:
		fresh.Gaps = []ledger.Gap{{Kind: ledger.NoReceivedMail, Description: "the export holds only mail sent by you, so every request of yours looks unanswered: add the Inbox and archived mail"}}
	default:
		fresh.Gaps = append(b.silences(ledger.SentMailGap), b.silences(ledger.ReceivedMailGap)...)
	}
	fresh.Gaps = append(fresh.Gaps, b.unusedIdentities()...)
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

// silences finds the latest periods in which only one side's mail was exported.
func (b *Mailbox) silences(kind ledger.GapKind) []ledger.Gap {
	mine, what := true, "sent"
	if kind == ledger.ReceivedMailGap {
		mine, what = false, "received"
	}
	var gaps []ledger.Gap
	var first, last *Message
	others := 0
	end := func() {
		if others >= gapMessages && last.At().Sub(first.At()) >= gapLength {
			from, to := first.At(), last.At()
			gaps = append(gaps, ledger.Gap{Kind: kind, From: &from, To: &to, Description: fmt.Sprintf(
				"no %s mail from %s to %s, against %d messages the other way: answers of that time may be missing",
				what, from.Format(time.DateOnly), to.Format(time.DateOnly), others)})
		}
		others = 0
	}
	for _, m := range b.Messages {
		switch {
		case m.From.Mine == mine:
			end()
		case m.Said != nil && !m.List && !m.Junk:
			if others++; others == 1 {
				first = m
			}
			last = m
		}
	}
	end()
	return gaps[max(0, len(gaps)-mostGaps):]
}

func (b *Mailbox) unusedIdentities() []ledger.Gap {
	if b.Owner.Inferred {
		return nil
	}
	unused := slices.Clone(b.Owner.Identities)
	for _, name := range b.Owner.Names {
		unused = slices.DeleteFunc(unused, func(identity string) bool { return identity == name.Email })
	}
	var gaps []ledger.Gap
	for _, identity := range unused {
		gaps = append(gaps, ledger.Gap{Kind: ledger.IdentityWithoutMail, Identity: identity,
			Description: "no mail from or to " + identity + ": check its spelling, or export that account too"})
	}
	return gaps
}
