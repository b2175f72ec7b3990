package home

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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
		err = settings.decode(data)
	}
	switch {
	case settings.Version > settingsVersion:
		return settings, fault.New("%s is from a newer openloops", h.settingsPath()).Try("install the newer release")
	case err != nil:
		return settings, h.BadSettings(fault.Bare(err))
	}
	return settings, nil
}

func (s *Settings) decode(data []byte) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	// A Decoder stops at the end of the first value, and does not say where a slip is.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(s)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf(`%s has the wrong type (%s), where {"version": 1, "flags": ["--max-age=90d"]} would do`, cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	return err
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
