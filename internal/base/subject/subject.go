// Package subject takes reply and forward prefixes off subjects.
package subject

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is what a subject's outermost prefix says.
type Kind uint8

// The kinds of subject.
const (
	Fresh Kind = iota
	Reply
	Forward
	// Notice is a prefix that a machine adds: "Automatic reply:", "Undeliverable:".
	Notice
)

// Prefixes follow the language of the mail program, not of the message.
var prefixes = func() map[string]Kind {
	all := map[string]Kind{}
	for kind, words := range map[Kind]string{
		Reply: "re,reply,aw,antw,antwort,sv,vs,odp,ynt,res,rif,r,rép,vá,απ,σχετ,отв,ответ,відп," +
			"réf,resp,svar,vast,odpověď,odg,ats,atb,bls,yanıt,trả lời,ap,απάντηση,отг,на,השב,תשובה,رد,پاسخ,ตอบกลับ,ตอบ," +
			"回复,回覆,回復,全部回复,回复全部,答复,答覆,回信,返信,회신,답장",
		Forward: "fw,fwd,forward,wg,tr,rv,enc,vb,vl,pd,i,doorst,ilt,i̇lt,πρθ,пересл,vidarebefordrat,továbbítás,trs,wtr,הועבר,chuyển tiếp,ส่งต่อ,转发,轉發,轉寄,转寄,転送,전달",
		Notice: "automatic reply,auto reply,auto-reply,autoreply,auto,out of office,out of office autoreply," +
			"automatische antwort,réponse automatique,respuesta automática,自动回复,自動回覆,自动答复,自動応答," +
			"undeliverable,undelivered,returned mail,unzustellbar,non remis,未送达,无法送达,無法傳遞,退信",
	} {
		for word := range strings.SplitSeq(words, ",") {
			all[word] = kind
		}
	}
	return all
}()

var calendarPrefixes = strings.Split("accepted,declined,tentative,tentatively accepted,canceled,cancelled,updated,invitation,"+
	"updated invitation,new time proposed,已接受,接受,已拒绝,已拒絕,已谢绝,暂定,暫訂,已取消,邀请,邀請", ",")

const longestPrefix = 32

// Split returns the subject without its prefixes and the tags in front of
// them, such as "[EXTERNAL]".
func Split(s string) (rest string, kind Kind) {
	rest = strings.TrimSpace(s)
	for {
		after, found := cutPrefix(skipTags(rest))
		if found == Fresh {
			return rest, kind
		}
		if rest = after; kind == Fresh {
			kind = found
		}
	}
}

// AppendTopic appends the form in which the subjects of one thread are equal,
// given what Split leaves of one.
func AppendTopic(topic []byte, rest string) []byte {
	rest = Untagged(rest)
	// Outlook answers "Accepted: Budget" with "RE: Budget".
	if word, after, found := cutColon(rest); found && slices.Contains(calendarPrefixes, strings.ToLower(word)) {
		rest, _ = Split(after)
	}
	for _, r := range rest {
		if !unicode.IsSpace(r) { // folding adds and drops spaces, even between Chinese characters
			topic = utf8.AppendRune(topic, unicode.ToLower(r))
		}
	}
	return topic
}

func cutPrefix(s string) (string, Kind) {
	word, rest, found := cutColon(s)
	if !found {
		return s, Fresh
	}
	kind := Reply
	if !strings.EqualFold(word, "re") { // nearly all are
		kind = prefixes[strings.ToLower(strings.TrimRight(word, " \u00a0[]()^*.-0123456789"))] // "Re[2]:", "RE :", "Odp.:"
	}
	if tag, prefix, spaced := strings.Cut(word, " "); kind == Fresh && spaced && len(prefix) <= len("fwd") && isAdded(tag) { // "EXT RE:"
		kind = prefixes[strings.ToLower(prefix)]
	}
	return strings.TrimSpace(rest), kind
}

func cutColon(s string) (before, after string, found bool) {
	const wide = "："
	for i := range min(len(s), longestPrefix) {
		if s[i] == ':' {
			return s[:i], s[i+1:], true
		} else if s[i] == wide[0] && strings.HasPrefix(s[i:], wide) {
			return s[:i], s[i+len(wide):], true
		}
	}
	return s, "", false
}
