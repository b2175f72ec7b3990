package grammar

import (
	"strings"
	"testing"
)

func source(rules ...string) Source {
	return Source{
		Spellings: []string{"let me know: lmk", "do not: don't"},
		Variants:  []string{"請请"},
		Classes: []string{
			"lead-in: also", "joiner: but", "turn: and please", "abbreviation: mr", "common: the",
			"verb: send, get back", "act: @verb, sign",
		},
		Rules: rules,
	}
}

func scan(t testing.TB, text string, rules ...string) *Scanner {
	g, err := Compile(source(rules...))
	if err != nil {
		t.Fatal(err)
	}
	s := new(Scanner)
	s.Reset(g, text)
	return s
}

func (s *Scanner) between(from, to int) string {
	return s.text[s.Tokens[from].Start:s.Tokens[to-1].End]
}

func TestSentences(t *testing.T) {
	for text, want := range map[string]string{
		"One. Two?! Three\nFour":                    "One.|Two?!|Three|Four",
		"Ask Mr. Ito about plan.pdf at 3.30. Go.":   "Ask Mr. Ito about plan.pdf at 3.30.|Go.",
		"J. R. Okafor came.He left.":                "J. R. Okafor came.|He left.",
		`She said "why? how?" and left. "No." Then`: `She said "why? how?" and left.|"No."|Then`,
		"- 好的。请查收！谢谢":                               "好的。|请查收！|谢谢",
		"It is 5(?) long, I?m told.":                "It is 5(?) long, I?m told.",
		" ... \n\n":                                 "",
	} {
		var got []string
		for s := scan(t, text); s.Next(); {
			got = append(got, s.between(0, len(s.Tokens)))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q splits into %q", text, got)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{"let me know", "ＬＭＫ soon", "ＬＭＫ"},
		{"do not go", "DON’T go", "DON’T go"},
		{"请 查收", "敬請查收", "請查收"},
		{"@act it", "get back it, sign it", "get back it|sign it"},
		{"a (b c|b) c", "a b c", "a b c"},
		{"a b? c", "a c, a b c, a b b c", "a c|a b c"},
		{"a b* c", "a b b b c", "a b b b c"},
		{"a !b _", "a b a c", "a c"},
		{"a &b", "a c a b", "a"},
		{"<!申 请 _", "申请了，请看", "请看"},
		{"a .. c", "a b, c a b c", "a b c"},
		{"a ... c", "a b, c", "a b, c"},
		{"a >", "a b, c", "a b,"},
		{"a >>", "a b, c and please d", "a b, c"},
		{"^ send _", "Also send a, send b to send c but send d", "send a|send b|send d"},
		{"^^ send _", "also, send a, send b", "send a"},
		{"a $", "a b a, a", "a,|a"},
		{"a $$", "a, a?", "a?"},
		{"hi { CAP }", "hi The hi lee hi Lee", "Lee"},
		{"不 ECHO", "行不行，不错，方便不方便", "不行|不方"},
		{"好 , 好", "好 好", "好 好"},
		{"MONEY NUM QM", "£1,200?", "£1,200?"},
		{"a QM", "a.? b", ""},
		{"send", `he said "send it"`, ""},
	} {
		var got []string
		for s := scan(t, c.text, "= test", c.pattern); s.Next(); {
			for _, hit := range s.Match() {
				got = append(got, s.between(hit.From, hit.To))
			}
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s in %q finds %q", c.pattern, c.text, got)
		}
	}
}

func TestSecondaryLabelsAreMatchedApart(t *testing.T) {
	src := source("= first", "a", "= second", "b")
	src.Secondary = func(label string) bool { return label == "second" }
	g, err := Compile(src)
	if err != nil {
		t.Fatal(err)
	}
	var s Scanner
	s.Reset(g, "a b")
	s.Next()
	for label, match := range []func() []Hit{s.Match, s.MatchSecondary} {
		if hits := match(); len(hits) != 1 || hits[0] != (Hit{label, label, label + 1}) {
			t.Errorf("%s: %v", g.Labels[label], hits)
		}
	}
}

func TestFaultyPatternsAreRefused(t *testing.T) {
	for _, pattern := range []string{"@missing", "Capital", "a||b", "(a b", "(a b?|c)", ".. a", "a?", "follow-up"} {
		if _, err := Compile(source("= test", pattern)); err == nil {
			t.Errorf("%q compiles", pattern)
		}
	}
	if _, err := Compile(source("a")); err == nil {
		t.Error("a pattern with no label compiles")
	}
}

// FuzzScanner holds that tokens are in order and within any text, valid or not.
func FuzzScanner(f *testing.F) {
	f.Add("Mr. Ito don’t, “請 查收” (?) $3.50 -- lmk…\xff")
	s := scan(f, "", "= test", "^ _ .. @verb >", "不 ECHO")
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for s.Reset(s.grammar, text); s.Next(); s.Match() {
			for _, token := range s.Tokens {
				if token.Start < last || token.End <= token.Start || token.End > len(text) {
					t.Fatalf("token %+v after byte %d", token, last)
				}
				last = token.Start
			}
		}
	})
}
