//go:build unix

package tree

import (
	"io"
	"syscall"
)

// Open opens a file for reading in one system call, where os.Open makes six to
// learn that a file cannot be polled. It does not wait if the file has become
// a pipe since it was listed.
func Open(name string) (io.ReadCloser, error) {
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

func (f file) Close() error { return syscall.Close(int(f)) }
