package owntext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"openloops/signals/internal/phrase"
)

// trim narrows a range of s to leave out white space, the invisible kinds too.
func trim(s string, start, end int) (int, int) {
	for start < end {
		r, size := utf8.DecodeRuneInString(s[start:end])
		if !isSpace(r) {
			break
		}
		start += size
	}
	for start < end {
		r, size := rune(s[end-1]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeLastRuneInString(s[start:end])
		}
		if !isSpace(r) {
			break
		}
		end -= size
	}
	return start, end
}

func isSpace(r rune) bool {
	return r <= ' ' || r == '\u00a0' || r >= '\u2000' && (r <= '\u200c' || r == '\u202f' || r == '\u3000' || r == '\ufeff')
}

// trimOrnament drops the dashes, stars and brackets at the start of text.
func trimOrnament(text string) string {
	if text != "" && phrase.IsLetter(text[0]) {
		return text
	}
	for {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return isSpace(r) || isRuling(r) || r == '(' || r == '[' || r == '|' })
		rest, found := strings.CutPrefix(text, "&nbsp;") // QQ Mail leaves it in plain text
		if !found {
			return text
		}
		text = rest
	}
}

func isRuling(r rune) bool {
	switch r {
	case '-', '_', '=', '*', '~', '#', '—', '–', '─', '━':
		return true
	}
	return false
}

// isRule reports a drawn line. Two dashes start a signature instead.
func isRule(text string) bool {
	return !phrase.IsLetter(text[0]) && !isSignatureMark(text) &&
		strings.TrimLeftFunc(text, func(r rune) bool { return r == ' ' || r == '|' || isRuling(r) }) == ""
}

func isSignatureMark(text string) bool { return text == "--" || text == "- --" || text == "—" }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

func endsSentence(text string) bool {
	switch lastRune(text) {
	case '.', '?', '!', '。', '？', '！', '…':
		return true
	}
	return false
}

func endsWithQuestion(text string) bool {
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}

func endsWithColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

func endsWithComma(text string) bool {
	return strings.HasSuffix(text, ",") || strings.HasSuffix(text, "，")
}

// isWide reports Chinese and Japanese characters, which take two columns and no spaces.
func isWide(r rune) bool { return r >= 0x2e80 && r <= 0x9fff || r >= 0xff00 && r <= 0xff60 }

func width(text string) (columns int) {
	for _, r := range text {
		if columns++; isWide(r) {
			columns++
		}
	}
	return columns
}

func hasAddress(text string) bool {
	at := strings.IndexByte(text, '@')
	return at > 0 && at+1 < len(text) && text[at-1] != ' ' && text[at+1] != ' '
}

// hasClock reports a time such as 9:05, 9.05 or 9h05.
func hasClock(text string) bool {
	for i := 1; i+2 < len(text); i++ {
		if b := text[i]; (b == ':' || b == '.' || b == 'h') && phrase.IsDigit(text[i-1]) && digitsAt(text, i+1) == 2 {
			return true
		}
	}
	return false
}

// hasDate reports a year, or a date such as 1/12/26.
func hasDate(text string) bool {
	for i := 0; i < len(text); i++ {
		n := digitsAt(text, i)
		if n == 4 && (text[i:i+2] == "19" || text[i:i+2] == "20" || text[i:i+2] == "25") { // 25 in the Thai calendar
			return true
		}
		if i += n; n == 0 || i >= len(text) || strings.IndexByte("/.-", text[i]) < 0 {
			continue
		}
		if second := i + 1 + digitsAt(text, i+1); second < len(text) && text[second] == text[i] && digitsAt(text, second+1) == 2 {
			return true
		}
	}
	return false
}

func digitsAt(text string, i int) (n int) {
	for i+n < len(text) && phrase.IsDigit(text[i+n]) {
		n++
	}
	return n
}

// hasPhone reports seven or more digits with only a phone number's punctuation between them.
func hasPhone(text string) bool {
	digits := 0
	for i := range len(text) {
		if phrase.IsDigit(text[i]) {
			digits++
		} else if strings.IndexByte(" -.()", text[i]) < 0 {
			digits = 0
		}
		if digits >= 7 {
			return true
		}
	}
	return false
}

// isListItem reports a bullet or a number such as "2." or "(b)" at the start of text.
func isListItem(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case first == '-' || first == '*' || first == '+' || first == '–':
		return len(text) > size && text[size] != text[0]
	case first == '•' || first == '·' || first >= '①' && first <= '⑳' || first >= '■' && first <= '◿':
		return true
	case first == '(' || first == '（':
		text = text[size:]
	}
	n := digitsAt(text, 0)
	if n == 0 {
		first, n = utf8.DecodeRuneInString(text)
		mark := firstRune(text[n:])
		return unicode.IsLetter(first) && (mark == ')' || mark == '）' || mark == '、')
	}
	mark, size := utf8.DecodeRuneInString(text[n:])
	return n <= 2 && strings.ContainsRune(".)）、．", mark) && len(text) > n+size && digitsAt(text, n+size) == 0
}
