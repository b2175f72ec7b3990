// Package home is the folder in which openloops keeps a person's settings, store,
// decisions and report, so that they need no export, flags or working folder.
package home

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"

	"openloops/internal/base/fault"
	"openloops/internal/data/store"
)

// Home is the absolute path of one. It may not exist yet.
type Home string

// Find returns the home that was named, or else $OPENLOOPS_HOME, or else the system's place for it.
func Find(named string) (Home, error) {
	dir := cmp.Or(named, os.Getenv("OPENLOOPS_HOME"))
	if dir == "" {
		data, err := dataDir()
		if err != nil {
			return "", fault.New("cannot tell where to keep the home: %w", err).Try("--home FOLDER")
		}
		dir = filepath.Join(data, "openloops")
	}
	dir, err := filepath.Abs(dir)
	return Home(dir), err
}

// dataDir is not roamed between machines on Windows, nor taken for settings on Linux.
func dataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%
	case "darwin":
		return os.UserConfigDir() // Application Support
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	dir, err := os.UserHomeDir()
	return filepath.Join(dir, ".local", "share"), err
}

// Of returns the home whose report is in this folder, if it is one's.
func Of(reportDir string) (Home, bool) {
	dir, err := filepath.Abs(reportDir)
	h := Home(filepath.Dir(dir))
	if err != nil || h.ReportDir() != dir || !h.Exists() {
		return "", false
	}
	// Other programs keep a settings.json too.
	_, err = os.Stat(h.StorePath())
	settings, _ := h.Settings()
	return h, err == nil || store.IsServer(settings.Store)
}

func (h Home) path(name string) string { return filepath.Join(string(h), name) }

// ReportDir is where an update writes its bundle.
func (h Home) ReportDir() string { return h.path("report") }

// StatePath is the file of the owner's decisions.
func (h Home) StatePath() string { return h.path("state.json") }

// Exists reports whether anything has been added to it.
func (h Home) Exists() bool {
	_, err := os.Stat(h.settingsPath())
	return err == nil
}

// Make creates the folder, for its owner alone.
func (h Home) Make() error {
	if err := os.MkdirAll(string(h), 0o700); err != nil {
		return fault.New("cannot make the home %s: %w", h, fault.Bare(err)).Try("another --home")
	}
	return nil
}

// StorePath is the home's own store, which it has unless a server holds its mail.
func (h Home) StorePath() string { return h.path("store.db") }

// OpenStore opens the store that is given, or else the server in the settings, or else the home's own file.
func (h Home) OpenStore(ctx context.Context, target string) (*store.Store, error) {
	settings, err := h.Settings()
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, cmp.Or(target, settings.Store, h.StorePath()))
}
