//go:build unix

package parser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

func TestLinksAndPipesInAFolderDoNotHang(t *testing.T) {
	outer := fileSet{"mail/Sent/1.eml", letter("a"), "elsewhere/2.eml", letter("b"), "3.eml", letter("no")}.write(t)
	root := filepath.Join(outer, "mail")
	for name, target := range map[string]string{
		"Alias": "Sent", "Sent/cycle": "..", "up": "..", "more": "../elsewhere", "self": "self", "lock": "nowhere", "to-pipe": "pipe",
	} {
		mustSucceed(t, os.Symlink(target, filepath.Join(root, name)))
	}
	mustSucceed(t, syscall.Mkfifo(filepath.Join(root, "pipe"), 0o600))
	h := mustRead(t, root)
	h.wantMail(t, filed{"a": Sent, "b": 0})
	h.wantNoProblem(t)
	if h.OtherFiles != 7 {
		t.Errorf("%d other files", h.OtherFiles)
	}
}

func TestBrokenLinkToMailIsDamage(t *testing.T) {
	root := fileSet{"1.eml", letter("a")}.write(t)
	mustSucceed(t, os.Symlink("unmounted/Sent.mbox", filepath.Join(root, "Sent.mbox")))
	mustRead(t, root).wantOneProblem(t, "Sent.mbox", FileDamaged, "cannot be read")
}

func TestUnreadableFileOrFolderIsDamage(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read everything")
	}
	for _, name := range []string{"b", "b/2.eml"} {
		root := fileSet{"1.eml", letter("a"), "b/2.eml", letter("b")}.write(t)
		locked := filepath.Join(root, name)
		mustSucceed(t, os.Chmod(locked, 0))
		h := mustRead(t, root)
		h.wantMail(t, filed{"a": 0})
		h.wantOneProblem(t, name, FileDamaged, "permission")
		_, err := tryRead(t, Options{}, locked)
		wantFault(t, err, "permission denied", "permissions")
		mustSucceed(t, os.Chmod(locked, 0o700))
	}
}

func TestNamedPipeIsAnInput(t *testing.T) {
	pipe, archive := filepath.Join(t.TempDir(), "pipe"), fileSet{"Sent", mboxOf("a")}.zip(t)
	mustSucceed(t, syscall.Mkfifo(pipe, 0o600))
	written := make(chan error)
	go func() { written <- os.WriteFile(pipe, []byte(archive), 0) }()
	mustRead(t, pipe).wantMail(t, filed{"a": Sent})
	mustSucceed(t, <-written)
}

// fakeReadpst puts a program on PATH that writes one sent message and then runs
// script. The test fails if anything is left in the temporary folder.
func fakeReadpst(t *testing.T, script string) {
	bin, temp := t.TempDir(), t.TempDir()
	program := `#!/bin/sh
while [ "$1" != -o ]; do shift; done
[ "$(head -c 4 "$3")" = '!BDN' ] || exit 8
ls -ld "$2/.." | grep -q '^drwx------' || exit 9
mkdir -p "$2/Outlook/Sent Items"
printf %s '` + letter("a") + `' >"$2/Outlook/Sent Items/1.eml"
` + script
	mustSucceed(t, os.WriteFile(filepath.Join(bin, "readpst"), []byte(program), 0o700))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("TMPDIR", temp)
	t.Cleanup(func() {
		if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
			t.Errorf("left behind: %v, %v", left, err)
		}
	})
}

func TestPSTIsReadThroughReadpst(t *testing.T) {
	fakeReadpst(t, "")
	for kind, content := range map[string]string{"pst": "!BDN", "zip": fileSet{"a.pst", "!BDN"}.zip(t)} {
		h := mustRead(t, savedAs(t, "-mail", content))
		h.wantMail(t, filed{"a": Sent})
		h.wantNoProblem(t)
		if s := h.Sources[0]; s.Kind != kind || s.Size != int64(len(content)) {
			t.Errorf("got %+v", s)
		}
	}
}

func TestFailedReadpstYieldsWhatItWrote(t *testing.T) {
	fakeReadpst(t, `echo "bad block in $3"; exit 1`)
	h := mustRead(t, savedAs(t, "a.pst", "!BDN"))
	h.wantMail(t, filed{"a": Sent})
	h.wantOneProblem(t, "", FileDamaged, "bad block in a.pst")
}

func TestWhatReadpstLosesWithSuccessIsDamage(t *testing.T) {
	for script, reason := range map[string]string{
		`printf '\t"Inbox" - 1 items done, 2 items skipped.\n'`:                `2 in "Inbox"`,
		`printf '\t"Inbox" - 4 items done, 0 items skipped.\n'`:                "failed to write 3",
		`printf '\n--boundary-LibPST-1_-_-\n' >>"$2/Outlook/Sent Items/1.eml"`: "failed to write 1",
	} {
		fakeReadpst(t, script)
		mustRead(t, savedAs(t, "a.pst", "!BDN")).wantOneProblem(t, "", FileDamaged, reason)
	}
}

func TestTasksAndContactsInAPSTAreNoDamage(t *testing.T) {
	fakeReadpst(t, `: >"$2/1.vcf"; printf 'Processing Folder "Tasks"\n\t"Tasks" - 0 items done, 9 items skipped.\n\t"Outlook" - 3 items done, 0 items skipped.\n'`)
	mustRead(t, savedAs(t, "a.pst", "!BDN")).wantNoProblem(t)
}

func TestMailLeftByAKilledRunIsSwept(t *testing.T) {
	temp := fileSet{"openloops-pst-1/mail/1.eml", letter("a"), "openloops-pst-2/mail/1.eml", letter("a"), "other/mail/1.eml", letter("a")}.write(t)
	input := savedAs(t, "a.eml", letter("a"))
	t.Setenv("TMPDIR", temp)
	running := flock.New(filepath.Join(temp, "openloops-pst-2", "lock"))
	mustSucceed(t, running.Lock())
	mustRead(t, input)
	mustSucceed(t, running.Close())
	if left, _ := os.ReadDir(temp); len(left) != 2 || left[0].Name() != "openloops-pst-2" {
		t.Errorf("left: %v", left)
	}
}

func TestPSTShorterThanItsHeaderSaysIsCutOff(t *testing.T) {
	fakeReadpst(t, "")
	file := append([]byte("!BDN"), make([]byte, 508)...)
	file[10], file[185] = 23, 2 // the Unicode format, and 512 bytes
	mustRead(t, savedAs(t, "a.pst", string(file))).wantNoProblem(t)
	mustRead(t, savedAs(t, "a.pst", string(file[:500]))).wantOneProblem(t, "", FileDamaged, "cut off")
}

func TestCancelStopsReadpstAndRemovesItsFiles(t *testing.T) {
	started := filepath.Join(t.TempDir(), "started")
	mustSucceed(t, syscall.Mkfifo(started, 0o600))
	fakeReadpst(t, "echo >'"+started+"'; exec sleep 600")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		if _, err := os.ReadFile(started); err != nil {
			t.Error(err)
		}
	}()
	if _, err := Read(ctx, []string{savedAs(t, "a.pst", "!BDN")}, Options{}, func(*Message) {}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRealReadpstRefusesADamagedPST(t *testing.T) {
	if _, err := exec.LookPath("readpst"); err != nil {
		t.Skip("readpst is not installed")
	}
	_, err := tryRead(t, Options{}, savedAs(t, "a.pst", "!BDN"+strings.Repeat("\x00", 1000)))
	// It gets as far as the file, so it has accepted every option.
	wantFault(t, err, "Error opening File", "scanpst")
}
