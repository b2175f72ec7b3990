package links

import (
	"regexp"
	"strings"
)

// A chat message has no Message-ID, so one is made of what finds it in Slack.
// No mail can have the domain (RFC 2606).
const chatDomain = "@slack.invalid>"

// ChatID names the message that has a timestamp in a channel. thread is its parent's
// timestamp, if it is a reply. A reaction is named as its message, and by who reacted.
func ChatID(channel, ts, thread, reactor string) string {
	var within, by string
	if thread != "" {
		within = "/"
	}
	if reactor != "" {
		by = "+"
	}
	return "<" + channel + "/" + ts + within + thread + by + reactor + chatDomain
}

// IsChat reports whether a Message-ID is a ChatID, which no mail program knows.
func IsChat(messageID string) bool { return strings.HasSuffix(messageID, chatDomain) }

var (
	chatID        = regexp.MustCompile(`^<([A-Z0-9]+)/(\d+)\.(\d+)(?:/(\d+\.\d+))?(?:\+\w+)?@`)
	workspaceName = regexp.MustCompile(`^(?:https://)?([a-z0-9][a-z0-9-]*(?:\.enterprise)?)(?:\.slack\.com/?)?$`)
)

// Slack opens a chat message in a workspace, which is given by its name or its
// address. It is "" for mail, and without a usable name.
func Slack(workspace, messageID string) string {
	if !IsChat(messageID) {
		return ""
	}
	host, id := workspaceName.FindStringSubmatch(strings.ToLower(workspace)), chatID.FindStringSubmatch(messageID)
	if host == nil || id == nil {
		return ""
	}
	link := "https://" + host[1] + ".slack.com/archives/" + id[1] + "/p" + id[2] + id[3]
	if id[4] != "" {
		link += "?thread_ts=" + id[4] + "&cid=" + id[1]
	}
	return link
}
