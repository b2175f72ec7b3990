// Package chattest makes a Slack export of a fictional chat that reads like the story:
//
//	people me=Sam Rivera, lee=Lee Chen, bot:ci=Builds
//	in dm lee
//	1 02-02 09:00 lee: can you send me the lease? {+1:me}
//	in #ops lee
//	2 02-03 10:00 me: @lee did the courier come?
//	3 02-03 10:20 lee ^2: yes [file receipt.pdf]
//
// A line has a number, a time in 2026, a writer and perhaps a thread. "in group" starts
// a group's direct messages. Lee's ID is ULEE and his address lee@example.com; the
// owner's are UME and sam@example.com.
package chattest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"openloops/internal/base/each"
	"openloops/internal/base/links"
	"openloops/internal/testing/mailtest"
)

// Chat is a story that has been read.
type Chat struct {
	// Files are the export's, by their paths.
	Files map[string]string
	Lines []*Line
}

// Line is one message.
type Line struct {
	Number int       `json:"-"`
	ID     string    `json:"-"`
	At     time.Time `json:"-"`
	Folder string    `json:"-"`

	TS        string  `json:"ts"`
	Thread    string  `json:"thread_ts,omitempty"`
	User      string  `json:"user"`
	Text      string  `json:"text"`
	Files     []named `json:"files,omitempty"`
	Reactions []named `json:"reactions,omitempty"`
}

// named is a file, a reaction, a person or a channel.
type named struct {
	ID      string            `json:"id,omitempty"`
	Name    string            `json:"name,omitempty"`
	Link    string            `json:"url_private,omitempty"`
	Bot     bool              `json:"is_bot,omitempty"`
	Users   []string          `json:"users,omitempty"`
	Members []string          `json:"members,omitempty"`
	Profile map[string]string `json:"profile,omitempty"`
}

// Token is in the link of every file.
const Token = "xoxe-1-secret"

var (
	message  = regexp.MustCompile(`^(\d+) (\d\d-\d\d \d\d:\d\d) (\w+)(?: \^(\d+))?: ?(.*)`)
	extra    = regexp.MustCompile(`\{([\w+-]+):([\w,]+)\}|\[file ([^\]]+)\]`)
	mention  = regexp.MustCompile(`@\w+`)
	escaping = strings.NewReplacer(`\n`, "\n", "&", "&amp;", "<", "&lt;", ">", "&gt;")
)

func idOf(person string) string { return "U" + strings.ToUpper(person) }

// Of reads a story, and passes over any line that is not part of it.
func Of(story string) *Chat {
	c, lists := &Chat{Files: map[string]string{}}, map[string][]named{}
	var channel named
	for text := range strings.Lines(story) {
		switch verb, rest, _ := strings.Cut(strings.TrimSpace(text), " "); verb {
		case "people":
			lists["users.json"] = each.Of(strings.Split(rest, ", "), personOf)
		case "in":
			channel = enter(lists, strings.Fields(rest))
		default:
			if parts := message.FindStringSubmatch(strings.TrimSpace(text)); parts != nil {
				c.say(channel, parts)
			}
		}
	}
	days := map[string][]*Line{}
	for _, l := range c.Lines {
		name := l.Folder + "/" + l.At.Format(time.DateOnly) + ".json"
		days[name] = append(days[name], l)
	}
	save(c.Files, days)
	save(c.Files, lists)
	return c
}

func save[T any](files map[string]string, lists map[string][]T) {
	for name, list := range lists {
		data, _ := json.Marshal(list)
		files[name] = string(data)
	}
}

func personOf(text string) named {
	key, name, _ := strings.Cut(text, "=")
	key, isBot := strings.CutPrefix(key, "bot:")
	address := key + "@example.com"
	if key == "me" {
		address = "sam@example.com"
	}
	return named{ID: idOf(key), Bot: isBot, Profile: map[string]string{"real_name": name, "email": address}}
}

// enter finds or adds the channel that the words after "in" name.
func enter(lists map[string][]named, words []string) named {
	list, channel := "channels.json", named{Name: strings.TrimPrefix(words[0], "#"), Members: each.Of(append(words[1:], "me"), idOf)}
	switch words[0] {
	case "dm":
		list, channel.Name = "dms.json", ""
	case "group":
		list, channel.Name = "mpims.json", "mpdm-"+strings.Join(words[1:], "--")
	}
	if at := slices.IndexFunc(lists[list], func(known named) bool {
		return known.Name == channel.Name && (known.Name != "" || slices.Equal(known.Members, channel.Members))
	}); at >= 0 {
		return lists[list][at]
	}
	channel.ID = fmt.Sprintf("%s%d", strings.ToUpper(list[:1]), len(lists[list])+1)
	lists[list] = append(lists[list], channel)
	return channel
}

func (c *Chat) say(channel named, parts []string) {
	l := &Line{User: idOf(parts[3]), Folder: channel.Name}
	if l.Folder == "" {
		l.Folder = channel.ID
	}
	l.Number, _ = strconv.Atoi(parts[1])
	l.At, _ = time.Parse("2006-01-02 15:04", "2026-"+parts[2])
	l.TS = fmt.Sprintf("%d.%06d", l.At.Unix(), l.Number)
	if parent, err := strconv.Atoi(parts[4]); err == nil {
		if l.Thread = c.Line(parent).Thread; l.Thread == "" {
			l.Thread = c.Line(parent).TS
		}
	}
	for _, found := range extra.FindAllStringSubmatch(parts[5], -1) {
		if found[3] != "" {
			l.Files = append(l.Files, named{Name: found[3], Link: "https://files.slack.com/f?t=" + Token})
		} else {
			l.Reactions = append(l.Reactions, named{Name: found[1], Users: each.Of(strings.Split(found[2], ","), idOf)})
		}
	}
	l.Text = mention.ReplaceAllStringFunc(escaping.Replace(strings.TrimSpace(extra.ReplaceAllString(parts[5], ""))), func(name string) string {
		if name == "@here" || name == "@channel" {
			return "<!" + name[1:] + ">"
		}
		return "<@" + idOf(name[1:]) + ">"
	})
	l.ID, c.Lines = links.ChatID(channel.ID, l.TS, l.Thread), append(c.Lines, l)
}

// Line returns the message that has a number.
func (c *Chat) Line(number int) *Line {
	return c.Lines[slices.IndexFunc(c.Lines, func(l *Line) bool { return l.Number == number })]
}

// Write writes the export into a folder, and returns that.
func (c *Chat) Write(t testing.TB, dir string) string {
	t.Helper()
	for name, content := range c.Files {
		mailtest.WriteFile(t, dir, name, content)
	}
	return dir
}
