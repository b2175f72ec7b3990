package slack

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/segmentio/encoding/json"
)

// Line is one message. It names people by their IDs, as the lists may come after it.
type Line struct {
	// Offset is the byte of its file at which it starts.
	Offset int
	// Thread is the parent's TS on a reply, and Parent its writer.
	TS, Thread   string
	Unix         int64
	User, Parent string
	// Name is for a writer whom the lists lack.
	Name string
	// Markup is the text as Slack keeps it.
	Markup string
	Files  []string
	// Assents are those who reacted with a check mark or a thumbs-up.
	Assents           []string
	Automatic, Edited bool
}

// entry is a message as it is exported. The links of its files are never read.
type entry struct {
	Subtype string `json:"subtype"`
	TS      string `json:"ts"`
	Thread  string `json:"thread_ts"`
	User    string `json:"user"`
	Parent  string `json:"parent_user_id"`
	Text    string `json:"text"`
	Bot     string `json:"bot_id"`
	BotName string `json:"username"`
	Profile struct {
		RealName string `json:"real_name"`
		Name     string `json:"name"`
	} `json:"user_profile"`
	Edited    *struct{} `json:"edited"`
	File      *file     `json:"file"`
	Files     []file    `json:"files"`
	Reactions []struct {
		Name  string   `json:"name"`
		Users []string `json:"users"`
	} `json:"reactions"`
	Comment struct {
		User string `json:"user"`
		Text string `json:"comment"`
	} `json:"comment"`
}

type file struct {
	Name string `json:"name"`
}

var (
	errUndated   = errors.New("it has no usable ts")
	errMalformed = errors.New("its JSON is not that of a Slack message")
)

// ReadDay returns the messages of one file, as far as any damage. It calls skip for
// each that cannot be read.
func ReadDay(data []byte, skip func(offset int, why error)) (lines []Line, err error) {
	var e entry
	err = eachObject(data, func(offset int, object []byte) {
		e = entry{}
		if json.Unmarshal(object, &e) != nil {
			skip(offset, errMalformed) // the decoder's error would quote the text, tokens and all
		} else if unix, ok := secondOf(e.TS); !ok {
			skip(offset, errUndated)
		} else {
			lines = append(lines, e.line(offset, unix))
		}
	})
	return lines, err
}

// secondOf reads "seconds.micros", which a float would round.
func secondOf(ts string) (unix int64, ok bool) {
	const longest = len("1770000000.000100")
	seconds, micros, _ := strings.Cut(ts, ".")
	if micros == "" || len(ts) > longest {
		return 0, false
	}
	whole, err := strconv.ParseUint(seconds, 10, 33)
	_, errMicros := strconv.ParseUint(micros, 10, 32)
	return int64(whole), err == nil && errMicros == nil
}

func (e *entry) line(offset int, unix int64) Line {
	l := Line{
		Offset: offset, TS: e.TS, Unix: unix, User: e.User, Markup: e.Text, Edited: e.Edited != nil,
		Name: cmp.Or(e.Profile.RealName, e.Profile.Name, e.BotName),
	}
	if _, ok := secondOf(e.Thread); ok && e.Thread != e.TS {
		l.Thread, l.Parent = e.Thread, e.Parent
	}
	switch e.Subtype {
	case "file_comment":
		l.User, l.Markup, e.File = cmp.Or(e.Comment.User, e.User), cmp.Or(e.Comment.Text, e.Text), nil
	case "", "file_share", "me_message", "thread_broadcast":
	default:
		l.Automatic = true
	}
	l.Automatic = l.Automatic || e.Bot != "" || l.User == ""
	if e.File != nil {
		// Before 2018 the text was Slack's own: "Lee uploaded a file: ... and commented: ...".
		if e.Files = append(e.Files, *e.File); strings.HasPrefix(l.Markup, "<@"+l.User) {
			_, l.Markup, _ = strings.Cut(l.Markup, " and commented: ")
		}
	}
	for _, f := range e.Files {
		l.Files = append(l.Files, f.Name)
	}
	for _, reaction := range e.Reactions {
		if name, _, _ := strings.Cut(reaction.Name, "::"); assents[name] != "" {
			l.Assents = append(l.Assents, reaction.Users...)
		}
	}
	slices.Sort(l.Assents)
	l.Assents = slices.Compact(l.Assents)
	return l
}

// assents are the emoji that say "OK", by their names.
var assents = map[string]string{
	"+1": "👍", "thumbsup": "👍", "thumbsup_all": "👍", "ok_hand": "👌",
	"white_check_mark": "✅", "heavy_check_mark": "✔", "ballot_box_with_check": "☑",
}
