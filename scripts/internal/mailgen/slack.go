package mailgen

import (
	"archive/zip"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"time"
)

// The size of a workspace. The owner is user 0, and has a direct conversation with some of the others.
const (
	members  = 400
	channels = 40
	directs  = 40
	chatDays = 700
)

var remarks = append([]string{
	"the build is green again", "lunch is in the kitchen", "nice", "that went better than last time", "meeting room two is free all afternoon",
	"新版本已经上线了", "哈哈哈", "今天的会改到三点", "the numbers for <#C0> are on the wiki <https://wiki.example.com/numbers|here>",
}, chat[:3]...)

// WriteSlack writes a workspace as Slack exports one, with the list of people last. A
// fifth of it is the owner's direct messages, where a request with no answer is a loop.
func WriteSlack(w io.Writer, messages int) (Counts, error) {
	s := &workspace{archive: zip.NewWriter(w), random: rand.New(rand.NewPCG(3, 4))}
	days := min(chatDays, max(1, messages/(channels*4)))
	end, _ := time.Parse(time.DateOnly, AsOf)
	for day := range days {
		s.day = end.AddDate(0, 0, day-days-10)
		quota := (messages - s.Messages) / (days - day)
		for n := 0; n < directs && 4*(n+1) <= quota/5; n++ {
			s.direct(1+(day+n)%directs, max(4, quota/5/directs), day == days-1)
		}
		left := messages*(day+1)/days - s.Messages
		for n := range channels {
			s.channel(n, (left+n)/channels)
		}
	}
	s.list("channels.json", channels, func(n int) string { return fmt.Sprintf(`{"id":"C%d","name":"room-%[1]d"}`, n) })
	s.list("dms.json", directs, func(n int) string { return fmt.Sprintf(`{"id":"D%d","members":["U%[1]d","U0"]}`, n+1) })
	s.list("users.json", members, func(n int) string {
		address := person(n)
		if n == 0 {
			address = Owner
		}
		return fmt.Sprintf(`{"id":"U%d","real_name":"Person %[1]d","tz":"Europe/Dublin","profile":{"email":%q}}`, n, address)
	})
	if s.err != nil {
		return s.Counts, s.err
	}
	return s.Counts, s.archive.Close()
}

type workspace struct {
	Counts
	archive *zip.Writer
	random  *rand.Rand
	day     time.Time
	lines   []string
	err     error
}

// say adds a message with the fields that Slack gives it, and returns its timestamp.
func (s *workspace) say(user int, text, thread string) (ts string) {
	ts = fmt.Sprintf("%d.%06d", s.day.Unix()+9*3600+int64(len(s.lines))*300, s.Messages%1e6)
	if s.Messages++; thread != "" {
		thread = fmt.Sprintf(`"thread_ts": %q, `, thread)
	}
	s.lines = append(s.lines, fmt.Sprintf(`    {"user": "U%d", "type": "message", "ts": %q, %s"client_msg_id": "%032x", "text": %q, "team": "T1",
        "user_profile": {"avatar_hash": "g6e7071ea93d", "real_name": "Person %[1]d", "name": "person%[1]d", "is_restricted": false},
        "blocks": [{"type": "rich_text", "block_id": "b1", "elements": [{"type": "rich_text_section", "elements": [{"type": "text", "text": %[5]q}]}]}]}`,
		user, ts, thread, s.random.Uint64(), text))
	return ts
}

func (s *workspace) pick(texts []string) string { return texts[s.random.IntN(len(texts))] }

func (s *workspace) direct(other, size int, isLastDay bool) {
	asker, asked, loops := 0, other, &s.Awaited
	if s.random.IntN(2) == 0 {
		asker, asked, loops = other, 0, &s.Owed
	}
	for len(s.lines) < size-3 {
		s.say([]int{asker, asked}[s.random.IntN(2)], s.pick(remarks), "")
	}
	thing := s.pick(things)
	s.say(asker, "Could you send me the "+thing+"?", "")
	if s.say(asked, "will do", ""); isLastDay {
		*loops++
	} else {
		s.say(asked, "here is the "+thing, "")
	}
	s.save(fmt.Sprintf("D%d/%s.json", other, s.day.Format(time.DateOnly)))
}

func (s *workspace) channel(n, size int) {
	someone := func() int { return 1 + (n*7+s.random.IntN(20))%(members-1) }
	for len(s.lines) < size {
		if other := someone(); size-len(s.lines) > 1 && s.random.IntN(5) == 0 {
			thing := s.pick(things)
			s.say(other, "the "+thing+" is on the shared drive", s.say(someone(), fmt.Sprintf("<@U%d> where is the %s?", other, thing), ""))
		} else {
			s.say(other, s.pick(remarks), "")
		}
	}
	if size > 0 {
		s.save(fmt.Sprintf("room-%d/%s.json", n, s.day.Format(time.DateOnly)))
	}
}

func (s *workspace) list(name string, count int, entry func(int) string) {
	for n := range count {
		s.lines = append(s.lines, entry(n))
	}
	s.save(name)
}

func (s *workspace) save(name string) {
	var member io.Writer
	if s.err == nil {
		member, s.err = s.archive.Create(name)
	}
	if s.err == nil {
		_, s.err = io.WriteString(member, "[\n"+strings.Join(s.lines, ",\n")+"\n]")
	}
	s.lines = s.lines[:0]
}
