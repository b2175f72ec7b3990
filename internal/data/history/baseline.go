package history

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"openloops/internal/base/atomicfile"
	"openloops/internal/ledger"
	"openloops/report"
)

// Baseline is how a bundle differs from the one that it replaced. It is kept beside
// the bundle's folder, as a bundle's bytes depend on nothing but the mail.
type Baseline struct {
	// Manifest is the digest of the manifest that it belongs to.
	Manifest string `json:"manifest"`
	// Since is the as-of time of the earlier bundle.
	Since time.Time    `json:"since"`
	Loops []LoopChange `json:"loops"`
	// Missing are the earlier loops whose mail has left the export.
	Missing []ledger.Gap `json:"-"`
}

func baselinePath(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+".changes.json")
}

// BaselineOf compares a report with the bundle in dir that it is about to replace.
// It is nil when there is none, or when that is of another mailbox.
func BaselineOf(dir string, r *ledger.Report, mail Mail) *Baseline {
	before, err := report.Load(dir)
	if err != nil || !shareAnIdentity(before.Configuration, r.Configuration) {
		return nil
	}
	changes, missing := Store{Promises: true, Mail: mail}.compare(before, r)
	return &Baseline{Since: before.GeneratedAt, Loops: changes, Missing: loopGaps(missing, ledger.Zone(r.Configuration.Timezone))}
}

func shareAnIdentity(a, b ledger.Configuration) bool {
	return slices.ContainsFunc(a.Identities, func(identity string) bool { return slices.Contains(b.Identities, identity) })
}

// Save keeps the baseline for the bundle that is now in dir. Saving nil forgets the last.
func (b *Baseline) Save(dir string) error {
	path := baselinePath(dir)
	atomicfile.Sweep(filepath.Dir(path), filepath.Base(path))
	if b == nil {
		_ = os.Remove(path) // one that stays belongs to no manifest
		return nil
	}
	manifest, err := os.ReadFile(filepath.Join(dir, report.ManifestFile))
	if err != nil {
		return err
	}
	b.Manifest = digestOf(manifest)
	text, err := json.Marshal(b)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, text)
}

// LoadBaseline returns that of the bundle in dir with this manifest, or nil if it has none.
func LoadBaseline(dir string, manifest []byte) *Baseline {
	var b Baseline
	text, err := os.ReadFile(baselinePath(dir))
	if err != nil || json.Unmarshal(text, &b) != nil || b.Manifest != digestOf(manifest) {
		return nil
	}
	return &b
}

// BaselineIn is LoadBaseline for whatever bundle is in dir.
func BaselineIn(dir string) *Baseline {
	manifest, _ := os.ReadFile(filepath.Join(dir, report.ManifestFile)) // without one it has none
	return LoadBaseline(dir, manifest)
}

func digestOf(manifest []byte) string {
	sum := sha256.Sum256(manifest)
	return hex.EncodeToString(sum[:])
}
