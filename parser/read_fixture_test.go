package parser

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// letter returns a message that a test knows by its subject.
func letter(subject string) string {
	return "From: Ann Lee <ann@example.com>\nTo: bo@example.net\nDate: Mon, 12 Jan 2026 09:00:00 +0000\n" +
		"Subject: " + subject + "\n\nCould you send the plan?\n"
}

const fromLine = "From ann@example.com Mon Jan 12 09:00:00 2026\n"

func mboxOf(subjects ...string) string {
	var b strings.Builder
	for _, subject := range subjects {
		b.WriteString(fromLine + letter(subject) + "\n")
	}
	return b.String()
}

func emlxOf(message string, flags int) string {
	return fmt.Sprintf("9999      \n%s<?xml version=\"1.0\"?>\n<plist><dict><key>flags</key>\n<integer>%d</integer></dict></plist>\n", message, flags)
}

// fileSet alternates paths and contents.
type fileSet []string

func (files fileSet) each(t testing.TB, do func(name, content string) error) {
	t.Helper()
	for pair := range slices.Chunk(files, 2) {
		mustSucceed(t, do(pair[0], pair[1]))
	}
}

// write returns the folder that it makes.
func (files fileSet) write(t testing.TB) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "export")
	files.each(t, func(name, content string) error {
		name = filepath.Join(root, name)
		mustSucceed(t, os.MkdirAll(filepath.Dir(name), 0o700))
		return os.WriteFile(name, []byte(content), 0o600)
	})
	return root
}

func (files fileSet) zip(t testing.TB) string {
	t.Helper()
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	files.each(t, func(name, content string) error {
		member, err := w.Create(name)
		mustSucceed(t, err)
		_, err = io.WriteString(member, content)
		return err
	})
	mustSucceed(t, w.Close())
	return buf.String()
}

func (files fileSet) tar(t testing.TB) string {
	t.Helper()
	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	files.each(t, func(name, content string) error {
		mustSucceed(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
		_, err := io.WriteString(w, content)
		return err
	})
	mustSucceed(t, w.Close())
	return buf.String()
}

func gzipped(t testing.TB, content string) string {
	t.Helper()
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, err := io.WriteString(w, content)
	mustSucceed(t, err)
	mustSucceed(t, w.Close())
	return buf.String()
}

// savedAs returns the path of a new file.
func savedAs(t testing.TB, name, content string) string {
	t.Helper()
	return filepath.Join(fileSet{name, content}.write(t), name)
}

func mustSucceed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// harvest is all that a Read gave, with its messages in order of location.
type harvest struct {
	Inventory
	messages []*Message
}

func tryRead(t testing.TB, opts Options, inputs ...string) (h harvest, err error) {
	var mu sync.Mutex
	h.Inventory, err = Read(t.Context(), inputs, opts, func(m *Message) {
		mu.Lock()
		defer mu.Unlock()
		h.messages = append(h.messages, m)
	})
	slices.SortFunc(h.messages, func(a, b *Message) int { return compareLocations(a.Location, b.Location) })
	return h, err
}

func mustRead(t testing.TB, inputs ...string) harvest {
	t.Helper()
	h, err := tryRead(t, Options{}, inputs...)
	mustSucceed(t, err)
	return h
}

// filed gives the filing of each message by its subject.
type filed map[string]Filing

func (h harvest) wantMail(t *testing.T, want filed) {
	t.Helper()
	got := filed{}
	for _, m := range h.messages {
		got[m.Subject] = m.Filing
	}
	if !maps.Equal(got, want) || len(h.messages) != len(want) {
		t.Errorf("got %d messages, %v; want %v", len(h.messages), got, want)
	}
}

func (h harvest) wantNoProblem(t *testing.T) {
	t.Helper()
	if len(h.Problems) > 0 {
		t.Errorf("problems: %+v", h.Problems)
	}
}

func (h harvest) wantOneProblem(t *testing.T, path string, loss Loss, reason string) {
	t.Helper()
	if p := h.Problems; len(p) != 1 || p[0].Location.Path != path || p[0].Loss != loss || !strings.Contains(p[0].Reason, reason) {
		t.Errorf("problems: %+v; want one at %q of loss %d that says %q", p, path, loss, reason)
	}
}
