package main

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"openloops/scripts/internal/mailgen"
)

// memberName is where Takeout puts the mail in its archives.
const memberName = "Takeout/Mail/All mail Including Spam and Trash.mbox"

// input is mail on disk, made when it is first needed.
type input struct {
	path string
	// generate is nil for mail of the user's own.
	generate func(path string) (mailgen.Counts, error)
}

// prepare makes the input unless an earlier run finished it, and returns what was planted.
func (in input) prepare() (counts mailgen.Counts, err error) {
	if in.generate == nil {
		_, err = os.Stat(in.path)
		return counts, err
	}
	countsPath := in.path + ".json" // written last
	if saved, err := os.ReadFile(countsPath); err == nil && exists(in.path) && json.Unmarshal(saved, &counts) == nil {
		return counts, nil
	}
	if err := os.MkdirAll(filepath.Dir(in.path), 0o700); err != nil {
		return counts, err
	}
	_ = os.Remove(countsPath) // it would vouch for a file left half made
	if counts, err = in.generate(in.path); err != nil {
		return counts, err
	}
	saved, _ := json.Marshal(counts)
	return counts, os.WriteFile(countsPath, saved, 0o600)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// size is the number of bytes in the input's files.
func (in input) size() (total int64) {
	_ = filepath.Walk(in.path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			total += info.Size()
		}
		return nil
	})
	return total
}

func (b *bench) mbox(name string, size int, mail func(int) mailgen.Mail) input {
	size = b.scaled(size)
	return input{filepath.Join(b.inputs, fmt.Sprintf("%s-%d.mbox", name, size)), func(path string) (counts mailgen.Counts, err error) {
		err = create(path, func(w io.Writer) error {
			counts, err = mail(size).WriteMbox(w)
			return err
		})
		return counts, err
	}}
}

func (b *bench) maildir(size int, mail func(int) mailgen.Mail) input {
	size = b.scaled(size)
	return input{filepath.Join(b.inputs, fmt.Sprintf("maildir-%d", size)), mail(size).WriteMaildir}
}

func (b *bench) slack(size int) input {
	size = b.scaled(size)
	return input{filepath.Join(b.inputs, fmt.Sprintf("slack-%d.zip", size)), func(path string) (counts mailgen.Counts, err error) {
		err = create(path, func(w io.Writer) error {
			counts, err = mailgen.WriteSlack(w, size)
			return err
		})
		return counts, err
	}}
}

// packed is an archive that holds the mbox.
func (b *bench) packed(mbox input, extension string, pack func(w io.Writer, member io.Reader, size int64) error) input {
	return input{mbox.path + extension, func(path string) (mailgen.Counts, error) {
		counts, err := mbox.prepare()
		if err != nil {
			return counts, err
		}
		member, err := os.Open(mbox.path)
		if err != nil {
			return counts, err
		}
		defer func() { _ = member.Close() }()
		return counts, create(path, func(w io.Writer) error { return pack(w, member, mbox.size()) })
	}}
}

// create writes a file and syncs it, so that writing it back does not disturb the timing.
func create(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(file, 256<<10)
	return errors.Join(write(buffer), buffer.Flush(), file.Sync(), file.Close())
}

func writeZip(w io.Writer, member io.Reader, _ int64) error {
	archive := zip.NewWriter(w)
	content, err := archive.Create(memberName)
	if err != nil {
		return err
	}
	_, err = io.Copy(content, member)
	return errors.Join(err, archive.Close())
}

func writeTgz(w io.Writer, member io.Reader, size int64) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	if err := archive.WriteHeader(&tar.Header{Name: memberName, Size: size, Mode: 0o600}); err != nil {
		return err
	}
	_, err := io.Copy(archive, member)
	return errors.Join(err, archive.Close(), compressed.Close())
}
