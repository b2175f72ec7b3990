package charset

import (
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

func TestTextIsReadWhateverItsLabelClaims(t *testing.T) {
	for _, c := range []struct{ text, actual, label string }{
		{"李堃的报价单𠀾", "gb18030", "gb2312"},
		{"谢谢", "gbk", "GBK"}, // also valid UTF-8
		{"请把发票发给我", "gbk", ""},
		{"报价单", "gbk", "us-ascii"},
		{"张伟", "gbk", ""},
		{"请把发票发给我，谢谢", "gbk", "utf-8"},
		{"请把发票发给我，可以吗？谢谢", "gbk", "iso-8859-1"},
		{"Re: 请确认PO 4411的金额", "gbk", ""},
		{"请把发票发给我", "utf-8", "gb2312"},
		{"Café", "utf-8", "gbk"},
		{"Café", "utf-8", "iso-8859-1"},
		{"您好，請問明天可以回覆我們的問題嗎？", "big5", ""},
		{"您好，請問明天可以回覆我們的問題嗎？", "big5", "unknown-8bit"},
		{"お世話になっております。資料を送ってください。", "shift_jis", ""},
		{"お世話になっております。資料を送ってください。", "euc-jp", ""},
		{"お世話になっております。資料を送ってください。", "iso-2022-jp", ""},
		{"안녕하세요. 내일까지 자료를 보내 주세요.", "euc-kr", ""},
		{"자료를 보내 주세요", "euc-kr", "ks_c_5601-1987"},
		{"“Price” – 5 €", "windows-1252", "iso-8859-1"},
		{"Größe: informação, s'il vous plaît", "windows-1252", ""},
		{"Größe", "windows-1252", ""},
		{"Müller", "windows-1252", "utf-8"},
		{"a\u00a0\u00a0\u00a0\u00a0| b\u00a0|", "windows-1252", ""},
		{"Пришлите, пожалуйста, договор и счёт на оплату до пятницы.", "windows-1251", ""},
		{"Пришлите, пожалуйста, договор и счёт на оплату до пятницы.", "koi8-r", ""},
		{"Παρακαλώ στείλτε μου την προσφορά", "windows-1253", ""},
		{"אנא שלח לי את החוזה היום, תודה רבה", "windows-1255", ""},
		{"يرجى إرسال العقد اليوم إلى المكتب", "windows-1256", ""},
		{"Łódź", "windows-1250", "cp-1250"},
		{"Łódź", "iso-8859-2", "ISO8859_2"},
		{"똠", "euc-kr", "ms949"},
		{"กรุณาส่งใบเสนอราคา ภายในวันนี้", "windows-874", "tis-620"},
		{"春季 样品清单", "gbk", ""},
		{"Привет", "koi8-r", "koi8-r"},
		{"Yes", "utf-16le", "utf-16le"},
		{"Yes", "utf-8", "utf-16"},
	} {
		enc, err := htmlindex.Get(c.actual)
		if err != nil {
			t.Fatal(err)
		}
		raw, err := enc.NewEncoder().Bytes([]byte(c.text))
		if got := string(UTF8(raw, c.label)); err != nil || got != c.text {
			t.Errorf("%s labelled %q: got %q, want %q (%v)", c.actual, c.label, got, c.text, err)
		}
	}
}

func TestRareForms(t *testing.T) {
	for _, c := range [][3]string{
		{"+ZeVnLIqe- 1 +- 1", "utf-7", "日本語 1 + 1"},
		{"\xff\xfeO\x00K\x00", "", "OK"},
		{"\ufeffOK", "", "OK"},
		{"déjà vu, café\xe9", "utf-8", "déjà vu, café\ufffd"},
		{"请确认\xe9", "utf-8", "请确认\ufffd"},
	} {
		if got := string(UTF8([]byte(c[0]), c[1])); got != c[2] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[2])
		}
	}
}

func FuzzUTF8(f *testing.F) {
	for _, label := range []string{"", "utf-8", "gbk", "utf-7", "utf-16", "latin1", "iso-2022-jp", "hz-gb-2312"} {
		f.Add([]byte("+ZeVn- \xc7\xeb\xb0\xd1 \x1b$B"), label)
	}
	f.Fuzz(func(t *testing.T, text []byte, label string) {
		if got := UTF8(text, label); !utf8.Valid(got) {
			t.Errorf("not UTF-8: %q", got)
		}
	})
}
