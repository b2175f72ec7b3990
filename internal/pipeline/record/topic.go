package record

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"openloops/parser"
)

// Word stands for a word of a message's topic, whatever its letter case and ending.
type Word uint32

const (
	mostTopicWords = 48
	// stem is how many letters of a word count: "approv" is "approved" and "approval".
	stem = 6
)

// filler are the words that any two messages may share. Those that are only
// frequent in one mailbox are found out by counting.
var filler = func() (set [1 << 16 / 64]uint64) {
	const words = `the and you your for that this with have has had are was were will would could can should not but from our
	its they them their there here what when where which who how any all some just also about been being into out get got let know
	please thanks thank regards best dear hello did does don may need want like see one than then these those very well more fwd
	she her him his now yet too off per way why each both other only over back after before again still much many most such same
	make take give going come think sure good great sorry hope look soon next last today tomorrow tonight morning afternoon week
	monday tuesday wednesday thursday friday saturday sunday two three four five first cheers sent send attached while because
	一下 可以 这个 那个 一个 已经 谢谢 麻烦 如果 现在 还有 没有 什么 时候 问题 收到 需要 辛苦 方便 老师 经理 祝好 今天 明天 后天 昨天 今晚 上午 下午 晚上
	下周 本周 上周 周一 周二 周三 周四 周五 周六 周日 之前 以后 之后 发给 附件 查收 感谢 不好 好意 意思 抱歉 因为 所以 但是 不过 另外 一起 时间 邮件 一份 不用 知道`
	for word := range Words(words) {
		set[uint16(word)/64] |= 1 << (word % 64)
	}
	return set
}()

// isParticle knows the Chinese characters that part words and name nothing.
func isParticle(r rune) bool {
	switch r {
	case '的', '了', '吗', '呢', '吧', '啊', '我', '你', '您', '他', '她', '们', '是', '在', '和', '就', '也', '都', '把', '请', '这', '那':
		return true
	}
	return false
}

// Words yields the words of a text that can name a topic, with their spellings:
// three or more letters or digits, and each pair of Chinese characters.
func Words(text string) iter.Seq2[Word, string] {
	return func(yield func(Word, string) bool) {
		for i, before := 0, rune(0); i < len(text); {
			start := i
			for i < len(text) && folded[text[i]] != 0 {
				i++
			}
			if i > start {
				if before = 0; i-start >= 3 && !yield(stemOf(text[start:i]), text[start:i]) {
					return
				}
				continue
			}
			r, size := utf8.DecodeRuneInString(text[i:])
			if i += size; r < '一' || r > '鿿' || isParticle(r) {
				r = 0
			} else if before != 0 && !yield((Word(before)*prime^Word(r))*prime, text[i-2*size:i]) {
				return
			}
			before = r
		}
	}
}

const seed, prime = 2166136261, 16777619 // FNV-1a

func stemOf(spelling string) Word {
	spelling = strings.TrimSuffix(spelling, "s")
	word := Word(seed)
	for i := range min(len(spelling), stem) {
		word = (word ^ Word(folded[spelling[i]])) * prime
	}
	return word
}

// folded is the lower case of each ASCII letter and digit, and 0 for other bytes.
var folded = func() (table [256]byte) {
	for _, c := range []byte("0123456789abcdefghijklmnopqrstuvwxyz") {
		table[c], table[strings.ToUpper(string(c))[0]] = c, c
	}
	return table
}()

func (w Word) isFiller() bool { return filler[uint16(w)/64]&(1<<(w%64)) != 0 }

// TopicOf returns the first words of a text that can name its topic.
func TopicOf(text string) []Word { return appendTopic(nil, text, nil) }

// Share reports whether two texts have such a word in common.
func Share(a, b string) bool {
	topic := TopicOf(a)
	return slices.ContainsFunc(TopicOf(b), func(word Word) bool { return slices.Contains(topic, word) })
}

// appendTopic adds the first words of a text that the topic lacks, but for names.
func appendTopic(topic []Word, text string, names []Word) []Word {
	const reach = 600 // bytes
	for word := range Words(text[:min(len(text), reach)]) {
		if len(topic) == mostTopicWords {
			break
		}
		if !word.isFiller() && !slices.Contains(topic, word) && !slices.Contains(names, word) {
			topic = append(topic, word)
		}
	}
	return topic
}

// keepTopic notes what a message is about. The names in its greeting and signature are
// in every message between the two, and are left out. Where it says little, what
// it quotes speaks for it.
func (p *packer) keepTopic(said *Said, m *parser.Message, title, text, quoted string) {
	const little = 160 // bytes
	names := make([]Word, 0, mostTopicWords)
	for _, who := range [...][]parser.Address{{m.From}, m.To[:min(len(m.To), 2)]} {
		for _, person := range who {
			mailbox, _, _ := strings.Cut(person.Email, "@")
			names = appendTopic(appendTopic(names, person.Name, nil), mailbox, nil)
		}
	}
	topic := appendTopic(make([]Word, 0, mostTopicWords), title, names)
	said.TitleWords = uint8(len(topic))
	topic = appendTopic(topic, text, names)
	if said.OwnWords = uint8(len(topic)); len(text) < little {
		topic = appendTopic(topic, quoted[:min(len(quoted), little)], names)
	}
	said.Topic = p.words.Keep(topic)
}
