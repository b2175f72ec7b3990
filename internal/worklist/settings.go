package worklist

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

const closed = "closed"

var (
	statuses       = []string{"new", "active", "waiting", closed}
	separatorNames = map[string]string{"comma": ",", "semicolon": ";", "tab": "\t", `\t`: "\t", "pipe": "|"}
)

// Settings say how to read a list and print its review. The zero value detects
// what it can, and prints JSON.
type Settings struct {
	Separator string `json:"separator,omitempty"`
	Encoding  string `json:"encoding,omitempty"`
	DateOrder string `json:"date_order,omitempty"`
	// Strict turns off every tolerance. What is named in the other settings still holds.
	Strict bool `json:"strict,omitempty"`
	// Columns maps a field to the header that the list has for it.
	Columns map[string]string `json:"map,omitempty"`
	// Statuses maps a status of the list to one of the four.
	Statuses map[string]string `json:"status_map,omitempty"`
	Format   Format            `json:"format,omitempty"`
}

// With returns s changed by whatever is set in typed, checked and in its usual
// spelling. Settings from a person pass through here before they are used.
func (s Settings) With(typed Settings) (Settings, error) {
	s.Separator = cmp.Or(separatorNames[fold(typed.Separator)], typed.Separator, s.Separator)
	s.DateOrder = cmp.Or(fold(typed.DateOrder), s.DateOrder)
	s.Format = cmp.Or(Format(fold(string(typed.Format))), s.Format)
	s.Strict = s.Strict || typed.Strict
	var err error
	if typed.Encoding != "" {
		if s.Encoding, err = encodingName(typed.Encoding); err != nil {
			return s, err
		}
	}
	if s.Columns, err = merge("--map", s.Columns, typed.Columns, columnEntry); err != nil {
		return s, err
	}
	if s.Statuses, err = merge("--status-map", s.Statuses, typed.Statuses, statusEntry); err != nil {
		return s, err
	}
	return s, s.check()
}

func (s Settings) check() error {
	switch {
	case !slices.Contains([]Format{"", JSON, CSV, Excel, Table}, s.Format):
		return Errorf(InvalidFormat, "--format must be json, csv, excel or table")
	case len(s.Separator) > 1 || strings.Trim(s.Separator, ",;\t|:^~") != "":
		return Errorf(InvalidArguments, "--separator must be comma, semicolon, tab, pipe or one of , ; | : ^ ~")
	case !slices.Contains([]string{"", dayFirst, monthFirst}, s.DateOrder):
		return Errorf(InvalidArguments, "--date-order must be dmy or mdy")
	case s.Strict && s.DateOrder != "":
		return Errorf(InvalidArguments, "--strict reads only YYYY-MM-DD, so --date-order would do nothing; leave out one of them")
	}
	return nil
}

// merge lays typed over base, after entry has checked and respelled each pair.
func merge(flag string, base, typed map[string]string, entry func(key, value string) (string, string, error)) (map[string]string, error) {
	merged := map[string]string{}
	for _, spelling := range slices.Sorted(maps.Keys(typed)) {
		key, value, err := entry(spelling, typed[spelling])
		if err != nil {
			return nil, err
		}
		if earlier, ok := merged[key]; ok && earlier != value {
			return nil, errMappedTwice(flag)
		}
		merged[key] = value
	}
	for key, value := range base {
		merged[key] = cmp.Or(merged[key], value)
	}
	return merged, nil
}

func errMappedTwice(flag string) error {
	return Errorf(InvalidArguments, "%s maps one name in two ways; keep one", flag)
}

func columnEntry(name, header string) (string, string, error) {
	for _, field := range fields {
		if squash(name) == squash(field) && trim(header) != "" {
			return field, trim(header), nil
		}
	}
	return "", "", Errorf(InvalidArguments, "--map takes FIELD=COLUMN, as in reference=Ticket; the fields are %s", strings.Join(fields[:], ", "))
}

func statusEntry(theirs, ours string) (string, string, error) {
	if !slices.Contains(statuses, fold(ours)) {
		return "", "", Errorf(InvalidArguments, "--status-map takes VALUE=STATUS, as in Open=active; the statuses are %s", strings.Join(statuses, ", "))
	}
	return fold(theirs), fold(ours), nil
}

// Pairs reads the NAME=VALUE arguments of a flag. One argument may hold several,
// joined by commas; a comma that starts no new pair is part of the text.
func Pairs(flag string, arguments []string) (map[string]string, error) {
	pairs := map[string]string{}
	for _, argument := range arguments {
		items := strings.Split(argument, ",")
		if slices.ContainsFunc(items, func(item string) bool { return !strings.Contains(item, "=") }) {
			items = []string{argument}
		}
		for _, item := range items {
			name, value, _ := strings.Cut(item, "=") // With refuses an empty value
			if earlier, ok := pairs[name]; ok && earlier != value {
				return nil, errMappedTwice(flag)
			}
			pairs[name] = value
		}
	}
	return pairs, nil
}

// readStatus returns the status that cell stands for, or else cell in lower case.
func (s Settings) readStatus(cell string) string {
	folded := fold(cell)
	if mapped, ok := s.Statuses[folded]; ok {
		return mapped
	}
	if !s.Strict && slices.Contains(statuses, folded) {
		return folded
	}
	return strings.ToLower(cell)
}
