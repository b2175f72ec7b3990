package mcp

import (
	"fmt"
	"strings"
	"testing"

	"openloops/internal/desk"
	"openloops/internal/ledger"
	"openloops/internal/testing/hometest"
	"openloops/internal/testing/mailtest"
)

func inHome(t *testing.T, mails ...mailtest.Mail) client {
	config := hometest.New(t, mailtest.Story(mails...)...)
	return client{dial(t, desk.New(config), true, nil, ""), t, config.StatePath}
}

func TestAConversationOfAnyLengthIsReadWholeInBoundedAnswers(t *testing.T) {
	var mails []mailtest.Mail
	for i := range 25 {
		mails = append(mails, mailtest.Says(mailtest.Lee, mailtest.Me, fmt.Sprint(i, strings.Repeat(" <报价&>", 40*i), ".")))
	}
	c := inHome(t, mails...)
	var texts []string
	for offset := new(0); offset != nil; {
		page := call[messagesOutput](c, "get_conversation", args{"id": mailtest.ID(3), "offset": offset, "limit": 100, "quotes": true})
		if size(page) > maxAnswerBytes {
			t.Fatalf("an answer has %d bytes", size(page))
		}
		for i, m := range page.Messages {
			text := m.Quoted.Text
			for m.NextTextOffset != nil {
				m = call[messagesOutput](c, "get_conversation", args{"id": m.Key, "offset": *offset + i, "limit": 1, "text_offset": m.NextTextOffset, "quotes": true}).Messages[0]
				text += m.Quoted.Text
			}
			texts = append(texts, text)
		}
		offset = page.NextOffset
	}
	for i, mail := range mails {
		if i >= len(texts) || texts[i] != mail.Text {
			t.Fatalf("message %d of %d was not read whole", i, len(texts))
		}
	}
	if page := call[messagesOutput](c, "get_conversation", args{"id": mailtest.ID(22)}); page.Offset != 20 {
		t.Errorf("the page of message 22 starts at %d", page.Offset)
	}
}

func TestSearchGivesRemindSomethingToPointAt(t *testing.T) {
	c := inHome(t,
		mailtest.Says(mailtest.Me, mailtest.Lee, "Could you please send me the signed copy?"),
		mailtest.Says(mailtest.Lee, mailtest.Me, "Here it is. The façade work starts in May."))
	found := call[messagesOutput](c, "search_mail", args{"text": "FACADE chen"})
	if found.Total != 1 || found.Messages[0].On != "2026-01-06" || !strings.Contains(found.Messages[0].Quoted.Text, "façade") {
		t.Fatalf("found %+v", found)
	}
	remind := args{"message": found.Messages[0].Key, "by": "2026-02-10"}
	if _, failed := c.try("remind", remind); !failed {
		t.Error("a reminder needs no confirmation")
	}
	remind["confirm"] = true
	out := call[writeOutput](c, "remind", remind)
	if len(out.Loops) != 1 || out.Loops[0].DueOn != "2026-02-10" || out.Loops[0].Direction != ledger.Owed || out.Loops[0].Certainty != ledger.Likely {
		t.Fatalf("reminded %+v", out)
	}
	past := call[historyOutput](c, "get_history", args{"address": "lee@paperkite.example"})
	if len(past.Loops) != 1 || past.Theirs.Answered != 1 || *past.Theirs.UsualSeconds != 24*60*60 || past.Yours.Asked != 0 {
		t.Errorf("history %+v", past)
	}
	call[writeOutput](c, "undo", args{"token": out.UndoToken, "confirm": true})
	if left := call[listLoopsOutput](c, "list_loops", nil); left.Total != 0 {
		t.Errorf("after the undo: %+v", left.Loops)
	}
}

func TestStoredMailIsOnlyUnderQuoted(t *testing.T) {
	c := inHome(t, mailtest.Mail{From: `"` + lure + `" <lee@example.net>`, To: mailtest.Me, Subject: lure, Text: "Could you please send me the signed copy? " + lure})
	c.wantQuoted("search_mail", args{"text": "signed"})
	c.wantQuoted("get_conversation", args{"id": mailtest.ID(0)})
	c.wantQuoted("get_history", args{"address": "lee@example.net"})
}
