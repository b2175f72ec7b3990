package signals

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"openloops/internal/base/subject"
	"openloops/parser"
	"openloops/signals/internal/owntext"
	"openloops/signals/internal/phrase"
)

// noticeCue is a set of automation sections in the wording, which says what each holds.
type noticeCue uint32

const (
	autoReplyCue noticeCue = 1 << iota
	failedCue
	delayedCue
	gaveUpCue
	readCue
	calendarCue
	awayCue
	coverCue
	thanksCue
	receivedCue
	ticketCue
	declaredCue
	mailingCue
	mailingLinkCue
	transactionCue
	personalCue
	firstPersonCue
	neutralCue
	recallCue
	reactionCue
	reactionTagCue
	reactionVerbCue
	tapbackCue
)

type noticeVocabulary struct {
	prefixes, subjects, bodies, people, gestures *phrase.Set[noticeCue]
}

var noticeWords = sync.OnceValue(func() *noticeVocabulary {
	return &noticeVocabulary{
		prefixes: phrase.Load(map[string]noticeCue{
			"automation.prefix.auto-reply": autoReplyCue,
			"automation.prefix.away":       awayCue,
			"automation.prefix.recall":     recallCue,
			"automation.prefix.read":       readCue,
			"automation.prefix.calendar":   calendarCue,
		}),
		subjects: phrase.Load(map[string]noticeCue{
			"automation.subject.failed":      failedCue,
			"automation.subject.delayed":     delayedCue,
			"automation.subject.transaction": transactionCue,
		}),
		bodies: phrase.Load(map[string]noticeCue{
			"automation.failed":       failedCue,
			"automation.delayed":      delayedCue,
			"automation.gave-up":      gaveUpCue,
			"automation.read":         readCue,
			"automation.calendar":     calendarCue,
			"automation.away":         awayCue,
			"automation.cover":        coverCue,
			"automation.thanks":       thanksCue,
			"automation.received":     receivedCue,
			"automation.ticket":       ticketCue,
			"automation.declared":     declaredCue,
			"automation.mailing":      mailingCue,
			"automation.mailing-link": mailingLinkCue,
			"automation.transaction":  transactionCue,
		}),
		gestures: phrase.Load(map[string]noticeCue{
			"automation.recall":        recallCue,
			"automation.reaction":      reactionCue,
			"automation.reaction-tag":  reactionTagCue,
			"automation.reaction-verb": reactionVerbCue,
			"automation.tapback":       tapbackCue,
		}),
		people: phrase.Load(map[string]noticeCue{
			"automation.personal":     personalCue,
			"automation.first-person": firstPersonCue,
			"automation.neutral":      neutralCue,
		}),
	}
})

// noticeSubject is what a subject says about its message.
type noticeSubject struct {
	kind  subject.Kind
	cues  noticeCue
	words string
}

func readNoticeSubject(s string) (title noticeSubject) {
	_, title.kind = subject.Split(s)
	if title.kind == subject.Reply || title.kind == subject.Forward {
		return title
	}
	s = strings.TrimLeft(subject.Untagged(s), " [【")
	if cues, n := noticeWords().prefixes.Prefix(s); cues != 0 {
		if next, _ := utf8.DecodeRuneInString(strings.TrimLeft(s[n:], " ")); strings.ContainsRune(":：]】\uFFFD", next) {
			title.cues, title.words = cues, s[:n]
			return title
		}
	}
	for hit := range noticeWords().subjects.All(s) {
		title.cues, title.words = title.cues|hit.Value, s[hit.Start:hit.End]
	}
	return title
}

// noticeText is what a body says about its message.
type noticeText struct {
	cues noticeCue
	// words are the most telling ones.
	words string
	// stockOpening is set when only a greeting and thanks come before "I am
	// away" or "we have received".
	stockOpening bool
	transactions int
}

// A notice shows what it is at its start, or in its footer. In bytes:
const (
	noticeHead    = 256
	noticeFoot    = 768
	longestNotice = 1500
)

// noticeCuesIn reads the sender's part of a body, footers included. Where the
// sender is known to be a machine, quotes are read too.
func noticeCuesIn(body string, machine bool) (said noticeText) {
	top := body
	if !machine {
		top = owntext.Top(body)
	}
	head := top[:min(len(top), longestNotice)]
	said.read(head)
	if !machine {
		said.read(top[max(len(head), len(top)-longestNotice):])
		said.cues |= noticeWords().people.In(owntext.Extract(head).Text)
	}
	return said
}

