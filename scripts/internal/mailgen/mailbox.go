package mailgen

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const (
	span = 3650 * 24 * time.Hour
	// window is how many messages are shuffled together, since exports are in no order.
	window = 1000
)

var (
	things = strings.Fields("quote floorplan rota budget permit timesheet proposal catalogue survey receipt")
	chat   = []string{
		"The new shelving arrived on time and fits the back room well.",
		"Attendance at the spring workshop was a little higher than before.",
		"Our courier has changed its collection round to the early afternoon.",
		"The archive boxes from the basement have all been labelled now.",
		"Parking behind the building is limited while the yard is resurfaced.",
		"新的货架已经装好，上个月的订单也都按时发出了。",
	}
)

// Mailbox is ten years of mail: about half newsletters, and half conversations of one
// to five messages with quoted history. A conversation of one message is a loop.
//
// With attachmentKB above 0 the mail is heavy: one conversation message in six has an
// attachment of that mean size, and newsletters and trace headers are longer.
func Mailbox(messages, attachmentKB int) Mail {
	return func(emit func(message)) (awaited, owed int) {
		random := rand.New(rand.NewPCG(1, 2))
		m := mailbox{random: random, parts: newParts(random, attachmentKB)}
		for m.made < messages {
			date := firstDay.Add(span / time.Duration(messages) * time.Duration(m.made))
			if random.IntN(4) > 0 {
				m.newsletter(date)
			} else {
				m.conversation(date, messages-m.made)
			}
			if len(m.pending) >= window || m.made == messages {
				m.flush(emit)
			}
		}
		return m.awaited, m.owed
	}
}

type mailbox struct {
	random              *rand.Rand
	parts               parts
	pending             []message
	made, awaited, owed int
}

func (m *mailbox) flush(emit func(message)) {
	for _, i := range m.random.Perm(len(m.pending)) {
		emit(m.pending[i])
	}
	m.pending = m.pending[:0]
}

func (m *mailbox) add(date time.Time, from, to, subject string, rest ...[]byte) {
	m.made++
	if from != Owner {
		rest = append([][]byte{m.parts.trace(m.made, date)}, rest...)
	}
	m.pending = append(m.pending, message{m.made, date, from, to, subject, rest})
}

func (m *mailbox) newsletter(date time.Time) {
	m.add(date, fmt.Sprintf("news@store%d.example", m.made%300), Owner, fmt.Sprintf("This week's picks, no. %d", m.made), m.parts.newsletter)
}

func (m *mailbox) conversation(date time.Time, room int) {
	from, to := Owner, person(m.random.IntN(4000))
	loops := &m.awaited
	if m.random.IntN(2) == 0 {
		from, to, loops = to, from, &m.owed
	}
	length := min(2+m.random.IntN(4), room)
	if length == 1 || m.random.IntN(10) == 0 {
		length = 1
		*loops++
	}
	thing := things[m.random.IntN(len(things))]
	points := []string{"Could you send me the " + thing + "?", "Here is the " + thing + ", as agreed.", remark}
	topic := fmt.Sprintf("The %s for job %d", thing, m.made)
	subject, history, ancestors := topic, "", []int(nil)
	for turn := range length {
		text := m.letter(points[min(turn, len(points)-1)], from) + history
		m.add(date, from, to, subject, append([][]byte{links(ancestors...)}, m.parts.body(text)...)...)
		subject, history, ancestors = "Re: "+topic, quoted(text, from, date), append(ancestors, m.made)
		from, to, date = to, from, date.Add(5*time.Hour)
	}
}

func (m *mailbox) letter(point, from string) string {
	text := "Hello,\n\n"
	for range 3 {
		text += chat[m.random.IntN(len(chat))] + "\n"
	}
	name, _, _ := strings.Cut(from, "@")
	return text + "\n" + point + "\n\nRegards,\n" + name + "\n"
}

// remark neither asks nor withdraws anything.
const remark = "That agrees with our records."

func person(n int) string { return fmt.Sprintf("person%d@example.org", n) }

func quoted(text, from string, date time.Time) string {
	lines := strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n> ")
	return fmt.Sprintf("\nOn %s <%s> wrote:\n> %s\n", date.Format("Mon, Jan 2, 2006 at 15:04"), from, lines)
}

// links returns the headers of a reply to the last of ancestors.
func links(ancestors ...int) []byte {
	if len(ancestors) == 0 {
		return nil
	}
	ids := make([]string, len(ancestors))
	for i, id := range ancestors {
		ids[i] = messageID(id)
	}
	return fmt.Appendf(nil, "In-Reply-To: %s\nReferences: %s\n", ids[len(ids)-1], strings.Join(ids, " "))
}
