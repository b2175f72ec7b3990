package report

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	"openloops/internal/base/fault"
)

// signatures are near the start of each file, as every release has written it. They
// tell our files where no manifest can: after a crash, or once a file is damaged.
var signatures = map[string][]string{
	HTMLFile:     {`content="default-src 'none'; `, "<title>openloops"},
	CSVFile:      {"loop_id,status,subject,sent_at,"},
	ICSFile:      {"PRODID:-//openloops//"},
	JSONFile:     {`"schema_version"`, `"openloops"`},
	ManifestFile: {`"schema_version"`, `"openloops"`},
}

// guard fails if writing these parts would replace a file that no scan wrote.
func guard(dir string, parts []*part) error {
	listed, _ := readDigests(filepath.Join(dir, ManifestFile))
	if _, isBundle := listed[JSONFile]; !isBundle {
		listed = nil
	}
	for _, p := range append([]*part{{name: ManifestFile}}, parts...) {
		if !mayReplace(dir, p.name, listed) {
			return fault.New("%s was not written by openloops, and has been left as it is", filepath.Join(dir, p.name)).
				Try("--output with a new folder, or move that file away")
		}
	}
	return nil
}

func mayReplace(dir, name string, listed map[string]digest) bool {
	path := filepath.Join(dir, name)
	info, err := os.Lstat(path)
	want, isListed := listed[name]
	switch {
	case err != nil, info.IsDir(): // staging says what is wrong
		return true
	case name == ManifestFile && listed != nil:
		return true
	case isListed && (name == JSONFile || info.Size() == 0 || !info.Mode().IsRegular()): // damage, which a scan mends
		return true
	case !info.Mode().IsRegular():
		return false
	case isSigned(dir, name):
		return true
	case name == ManifestFile:
		var text bytes.Buffer
		return isSigned(dir, JSONFile) && copyRegular(&text, path, maxManifestBytes) == nil && (text.Len() < len("{...}") || !json.Valid(text.Bytes()))
	}
	return isListed && want.check(io.Discard, path) == nil
}

func isSigned(dir, name string) bool {
	path := filepath.Join(dir, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, 4<<10))
	for _, signature := range signatures[name] {
		if !bytes.Contains(head, []byte(signature)) {
			return false
		}
	}
	return signatures[name] != nil
}
