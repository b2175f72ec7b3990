package slack

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"openloops/parser/internal/limit"
)

var (
	unescaper = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "\r\n", "\n")
	token     = regexp.MustCompile(`xox[a-z][-.][\w.%-]+`)
	fileLink  = regexp.MustCompile(`https?://(files(-\w+)?\.slack\.com|slack-files\.com|[\w.-]+\.slack\.com/files)/\S*`)
	emojiName = regexp.MustCompile(`:[a-z_+1]+:(:skin-tone-\d:)?`)
)

// Text returns a line as people read it, with a last line for each file, and the
// people whom it mentions.
func (d *Directory) Text(l *Line) (text string, mentioned []User) {
	text = l.Markup
	if strings.Contains(text, "<") {
		text, mentioned = d.expand(text)
	}
	if strings.ContainsAny(text, "&\r") {
		text = unescaper.Replace(text)
	}
	if strings.Count(text, ":") > 1 {
		text = emojiName.ReplaceAllStringFunc(text, func(code string) string {
			name, _, _ := strings.Cut(code[1:], ":")
			return cmp.Or(assents[name], code)
		})
	}
	text = withoutTokens(strings.ToValidUTF8(text, "\ufffd"))
	if len(l.Files) == 0 {
		return text, mentioned
	}
	lines := []string{text}
	for _, name := range l.Files {
		lines = append(lines, "[file] "+oneLine(name))
	}
	return strings.TrimPrefix(strings.Join(lines, "\n"), "\n"), mentioned
}

// withoutTokens takes out what would let a reader of the text into the workspace.
func withoutTokens(text string) string {
	if strings.Contains(text, "slack") {
		text = fileLink.ReplaceAllString(text, "[link]")
	}
	if strings.Contains(text, "xox") {
		text = token.ReplaceAllString(text, "[token]")
	}
	return text
}

// expand spells out each <target|label>.
func (d *Directory) expand(markup string) (_ string, mentioned []User) {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(markup, "<")
		tag, after, closed := strings.Cut(rest, ">")
		if !closed {
			return out.String() + markup, mentioned
		}
		out.WriteString(before)
		markup = after
		switch target, label, _ := strings.Cut(tag, "|"); {
		case strings.HasPrefix(target, "@") && len(mentioned) < limit.Mentions:
			u := d.User(target[1:], label)
			if out.WriteString("@" + u.Name); !slices.ContainsFunc(mentioned, func(other User) bool { return other.Identity == u.Identity }) {
				mentioned = append(mentioned, u)
			}
		case strings.HasPrefix(target, "#"):
			out.WriteString("#" + cmp.Or(label, oneLine(d.names[target[1:]]), target[1:]))
		case strings.HasPrefix(target, "!subteam"):
			out.WriteString(cmp.Or(label, "@team"))
		case strings.HasPrefix(target, "!date"), strings.HasPrefix(target, "mailto:"), strings.HasPrefix(target, "tel:"):
			out.WriteString(cmp.Or(label, target))
		case strings.HasPrefix(target, "!"):
			out.WriteString("@" + target[1:])
		case label != "" && !strings.HasSuffix(target, label):
			out.WriteString(label + " " + target)
		default:
			out.WriteString(target)
		}
	}
}
