package ledger

import (
	"cmp"
	"time"
)

// Canonical returns a copy of r with no nil list and every time in UTC, so that
// equal reports give equal bytes.
func Canonical(r *Report) *Report {
	c := *r
	c.SchemaVersion = SchemaVersion
	c.GeneratedAt = utc(c.GeneratedAt)
	c.Configuration.Identities = list(c.Configuration.Identities)
	c.Configuration.Direction = cmp.Or(c.Configuration.Direction, Both)
	c.Sources, c.Warnings, c.Problems = list(c.Sources), list(c.Warnings), list(c.Problems)
	c.Freshness.canonicalize()
	c.Freshness.Sources = copyEach(c.Freshness.Sources, (*SourceCoverage).canonicalize)
	c.Freshness.Gaps = copyEach(c.Freshness.Gaps, func(g *Gap) { g.From, g.To = optionalUTC(g.From), optionalUTC(g.To) })
	for _, loops := range Lists(&c) {
		*loops = copyEach(*loops, Canonicalize)
	}
	if c.MissingLoops != nil {
		c.MissingLoops = copyEach(c.MissingLoops, Canonicalize)
	}
	if c.AnsweredTasks != nil {
		c.AnsweredTasks = copyEach(c.AnsweredTasks, func(t *AnsweredTask) { t.Answer.At = utc(t.Answer.At) })
	}
	return &c
}

func (c *Coverage) canonicalize() {
	c.OldestMessageAt, c.NewestMessageAt = optionalUTC(c.OldestMessageAt), optionalUTC(c.NewestMessageAt)
	c.NewestSentAt, c.NewestReceivedAt = optionalUTC(c.NewestSentAt), optionalUTC(c.NewestReceivedAt)
}

// Canonicalize does to one loop what Canonical does to a report. It writes to none of the loop's lists.
func Canonicalize(l *Loop) {
	l.Kind, l.Certainty = SideOf(l).Kind, cmp.Or(l.Certainty, Likely)
	l.Doubts = copyEach(l.Doubts, func(d *Doubt) { d.Message = evidenceInUTC(d.Message) })
	l.KeptBy = evidenceInUTC(l.KeptBy)
	if l.Requests == nil && l.Request != "" {
		l.Requests = []string{l.Request}
	}
	l.Requests = list(l.Requests)
	l.SentAt, l.ListedFrom, l.DueAt, l.LastAskedAt = utc(l.SentAt), utc(l.ListedFrom), utc(l.DueAt), utc(l.LastAskedAt)
	l.PreviousExternalReplyAt = optionalUTC(l.PreviousExternalReplyAt)
	l.SnoozedUntil, l.DismissedAt = optionalUTC(l.SnoozedUntil), optionalUTC(l.DismissedAt)
	l.Parties, l.Recipients, l.Participants = list(l.Parties), list(l.Recipients), list(l.Participants)
	l.Reasons, l.Flags, l.Messages, l.LegacyIDs = list(l.Reasons), list(l.Flags), list(l.Messages), list(l.LegacyIDs)
	l.Timeline = copyEach(l.Timeline, func(e *Event) { e.At = utc(e.At) })
}

func evidenceInUTC(e *Evidence) *Evidence {
	if e == nil {
		return nil
	}
	c := *e
	c.At = utc(c.At)
	return &c
}

// lastSecond is the latest time that RFC 3339 can spell.
var lastSecond = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)

func utc(t time.Time) time.Time {
	if t.After(lastSecond) {
		return lastSecond
	}
	return t.UTC().Truncate(time.Second)
}

func optionalUTC(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(utc(*t))
}

func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func copyEach[T any](items []T, change func(*T)) []T {
	copied := append(make([]T, 0, len(items)), items...)
	for i := range copied {
		change(&copied[i])
	}
	return copied
}
