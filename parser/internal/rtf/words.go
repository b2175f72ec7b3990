package rtf

// mostFonts bounds the fonts whose code page is remembered.
const mostFonts = 4096

// symbols are the control words that stand for a character.
var symbols = map[string]rune{
	"par": '\n', "line": '\n', "row": '\n', "sect": '\n', "page": '\n', "tab": '\t', "cell": ' ', "emspace": ' ', "enspace": ' ',
	"lquote": '‘', "rquote": '’', "ldblquote": '“', "rdblquote": '”', "endash": '–', "emdash": '—', "bullet": '•',
}

// codePages gives the code page of each \fcharset.
var codePages = map[int]int{
	128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250,
}

func (r *reader) obey(name []byte, number int) {
	starred := r.starred
	r.starred = false
	switch string(name) {
	case "u":
		r.putUnit(number)
	case "uc":
		r.fallback = number
	case "bin":
		r.rest = r.rest[min(max(number, 0), len(r.rest)):]
	case "ansicpg":
		r.documentPage = number
	case "deff":
		r.defaultFont, r.font = number, number
	case "f":
		r.font = number
	case "fcharset":
		if len(r.fontPages) < mostFonts {
			r.fontPages[r.font] = codePages[number]
		}
	case "plain":
		r.font, r.hidden = r.defaultFont, false
	case "v", "deleted":
		r.hidden = number != 0
	case "fromhtml":
		r.HTML = true
	case "htmlrtf":
		r.rtfOnly = number != 0
	case "htmltag":
		r.markup, r.ignored = true, r.ignored || !r.HTML
	case "fonttbl":
		r.fontTable = true
	case "colortbl", "stylesheet", "info", "pict", "object", "header", "footer", "fldinst", "listtable", "revtbl":
		r.ignored = true
	default:
		if c, ok := symbols[string(name)]; ok {
			r.put(c)
		}
		r.ignored = r.ignored || starred
	}
}
