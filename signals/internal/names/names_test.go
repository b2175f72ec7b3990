package names

import (
	"strings"
	"testing"
)

func TestRefers(t *testing.T) {
	for _, c := range []struct{ display, email, yes, no string }{
		{"Priya Nair", "pn@example.com", "Priya|priya|Ms Nair|Priya Nair|PN|P|Priya N", "Pri|Priya Shah|Sam|Ms|pr|"},
		{"Rivera, Sam", "s.rivera@example.com", "Mr Rivera|Mr. Rivera|SR|Sam|Samuel|@sam", "Sr|Samir|River"},
		{"Robert O'Neill", "ro@example.com", "Bob|Rob|Mr O’Neill", "Bill|Roberta"},
		{"José Müller", "jm@example.com", "Jose|Muller|José", "Josef"},
		{"", "sam+news@example.com", "Sam|Sam Rivera", "news|example"},
		{"", "srivera@example.com", "Rivera", "Eva"},
		{"", "sen.lin@example.com", "Sen|林总|小林|林老师|林森|林經理|森森", "何静|李总|林华|总"},
		{"", "linsen@example.com", "林总|林森|Lin", "李总|凌总"},
		{"Xiao-Dong Ma", "xdm@example.com", "Xiaodong|晓东|马晓东|马工", "晓明"},
		{"林森", "s@example.com", "林森|林总|小林|老林|林先生|林森同学|Sen|Lin|Mr Lin", "林华|李总|森林"},
		{"黃雅婷", "y@example.com", "雅婷|黄小姐|黃經理|Yating", "王小姐"},
		{"Leo Wu", "leo@example.com", "吴总|吴磊", "王总"},
		{"Peter Wong", "pw@example.com", "黄生|王先生", "李生"},
		{"", "/o=acme/ou=first/cn=recipients/cn=knunes", "Nunes", "Acme|First"},
	} {
		for want, called := range map[bool]string{true: c.yes, false: c.no} {
			for name := range strings.SplitSeq(called, "|") {
				if Refers(name, c.display, c.email) != want {
					t.Errorf("Refers(%q, %q, %q) is not %v", name, c.display, c.email, want)
				}
			}
		}
	}
}

func FuzzRefers(f *testing.F) {
	f.Add("小林 Lin", "Sen 林森", "sen.lin@example.com")
	f.Fuzz(func(t *testing.T, name, display, email string) {
		if Refers(name, "", "") {
			t.Errorf("%q refers to nobody at all", name)
		}
		Refers(name, display, email)
	})
}
