package report

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"openloops/internal/base/fault"
)

// Verification is the outcome of Verify. The bundle is whole when Faults is empty.
type Verification struct {
	// Verified names the files that match the manifest, in name order.
	Verified []string
	// Faults and Notes read "NAME: what is the matter". A note fails nothing.
	Faults, Notes []string
}

// Verify checks a bundle against its manifest. The path is the manifest or its
// folder, and the only error is a path that cannot be found. Checksums show
// damage, not authorship: whoever can change a file can change the manifest.
func Verify(path string) (Verification, error) {
	if _, err := os.Lstat(path); err != nil {
		return Verification{}, fault.New("cannot verify %s: %w", path, fault.Bare(err)).
			Try("the folder that a scan wrote, or the %s in it", ManifestFile)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, ManifestFile)
	}
	var v Verification
	settle(func() bool {
		v = verify(path)
		return len(v.Faults) == 0
	})
	return v, nil
}

func verify(manifestPath string) (v Verification) {
	dir, manifestName := filepath.Dir(manifestPath), filepath.Base(manifestPath)
	files, err := readDigests(manifestPath)
	if err != nil {
		v.failf("%s: %v", manifestName, err)
		return v
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !isPlainName(name) {
			v.failf("%q: the manifest lists a path, where only a file's name may stand", name)
		} else if err := files[name].check(io.Discard, filepath.Join(dir, name)); err != nil {
			v.failf("%s: %v", name, err)
		} else {
			v.Verified = append(v.Verified, name)
		}
	}
	for _, name := range requiredFiles {
		if _, listed := files[name]; !listed {
			v.failf("%s: not listed in the manifest", name)
		}
	}
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed only goes without notes
	for _, entry := range entries {
		name := entry.Name()
		if _, listed := files[name]; !listed && name != manifestName && name != lockFile && !slices.Contains(requiredFiles, name) {
			v.Notes = append(v.Notes, name+": not part of the bundle, so not checked")
		}
	}
	return v
}

func (v *Verification) failf(format string, args ...any) {
	v.Faults = append(v.Faults, fmt.Sprintf(format, args...))
}
