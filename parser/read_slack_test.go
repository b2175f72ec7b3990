package parser

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"openloops/parser/internal/limit"
)

// byPath are files by their paths.
type byPath map[string]string

func (files byPath) inOrder() (set fileSet) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		set = append(set, name, files[name])
	}
	return set
}

// export has its lists after its days, in order of name, as Slack packs them.
func export() byPath {
	return byPath{
		"D1/2026-02-02.json": `[{"ts": "1770022800.000100", "user": "U2", "text": "ask <@U3>", "edited": {"user": "U2"},
			"reactions": [{"name": "+1::skin-tone-3", "users": ["U1"]}, {"name": "eyes", "users": ["U3"]}]}]`,
		"bakery/2026-02-02.json": `[{"ts": "1770022900.000100", "thread_ts": "1770022900.000100", "user": "U1", "text": "rye &amp; spelt"}]`,
		"bakery/2026-02-03.json": `[{"ts": "1770109300.000200", "thread_ts": "1770022900.000100", "parent_user_id": "U1", "user": "U9",
			"user_profile": {"real_name": "Guest Baker"}, "subtype": "thread_broadcast", "text": "<@U2> <!here>", "files": [{"name": "rota.pdf"}]}]`,
		"bakery/2026-02-04.json":             `[]`,
		"bakery/attachments/F0123ABCD-a.eml": letter("posted"),
		"__uploads/F0123ABCD/b.eml":          letter("posted"),
		"channels.json":                      `[{"id": "C1", "name": "bakery", "created": "1452837318"}]`,
		"dms.json":                           `[{"id": "D1", "members": ["U2", "U1"]}]`,
		"users.json": `[{"id": "U1", "real_name": "Sam Rivera", "profile": {"email": "Sam@example.com"}},
			{"id": "U2", "real_name": "Lee Chen", "tz_offset": 28800}, {"id": "U3", "name": "deploy", "is_bot": true}]`,
	}
}

// inEachForm reads files as a folder, a zip, a tgz and a zip from a pipe.
func inEachForm(t *testing.T, named byPath, check func(*testing.T, harvest)) {
	files := named.inOrder()
	t.Run("folder", func(t *testing.T) { check(t, mustRead(t, files.write(t))) })
	t.Run("zip", func(t *testing.T) { check(t, mustRead(t, savedAs(t, "a.zip", files.zip(t)))) })
	t.Run("tgz", func(t *testing.T) { check(t, mustRead(t, savedAs(t, "a.tgz", gzipped(t, files.tar(t))))) })
	t.Run("pipe", func(t *testing.T) {
		h, err := tryRead(t, Options{Stdin: strings.NewReader(files.zip(t))}, "-")
		mustSucceed(t, err)
		check(t, h)
	})
}

func TestASlackExportReadsAlikeInEachForm(t *testing.T) {
	sam, lee := Address{"Sam Rivera", "sam@example.com"}, Address{"Lee Chen", "slack:u2"}
	want := []string{
		fmt.Sprint("<D1/1770022800.000100@slack.invalid>|Slack: Lee Chen, Sam Rivera|17:00 +0800|ask @deploy|", lee, []Address{sam}, []Address{},
			Post{Direct: true, Edited: true, Assents: []Address{sam}, Identities: []string{"slack:u2", "slack:u1"}}),
		fmt.Sprint("<C1/1770022900.000100@slack.invalid>|#bakery|09:01 +0000|rye & spelt|", sam, []Address{}, []Address{}, Post{Identities: []string{"slack:u1"}}),
		fmt.Sprint("<C1/1770109300.000200/1770022900.000100@slack.invalid>|#bakery|09:01 +0000|@Lee Chen @here\n[file] rota.pdf|", Address{"Guest Baker", "slack:u9"},
			[]Address{lee}, []Address{sam}, Post{Identities: []string{"slack:u9", "slack:u2"}}),
	}
	nested := byPath{}
	for name, content := range export() {
		nested["Acme export/"+name] = content
	}
	for _, files := range []byPath{export(), nested} {
		inEachForm(t, files, func(t *testing.T, h harvest) {
			var got []string
			for _, m := range h.messages {
				got = append(got, fmt.Sprint(m.ID+"|"+m.Subject+m.Date.Format("|15:04 -0700|")+m.Text+"|", m.From, m.To, m.Cc, *m.Post))
			}
			if h.wantNoProblem(t); !slices.Equal(got, want) || h.OtherFiles != 2 || h.messages[2].InReplyTo != h.messages[1].ID {
				t.Errorf("with %d other files:\n%s", h.OtherFiles, strings.Join(got, "\n"))
			}
		})
	}
}

