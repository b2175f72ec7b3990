package signals

import "unicode"

// Language returns "zh" for text that is mainly Chinese, and otherwise "en".
func Language(text string) string {
	// A character says as much as three letters, and Chinese mail borrows English
	// terms far more freely than the reverse.
	const lettersToACharacter = 6
	balance := 0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Han, r):
			balance += lettersToACharacter
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			balance -= lettersToACharacter
		case unicode.IsLetter(r):
			balance--
		}
	}
	if balance > 0 {
		return "zh"
	}
	return "en"
}
