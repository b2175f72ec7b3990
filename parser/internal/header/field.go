package header

// Field is a header that matters. All others are passed over unread.
type Field uint8

// The fields. Those with several names stand for any of them.
const (
	unknown Field = iota

	// Fields that may come several times.
	To
	Cc
	Bcc
	References
	FailedRecipients

	// Fields of which the first counts.
	From
	Sender
	OriginalFrom
	ForensicSender
	ReplyTo
	DeliveredTo
	ReturnPath
	Date
	Received
	DeliveryDate
	Subject
	MessageID
	InReplyTo
	GmailThread
	ThreadIndex
	ContentType
	TransferEncoding
	Disposition
	ContentClass
	GmailLabels
	MozillaStatus
	MozillaStatus2
	Status
	Unsent
	Folder
	Precedence
	AutoSubmitted
	AutoReply
	ListPost
	Mailer

	// Fields whose value is not kept.
	ContentID
	MIMEVersion
	ListID
	ListUnsubscribe
	ListServer
	Campaign
	Ticket
	Script
	Transport
	DraftInfo
	Locked
	Condensed

	fieldCount
)

func (f Field) repeats() bool  { return f < From }
func (f Field) hasValue() bool { return f < ContentID }

// CondensedName is the field that is added to a message which lost more than
// its attachments in being made small enough to hold.
const CondensedName = "x-openloops-shortened"

var names = [fieldCount][]string{
	To:               {"to"},
	Cc:               {"cc"},
	Bcc:              {"bcc", "x-libpst-forensic-bcc"},
	References:       {"references"},
	FailedRecipients: {"x-failed-recipients"},
	From:             {"from"},
	Sender:           {"sender"},
	OriginalFrom:     {"x-original-from"},
	ForensicSender:   {"x-libpst-forensic-sender"},
	ReplyTo:          {"reply-to"},
	DeliveredTo:      {"delivered-to", "x-original-to", "envelope-to"},
	ReturnPath:       {"return-path"},
	Date:             {"date"},
	Received:         {"received"},
	DeliveryDate:     {"delivery-date", "x-originalarrivaltime", "resent-date"},
	Subject:          {"subject"},
	MessageID:        {"message-id"},
	InReplyTo:        {"in-reply-to"},
	GmailThread:      {"x-gm-thrid"},
	ThreadIndex:      {"thread-index"},
	ContentType:      {"content-type"},
	TransferEncoding: {"content-transfer-encoding"},
	Disposition:      {"content-disposition"},
	ContentClass:     {"content-class"},
	GmailLabels:      {"x-gmail-labels"},
	MozillaStatus:    {"x-mozilla-status"},
	MozillaStatus2:   {"x-mozilla-status2"},
	Status:           {"x-status"},
	Unsent:           {"x-unsent"},
	Folder:           {"x-folder"},
	Precedence:       {"precedence", "x-precedence"},
	AutoSubmitted:    {"auto-submitted"},
	AutoReply:        {"x-autoreply", "x-auto-reply", "x-autorespond", "x-autoresponder", "x-qq-auto-reply", "x-vacation"},
	ListPost:         {"list-post"},
	Mailer:           {"x-mailer"},
	ContentID:        {"content-id"},
	MIMEVersion:      {"mime-version"},
	ListID:           {"list-id"},
	ListUnsubscribe:  {"list-unsubscribe"},
	ListServer:       {"mailing-list", "x-mailing-list", "x-mailman-version", "x-google-group-id", "x-listserver", "x-ml-name"},
	// Not Feedback-ID or a relay's own headers: people's mail goes through relays too.
	Campaign: {"x-campaign", "x-campaignid", "x-campaign-id", "x-mailchimp-campaign", "x-mailjet-campaign",
		"x-rpcampaign", "x-csa-complaints", "x-marketoid", "x-sfmc-stack", "x-mailgun-campaign-id"},
	Ticket: {"x-rt-ticket", "rt-ticket", "x-rt-loop-prevention", "x-jira-fingerprint", "x-zendesk-from-account-id", "x-zendesk-email-id",
		"x-zendesk-ticket-id", "x-freshdesk-id", "x-fd-account-id", "x-fd-email-id", "x-helpscout-id", "x-otrs-loop", "x-zammad-ticket-id",
		"x-redmine-issue-id", "x-servicenow-generated", "x-sfdc-entityid", "x-intercom-id", "x-front-id", "x-kayako-id", "x-ticket-id"},
	Script:    {"x-php-originating-script", "x-php-script", "x-wpcf7-content-type", "x-wpforms", "x-form-id"},
	Transport: {"x-received", "dkim-signature", "arc-seal", "authentication-results", "received-spf"},
	DraftInfo: {"x-mozilla-draft-info"},
	Locked:    {"x-gm-locker", "x-zixnet", "x-virtru-send-auth"},
	Condensed: {CondensedName},
}

type namedField struct {
	name  string
	field Field
}

// byLength finds a name among a handful, without hashing or lower-casing it.
var byLength = func() (index [32][]namedField) {
	for field, all := range names {
		for _, name := range all {
			index[len(name)] = append(index[len(name)], namedField{name, Field(field)})
		}
	}
	return index
}()

// fieldNamed takes a name that is printable ASCII.
func fieldNamed(name []byte) Field {
	if len(name) >= len(byLength) {
		return unknown
	}
	for _, known := range byLength[len(name)] {
		i := 0
		for i < len(name) && name[i]|0x20 == known.name[i] {
			i++
		}
		if i == len(name) {
			return known.field
		}
	}
	return unknown
}
