package header

import (
	"net/url"
	"strings"
)

// Token returns the lower-case word that starts a value such as a Content-Type,
// and the parameters after it.
func Token(s string) (token, params string) {
	for s != "" && (s[0] == '"' || s[0] == ' ') {
		s = s[1:]
	}
	end := 0
	for end < len(s) && s[end] != ';' && s[end] != ',' && s[end] != '(' && s[end] > '"' {
		end++
	}
	return strings.ToLower(s[:end]), s[end:]
}

// Param returns the value of a parameter, or "". It forgives missing
// semicolons and quotes, and joins the pieces of RFC 2231 without converting
// their charset.
func Param(params, name string) string {
	var joined strings.Builder
	for params != "" {
		var key, val string
		key, val, params = cutParam(params)
		if strings.EqualFold(key, name) {
			return val
		}
		if base, _, split := strings.Cut(key, "*"); split && strings.EqualFold(base, name) {
			if strings.HasSuffix(key, "*") {
				val = val[strings.LastIndexByte(val, '\'')+1:]
				if plain, err := url.PathUnescape(val); err == nil {
					val = plain
				}
			}
			joined.WriteString(val)
		}
	}
	return joined.String()
}

func cutParam(s string) (key, val, rest string) {
	key, s, _ = strings.Cut(s, "=")
	key = strings.TrimSpace(key)
	start := len(key)
	for start > 0 && !endsWord(key[start-1]) {
		start--
	}
	key, s = key[start:], strings.TrimSpace(s)
	if quoted, ok := strings.CutPrefix(s, `"`); ok {
		val, rest, _ = strings.Cut(quoted, `"`)
		return key, val, rest
	}
	end := 0
	for end < len(s) && !endsWord(s[end]) {
		end++
	}
	return key, s[:end], s[end:]
}

func endsWord(c byte) bool { return c == ';' || isSpace(c) }
