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
