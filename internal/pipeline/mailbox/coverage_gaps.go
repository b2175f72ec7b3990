package mailbox

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/when"
	"openloops/internal/ledger"
)

const (
	// A silence on one side is always a gap when it is this long, and the other
	// side wrote this many letters during it.
	gapLength  = 30 * when.Day
	gapLetters = 5
	// A shorter one must break a habit. Nobody writes during a holiday, but mail still comes.
	week    = 7 * when.Day
	holiday = 18 * when.Day
	// After these silences an account is taken as closed, and an alias as given up.
	closedAfter  = when.Year
	retiredAfter = 90 * when.Day

	mostGaps = 10
)

// survey looks for gaps in a mailbox.
type survey struct {
	*Mailbox
	asOf     time.Time
	settings ledger.Configuration
	// lag is how far an account or an inbox may be behind.
	lag time.Duration
}

// gaps returns what is missing from each account and each side, with what may hide something first.
func (b *Mailbox) gaps(asOf time.Time, settings ledger.Configuration, zone *time.Location) []ledger.Gap {
	if len(b.Owner.Identities) == 0 { // without an owner there are no sides
		return nil
	}
	s := survey{b, asOf, settings, cmp.Or(time.Duration(settings.StaleAfterSeconds)*time.Second, week)}
	whole := b.wholeAccount()
	var gaps []ledger.Gap
	if len(whole.mail) > 0 || len(b.talks) == 0 { // chat has no folder of one side to lack
		gaps = s.within(whole)
	}
	if len(whole.mail) > 0 && len(b.Owner.Identities) == 1 {
		gaps = append(gaps, s.stale(whole)...) // fresh chat, spam or newsletters would hide it
	}
	if len(b.Owner.Identities) > 1 {
		ofAll := slices.Clone(gaps)
		for _, a := range whole.split(b.Owner.Identities) {
			own := append(s.stale(a), s.within(a)...)
			gaps = append(gaps, slices.DeleteFunc(own, func(gap ledger.Gap) bool { return isAmong(gap, ofAll) })...)
		}
	}
	gaps = each.Of(append(gaps, b.unusedIdentities()...), func(gap ledger.Gap) ledger.Gap { return ledger.DescribedIn(gap, zone) })
	hiding := slices.DeleteFunc(slices.Clone(gaps), func(gap ledger.Gap) bool { return !gap.MayHide })
	return append(hiding, slices.DeleteFunc(gaps, func(gap ledger.Gap) bool { return gap.MayHide })...)
}

// isAmong reports whether a gap of one account is only its part in a gap of all.
func isAmong(gap ledger.Gap, all []ledger.Gap) bool {
	return slices.ContainsFunc(all, func(other ledger.Gap) bool {
		return other.Kind == gap.Kind && (other.MayHide || !gap.MayHide) &&
			(gap.From == nil || other.From.Sub(*gap.From) < week && gap.To.Sub(*other.To) < week)
	})
}

func (s survey) within(a account) []ledger.Gap {
	if gap, missing := s.missingSide(a); missing {
		return gap
	}
	a.mail = a.sinceClosedAccounts(s.asOf)
	return slices.Concat(latest(s.silences(a, ledger.SentMailGap)), latest(s.silences(a, ledger.ReceivedMailGap)), latest(s.holes(a)))
}

func latest(gaps []ledger.Gap) []ledger.Gap { return gaps[max(0, len(gaps)-mostGaps):] }

func (s survey) matters(m *Message) bool { return ledger.StillMatters(m.At(), s.asOf, s.settings) }

func isMine(m *Message) bool   { return m.From.Mine }
func isTheirs(m *Message) bool { return !m.From.Mine }

// missingSide reports whether an account has one side only. An address beside
// others may never have sent or received, so it needs folders and letters of its own to be named.
func (s survey) missingSide(a account) (_ []ledger.Gap, missing bool) {
	gap := ledger.Gap{Kind: ledger.NoSentMail}
	if slices.ContainsFunc(a.mail, isMine) {
		if gap.Kind = ledger.NoReceivedMail; slices.ContainsFunc(a.mail, isTheirs) {
			return nil, false
		}
	}
	inUse := rhythmOf(a.mail, (*Message).isLetter).isHabit()
	if a.identity == "" || len(s.Owner.Identities) == 1 {
		gap.MayHide = inUse || gap.Kind == ledger.NoSentMail
		return []ledger.Gap{gap}, true
	}
	if last := a.mail[len(a.mail)-1]; a.apart && inUse && s.matters(last) {
		gap.Identity, gap.Source, gap.MayHide = a.identity, s.nameOf(folderOf(last.Place)), true
		return []ledger.Gap{gap}, true
	}
	return nil, true
}

// stale finds that an account has fallen behind, while the export as a whole may be fresh.
func (s survey) stale(a account) []ledger.Gap {
	last, end := a.mail[len(a.mail)-1], s.Messages[len(s.Messages)-1].At()
	if s.settings.StaleAfterSeconds > 0 && s.asOf.Sub(end) <= s.lag {
		end = s.asOf
	}
	silence := end.Sub(last.At())
	before, _ := rhythmOf(a.mail, anyMail).around(last)
	expected := before.isSteady() && silence < retiredAfter
	if a.apart {
		expected = (before.isHabit() || s.endsItsSource(last)) && s.asOf.Sub(last.At()) < closedAfter
	}
	if !expected || silence <= max(s.lag, before.patience()) {
		return nil
	}
	return []ledger.Gap{{
		Kind: ledger.StaleAccount, Identity: a.identity, Source: s.nameOf(folderOf(last.Place)),
		From: new(last.At()), To: &end, MayHide: s.settings.StaleAfterSeconds > 0,
	}}
}

