package htmltext

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func check(t *testing.T, fresh bool, cases map[string][2]string) {
	t.Helper()
	for name, c := range cases {
		if got := strings.TrimSuffix(string(Append(nil, []byte(c[0]), fresh)), "\n"); got != c[1] {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c[1])
		}
	}
}

func TestTextIsWhatTheReaderSees(t *testing.T) {
	check(t, false, map[string][2]string{
		"spaces":     {"Could\n  <b>you</b>&nbsp;se&shy;nd &lt;it&gt;?", "Could you send <it>?"},
		"lines":      {"a<br>b<div>c</div><div><br></div><div>d</div><p>e<p>f", "a\nb\nc\n\nd\n\ne\n\nf"},
		"word":       {"<p class=MsoNormal>a<o:p></o:p></p><p class=MsoNormal>&nbsp;</p><p class=MsoNormal>b</p>", "a\n\nb"},
		"list":       {"<ul><li>a<li><div>b</div><li></ul>c", "- a\n- b\nc"},
		"table":      {"<table><tr><td>a</td><td>b</td></tr><tr><td>c</table>", "a b\nc"},
		"pre":        {"<pre>a\nb</pre>", "a\nb"},
		"machinery":  {"<head><title>t?</title><style>p{}</style><script>x?y:z</script></head><!-- c -->a", "a"},
		"hidden":     {`<div style="DISPLAY: none">x<div>y</div></div><span hidden>z</span>a`, "a"},
		"left open":  {`<div><span style="display:none">x</div><title/>a`, "a"},
		"not hidden": {`<img style="display:none">a<div style="max-height:0.5in;overflow:hidden">b</div>`, "a\nb"},
	})
}

func TestQuotesAreMarkedAndAnswersAroundThemAreNot(t *testing.T) {
	const headers, quotedHeaders = "Von: Ann<br>Gesendet: 12.1.2026 09:00<br>An: Bo", "> Von: Ann\n> Gesendet: 12.1.2026 09:00\n> An: Bo"
	check(t, false, map[string][2]string{
		"blockquote": {"a<blockquote>q<blockquote>r</blockquote></blockquote>b", "a\n> q\n> r\nb"},
		"misnested":  {"<font><blockquote>q</font>r</blockquote>b", "> qr\nb"},
		"indent":     {`<blockquote style="margin:0 0 0 40px;border:none">a</blockquote>`, "a"},
		"gmail inline": {`<div class="gmail_quote"><div class="gmail_attr">Ann wrote:</div><blockquote class="gmail_quote">q</blockquote>` +
			`<div>a</div><blockquote>r</blockquote>b</div>`, "> Ann wrote:\n> q\na\n> r\nb"},
		"gmail forward": {`a<div class="gmail_quote">f<div class="gmail_quote"><blockquote>q</blockquote></div></div>b`, "a\n> f\n> q\nb"},
		"yahoo":         {`a<div class="ydp1 yahoo_quoted"><div>q</div></div>`, "a\n> q"},
		"yahoo's app":   {`a<div class="ydp4f1yahoo_quoted">q</div>`, "a\n> q"},
		"outlook web":   {`a<div id="x_divRplyFwdMsg">h</div><div>q</div>`, "a\n> h\n> q"},
		"outlook":       {`a<div><div style="border:none;border-top:solid #E1E1E1 1.0pt">` + headers + `</div></div>q`, "a\n" + quotedHeaders + "\n> q"},
		"only a rule":   {`a<div style="border-top:1px solid">Tel: 555 2026<br>Fax: 555 2027<br>Web: x</div>b`, "a\nTel: 555 2026\nFax: 555 2027\nWeb: x\nb"},
		"qq":            {"a<includetail><div>q</div></includetail>", "a\n> q"},
		"netease":       {`a<div id="isForwardContent">q</div>`, "a\n> q"},
		"zoho":          {`a<div class="zmail_extra"><div>q</div></div>`, "a\n> q"},
	})
}

func TestOwnWordsInTheMarkupOfAQuoteAreNotQuoted(t *testing.T) {
	check(t, true, map[string][2]string{
		"indent":      {"Hi<blockquote>a?</blockquote>Lee", "Hi\na?\nLee"},
		"attributed":  {"Mia wrote:<blockquote>q?</blockquote>", "Mia wrote:\n> q?"},
		"ruled":       {`a<blockquote style="border-left:1px solid">q</blockquote>`, "a\n> q"},
		"reused":      {`Hi<div class="gmail_quote"><div>a?</div></div>`, "Hi\na?"},
		"forward":     {`a<div class="gmail_quote"><div class="gmail_attr">Fwd</div>q?</div>`, "a\n> Fwd\n> q?"},
		"old forward": {`a<div class="gmail_quote">--- Forwarded ---<br>q?</div>`, "a\n> --- Forwarded ---\n> q?"},
		"all wrapped": {`<blockquote type="cite">a?</blockquote>`, "a?"},
	})
	check(t, false, map[string][2]string{
		"led into":    {"One more thing:<blockquote>a?</blockquote>", "One more thing:\na?"},
		"answered":    {"As you asked me:<blockquote>q?</blockquote>a", "As you asked me:\n> q?\na"},
		"reused":      {`Hi Lee,<div class="gmail_quote">a?</div>`, "Hi Lee,\na?"},
		"all wrapped": {`<blockquote type="cite">q?</blockquote>`, "> q?"},
		"gmx":         {`a<div name="quote"><div>h</div><div name="quoted-content">q</div></div>`, "a\n> h\n> q"},
	})
}

func TestSignatureIsMarkedUnlessThatWouldHideText(t *testing.T) {
	const sig = `<div class="gmail_signature">Ann</div>`
	check(t, false, map[string][2]string{
		"marked":         {"a" + sig + "Bo wrote:<blockquote>q" + sig + "</blockquote>", "a\n-- \nAnn\nBo wrote:\n> q\n> Ann"},
		"already marked": {"a<br>-- <br>" + sig, "a\n-- \nAnn"},
		"typed inside":   {sig, "Ann"},
		"typed below":    {"a" + sig + "P.S. Call me?", "a\nAnn\nP.S. Call me?"},
	})
}

func FuzzAppend(f *testing.F) {
	f.Add(`a<div class="gmail_quote"><blockquote><p>é&#xD800;</div><li><sign>s</sign><div style="border-top:0">a:1<hr id=stopSpelling>`)
	f.Fuzz(func(t *testing.T, document string) {
		if got := Append(nil, []byte(strings.ToValidUTF8(document, "")), len(document)%2 == 0); !utf8.Valid(got) {
			t.Errorf("not UTF-8: %q", got)
		}
	})
}
