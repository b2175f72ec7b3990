package parser

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"openloops/internal/base/fault"
	"openloops/parser/internal/outlook"
	"openloops/parser/internal/pst"
	"openloops/parser/internal/sniff"
)

const (
	hintFormats   = "give an mbox, an .eml or .msg file, a Maildir, a folder of messages, a PST, an .olm, a Slack export, or a zip or tgz that holds them"
	hintTakeout   = "a large Google Takeout has its mail in another part, or in a .mbox file beside the archive: give the folder that holds them all"
	hintRepairPST = "close Outlook and export it again, or repair a copy with Outlook's scanpst.exe"
	hintUnpack    = "unpack it with another program and give the folder"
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
	case errors.Is(err, errTooDeep), errors.Is(err, errTooLarge), errors.Is(err, errLargeMSG):
		f.what, f.hint = "was not unpacked: "+err.Error(), hintUnpack
	case errors.Is(err, outlook.ErrPastLimit):
		f.what, f.hint = "is "+err.Error(), "save the message as .eml"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, fs.ErrNotExist):
		return unreadable(err)
	}
	if partly {
		f.what += ", and was read only in part"
	}
	return f
}

func foreignArchive(format sniff.Format) *failure {
	return &failure{what: "is a ." + string(format) + " archive, which openloops does not unpack", hint: hintUnpack}
}

func sealedMembers(count int, why error) *failure {
	return &failure{what: fmt.Sprintf("has %d of its files %v, which openloops does not unpack", count, why), hint: hintUnpack}
}

func falseMailbox() *failure {
	return &failure{what: "is named as a mailbox but holds no message", hint: "export it again"}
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
		hint: hintRepairPST, cause: err,
	}
}

func unwrittenItems(count int) *failure {
	return &failure{
		what: fmt.Sprintf("was unpacked only in part: readpst failed to write %d of its messages", count),
		hint: "free some space in the temporary folder, or set TMPDIR to one with room",
	}
}

func skippedItems(skips []pst.Skip) *failure {
	const mostNamed = 5
	var where []string
	for _, skip := range skips[:min(len(skips), mostNamed)] {
		where = append(where, fmt.Sprintf("%d in %q", skip.Items, skip.Folder))
	}
	if more := len(skips) - mostNamed; more > 0 {
		where = append(where, fmt.Sprintf("others in %d more", more))
	}
	return &failure{what: "has items that readpst skipped (" + strings.Join(where, ", ") + ")", hint: hintRepairPST}
}

func changed(how string) *failure {
	return &failure{what: how + " during the scan, so mail may have been missed", hint: "scan again, with the mail program closed"}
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
	case found.kind == kindMSG:
		return fault.New("%s is not mail: it is a note, contact, task or appointment of Outlook's", in).Try(hintFormats)
	case in.mode.IsDir():
		return fault.New("%s holds no mail: none of its files is a message or a mailbox", in).Try(hintFormats)
	}
	return fault.New("%s is not mail", in).Try(hintFormats)
}
