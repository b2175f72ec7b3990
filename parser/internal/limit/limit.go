// Package limit holds the bounds on one message. They are far above real mail,
// and keep a hostile message from using up time or memory.
package limit

const (
	// Header is the size in bytes of one header block.
	Header = 1 << 20
	// Subject is the size in bytes of a decoded subject.
	Subject = 16 << 10
	// Recipients is the number of addresses in each of To, Cc, Bcc and Reply-To.
	Recipients = 10_000
	// References is the number of IDs kept: the first and the latest.
	References = 1_000
	// Depth is how far MIME parts nest.
	Depth = 40
	// Parts is the number of MIME parts.
	Parts = 5_000
	// Text is the size in bytes of the decoded text.
	Text = 4 << 20
	// Condensed is the size in bytes of a large message without its attachments.
	Condensed = 16 << 20
	// Capsule is how much of a winmail.dat or smime.p7m is searched for its text
	// in a large message.
	Capsule = 2 << 20
)

// The bounds on a Slack export.
const (
	// Day and List are the sizes in bytes of one day of a channel, and of users.json and its kin.
	Day, List = 64 << 20, 256 << 20
	// PackedChat is how many bytes of messages an archive can hold back for its lists.
	PackedChat = 2 << 30
	// JSONDepth is how far one message nests.
	JSONDepth = 200
	// Line is the size in bytes of a message's text. Slack's own limit is 40,000 characters.
	Line = 256 << 10
	// Mentions is the number of people that one message names, of those who assent to it, and of its files.
	Mentions = 200
)
