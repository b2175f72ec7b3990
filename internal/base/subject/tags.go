package subject

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestTag bounds, in bytes, how far the end of a tag is looked for.
const longestTag = 80

// The words of the tags that gateways, filters and help desks add. A tag is
// theirs when it has a telling word, and nothing but these words and numbers.
var tagWords = func() map[string]bool {
	const (
		telling = `ext external extern externe externo externa esterno esterna ekstern eksternt ulkoinen zewnętrzna внешнее внешняя outside
			spam junk bulk suspicious phishing phish caution warning unverified untrusted unsigned unscanned unchecked disarmed
			secure encrypt encrypted decrypted confidential unclassified official sensitive sec marketing graymail ticket
			外部 外部邮件 外部郵件 外部信件 外来邮件 外部来信 外部发件人 外部メール 외부 외부메일 垃圾邮件 疑似垃圾邮件 垃圾郵件 可疑邮件 工单`
		filling = `e mail email message msg sender source origin from possible possibly probable probably potential suspected suspect
			likely maybe use with not non virus scanned low medium high score id no nachricht courriel correo verdacht attention achtung`
	)
	words := map[string]bool{}
	for word := range strings.FieldsSeq(filling) {
		words[word] = false
	}
	for word := range strings.FieldsSeq(telling) {
		words[word] = true
	}
	return words
}()

// Bare drops every tag from both ends, and a ticket's key such as "KILN-4471".
func Bare(s string) string {
	s = skipTags(s)
	if key, rest, _ := strings.Cut(s, " "); rest != "" && len(key) > 2 && key == strings.ToUpper(key) && key[0]-'A' < 26 && strings.ContainsAny(key, ":0123456789") {
		s = strings.TrimLeft(rest, " -")
	}
	if tag, rest := cutLastTag(s); tag != "" && rest != "" && !strings.HasSuffix(s, ")") { // "(draft 2)" is the writer's
		return rest
	}
	return s
}

// HasTicket reports a numbered tag at either end, such as "[Case 00123456]".
func HasTicket(s string) bool {
	first, _ := cutTag(s)
	last, _ := cutLastTag(s)
	return strings.ContainsAny(first, "0123456789") || strings.Contains(last, "#")
}

// Untagged drops from both ends what a gateway or a help desk adds. Other tags,
// like "[PO 4411]", tell subjects apart, and so does a subject that is all tag.
func Untagged(s string) string {
	for {
		tag, rest := cutTag(s)
		if !isAdded(tag) {
			tag, rest = cutLastTag(s)
		}
		if rest == "" || !isAdded(tag) {
			return s
		}
		s = rest
	}
}

func isAdded(tag string) (added bool) {
	if tag == "" {
		return false
	}
	// "[#4471]" and Request Tracker's "[example.org #4471]"
	if desk, _, numbered := strings.Cut(tag, "#"); numbered && (desk == "" || strings.Contains(desk, ".")) {
		return true
	}
	for word := range strings.FieldsFuncSeq(tag, func(r rune) bool { return !unicode.IsLetter(r) }) {
		telling, known := tagWords[strings.ToLower(word)]
		if !known {
			return false
		}
		added = added || telling
	}
	return added
}

func skipTags(s string) string {
	for {
		tag, rest := cutTag(s)
		if tag == "" {
			return s
		}
		s = rest
	}
}

var brackets = [...][2]string{{"[", "]"}, {"(", ")"}, {"{", "}"}, {"<", ">"}, {"*", "*"}, {"!", "!"}, {"+", "+"}, {"##", "##"}, {"【", "】"}, {"（", "）"}, {"［", "］"}}

// cutTag cuts off "[any tag]", "***any tag***", or a gateway's bare "EXTERNAL:".
func cutTag(s string) (tag, rest string) {
	if s == "" || s[0]|0x20-'a' < 26 {
		return cutBareTag(s)
	}
	opened := strings.TrimLeftFunc(s, func(r rune) bool { return r == ' ' || r == '\ufe0f' || r >= utf8.RuneSelf && unicode.IsSymbol(r) }) // "⚠️"
	for _, pair := range brackets {
		if !strings.HasPrefix(opened, pair[0]) {
			continue
		}
		inner := strings.TrimLeft(opened, pair[0])
		if end := strings.Index(inner[:min(len(inner), longestTag)], pair[1]); end > 0 {
			return inner[:end], strings.TrimLeft(strings.TrimLeft(inner[end:], pair[1]), " :：-")
		}
	}
	return cutBareTag(opened)
}

func cutBareTag(s string) (tag, rest string) {
	for i := range min(len(s), longestPrefix) {
		switch c := s[i]; {
		case c|0x20-'a' < 26:
		case c == ':', c == '|', c == '-' && i > 0 && s[i-1] == ' ', c == "："[0] && strings.HasPrefix(s[i:], "："):
			// A number makes "Ticket 12:" somebody's own title.
			if i > len("re") && isAdded(s[:i]) && !strings.ContainsAny(s[:i], "0123456789") {
				return s[:i], strings.TrimLeft(s[i:], " :：|-")
			}
			return "", s
		}
	}
	return "", s
}

func cutLastTag(s string) (tag, rest string) {
	if s == "" || s[len(s)-1]|0x20-'a' < 26 {
		return "", s
	}
	for _, pair := range brackets {
		if !strings.HasSuffix(s, pair[1]) {
			continue
		}
		inner := strings.TrimRight(s, pair[1])
		if start := strings.LastIndex(inner, pair[0]); start >= 0 {
			return inner[start+len(pair[0]):], strings.TrimRight(strings.TrimRight(inner[:start], pair[0]), " -")
		}
	}
	return "", s
}
