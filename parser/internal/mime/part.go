package mime

import (
	"strings"

	"openloops/parser/internal/header"
)

// Part is one MIME entity.
type Part struct {
	// Type, Encoding and Disposition are in lower case, without parameters.
	Type, Encoding, Disposition string
	// Filename is not decoded.
	Filename string
	// HasID says that other parts can refer to this one.
	HasID bool
	// Unclosed says that the message ends where a delimiter should end this part.
	Unclosed bool
	// Body is still encoded, and shares the memory of the message.
	Body []byte
	// Children are the parts of a multipart, or the one message in a message/rfc822.
	Children []Part

	params string
}

// Role is what a part is good for.
type Role uint8

// The roles. Only the body of a File, an Extra or a Locked is never read.
const (
	File Role = iota
	// Extra is part of the machinery, such as a signature or a key.
	Extra
	Multipart
	Plain
	HTML
	// RTF is a body in Rich Text. An attached document is a File.
	RTF
	Calendar
	// Message is a forwarded or returned message, or only its headers.
	Message
	DeliveryStatus
	FeedbackReport
	ReadReceipt
	Reaction
	// PGP is an encrypted message.
	PGP
	// SMIME is a message that is encrypted, or signed in a way that wraps its text.
	SMIME
	// TNEF is Outlook's winmail.dat.
	TNEF
	// Locked is a protected message, which only its sender's portal opens.
	Locked
)

// Role goes by the part's type alone: a Plain part may be an attached file.
func (p *Part) Role() Role {
	if p.Filename != "" && isLockedName(strings.ToLower(p.Filename)) {
		return Locked
	}
	switch p.Type {
	case "text/plain", "text/enriched", "text/markdown", "application/pgp":
		return Plain
	case "text/html", "application/xhtml+xml":
		return HTML
	case "text/rtf", "application/rtf":
		if p.Filename == "rtf-body.rtf" || p.Filename == "" && !p.IsAttached() { // the name is readpst's
			return RTF
		}
	case "application/x-microsoft-rpmsg-message":
		return Locked
	case "text/calendar", "application/ics":
		return Calendar
	case "message/rfc822", "message/global", "text/rfc822-headers", "message/rfc822-headers", "message/global-headers":
		return Message
	case "message/delivery-status", "message/global-delivery-status":
		return DeliveryStatus
	case "message/feedback-report":
		return FeedbackReport
	case "message/disposition-notification", "message/global-disposition-notification":
		return ReadReceipt
	case "text/vnd.google.email-reaction+json":
		return Reaction
	case "multipart/encrypted", "application/pgp-encrypted":
		return PGP
	case "application/pkcs7-mime", "application/x-pkcs7-mime":
		return SMIME
	case "application/ms-tnef", "application/vnd.ms-tnef":
		return TNEF
	case "application/pgp-signature", "application/pgp-keys", "application/pkcs7-signature", "application/x-pkcs7-signature",
		"application/applefile", "text/x-amp-html", "text/watch-html":
		return Extra
	}
	switch {
	case p.IsMultipart():
		return Multipart
	case strings.EqualFold(p.Filename, "smime.p7m"): // RFC 8551 §3.10
		return SMIME
	case isPGPBody(strings.ToLower(p.Filename)):
		return PGP
	case strings.EqualFold(p.Filename, "winmail.dat"):
		return TNEF
	}
	return File
}

// isPGPBody knows the names under which PGP plug-ins attach the text itself.
func isPGPBody(name string) bool {
	return strings.HasPrefix(name, "pgpexch.") || name == "encrypted.asc" || name == "msg.asc" || name == "message.pgp"
}

// isLockedName knows the wrappers of Microsoft, Cisco and Proofpoint.
func isLockedName(name string) bool {
	return strings.HasSuffix(name, ".rpmsg") || name == "securemessageatt.html" ||
		strings.HasPrefix(name, "securedoc") && strings.HasSuffix(name, ".html")
}

// Param returns a parameter of the Content-Type, or "".
func (p *Part) Param(name string) string { return header.Param(p.params, name) }

// IsMultipart reports whether the part is made of others.
func (p *Part) IsMultipart() bool { return strings.HasPrefix(p.Type, "multipart/") }

// IsAttached reports whether the sender asked for the part to be shown as a file.
func (p *Part) IsAttached() bool { return p.Disposition == "attachment" }

// isOpenMessage reports whether the body is a message that needs no decoding.
func (p *Part) isOpenMessage() bool {
	return p.Type == "message/rfc822" && p.Encoding != "base64" && p.Encoding != "quoted-printable"
}

// childType is the type of a child that states none (RFC 2046 §5.1.5).
func (p *Part) childType() string {
	if p.Type == "multipart/digest" {
		return "message/rfc822"
	}
	return "text/plain"
}

func describe(h *header.Header, defaultType string) (p Part) {
	var dispositionParams string
	p.Type, p.params = header.Token(h.Get(header.ContentType))
	if !strings.Contains(p.Type, "/") {
		p.Type = defaultType // RFC 2045 §5.2
	}
	p.Encoding = encodingNamed(h.Get(header.TransferEncoding))
	p.Disposition, dispositionParams = header.Token(h.Get(header.Disposition))
	if p.Filename = header.Param(dispositionParams, "filename"); p.Filename == "" {
		p.Filename = p.Param("name")
	}
	p.HasID = h.Has(header.ContentID)
	return p
}

// encodingNamed forgives spellings such as "base-64" and "quoted printable".
func encodingNamed(value string) string {
	switch name, _ := header.Token(value); {
	case strings.HasPrefix(name, "base"):
		return "base64"
	case strings.HasPrefix(name, "quoted"):
		return "quoted-printable"
	default:
		return name
	}
}
