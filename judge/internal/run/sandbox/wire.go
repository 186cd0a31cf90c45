//go:build linux || darwin

package sandbox

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"localjudge/judge/internal/base/stopwatch"
)

// wire carries length-prefixed messages, with descriptors attached, over a
// stream socket. It blocks its thread: going through the runtime's poller would
// hand each case from thread to thread, and package net would link the C library.
type wire struct {
	fd      int
	out, in []byte
	rights  []byte
	yielded time.Time
}

const (
	headerSize = 4
	maxFiles   = 6 // in one message
)

func newWire(fd int) *wire {
	return &wire{fd: fd, in: make([]byte, 4<<10), rights: make([]byte, unix.CmsgSpace(maxFiles*4))}
}

// newWirePair returns a wire, and the socket at its other end.
func newWirePair() (ours *wire, theirs *os.File, err error) {
	// macOS cannot make a socket close-on-exec in one step.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	return newWire(fds[0]), os.NewFile(uintptr(fds[1]), "socket"), nil
}

func (w *wire) close() { unix.Close(w.fd) }

func (w *wire) send(m message, fds ...int) error {
	c := codec{data: append(w.out[:0], make([]byte, headerSize)...)}
	m.code(&c)
	w.out = c.data
	binary.LittleEndian.PutUint32(w.out, uint32(len(w.out)-headerSize))
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	for rest := w.out; len(rest) > 0; {
		n, err := unix.SendmsgN(w.fd, rest, rights, nil, 0)
		if err == unix.EINTR {
			continue
		} else if err != nil {
			return os.NewSyscallError("sendmsg", err)
		}
		rest, rights = rest[n:], nil
	}
	return nil
}

// receive never reads past its message, whose descriptors must not be mixed up
// with those of the next.
func (w *wire) receive(m message) (fds []int, err error) {
	if fds, err = w.readFull(w.in[:headerSize]); err != nil {
		return nil, err
	}
	size := int(binary.LittleEndian.Uint32(w.in[:headerSize]))
	w.in = slices.Grow(w.in[:0], size)
	if _, err := w.readFull(w.in[:size]); err != nil {
		return nil, err
	}
	m.code(&codec{data: w.in[:size], reading: true})
	w.yield()
	return fds, nil
}

// yield keeps the runtime's monitor asleep. That takes the processor from a
// goroutine that has not yielded for 10 ms, and then wakes fifty times to watch.
func (w *wire) yield() {
	if now := time.Now(); now.Sub(w.yielded) > 5*time.Millisecond {
		if !w.yielded.IsZero() {
			runtime.Gosched()
		}
		w.yielded = now
	}
}

func (w *wire) readFull(buffer []byte) (fds []int, err error) {
	for len(buffer) > 0 {
		n, rightsSize, _, _, err := unix.Recvmsg(w.fd, buffer, w.rights, receiveCloseOnExec)
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case err != nil:
			return nil, os.NewSyscallError("recvmsg", err)
		case n == 0:
			return nil, io.EOF
		case rightsSize > 0:
			if fds, err = parseRights(w.rights[:rightsSize]); err != nil {
				return nil, os.NewSyscallError("receive descriptors", err)
			}
		}
		buffer = buffer[n:]
	}
	return fds, nil
}

func parseRights(control []byte) ([]int, error) {
	messages, err := unix.ParseSocketControlMessage(control)
	if err != nil {
		return nil, err
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if receiveCloseOnExec == 0 {
		for _, fd := range fds {
			unix.CloseOnExec(fd)
		}
	}
	return fds, err
}

// readyWithin waits until receive would not, or until the time is up.
func (w *wire) readyWithin(limit time.Duration) bool {
	for watch := stopwatch.Start(); limit > 0; limit -= watch.Step() {
		timeout := min(limit+time.Millisecond-1, stopwatch.Interval).Milliseconds()
		n, err := unix.Poll([]unix.PollFd{{Fd: int32(w.fd), Events: unix.POLLIN}}, int(timeout))
		if err != unix.EINTR && n != 0 {
			return true
		}
	}
	return false
}

// await is receive, for a limited time.
func (w *wire) await(m message, limit time.Duration) error {
	if !w.readyWithin(limit) {
		return os.ErrDeadlineExceeded
	}
	_, err := w.receive(m)
	return err
}
