package parser

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"openloops/internal/base/fault"
	"openloops/parser/internal/layout"
	"openloops/parser/internal/sniff"
)

const (
	hintFormats = "give an mbox, an .eml file, a Maildir, a folder of messages, a PST, or a zip or tgz that holds them"
	hintTakeout = "a large Google Takeout has its mail in another part, or in a .mbox file beside the archive: give the folder that holds them all"
	hintUnpack  = "unpack it with another program and give the folder"
)

// failure is why a file that may hold mail was not read, or not all of it. It is
// a Problem if the input has other mail, and otherwise Read's error.
type failure struct {
	// path is as in Location.
	path       string
	what, hint string
	// cause is the error behind damage, and nil for a format that is not read.
	cause error
}

func (s *session) fail(at place, f *failure) *failure {
	f.path = at.path
	s.report(at.location(-1), FileDamaged, f.what+"; "+f.hint)
	return f
}

// explains reports whether err is the same trouble, met again one layer out.
func (f *failure) explains(err error) bool { return errors.Is(f.cause, err) }

func unreadable(err error) *failure {
	hint := "check the disk or connection that it is on"
	switch {
	case errors.Is(err, fs.ErrNotExist):
		hint = "check the path, and put it in quotes if it has spaces"
	case errors.Is(err, fs.ErrPermission):
		hint = "check its permissions (on macOS, Apple Mail's own folder needs Full Disk Access for the terminal)"
	}
	return &failure{what: "cannot be read: " + fault.Bare(err).Error(), hint: hint, cause: err}
}

func cannotRead(name string, err error) *fault.Error {
	return fault.New("cannot read %s: %w", name, fault.Bare(err)).Try("%s", unreadable(err).hint)
}

// damaged describes an error in reading; partly says that some bytes came first.
func damaged(err error, partly bool) *failure {
	f := &failure{what: "is damaged (" + fault.Bare(err).Error() + ")", hint: "download or export it again", cause: err}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		f.what = "is cut off"
	case errors.Is(err, errTooDeep), errors.Is(err, errTooLarge):
		f.what, f.hint = "was not unpacked: "+err.Error(), hintUnpack
	case errors.Is(err, fs.ErrPermission), errors.Is(err, fs.ErrNotExist):
		return unreadable(err)
	}
	if partly {
		f.what += ", and was read only in part"
	}
	return f
}

// foreignFormat returns nil for a file that there is no reason to take for mail.
func foreignFormat(format sniff.Format, at place, head []byte) *failure {
	if format != sniff.Compound {
		return &failure{what: "is a ." + string(format) + " archive, which openloops does not unpack", hint: hintUnpack}
	}
	const streamName = "_\x00_\x00s\x00u\x00b\x00s\x00t\x00g\x00" // MS-OXMSG names properties __substg1.0_...
	if layout.Ext(at.name) != ".msg" && !bytes.Contains(head, []byte(streamName)) {
		return nil
	}
	return &failure{
		what: "is an Outlook .msg file, which openloops does not read",
		hint: "export the mailbox as a .pst (File > Open & Export > Import/Export), or save the messages as .eml",
	}
}

func sealedMembers(count int, why error) *failure {
	return &failure{what: fmt.Sprintf("has %d of its files %v, which openloops does not unpack", count, why), hint: hintUnpack}
}

func falseMailbox() *failure {
	return &failure{what: "is named as a mailbox but holds no message", hint: "export it again"}
}

func outlookForMac() *failure {
	return &failure{
		what: "is an Outlook for Mac .olm archive, which openloops does not read",
		hint: "import it into Apple Mail (File > Import Mailboxes), then export mbox files with Mailbox > Export Mailbox",
	}
}

func needsReadpst() *failure {
	return &failure{
		what: "is an Outlook data file (.pst or .ost), and reading one needs readpst, which is not on PATH",
		hint: "install it with `apt install pst-utils`, `dnf install libpst` or `brew install libpst`",
	}
}

func brokenPST(err error) *failure {
	return &failure{
		what: "could not be unpacked in full (" + fault.Bare(err).Error() + ")",
		hint: "close Outlook and export it again, or repair a copy with Outlook's scanpst.exe", cause: err,
	}
}

// noMail says why an input gave no message.
func (in input) noMail(found finding) *fault.Error {
	switch f := found.failure; {
	case f != nil && f.path != "":
		return fault.New("no mail could be read from %s: %s %s", in, f.path, f.what).Try("%s", f.hint)
	case f != nil:
		return fault.New("%s %s", in, f.what).Try("%s", f.hint)
	case found.archive:
		return fault.New("%s holds no mail", in).Try(hintTakeout)
	case found.kind == string(sniff.Empty):
		return fault.New("%s is empty", in).Try("check that the export or download has finished")
	case in.mode.IsDir():
		return fault.New("%s holds no mail: none of its files is a message or a mailbox", in).Try(hintFormats)
	}
	return fault.New("%s is not mail", in).Try(hintFormats)
}
