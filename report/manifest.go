package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"openloops/internal/base/fault"
)

// requiredFiles are those that every manifest lists.
var requiredFiles = []string{ICSFile, HTMLFile, CSVFile, JSONFile}

// maxManifestBytes keeps a mailbox that was named by mistake out of memory.
const maxManifestBytes = 64 << 20

// manifest is the content of manifest.json.
type manifest struct {
	SchemaVersion int               `json:"schema_version"`
	Tool          Tool              `json:"tool"`
	GeneratedAt   time.Time         `json:"generated_at"`
	Sources       []Source          `json:"sources"`
	Files         map[string]digest `json:"files"`
}

type digest struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

func manifestOf(r *Report, parts []*part) manifest {
	files := map[string]digest{}
	for _, p := range parts {
		files[p.name] = p.digest
	}
	return manifest{SchemaVersion, r.Tool, r.GeneratedAt, r.Sources, files}
}

func (m manifest) write(w io.Writer) error { return newEncoder(w, "", indent).Encode(m) }

var errNewerSchema = errors.New("written by a newer openloops")

// readDigests returns the files that the manifest at path lists. It reads no
// other key, so the manifests of LoopLedger pass.
func readDigests(path string) (map[string]digest, error) {
	var data bytes.Buffer
	if err := copyRegular(&data, path, maxManifestBytes); err != nil {
		return nil, err
	}
	var m struct {
		SchemaVersion int               `json:"schema_version"`
		Files         map[string]digest `json:"files"`
	}
	err := json.Unmarshal(bytes.TrimPrefix(data.Bytes(), []byte(bom)), &m)
	if m.SchemaVersion > SchemaVersion {
		return nil, fmt.Errorf("%w (schema_version %d)", errNewerSchema, m.SchemaVersion)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("not a manifest: unexpected %s at byte %d", wrong.Value, wrong.Offset)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("not valid JSON: %w", err)
	case m.SchemaVersion != SchemaVersion:
		return nil, fmt.Errorf("not a manifest: schema_version is not %d", SchemaVersion)
	case m.Files == nil:
		return nil, errors.New(`not a manifest: no "files"`)
	}
	return m.Files, nil
}

// check copies the file at path to w, and fails unless it has this digest.
func (want digest) check(w io.Writer, path string) error {
	got, err := digestOf(w, func(w io.Writer) error { return copyRegular(w, path, 1<<62) })
	switch {
	case err != nil:
		return err
	case got.Bytes != want.Bytes:
		return fmt.Errorf("altered: its size is %d bytes, and the manifest says %d", got.Bytes, want.Bytes)
	case !strings.EqualFold(got.SHA256, want.SHA256):
		return errors.New("altered: its SHA-256 checksum is not the one in the manifest")
	}
	return nil
}

var errMissing = errors.New("missing")

// copyRegular copies a file to w. It follows no link and opens no pipe or
// device, as a bundle may come from someone else.
func copyRegular(w io.Writer, path string, limit int64) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return errMissing
	case err != nil:
		return fault.Bare(err)
	case info.Mode()&os.ModeSymlink != 0:
		return errors.New("a symlink, which a bundle never holds")
	case !info.Mode().IsRegular():
		return errors.New("not a regular file")
	case info.Size() > limit:
		return errors.New("too large")
	}
	file, err := os.Open(path)
	if err != nil {
		return fault.Bare(err)
	}
	defer func() { _ = file.Close() }()
	_, err = io.Copy(w, file)
	return fault.Bare(err)
}

// isPlainName reports whether name stays inside its folder on every system.
func isPlainName(name string) bool {
	return name != "" && name != "." && name != ".." && !strings.ContainsAny(name, "/\\:\x00")
}
