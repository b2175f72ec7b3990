package worklist

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"openloops/internal/base/atomicfile"
	"openloops/internal/base/fault"
)

const settingsVersion = 1

type settingsFile struct {
	Version int `json:"version"`
	Settings
}

// LoadSettings reads a file that Save wrote, or that a person typed.
func LoadSettings(path string) (Settings, error) {
	data, err := readFile(path)
	if err != nil {
		return Settings{}, Errorf(InvalidArguments, "cannot read the --settings file: %v", fault.Bare(err))
	}
	settings, err := parseSettings(data)
	if e, ok := errors.AsType[*Error](err); ok {
		return Settings{}, Errorf(InvalidArguments, "in the --settings file: %s", e.Message)
	}
	return settings, err
}

// Save writes the settings to path. It replaces only an earlier settings file,
// so that a slip of the hand cannot destroy the list itself.
func (s Settings) Save(path string) error {
	if !replaceable(path) {
		return Errorf(InvalidArguments, "--save-settings names a file that exists and does not hold settings; choose another name")
	}
	var data bytes.Buffer
	if err := writeJSON(&data, settingsFile{settingsVersion, s}); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	err := atomicfile.Write(path, data.Bytes())
	if err == nil {
		return nil
	}
	code := InternalError
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		code = InvalidArguments
	}
	return Errorf(code, "cannot write the --save-settings file: %v", fault.Bare(err))
}

func replaceable(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return true // nothing is there, or writing will fail and say why
	}
	if !info.Mode().IsRegular() {
		return false
	}
	_, err = LoadSettings(path)
	return err == nil || info.Size() == 0
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadAll(file)
}

func parseSettings(data []byte) (Settings, error) {
	text, _, err := decode(data, Settings{})
	if err != nil {
		return Settings{}, Errorf(InvalidArguments, "the text is not UTF-8 or UTF-16; save it as UTF-8")
	}
	// The version comes first, since a later one may have keys that this one does not know.
	var file settingsFile
	if err := json.Unmarshal([]byte(text), &file); err != nil && file.Version <= settingsVersion {
		return Settings{}, jsonError(err, text)
	}
	if file.Version != settingsVersion {
		return Settings{}, Errorf(InvalidArguments, `this release reads only "version": %d; write the file again with --save-settings`, settingsVersion)
	}
	exact := json.NewDecoder(strings.NewReader(text))
	exact.DisallowUnknownFields()
	if exact.Decode(&file) != nil {
		return Settings{}, Errorf(InvalidArguments, "a key is not known; the keys are version, separator, encoding, date_order, strict, map, status_map and format")
	}
	return Settings{}.With(file.Settings)
}

// jsonError names the line and the fault without quoting the file, which may be a list given by mistake.
func jsonError(err error, text string) error {
	line := func(offset int64) int { return strings.Count(text[:max(offset-1, 0)], "\n") + 1 }
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Errorf(InvalidArguments, "a value has the wrong type; version is a number, strict is true or false, the maps are objects and all else is text").at(line(e.Offset), 0)
	}
	problem := Errorf(InvalidArguments, "this is not valid JSON; look for a comment, a curly or single quote, or a comma too many or too few")
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return problem.at(line(e.Offset), 0)
	}
	return problem
}
