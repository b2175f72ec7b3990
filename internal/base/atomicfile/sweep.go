package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Sweep removes what killed writers staged for these names in dir. The caller
// must know that no other writer is at work, as the holder of a lock does.
func Sweep(dir string, names ...string) { sweep(dir, 0, names) }

// abandonedAfter is far longer than any Write takes.
const abandonedAfter = time.Minute

func sweep(dir string, minAge time.Duration, names []string) {
	entries, _ := os.ReadDir(dir) // what cannot be swept only stays
	for _, entry := range entries {
		for _, name := range names {
			number, staged := strings.CutPrefix(entry.Name(), "."+name+".")
			if !staged || strings.TrimLeft(number, "0123456789") != ".tmp" {
				continue
			}
			if info, err := entry.Info(); err == nil && (minAge == 0 || time.Since(info.ModTime()) > minAge) {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}
