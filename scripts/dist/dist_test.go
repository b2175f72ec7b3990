package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func describe(name string, info fs.FileInfo, content io.Reader) string {
	return fmt.Sprintf("%s %v %s %s", name, info.Mode(), info.ModTime().UTC().Format("2006-01-02T15:04"), must(io.ReadAll(content)))
}

func listTarGz(data []byte) (members []string) {
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(data))))
	for header, err := archive.Next(); err != io.EOF; header, err = archive.Next() {
		members = append(members, describe(must(header, err).Name, header.FileInfo(), archive))
	}
	return members
}

func listZip(data []byte) (members []string) {
	for _, member := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		members = append(members, describe(member.Name, member.FileInfo(), must(member.Open())))
	}
	return members
}

func TestArchivesHaveFixedOrderModesAndTimes(t *testing.T) {
	files := within("top", []file{{"run", []byte("code"), executable}, {"docs/a.md", []byte("text"), readable}})
	want := []string{"top/docs/a.md -rw-r--r-- 2026-01-01T00:00 text", "top/run -rwxr-xr-x 2026-01-01T00:00 code"}
	for name, format := range map[string]struct {
		write func(io.Writer, []file) error
		list  func([]byte) []string
	}{"tar.gz": {writeTarGz, listTarGz}, "zip": {writeZip, listZip}} {
		var archive bytes.Buffer
		if err := format.write(&archive, files); err != nil {
			t.Fatal(err)
		}
		if got := format.list(archive.Bytes()); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestHiddenFilesAreLeftOut(t *testing.T) {
	files := must(copies(fstest.MapFS{"docs/.DS_Store": {}, "docs/a.md": {}}, "docs"))
	if len(files) != 1 || files[0].name != "docs/a.md" {
		t.Errorf("got %v", files)
	}
}

func TestUnknownTargetIsRefused(t *testing.T) {
	if err := run([]string{"linux"}, t.TempDir()); err == nil || !strings.Contains(err.Error(), "linux/amd64") {
		t.Errorf("got %v", err)
	}
}
