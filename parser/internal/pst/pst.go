// Package pst unpacks Outlook's .pst and .ost files with readpst, from libpst.
package pst

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
func Unpack(ctx context.Context, file string, content io.Reader, use func(dir string)) (lost Losses, err error) {
	program, err := exec.LookPath("readpst")
	if err != nil {
		return lost, ErrNoReadpst
	}
	temp, err := newScratch()
	if err != nil {
		return lost, err
	}
	defer func() { err = errors.Join(err, temp.remove()) }()

	if file == "" {
		file = filepath.Join(temp.dir, "Outlook.pst")
		err = spool(file, content)
	} else {
		file, err = filepath.Abs(file) // so that it cannot pass for an option
	}
	if err != nil {
		return lost, err
	}
	said, failed := run(ctx, program, file, temp.mail())
	if ctx.Err() != nil {
		return lost, ctx.Err()
	}
	lost, err = audit(said, temp.mail())
	use(temp.mail())
	return lost, cmp.Or(failed, err)
}

func spool(name string, content io.Reader) error {
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}

// run asks for every kind of item, since readpst counts those that are filtered
// out together with those that it cannot read.
func run(ctx context.Context, program, file, out string) (output []byte, err error) {
	cmd := exec.CommandContext(ctx, program,
		"-e",      // a file for each message
		"-D",      // Deleted Items too: an answer there still settles a loop
		"-8",      // UTF-8 where the PST has it
		"-j", "0", // no child processes, which a cancel would leave writing
		"-o", out, file)
	cmd.WaitDelay = time.Second
	if output, err = cmd.CombinedOutput(); err == nil {
		return output, nil
	}
	if said := lastLine(progress.ReplaceAll(output, nil)); said != "" {
		return output, fmt.Errorf("readpst failed: %s", strings.ReplaceAll(said, file, filepath.Base(file)))
	}
	return output, fmt.Errorf("readpst failed: %w", err)
}

// progress matches the lines that are no complaint.
var progress = regexp.MustCompile(`(?m)^(Opening PST file|Processing Folder|\t".* items skipped).*$`)

func lastLine(output []byte) string {
	output = bytes.TrimSpace(output)
	return strings.ToValidUTF8(string(output[bytes.LastIndexByte(output, '\n')+1:]), "\ufffd")
}
