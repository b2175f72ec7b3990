package record

import (
	"reflect"
	"slices"
	"testing"

	"openloops/internal/model"
	"openloops/internal/testing/mailtest"
	"openloops/parser"
)

func recordOf(t *testing.T, subject, text string) Record {
	t.Helper()
	m, err := parser.Parse([]byte(mailtest.Mail{From: mailtest.Lee, To: mailtest.Me, Subject: subject, Text: text, Date: mailtest.Start}.EML()))
	if err != nil {
		t.Fatal(err)
	}
	return Of(m, Place{Source: "mail"}, model.Learned())
}

func TestEveryCandidateSentenceIsKeptWithItsOdds(t *testing.T) {
	said := recordOf(t, "Lease", "Could you sign the lease? What is the asst. manager's number? I'll send you the keys on Friday.").Said
	var asks []string
	for _, q := range said.Requests {
		if q.Odds[model.Asks] > 0 {
			asks = append(asks, q.Sentence)
		}
	}
	if slices.Sort(asks); !slices.Equal(asks, []string{"Could you sign the lease?", "What is the asst. manager's number?"}) {
		t.Errorf("requests: %q", asks)
	}
	if len(said.Promises) == 0 || said.Promises[0].Thing != "the keys" || said.Promises[0].Deadline.Words == "" {
		t.Errorf("promises: %+v", said.Promises)
	}
}

func TestLaterMessagesLeaveARecordAsItWas(t *testing.T) {
	const text = "Could you sign the lease by Friday?"
	first := recordOf(t, "Lease", text)
	for range 2000 {
		recordOf(t, "Invoice", "麻烦把发票寄一下。I'll pay it next week.")
	}
	if again := recordOf(t, "Lease", text); !reflect.DeepEqual(first, again) {
		t.Errorf("%+v became %+v", again.Said, first.Said)
	}
}

func TestTopicsMeetInWordsThatNameSomething(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"the approved invoices", "Invoice approval"}:      true,
		{"请把租赁合同发我", "合同已盖章"}:                              true,
		{"Thanks, see you on Friday", "Thanks for Friday"}: false,
		{"明天发给你，谢谢", "谢谢，明天见"}:                             false,
	} {
		if Share(pair[0], pair[1]) != want {
			t.Errorf("%q: want %t", pair, want)
		}
	}
	if topic := recordOf(t, "Lease", "Sam, it is signed. Lee Chen").Said.Topic; !slices.Equal(topic, TopicOf("lease signed")) {
		t.Errorf("the names are in the topic: %v", topic)
	}
}

func TestAQuoteIsKnownByItsOpening(t *testing.T) {
	const ask = "Could you tell me the excess on the studio policy?"
	reply := recordOf(t, "Re: Policy", "It is 250.\n\nOn Mon, 5 Jan 2026 at 09:00, Sam Rivera <sam@example.com> wrote:\n> Could you tell me the\n> excess on the studio policy?")
	if opening := recordOf(t, "Policy", ask).Said.Opening; opening == 0 || reply.Said.Quotes[0] != opening {
		t.Errorf("the opening is %v and the quotes are %v", opening, reply.Said.Quotes)
	}
}
