package date

import "strings"

// unaccented keeps févr, août, déc and März in one piece.
var unaccented = strings.NewReplacer("é", "e", "û", "u", "ä", "a")

// monthOf knows English months, and those that programs write by mistake in
// their own locale. It returns 0 for any other word.
func monthOf(word []byte) int {
	switch string(word[:min(len(word), 3)]) {
	case "jan", "ene", "gen":
		return 1
	case "feb", "fev":
		return 2
	case "mar", "mrz", "mrt":
		return 3
	case "apr", "abr", "avr":
		return 4
	case "may", "mai", "mei", "mag", "maj":
		return 5
	case "jun", "giu":
		return 6
	case "jul", "lug":
		return 7
	case "jui":
		if strings.HasPrefix(string(word), "juil") {
			return 7
		}
		return 6
	case "aug", "ago", "aou":
		return 8
	case "sep", "set":
		return 9
	case "oct", "okt", "ott", "out":
		return 10
	case "nov":
		return 11
	case "dec", "dez", "dic":
		return 12
	}
	return 0
}

// zoneMinutes holds the zones of RFC 5322 §4.3, by which CST is American, and
// others that mail uses with one meaning.
var zoneMinutes = map[string]int{
	"est": -300, "edt": -240, "cst": -360, "cdt": -300, "mst": -420, "mdt": -360, "pst": -480, "pdt": -420,
	"eastern": -300, "central": -360, "mountain": -420, "pacific": -480,
	"akst": -540, "akdt": -480, "hst": -600, "adt": -180, "nst": -210, "ndt": -150, "brt": -180,
	"bst": 60, "west": 60, "cet": 60, "cest": 120, "met": 60, "mest": 120, "mez": 60, "mesz": 120,
	"eet": 120, "eest": 180, "sast": 120, "msk": 180, "ist": 330,
	"hkt": 480, "sgt": 480, "awst": 480, "jst": 540, "kst": 540,
	"acst": 570, "acdt": 630, "aest": 600, "aedt": 660, "nzst": 720, "nzdt": 780,
}
