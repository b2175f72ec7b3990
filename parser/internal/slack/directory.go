package slack

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/segmentio/encoding/json"
	"golang.org/x/text/unicode/norm"

	"openloops/internal/base/mailaddr"
)

// Directory holds an export's lists. The zero value is empty, and once filled it
// is safe for concurrent use.
type Directory struct {
	users map[string]User
	// channels are by the paths of their folders, and names by their IDs.
	channels map[string]listed
	names    map[string]string
	zones    map[string]*time.Location
}

// User is a member of the workspace.
type User struct {
	// Identity is the ID as --identity takes it, and stands for an Email that is not given.
	Identity, Name, Email string
	Bot                   bool
	Zone                  *time.Location
}

// Channel is one folder of days.
type Channel struct {
	ID, Title string
	// Pair is the two people of a direct message, and else nil.
	Pair []string
}

// listed is an entry of any of the lists.
type listed struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	RealName string   `json:"real_name"`
	Members  []string `json:"members"`
	Bot      bool     `json:"is_bot"`
	Zone     string   `json:"tz"`
	Offset   int      `json:"tz_offset"`
	Profile  struct {
		Email       string `json:"email"`
		RealName    string `json:"real_name"`
		DisplayName string `json:"display_name"`
	} `json:"profile"`

	// list is the name of its file.
	list string
}

// Add takes in a list, by its path, as far as any damage.
func (d *Directory) Add(file string, data []byte) error {
	if d.users == nil {
		*d = Directory{map[string]User{}, map[string]listed{}, map[string]string{}, map[string]*time.Location{}}
	}
	var malformed error
	return cmp.Or(eachObject(data, func(_ int, object []byte) {
		switch l := (listed{list: path.Base(file)}); {
		case json.Unmarshal(object, &l) != nil || !isID(l.ID):
			malformed = errors.New("an entry is not a person or a channel")
		case strings.HasSuffix(file, "users.json"):
			d.users[l.ID] = d.userOf(&l)
		default:
			// A folder's name may have been decomposed by macOS.
			d.channels[norm.NFC.String(path.Join(path.Dir(file), cmp.Or(l.Name, l.ID)))], d.names[l.ID] = l, l.Name
		}
	}), malformed)
}

func isID(s string) bool {
	const longest = 32
	return s != "" && len(s) <= longest && !strings.ContainsFunc(s, func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') })
}

func (d *Directory) userOf(l *listed) User {
	u := unlisted(l.ID, cmp.Or(l.RealName, l.Profile.RealName, l.Profile.DisplayName, l.Name))
	if email := strings.ToLower(oneLine(l.Profile.Email)); strings.Contains(email, "@") {
		u.Email = email
	}
	const mostZones, widest = 1000, 18 * 3600
	if _, tried := d.zones[l.Zone]; !tried && l.Zone != "" && l.Zone != "Local" && len(d.zones) < mostZones {
		d.zones[l.Zone], _ = time.LoadLocation(l.Zone) // the offset stands in
	}
	u.Bot, u.Zone = u.Bot || l.Bot, cmp.Or(d.zones[l.Zone], time.FixedZone("", max(-widest, min(l.Offset, widest))/60*60))
	return u
}

const slackbot = "USLACKBOT"

func unlisted(id, name string) User {
	identity := mailaddr.SlackPrefix + strings.ToLower(oneLine(id))
	if id == "" { // some bots have only a name
		identity = ""
	}
	return User{Identity: identity, Name: oneLine(cmp.Or(name, id)), Email: identity, Bot: id == slackbot, Zone: time.UTC}
}

// oneLine makes a name of whatever was typed as one.
func oneLine(name string) string {
	const longest = 256 // bytes
	return strings.Join(strings.Fields(withoutTokens(strings.ToValidUTF8(name[:min(len(name), longest)], ""))), " ")
}

// HasUsers reports whether a list of people was found.
func (d *Directory) HasUsers() bool { return len(d.users) > 0 }

// User finds a person, or makes do with the name that a message gives.
func (d *Directory) User(id, name string) User {
	if u, known := d.users[id]; known {
		return u
	}
	return unlisted(id, name)
}

// Channel finds the channel that a folder holds, and reports whether a list has it.
// If none does, it goes by a name.
func (d *Directory) Channel(folder, name string) (c Channel, isListed bool) {
	l, isListed := d.channels[norm.NFC.String(folder)]
	c = Channel{ID: l.ID, Title: "#" + oneLine(cmp.Or(l.Name, name))}
	switch {
	case !isListed && isID(name):
		c.ID = name
	case !isListed:
		c.ID = fmt.Sprintf("x%x", xxhash.Sum64String(name))
	case l.list == "dms.json" || l.list == "mpims.json":
		const mostNamed = 9
		var names []string
		for _, id := range l.Members[:min(len(l.Members), mostNamed)] {
			names = append(names, d.User(id, "").Name)
		}
		if c.Title = "Slack: " + strings.Join(names, ", "); len(l.Members) == 2 {
			c.Pair = l.Members
		}
	}
	return c, isListed
}
