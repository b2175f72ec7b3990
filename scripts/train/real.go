package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"openloops/internal/base/each"
	"openloops/parser"
)

// readReal joins the labels to the mail that they name, which is somewhere under corpus.
func readReal(corpus string) (sets []*set, err error) {
	mail := map[string][]*parser.Message{}
	for path, text := range dataFiles("labels") {
		s := &set{origin: realMailbox, name: path, labels: map[string]label{}}
		if s.mailbox, _, _ = strings.Cut(path, "."); s.mailbox == string(inboxes) {
			s.origin = inboxes
		}
		if err := s.parseLabels(text); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if mail[s.mailbox] == nil {
			if mail[s.mailbox], err = readExport(corpus, s.mailbox); err != nil {
				return nil, err
			}
		}
		s.messages, sets = mail[s.mailbox], append(sets, s)
	}
	return sets, nil
}

func (s *set) parseLabels(text string) (err error) {
	const columns = 6
	lines := strings.Split(strings.TrimSpace(text), "\n")
	var owner, until string
	if _, err := fmt.Sscanf(lines[0], "# owner %s until %s", &owner, &until); err != nil {
		return err
	}
	s.owner = strings.Split(owner, ",")
	rows := each.Of(lines[2:], func(line string) []string { return strings.Split(line, "\t") })
	idOf := func(number string) string {
		if n, _ := strconv.Atoi(number); n > 0 && n <= len(rows) {
			return rows[n-1][0]
		}
		return ""
	}
	for _, row := range rows {
		if len(row) != columns {
			return fmt.Errorf("row %q has not %d columns", row, columns)
		}
		s.labels[row[0]] = newLabel(row[2], row[3], row[4], row[5], idOf)
	}
	s.until, err = time.Parse(time.DateOnly, until)
	return err
}

func newLabel(ask, why, promise, keptBy string, idOf func(number string) string) label {
	if ask == "no" {
		ask = why
	}
	return label{kind: ask, promise: promise, settledBy: idOf(why), keptBy: idOf(keptBy)}
}

// readExport reads NAME.tar.gz, in the order of its paths.
func readExport(corpus, name string) (messages []*parser.Message, err error) {
	var paths []string
	for _, pattern := range []string{name + ".tar.gz", "*/" + name + ".tar.gz"} {
		found, _ := filepath.Glob(filepath.Join(corpus, pattern))
		paths = append(paths, found...)
	}
	if paths == nil {
		return nil, fmt.Errorf("no %s.tar.gz in %s or its folders: scripts/train/data/README.md says what the corpus holds", name, corpus)
	}
	var mu sync.Mutex
	_, err = parser.Read(context.Background(), paths[:1], parser.Options{}, func(m *parser.Message) {
		mu.Lock()
		defer mu.Unlock()
		messages = append(messages, m)
	})
	slices.SortFunc(messages, func(a, b *parser.Message) int { return strings.Compare(a.Location.Path, b.Location.Path) })
	return messages, err
}

func (o origin) isReal() bool { return o == realMailbox || o == inboxes }
