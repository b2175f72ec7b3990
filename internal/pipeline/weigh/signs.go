package weigh

import (
	"math"
	"regexp"
	"slices"

	"openloops/internal/base/subject"
	"openloops/internal/ledger"
	"openloops/internal/model"
	"openloops/signals"
)

// A sign is one thing that is weighed, and the doubt that it raises when it counts against a loop.
type sign[T any] struct {
	name  string
	doubt ledger.DoubtCode
	of    func(T) float64
}

func is(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func log(n int) float64 { return math.Log1p(float64(max(n, 0))) }

// clip keeps one extreme figure from deciding alone.
func clip(odds float32) float64 { return float64(max(-6, min(odds, 6))) / 3 }

func chance[F float32 | float64](odds F) float64 { return 1 / (1 + math.Exp(-float64(odds))) }

var commits = regexp.MustCompile(`(?i)\b(?:I|we)(?: will| shall|['’]ll)\b|我们?[会會将將来來]`)

// shortLife is the days after which "lunch today?" is over.
const shortLife = 2

// realSigns tell whether somebody is waiting at all.
var realSigns = []sign[*matter]{
	{"bias", "", func(*matter) float64 { return 1 }},
	{"the owner wrote it", "", func(t *matter) float64 { return is(t.mine()) }},
	{"worded as waiting", ledger.WeakWording, func(t *matter) float64 { return clip(t.odds[model.Waits]) }},
	{"the message waits", ledger.WeakWording, func(t *matter) float64 { return clip(t.message.Said.Odds[model.Waits]) }},
	{"worded as asking", ledger.WeakWording, func(t *matter) float64 { return clip(t.odds[model.Asks]) }},
	{"worded as promising", ledger.WeakWording, func(t *matter) float64 { return clip(t.odds[model.Promises]) }},
	{"says that the writer will", ledger.WeakWording, func(t *matter) float64 {
		return is(t.loop.Kind == ledger.Promise && commits.MatchString(t.sentence.Sentence))
	}},
	{"a question", ledger.WeakWording, func(t *matter) float64 { return is(t.has("question_mark")) }},
	{"found by the model alone", ledger.WeakWording, func(t *matter) float64 { return is(t.has("learned_wording")) }},
	{"several requests", ledger.WeakWording, func(t *matter) float64 { return log(len(t.message.Said.Requests)) }},
	{"a date", ledger.WeakWording, func(t *matter) float64 { return is(t.sentence.Deadline != nil) }},
	{"a thing", ledger.WeakWording, func(t *matter) float64 { return is(t.sentence.Thing != "") }},
	{"only the subject asks", ledger.WeakWording, func(t *matter) float64 { return is(t.sentence.InSubject) }},
	{"a long message", ledger.WeakWording, func(t *matter) float64 { return log(int(t.message.Said.Length) / 100) }},
	{"a reply", ledger.WeakWording, func(t *matter) float64 { return is(t.message.Kind == subject.Reply) }},
	{"a file", ledger.WeakWording, func(t *matter) float64 { return is(t.message.Said.HasFile) }},
	{"brings something", ledger.WeakWording, func(t *matter) float64 { return chance(t.message.Said.Odds[model.Delivers]) }},
	{"says that it is done", ledger.WeakWording, func(t *matter) float64 { return chance(t.odds[model.Delivers]) }},
	{"said again", ledger.WeakWording, func(t *matter) float64 { return is(t.last != t.loop.Anchor()) }},
	{"acknowledged", ledger.WeakWording, func(t *matter) float64 { return is(slices.Contains(t.flags, ledger.FlagAcknowledged)) }},
	{"leans to an errand", ledger.Errand, func(t *matter) float64 { return clip(t.odds[model.Errand]) }},
	{"worded as an errand", ledger.Errand, func(t *matter) float64 { return chance(t.odds[model.Errand]) }},
	{"a forward", ledger.Errand, func(t *matter) float64 { return is(t.message.Kind == subject.Forward) }},
	{"to someone who runs errands", ledger.Errand, func(t *matter) float64 { return is(t.mine()) * 3 * t.with.errands / float64(t.with.to+3) }},
	{"leans to small talk", ledger.SmallTalk, func(t *matter) float64 { return clip(t.message.Said.Odds[model.SmallTalk]) }},
	{"worded as small talk", ledger.SmallTalk, func(t *matter) float64 { return chance(t.message.Said.Odds[model.SmallTalk]) }},
	{"with someone who chats", ledger.SmallTalk, func(t *matter) float64 { return 5 * t.with.smallTalk / float64(len(t.with.messages)+3) }},
	{"leans to short-lived", ledger.Lapsed, func(t *matter) float64 { return clip(t.odds[model.ShortLived]) }},
	{"short-lived, and over", ledger.Lapsed, func(t *matter) float64 { return chance(t.odds[model.ShortLived]) * is(t.days > shortLife) }},
	{"due the same day, and over", ledger.Lapsed, func(t *matter) float64 {
		return is(t.sentence.Deadline != nil && t.sentence.Deadline.At.Unix()-t.message.Unix < 24*3600 && t.days > shortLife)
	}},
	{"worded as a notice", ledger.Crowd, func(t *matter) float64 { return chance(t.message.Said.Odds[model.Crowd]) }},
	{"many in To", ledger.Crowd, func(t *matter) float64 { return log(min(len(t.message.To()), 30) - 1) }},
	{"the same went to others", ledger.Crowd, func(t *matter) float64 { return log(min(t.alike(), 10)) }},
	{"others in To, and the owner not named", ledger.SomeoneElse, func(t *matter) float64 {
		return is(!t.mine() && len(t.message.To()) > 1 && len(t.sentence.Addressees) == 0)
	}},
	{"by name", ledger.SomeoneElse, func(t *matter) float64 { return is(len(t.sentence.Addressees) > 0) }},
	{"copies", ledger.SomeoneElse, func(t *matter) float64 { return is(len(t.message.Recipients()) > len(t.message.To())) }},
	{"leans to a machine's", ledger.Automated, func(t *matter) float64 { return is(!t.mine()) * clip(t.message.Said.Odds[model.Machine]) }},
	{"worded as a machine's", ledger.Automated, func(t *matter) float64 { return is(!t.mine()) * chance(t.message.Said.Odds[model.Machine]) }},
	{"from someone who writes like one", ledger.Automated, func(t *matter) float64 { return is(!t.mine()) * t.with.machine / float64(t.with.from+1) }},
	{"between two domains", ledger.Stranger, func(t *matter) float64 {
		return is(len(t.parties) > 0 && len(t.message.To()) > 0 && t.message.From.Domain() != t.message.To()[0].Domain())
	}},
	{"their first message", ledger.Stranger, func(t *matter) float64 {
		return is(!t.mine() && len(t.with.messages) > 0 && t.with.messages[0] == t.loop.Anchor()) * min(float64(t.sent)/30, 1)
	}},
	{"never written to", ledger.Stranger, func(t *matter) float64 { return is(!t.mine() && t.with.to == 0) * min(float64(t.sent)/30, 1) }},
	{"writes often, unanswered", ledger.Stranger, func(t *matter) float64 { return is(!t.mine()) * log(min(t.with.from/(t.with.to+1)/2, 10)) }},
	{"these two usually answer", ledger.Stranger, (*matter).usuallyAnswered},
	{"often written to", "", func(t *matter) float64 { return log(min(t.with.to, 30)) / 2 }},
	{"often writes", "", func(t *matter) float64 { return log(min(t.with.from, 30)) / 2 }},
}

// leadSigns tell whether one later message settled a matter.
var leadSigns = []sign[*lead]{
	{name: "bias", of: func(*lead) float64 { return 1 }},
	{name: "from the side that owes", of: func(l *lead) float64 { return is(l.fromDebtor) }},
	{name: "their next message", of: func(l *lead) float64 { return is(l.fromDebtor) / float64(l.turn+1) }},
	{name: "from the side that waits", of: func(l *lead) float64 { return is(l.fromCreditor) }},
	{name: "that side's next message", of: func(l *lead) float64 { return is(l.fromCreditor) / float64(l.turn+1) }},
	{name: "from the owner to others", of: func(l *lead) float64 { return is(l.From.Mine && !l.fromDebtor && !l.fromCreditor) }},
	{name: "from a colleague of theirs", of: func(l *lead) float64 {
		return is(!l.From.Mine && !l.isParty(l.From) && len(l.parties) > 0 && l.From.Domain() == l.parties[0].Domain())
	}},
	{name: "hours later", of: func(l *lead) float64 { return math.Log1p(l.hours()/12) / 2 }},
	{name: "owed, and within hours", of: func(l *lead) float64 { return is(l.fromDebtor) / (1 + l.hours()/6) }},
	{name: "to many", of: func(l *lead) float64 { return log(min(len(l.Recipients()), 30)) / 2 }},
	{name: "in the thread", of: func(l *lead) float64 { return is(l.step != nil) }},
	{name: "owed, and in the thread", of: func(l *lead) float64 { return is(l.step != nil && l.fromDebtor) }},
	{name: "a reply in another thread", of: func(l *lead) float64 { return is(l.step == nil && l.Kind == subject.Reply) }},
	{name: "a forward", of: func(l *lead) float64 { return is(l.Kind == subject.Forward) }},
	{name: "quotes it", of: func(l *lead) float64 { return is(l.quoteDepth > 0) }},
	{name: "owed, and quotes it", of: func(l *lead) float64 { return is(l.quoteDepth > 0 && l.fromDebtor) }},
	{name: "quotes a reply to it", of: func(l *lead) float64 { return is(l.quoteDepth > 1) }},
	{name: "quotes a lost reply", of: func(l *lead) float64 { return is(l.quotesLost) }},
	{name: "quotes some lost message", of: func(l *lead) float64 { return is(l.Said.Quotes[0] != 0 && l.openings[l.Said.Quotes[0]] == 0) }},
	{name: "answers another message", of: func(l *lead) float64 {
		return is(l.step == nil && l.quoteDepth == 0 && l.Said.Quotes[0] != 0 && l.openings[l.Said.Quotes[0]] > 0)
	}},
	{name: "holds it open", of: func(l *lead) float64 { return is(l.step != nil && l.step.Findings.Holds()) }},
	{name: "owed, under a new subject", of: func(l *lead) float64 { return is(l.fromDebtor && l.Kind == subject.Fresh) }},
	{name: "shares what these two seldom say", of: func(l *lead) float64 { return math.Log1p(l.distinct) }},
	{name: "shares nothing", of: func(l *lead) float64 { return is(!l.isReply() && l.shared < 0.3) }},
	{name: "small talk", of: func(l *lead) float64 { return chance(l.Said.Odds[model.SmallTalk]) }},
	{name: "shares words", of: func(l *lead) float64 { return math.Log1p(l.shared) }},
	{name: "shares the sentence's words", of: func(l *lead) float64 { return math.Log1p(l.sharedSentence) }},
	{name: "names the thing", of: func(l *lead) float64 { return min(l.sharedThing, 1) }},
	{name: "shares a subject's words", of: func(l *lead) float64 { return math.Log1p(l.sharedTitle) }},
	{name: "shares a rare word", of: func(l *lead) float64 { return l.rarestShared }},
	{name: "shares a rare word of the sentence", of: func(l *lead) float64 { return l.rarestOfSentence }},
	{name: "owed, and replies with a file", of: func(l *lead) float64 { return is(l.fromDebtor && l.isReply() && l.Said.HasFile) }},
	{name: "owed, and shares words", of: func(l *lead) float64 { return is(l.fromDebtor) * math.Log1p(l.shared) }},
	{name: "a file", of: func(l *lead) float64 { return is(l.Said.HasFile) }},
	{name: "owed, with a file", of: func(l *lead) float64 { return is(l.Said.HasFile && l.fromDebtor) }},
	{name: "brings something", of: func(l *lead) float64 { return clip(l.Said.Odds[model.Delivers]) }},
	{name: "owed, and brings something", of: (*lead).brings},
	{name: "owed, and brings the thing", of: func(l *lead) float64 { return l.brings() * l.isAbout() }},
	{name: "owed, and brings something else", of: func(l *lead) float64 { return l.brings() * is(!l.isReply() && l.shared < 0.3) }},
	{name: "owed, and about the thing", of: func(l *lead) float64 { return is(l.fromDebtor) * l.isAbout() }},
	{name: "owed, and at length", of: func(l *lead) float64 { return is(l.fromDebtor) * l.isAbout() * log(min(int(l.Said.Length)/100, 6)) }},
	{name: "the side that waits has it", of: func(l *lead) float64 { return is(l.fromCreditor) * l.isAbout() * chance(l.Said.Odds[model.Delivers]) }},
	{name: "the side that waits, at once", of: func(l *lead) float64 { return is(l.fromCreditor) / (1 + l.hours()/12) }},
	{name: "the side that waits, days later", of: func(l *lead) float64 { return is(l.fromCreditor && l.hours() > 20) * l.isAbout() }},
	{name: "before the stated day", of: func(l *lead) float64 {
		return is(l.sentence.Deadline != nil && l.sentence.Deadline.At.Unix()-l.Unix > 36*3600) * (1 - l.brings())
	}},
	{name: "owed, and names another day", of: func(l *lead) float64 {
		return is(l.fromDebtor && (l.Said.Promise != nil || len(l.Said.Promises) > 0 && l.Said.Promises[0].Deadline != nil))
	}},
	{name: "calls something off", of: func(l *lead) float64 { return chance(l.Said.Odds[model.CallsOff]) }},
	{name: "calls it off", of: func(l *lead) float64 { return chance(l.Said.Odds[model.CallsOff]) * l.isAbout() }},
	{name: "asks", of: func(l *lead) float64 { return chance(l.Said.Odds[model.Waits]) }},
	{name: "promises", of: func(l *lead) float64 { return chance(l.Said.Odds[model.Promises]) }},
	{name: "holds", of: func(l *lead) float64 { return is(l.Said.Stance&signals.Holding != 0) }},
	{name: "nudges", of: func(l *lead) float64 { return is(l.Said.Stance&signals.Nudging != 0) }},
	{name: "withdraws", of: func(l *lead) float64 { return is(l.Said.Stance&signals.Withdrawing != 0) }},
	{name: "a notice", of: func(l *lead) float64 {
		return max(chance(l.Said.Odds[model.Crowd]), chance(l.Said.Odds[model.Machine]))
	}},
	{name: "hardly any text", of: func(l *lead) float64 { return is(l.Said.Length < 40) }},
}

// openSigns tell whether a real request or promise is still open.
var openSigns = []sign[*matter]{
	{"bias", "", func(*matter) float64 { return 1 }},
	{"the owner wrote it", "", func(t *matter) float64 { return is(t.mine()) }},
	{"the likeliest answer", ledger.AnsweredElsewhere, func(t *matter) float64 { return max(t.bestOdds+6, 0) / 3 }},
	{"a plain answer", ledger.AnsweredElsewhere, func(t *matter) float64 { return 2 * chance(t.bestOdds) }},
	{"the next likeliest answer", ledger.AnsweredElsewhere, func(t *matter) float64 { return max(t.nextOdds+6, 0) / 3 }},
	{"later mail from the side that owes", ledger.InTouchSince, func(t *matter) float64 { return log(t.fromDebtor) }},
	{"later mail from the side that waits", ledger.InTouchSince, func(t *matter) float64 { return log(t.fromCreditor) }},
	{"said again", "", func(t *matter) float64 { return is(t.last != t.loop.Anchor()) }},
	{"acknowledged", "", func(t *matter) float64 { return is(slices.Contains(t.flags, ledger.FlagAcknowledged)) }},
	{"these two usually answer", "", (*matter).usuallyAnswered},
	{"short-lived", "", func(t *matter) float64 { return clip(t.odds[model.ShortLived]) }},
	{"an errand", "", func(t *matter) float64 { return clip(t.odds[model.Errand]) }},
	{"a long message", "", func(t *matter) float64 { return log(int(t.message.Said.Length) / 100) }},
	{"a reply", "", func(t *matter) float64 { return is(t.message.Kind == subject.Reply) }},
	{"a date", "", func(t *matter) float64 { return is(t.sentence.Deadline != nil) }},
	{"to several", "", func(t *matter) float64 { return log(min(len(t.message.To()), 30) - 1) }},
	{"the export lacks the other side", "", (*matter).unheard},
}
