// Package boxtest makes a mailbox of fictional mail, with no file in between.
package boxtest

import (
	"testing"

	"openloops/internal/model"
	"openloops/internal/pipeline/mailbox"
	"openloops/internal/pipeline/record"
	"openloops/internal/testing/mailtest"
	"openloops/parser"
)

// Of is the mailbox of these messages, as of a year after mailtest.Start. With no
// identities, the owner is whoever sent the mail that is labelled Sent.
func Of(t testing.TB, mails []mailtest.Mail, identities ...string) *mailbox.Mailbox {
	t.Helper()
	collector := mailbox.NewCollector(mailtest.Start.AddDate(1, 0, 0))
	for i, mail := range mails {
		m, err := parser.Parse([]byte(mail.EML()))
		if err != nil {
			t.Fatal(err)
		}
		collector.Add(new(record.Of(m, record.Place{Source: "mail", Offset: int64(i)}, model.Learned())))
	}
	return collector.Finish([]string{"mail"}, parser.Inventory{Sources: []parser.Source{{Name: "mail", Messages: len(mails)}}}, identities)
}

// Sams is Of with Sam as the owner.
func Sams(t testing.TB, mails ...mailtest.Mail) *mailbox.Mailbox {
	t.Helper()
	return Of(t, mails, "sam@example.com")
}
