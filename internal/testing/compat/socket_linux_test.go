package compat

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func init() { modes["no-sockets"] = forbidSockets }

// forbidSockets has the kernel kill this process, or any child, that asks for a socket.
func forbidSockets() error {
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the system call's number
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_SOCKET, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_KILL_PROCESS},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := errors.Join(unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}), unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}

func TestReadingOpensNoSocket(t *testing.T) {
	dir := exportFolder(t)
	if probe := runAs(t, "no-sockets", dir, "--version"); strings.HasPrefix(probe.stderr, "cannot prepare") {
		t.Skip("this kernel has no seccomp filters: " + probe.stderr)
	}
	for _, c := range readingCommands {
		if got := runAs(t, "no-sockets", dir, c.args...); got.code != c.code {
			t.Errorf("%v: exit %d, want %d\n%s", c.args, got.code, c.code, got.stderr)
		}
	}
	// The control: the filter does stop a command that listens.
	if got := runAs(t, "no-sockets", dir, "serve"); got.code != -1 {
		t.Errorf("serve was not killed: exit %d\n%s", got.code, got.stderr)
	}
}
