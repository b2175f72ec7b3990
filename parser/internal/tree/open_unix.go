//go:build unix

package tree

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// Open opens a file for reading in one system call, where os.Open makes six to
// learn that a file cannot be polled. It does not wait if the file has become
// a pipe since it was listed.
func Open(name string) (File, error) {
	for {
		fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
		if err == nil {
			return file(fd), nil
		}
		if err != syscall.EINTR {
			return nil, err
		}
	}
}

type file int

func (f file) Read(p []byte) (int, error) {
	for {
		n, err := syscall.Read(int(f), p)
		switch {
		case err == syscall.EINTR:
		case err != nil:
			return 0, err
		case n == 0 && len(p) > 0:
			return 0, io.EOF
		default:
			return n, nil
		}
	}
}

func (f file) ReadAt(p []byte, offset int64) (total int, err error) {
	for total < len(p) {
		n, err := syscall.Pread(int(f), p[total:], offset+int64(total))
		switch {
		case err == syscall.EINTR:
		case err != nil:
			return total, err
		case n == 0:
			return total, io.EOF
		default:
			total += n
		}
	}
	return total, nil
}

func (f file) Stamp() Stamp {
	var stat unix.Stat_t
	if unix.Fstat(int(f), &stat) != nil {
		return Stamp{}
	}
	return Stamp{stat.Size, stat.Mtim.Nano()}
}

func (f file) Close() error { return syscall.Close(int(f)) }
