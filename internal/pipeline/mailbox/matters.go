package mailbox

import (
	"slices"
	"strings"

	"openloops/internal/base/subject"
	"openloops/internal/pipeline/record"
	"openloops/signals"
)

// People start on something new by answering any old message and typing over its
// subject. The links then join what has nothing in common (rule 6).

// yieldMatters yields a thread, or its parts if it was reused for other matters.
func yieldMatters(thread []*Message, yield func([]*Message) bool) bool {
	title, _ := subject.Split(thread[0].Subject)
	if !slices.ContainsFunc(thread[1:], func(m *Message) bool { return !strings.HasSuffix(m.Subject, title) }) {
		return yield(thread)
	}
	var matters [][]*Message
	byTopic, at := map[string]int{}, 0
	for i, m := range thread {
		topic := topicOf(m)
		if known, seen := byTopic[topic]; seen {
			at = known
		} else if i == 0 || m.leaves(matters[at]) {
			at, matters = len(matters), append(matters, nil)
		}
		byTopic[topic], matters[at] = at, append(matters[at], m)
	}
	return !slices.ContainsFunc(matters, func(matter []*Message) bool { return !yield(matter) })
}

func topicOf(m *Message) string {
	title, _ := subject.Split(m.Subject)
	return string(subject.AppendTopic(nil, title))
}

// leaves reports whether a message under a new subject has nothing to do with those before it.
func (m *Message) leaves(matter []*Message) bool {
	const lookBack, brief = 4, 20 // messages, bytes
	said := m.Said
	if said == nil || !m.Linked || m.List || m.Kind == subject.Forward || said.Stance&^signals.Substantive != 0 && !m.asks() || said.Stance&(signals.Nudging|signals.Withdrawing) != 0 {
		return false
	}
	title, _ := subject.Split(m.Subject)
	title, old, renamed := strings.Cut(subject.Untagged(title), "(was")
	titleWords, text := record.TopicOf(title), m.ownWords()
	if len(titleWords) == 0 || !renamed && isTicket(title) || pointsBack(title) {
		return false
	}
	opening := record.TopicOf(said.Excerpt)
	borneOut := len(slices.DeleteFunc(slices.Clone(titleWords), func(word record.Word) bool { return !slices.Contains(opening, word) }))
	if borneOut < 2 && pointsBack(said.Excerpt) {
		return false
	}
	// A file or a few words under a title that they do not bear out may well be the answer.
	if (said.HasFile || said.Length < brief || m.Kind == subject.Reply && old == "") && !m.asks() && borneOut == 0 {
		return false
	}
	words := slices.Concat(titleWords, text)
	isAbout := func(other *Message) bool { return other.Said != nil && shares(words, other.Said.Topic) }
	recent := matter[max(0, len(matter)-lookBack):]
	return slices.ContainsFunc(recent, func(other *Message) bool { return other.Said != nil }) && !isAbout(matter[0]) && !slices.ContainsFunc(recent, isAbout)
}

func (m *Message) asks() bool {
	return len(m.Said.Requests) > 0 && m.Said.Requests[0].Score >= signals.DefaultThreshold
}

// ownWords is the topic of the text alone. That of a short one takes in its quote.
func (m *Message) ownWords() []record.Word {
	const short = 160 // bytes
	if m.Said.Length >= short {
		return m.Said.Topic[m.Said.TitleWords:]
	}
	words := record.TopicOf(m.Said.Excerpt)
	for i := range m.Said.Requests {
		words = append(words, record.TopicOf(m.Said.Requests[i].Sentence)...)
	}
	return words
}

// commonplace are words that two unrelated messages share as easily as related ones.
var commonplace = record.TopicOf(`send sent give tell make take next last week month today tomorrow morning afternoon time
	monday tuesday wednesday thursday friday saturday sunday before after still back over now new question quick`)

func shares(a, b []record.Word) bool {
	return slices.ContainsFunc(a, func(word record.Word) bool { return slices.Contains(b, word) && !slices.Contains(commonplace, word) })
}

// isTicket reports a help desk's subject, which it words as it likes.
func isTicket(title string) bool {
	return strings.Contains(title, "#") || strings.HasPrefix(strings.ToLower(title), "your ")
}

// pointsBack reports a text that starts as only an answer does.
func pointsBack(text string) bool {
	text = strings.ToLower(text)
	if greeting, rest, found := strings.Cut(text, ", "); found && (strings.HasPrefix(greeting, "hi ") || strings.HasPrefix(greeting, "hello ") || strings.HasPrefix(greeting, "dear ")) {
		text = rest
	}
	for opening := range strings.SplitSeq(answerOpenings, ",") {
		if rest, found := strings.CutPrefix(text, opening); found && (rest == "" || opening[0] > 'z' || rest[0]-'a' >= 26) {
			return true
		}
	}
	return false
}

const answerOpenings = "yes,no,ok,okay,sure,done,approved,agreed,confirmed,attached,enclosed,here,it,they,that,both,as requested,as promised,as you asked," +
	"we do,we can,i do,i can,sorry for the,answer,posted,sent,signed,paid,all done,i posted it,i sent it,i have sent,i've sent,please find,see attached," +
	"好的,可以,没问题,是的,不行,已,见附件,附件,请查收"
