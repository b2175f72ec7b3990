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

func TestWhatGatewaysAddIsNoPartOfATopic(t *testing.T) {
	for _, tagged := range []string{
		"EXTERNAL: Re: Lease", "***SPAM*** Re: Lease", "(External) Re: Lease", "RE: EXT: Lease", "{Spam?} AW: Lease", "Re: Lease [EXTERNAL]",
		"[EXTERNAL]: RE: [EXTERNAL] [Possible Spam] Lease", "External Email - Re: Lease", "⚠️ EXTERNAL | Re: Lease", "Re: *EXT* Lease",
		"RE: Lease [SEC=OFFICIAL]", "RE: Lease (UNCLASSIFIED)", "【外部邮件】回复：Lease", "外部邮件：答复: Lease", "<External> SV: Lease",
		"Re: [Ticket#2026020210] Lease", "Re: [example.org #4471] Lease", "**SPAM 5.2** Odp: Lease", "Re: [E-Mail extern] Lease",
	} {
		if _, kind := Split(tagged); kind != Reply || topic(tagged) != "lease" {
			t.Errorf("%q is of kind %d, about %q", tagged, kind, topic(tagged))
		}
	}
	for _, own := range []string{"[Extension] Lease", "External audit: Lease", "Lease (draft 2)", "[Order #12] Lease", "[EXTERNAL]"} {
		if got := Untagged(own); got != own {
			t.Errorf("%q became %q", own, got)
		}
	}
}
