// Package pst unpacks Outlook's .pst and .ost files with readpst, from libpst.
package pst

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// ErrNoReadpst means that the program is not on PATH.
var ErrNoReadpst = errors.New("readpst is not installed")

// DeclaredSize returns the size that a PST's header gives the file (ibFileEof in
// MS-PST §2.2.2.5), or 0.
func DeclaredSize(head []byte) int64 {
	const versionAt, ansiSizeAt, unicodeSizeAt = 10, 168, 184
	if len(head) < unicodeSizeAt+8 {
		return 0
	}
	switch binary.LittleEndian.Uint16(head[versionAt:]) {
	case 14, 15:
		return int64(binary.LittleEndian.Uint32(head[ansiSizeAt:]))
	case 23:
		return int64(binary.LittleEndian.Uint64(head[unicodeSizeAt:]))
	}
	return 0
}

// Unpack writes the messages of a PST as files in a private temporary folder,
// calls use with it, and removes it. readpst must seek, so it is given file, or
// if that is "" a copy of content. When readpst fails part of the way, use sees
// what it wrote and Unpack returns the failure.
func Unpack(ctx context.Context, file string, content io.Reader, use func(dir string)) (err error) {
	program, err := exec.LookPath("readpst")
	if err != nil {
		return ErrNoReadpst
	}
	temp, err := os.MkdirTemp("", "openloops-pst-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()

	if file == "" {
		file = filepath.Join(temp, "Outlook.pst")
		err = spool(file, content)
	} else {
		file, err = filepath.Abs(file) // so that it cannot pass for an option
	}
	out := filepath.Join(temp, "mail")
	if err = errors.Join(err, os.Mkdir(out, 0o700)); err != nil {
		return err
	}
	err = run(ctx, program, file, out)
	if ctx.Err() == nil {
		use(out)
	}
	return err
}

func spool(name string, content io.Reader) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}

func run(ctx context.Context, program, file, out string) error {
	cmd := exec.CommandContext(ctx, program,
		"-q", "-e", "-t", "e", // mail only, a file for each message
		"-D",      // Deleted Items too: an answer there still settles a loop
		"-8",      // UTF-8 where the PST has it
		"-b",      // no RTF copy of the body as an attachment
		"-j", "0", // no child processes, which a cancel would leave writing
		"-o", out, file)
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	if said := lastLine(output); said != "" {
		return fmt.Errorf("readpst failed: %s", strings.ReplaceAll(said, file, filepath.Base(file)))
	}
	return fmt.Errorf("readpst failed: %w", err)
}

func lastLine(output []byte) string {
	output = bytes.TrimSpace(output)
	return strings.ToValidUTF8(string(output[bytes.LastIndexByte(output, '\n')+1:]), "\ufffd")
}
