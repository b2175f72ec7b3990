package links

import (
	"regexp"
	"strings"
)

// A chat message has no Message-ID, so one is made of what finds it in Slack.
// No mail can have the domain (RFC 2606).
const chatDomain = "@slack.invalid>"

// ChatID names the message that has a timestamp in a channel. thread is its parent's
// timestamp, if it is a reply.
func ChatID(channel, ts, thread string) string {
	if thread == "" {
		return "<" + channel + "/" + ts + chatDomain
	}
	return "<" + channel + "/" + ts + "/" + thread + chatDomain
}

// SplitChatID returns what ChatID was given.
func SplitChatID(id string) (channel, ts, thread string) {
	channel, ts, _ = strings.Cut(strings.TrimPrefix(strings.TrimSuffix(id, chatDomain), "<"), "/")
	ts, thread, _ = strings.Cut(ts, "/")
	return channel, ts, thread
}

// IsChat reports whether a Message-ID is a ChatID, which no mail program knows.
func IsChat(messageID string) bool { return strings.HasSuffix(messageID, chatDomain) }

var (
	chatID        = regexp.MustCompile(`^<([A-Z0-9]+)/(\d+)\.(\d+)(?:/(\d+\.\d+))?@`)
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