func (s survey) endsItsSource(last *Message) bool {
	return !slices.ContainsFunc(s.Messages, func(m *Message) bool {
		return m.Unix > last.Unix && m.Place.Source == last.Place.Source
	})
}

// silence is a time in which only one side wrote.
type silence struct {
	// before and after are the silent side's messages at its ends, if it has ends.
	before, after *Message
	// first and last are of the other side's letters.
	first, last *Message
	letters     int
}

// silences finds the periods in which one side's mail was not exported.
func (s survey) silences(a account, kind ledger.GapKind) (gaps []ledger.Gap) {
	onSide := isTheirs
	if kind == ledger.SentMailGap {
		onSide = isMine
	}
	days := sync.OnceValue(func() rhythm { return rhythmOf(a.mail, onSide) }) // most mail has no silence to judge
	var q silence
	end := func(after *Message) {
		if q.after = after; q.letters > 0 {
			if isGap, isOdd := s.judge(q, a, kind, days); isGap {
				gaps = append(gaps, ledger.Gap{
					Kind: kind, Identity: a.identity, Source: s.nameOf(folderOf(cmp.Or(q.before, q.after).Place)),
					From: new(q.first.At()), To: new(q.last.At()), Count: q.letters, MayHide: isOdd && s.matters(q.last),
				})
			}
		}
		q = silence{before: after}
	}
	for _, m := range a.mail {
		switch {
		case onSide(m):
			end(m)
		case m.isLetter():
			q.first, q.last, q.letters = cmp.Or(q.first, m), m, q.letters+1
		}
	}
	end(nil)
	return gaps
}

// judge says whether a silence is worth telling, and whether it is unlike the side's rhythm.
func (s survey) judge(q silence, a account, kind ledger.GapKind, days func() rhythm) (isGap, isOdd bool) {
	length, stopped := q.last.At().Sub(q.first.At()), q.after == nil
	long := length >= gapLength && q.letters >= gapLetters
	if stopped {
		length = q.last.At().Sub(q.before.At())
	}
	if length <= min(s.lag, week) {
		return false, false
	}
	before, after := days().around(q.first)
	isOdd = breaks(length, before, after)
	switch received := kind == ledger.ReceivedMailGap; {
	case !a.apart:
		isOdd = isOdd && received && stopped && before.isSteady() && length > s.lag && length < retiredAfter && q.letters >= gapLetters
	case long:
		// A few letters strewn over years may well have had no answer.
		many, dense := q.letters >= 4*gapLetters, length/time.Duration(q.letters) <= 2*week
		return true, isOdd && (many || dense || stopped) || many && !before.isHabit() && !after.isHabit()
	case stopped && received:
		isOdd = isOdd && length > s.lag
	case stopped:
		isOdd = isOdd && length > max(s.lag, holiday) && q.letters >= gapLetters
	default:
		isOdd = isOdd && q.before != nil && q.letters >= gapLetters && (received && length > 2*week || a.isSeam(q.before, q.after, onlyLike(q.before)))
	}
	return isOdd, isOdd
}

func onlyLike(side *Message) func(*Message) bool {
	return func(m *Message) bool { return m.From.Mine == side.From.Mine }
}

// holes finds the periods with no mail either way. Between two exports a short
// one counts; within one it may be a holiday.
func (s survey) holes(a account) (gaps []ledger.Gap) {
	days := sync.OnceValue(func() rhythm { return rhythmOf(a.mail, anyMail) })
	for i := 1; i < len(a.mail) && a.apart; i++ {
		last, next := a.mail[i-1], a.mail[i]
		if next.Unix-last.Unix <= int64(week/time.Second) {
			continue
		}
		length := next.At().Sub(last.At())
		before, after := days().around(last)
		if before.isHabit() && breaks(length, before, after) && (length >= gapLength && before.isSteady() || a.isSeam(last, next, anyMail)) {
			gaps = append(gaps, ledger.Gap{
				Kind: ledger.Hole, Identity: a.identity, Source: s.nameOf(folderOf(last.Place)),
				From: new(last.At()), To: new(next.At()), MayHide: s.matters(next),
			})
		}
	}
	return gaps
}

// isSeam reports whether the mail that counts goes on in other folders than it
// stopped in, as it does where one export ends and another begins.
func (a account) isSeam(last, next *Message, counts func(*Message) bool) bool {
	const near = 200 // messages each way, which keeps the search linear
	at, _ := slices.BinarySearchFunc(a.mail, last.Unix+1, func(m *Message, unix int64) int { return cmp.Compare(m.Unix, unix) })
	earlier := map[folder]bool{}
	for _, m := range a.mail[max(0, at-near):at] {
		if counts(m) {
			earlier[folderOf(m.Place)] = true
		}
	}
	return !next.isIn(earlier) && !slices.ContainsFunc(a.mail[at:min(len(a.mail), at+near)], func(m *Message) bool { return counts(m) && m.isIn(earlier) })
}

func (b *Mailbox) unusedIdentities() (gaps []ledger.Gap) {
	for _, identity := range b.Owner.Identities {
		if !b.Owner.Inferred && !b.Owner.Uses(identity) {
			gaps = append(gaps, ledger.Gap{Kind: ledger.IdentityWithoutMail, Identity: identity})
		}
	}
	return gaps
}
