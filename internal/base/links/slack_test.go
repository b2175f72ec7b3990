package links

import "testing"

func TestAChatIDLeadsBackToSlack(t *testing.T) {
	const ts, parent, link = "1770022800.000200", "1770000000.000100", "https://acme.slack.com/archives/C01/p1770022800000200"
	for _, c := range [][3]string{
		{"acme", ChatID("C01", ts, ""), link},
		{"https://Acme.slack.com/", ChatID("C01", ts, ""), link},
		{"acme", ChatID("C01", ts, parent), link + "?thread_ts=" + parent + "&cid=C01"},
		{"", ChatID("C01", ts, ""), ""},
		{"evil.example/", ChatID("C01", ts, ""), ""},
		{"acme", ChatID("../x", ts, ""), ""},
		{"acme", "<C01/" + ts + "@example.com>", ""},
	} {
		if got := Slack(c[0], c[1]); got != c[2] {
			t.Errorf("%s in %q: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
	if !IsChat(ChatID("C01", ts, "")) || IsChat("<a@example.com>") {
		t.Error("chat is not told from mail")
	}
}
