package subject

import "testing"

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		subject, rest string
		kind          Kind
	}{
		{"Invoice: 4411", "Invoice: 4411", Fresh},
		{"[PO 7] Cartons", "[PO 7] Cartons", Fresh},
		{"RE: Fwd: Proofs", "Proofs", Reply},
		{"Re[2]: Proofs", "Proofs", Reply},
		{"RE : Proofs", "Proofs", Reply},
		{"[EXTERNAL] AW: Proofs", "Proofs", Reply},
		{"回复：答复: 报价", "报价", Reply},
		{"转发：回复：报价", "报价", Forward},
		{"Automatic reply: Proofs", "Proofs", Notice},
		{"Re:", "", Reply},
	} {
		if rest, kind := Split(c.subject); rest != c.rest || kind != c.kind {
			t.Errorf("%q: got %q, %d", c.subject, rest, kind)
		}
	}
}

func topic(s string) string {
	rest, _ := Split(s)
	return string(AppendTopic(nil, rest))
}

func TestTopic(t *testing.T) {
	if a, b := topic("Spring  proofs"), topic("RE: [External] spring Proofs "); a != b {
		t.Errorf("%q is not %q", a, b)
	}
	if a := topic("[PO 7] Cartons"); a == topic("[PO 8] Cartons") {
		t.Errorf("two orders share the topic %q", a)
	}
}