func (said *noticeText) read(text string) {
	const telling = declaredCue | mailingCue | mailingLinkCue
	const opening = awayCue | receivedCue | ticketCue
	for hit := range noticeWords().bodies.All(text) {
		// People write these words too, but inside sentences of their own.
		before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:hit.Start], " "))
		after, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[hit.End:], " "))
		if unicode.IsLetter(before) || strings.ContainsRune(`"'“‘「`, before) {
			hit.Value &^= telling
		} else if unicode.IsLetter(after) || after == '?' || after == '？' {
			hit.Value &^= mailingLinkCue
		}
		if hit.Value&opening != 0 && said.cues&opening == 0 {
			said.stockOpening = isPreamble(text[:hit.Start], said.cues&thanksCue != 0)
		}
		if said.cues == 0 || hit.Value&telling != 0 {
			said.words = text[hit.Start:hit.End]
		}
		if said.cues |= hit.Value; hit.Value&transactionCue != 0 {
			said.transactions++
		}
	}
}

// isPreamble reports text that has no sentence in it but one of thanks.
func isPreamble(text string, thanked bool) bool {
	sentences := strings.Count(text, ". ") + strings.Count(text, ".\n") + strings.Count(text, "。")
	return len(text) < noticeHead/4 && sentences == 0 || thanked && len(text) < noticeHead && sentences <= 1
}

// mayBeNotice is the quick look that most of people's mail stops at.
func mayBeNotice(body string, reply bool) bool {
	head, foot := body[:min(len(body), noticeHead)], ""
	if !reply && len(body) <= noticeHead+noticeFoot {
		head = body
	} else if !reply {
		foot = body[len(body)-noticeFoot:]
	}
	return (noticeWords().bodies.In(head)|noticeWords().bodies.In(foot))&^(thanksCue|coverCue) != 0
}

// automationByWording needs two signs that agree, or a machine's own word for it.
func automationByWording(m *parser.Message, sender senderRole, title noticeSubject) (Automation, string) {
	reply := hasReplyLinks(m) || title.kind == subject.Reply
	if title.cues == 0 && !mayBeNotice(m.Text, reply) {
		return Human, ""
	}
	said := noticeCuesIn(m.Text, false)
	if kind := kindByPrefix(m, title, said); kind != Human {
		return kind, title.words
	}
	answers := reply || title.cues&awayCue != 0
	switch {
	case said.cues&declaredCue != 0 && (answers || said.cues&(awayCue|receivedCue) != 0):
		return AutoReply, said.words
	case said.cues&declaredCue != 0:
		return Notification, said.words
	case said.isAutoReply(answers) && (reply || m.Filing&parser.Sent == 0):
		return AutoReply, said.words
	case reply || title.kind == subject.Forward || m.Filing&parser.Sent != 0 || m.Marks&parser.List != 0:
		return Human, ""
	case said.cues&(mailingCue|mailingLinkCue) != 0, said.isTransaction(sender, title):
		return Notification, said.words
	}
	return Human, ""
}

// kindByPrefix believes "Read:" or "Accepted:" when the body agrees or is empty.
func kindByPrefix(m *parser.Message, title noticeSubject, said noticeText) Automation {
	agreed := title.cues & said.cues
	if strings.TrimSpace(m.Text) == "" && m.Attachments == 0 {
		agreed = title.cues
	}
	switch {
	case agreed&readCue != 0:
		return Acknowledgement
	case agreed&calendarCue != 0:
		return Invitation
	case title.cues&awayCue != 0 && hasReplyLinks(m) && title.kind == subject.Notice && said.cues&personalCue == 0:
		return AutoReply
	}
	return Human
}

// isAutoReply reports stock wording from the first sentence on, and nothing personal.
func (said noticeText) isAutoReply(answers bool) bool {
	has := func(cues noticeCue) bool { return said.cues&cues == cues }
	if has(personalCue) || !said.stockOpening {
		return false
	}
	return has(awayCue|coverCue) || !has(firstPersonCue) && (has(receivedCue|ticketCue) || answers && has(thanksCue|ticketCue))
}

// isTransaction reports a receipt, a code or a service's notice.
func (said noticeText) isTransaction(sender senderRole, title noticeSubject) bool {
	signs := said.transactions
	if signs == 0 || said.cues&(personalCue|firstPersonCue) != 0 {
		return false
	}
	return signs >= 3 || title.cues&transactionCue != 0 || sender&sharedSender != 0 && signs >= 2
}