func TestOneBadFileOfSlackIsReportedAndTheRestIsRead(t *testing.T) {
	const day, good = "bakery/2026-02-04.json", `{"ts": "1770200000.000100", "user": "U1", "text": "hi"}`
	for name, c := range map[string]struct {
		file, content, reason string
		loss                  Loss
		messages              int
	}{
		"cut off":      {day, "[" + good + `, {"ts": "17`, "cut off", FileDamaged, 4},
		"garbage":      {day, "<html>Sign in</html>", "not a JSON list", FileDamaged, 3},
		"empty":        {day, "", "not a JSON list", FileDamaged, 3},
		"deep":         {day, "[" + good + `, {"blocks": ` + strings.Repeat("[", 1<<20), "nests", FileDamaged, 4},
		"undated":      {day, `[{"ts": "yesterday", "user": "U1"}, ` + good + "]", "no usable ts", MessageSkipped, 4},
		"a wrong type": {day, `[{"ts": 1770200000.0001}, ` + good + "]", "not that of a Slack message", MessageSkipped, 4},
		"long":         {day, "[" + strings.Replace(good, "hi", strings.Repeat("好", limit.Line), 1) + "]", "KiB of text", MessageShortened, 4},
		"a list":       {"dms.json", `[{"id": "D1", "members": ["U2", "U1"]}, {"id`, "cut off", FileDamaged, 3},
	} {
		files := export()
		files[c.file] = c.content
		t.Run(name, func(t *testing.T) {
			inEachForm(t, files, func(t *testing.T, h harvest) {
				if h.wantOneProblem(t, c.file, c.loss, c.reason); len(h.messages) != c.messages {
					t.Errorf("%d messages, want %d", len(h.messages), c.messages)
				}
			})
		})
	}
}

func TestChatWithoutItsListsIsReadWithAWarning(t *testing.T) {
	files := export()
	maps.DeleteFunc(files, func(name, _ string) bool { return !strings.HasPrefix(name, "bakery/2") })
	inEachForm(t, files, func(t *testing.T, h harvest) {
		if h.wantOneProblem(t, "", NoLoss, "without users.json"); len(h.messages) != 2 || h.messages[0].Subject != "#bakery" {
			t.Errorf("%+v", h.messages)
		}
	})
}

func TestOtherJSONBesideMailIsNotChat(t *testing.T) {
	inEachForm(t, byPath{"a.eml": letter("a"), "diary/2026-02-02.json": `[{"mood": "fine"}]`, "users.json": `{"count": 2}`}, func(t *testing.T, h harvest) {
		h.wantMail(t, filed{"a": 0})
		if h.wantNoProblem(t); h.OtherFiles != 2 {
			t.Errorf("%d other files", h.OtherFiles)
		}
	})
}

func TestSlacksMessagesAreToldApart(t *testing.T) {
	type said struct {
		text  string
		files int
		bot   bool
	}
	for fields, want := range map[string]said{
		`"user": "U1", "text": "&gt; <#C1> <https://a.example/x|the plan> <mailto:a@b.example|a@b.example> :+1::skin-tone-2: :joy:"`:        {text: "> #bakery the plan https://a.example/x a@b.example 👍 :joy:"},
		`"user": "U1", "text": "<https://files.slack.com/f?t=xoxe-1|plan> xoxb-12-ab <!subteam^S1|@ovens>"`:                                 {text: "plan [link] [token] @ovens"},
		`"user": "U1", "subtype": "file_share", "file": {"name": "a.pdf"}, "text": "<@U1|sam> uploaded a file: <x|a> and commented: sign?"`: {text: "sign?\n[file] a.pdf", files: 1},
		`"subtype": "file_comment", "file": {"name": "a.pdf"}, "comment": {"user": "U1", "comment": "signed"}, "text": "commented on"`:      {text: "signed"},
		`"user": "U1", "bot_id": null, "subtype": "me_message", "text": "bakes"`:                                                            {text: "bakes"},
		`"user": "U1", "bot_id": "B1", "text": "built"`:                                                                                     {text: "built", bot: true},
		`"user": "U3", "text": "built"`:                             {text: "built", bot: true},
		`"user": "USLACKBOT", "text": "reminder"`:                   {text: "reminder", bot: true},
		`"user": "U1", "subtype": "channel_join", "text": "joined"`: {text: "joined", bot: true},
		`"user": "U1", "subtype": "not_invented_yet"`:               {bot: true},
	} {
		files := export()
		files["bakery/2026-02-04.json"] = `[{"ts": "1770200000.000100", ` + fields + "}]"
		m := mustRead(t, files.inOrder().write(t)).messages[3]
		if got := (said{m.Text, m.Attachments, m.Marks == AutoGenerated}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", fields, got)
		}
	}
}
