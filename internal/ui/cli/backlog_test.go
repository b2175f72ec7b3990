package cli_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"openloops/internal/testing/mailtest"
)

func TestTheREADMEsBacklogCommandClearsPartOfOneYear(t *testing.T) {
	w := &workplace{t, t.TempDir()}
	var year []mailtest.Mail
	for month := range 12 {
		date := mailtest.Start.AddDate(0, month, 0)
		year = append(year, mailtest.Mail{From: mailtest.Me, To: mailtest.Lee, Subject: date.Month().String(), Date: date, Text: "Could you please send me the signed copy?"})
	}
	mailtest.WriteFile(t, w.dir, "mail.mbox", mailtest.Mbox(year))
	w.must(w.command("scan", "mail.mbox", "--identity", "sam@example.com", "--as-of", "2026-12-10").Run())
	readme, err := os.ReadFile("../../../README.md")
	w.must(err)
	command := regexp.MustCompile(`ignore --older-than \w+`).Find(readme)
	if out, err := w.command(strings.Fields(string(command))...).Output(); err != nil || !strings.Contains(string(out), "January") || strings.Contains(string(out), "December") {
		t.Errorf("%s: %v: %s", command, err, out)
	}
}
