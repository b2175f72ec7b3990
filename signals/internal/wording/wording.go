// Package wording holds the words that signals knows, as data: one file a
// language, clients.txt for what mail programs write in any language, readers.txt
// for who of several is asked, relays.txt for what programs put around a
// person's words, and
// zh-characters.txt for traditional forms and pinyin.
//
// A file is a series of "[section]" headings, each followed by one entry a
// line. Blank lines and lines that start with "#" are ignored. The package that
// reads a section defines what its entries mean.
package wording

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

//go:embed *.txt
var files embed.FS

// Section returns the entries under a heading, from every file in name order.
func Section(name string) []string { return sections()[name] }

var sections = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	names, _ := fs.Glob(files, "*.txt") // embedded files cannot fail to be read
	for _, name := range names {
		text, _ := files.ReadFile(name)
		heading := ""
		for line := range strings.Lines(string(text)) {
			switch line = strings.TrimSpace(line); {
			case line == "" || line[0] == '#':
			case isHeading(line):
				heading = line[1 : len(line)-1]
			default:
				all[heading] = append(all[heading], line)
			}
		}
	}
	return all
})

func isHeading(line string) bool {
	return line[0] == '[' && strings.IndexByte(line, ']') == len(line)-1
}
