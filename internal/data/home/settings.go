package home

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"openloops/internal/base/atomicfile"
	"openloops/internal/base/fault"
	"openloops/internal/data/store"
)

const settingsVersion = 1

// Settings are what a home remembers.
type Settings struct {
	Version int `json:"version"`
	// Store is a server's URL with no password, or "" for the home's own file.
	Store string `json:"store,omitempty"`
	// Flags are the flags of earlier updates, as "--name=value".
	Flags []string `json:"flags"`
}

func (h Home) settingsPath() string { return h.path("settings.json") }

// Settings reads them. A new home has none.
func (h Home) Settings() (Settings, error) {
	settings := Settings{Version: settingsVersion, Flags: []string{}}
	data, err := os.ReadFile(h.settingsPath())
	if errors.Is(err, fs.ErrNotExist) {
		return settings, nil
	}
	if err == nil {
		decoder := json.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&settings)
	}
	switch {
	case settings.Version > settingsVersion:
		return settings, fault.New("%s is from a newer openloops", h.settingsPath()).Try("install the newer release")
	case err != nil:
		return settings, h.BadSettings(fault.Bare(err))
	}
	return settings, nil
}

// BadSettings is the error for a settings file that cannot be used.
func (h Home) BadSettings(cause error) error {
	return fault.New("cannot use %s: %w", h.settingsPath(), cause).Try("mend it, or delete it and give your flags to `openloops update` again")
}

// Remember writes the settings, without any password.
func (h Home) Remember(settings Settings) (err error) {
	if settings.Store != "" {
		if settings.Store, err = store.WithoutPassword(settings.Store); err != nil {
			return err
		}
	}
	data, err := json.MarshalIndent(settings, "", "  ")
	if err == nil {
		err = atomicfile.Write(h.settingsPath(), append(data, '\n'))
	}
	if err != nil {
		return fault.New("cannot write %s: %w", h.settingsPath(), fault.Bare(err)).Try("free some disk space")
	}
	return nil
}
