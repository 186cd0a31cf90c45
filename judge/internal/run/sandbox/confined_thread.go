//go:build linux || darwin

package sandbox

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"localjudge/judge/internal/base/stopwatch"
	"localjudge/judge/internal/run/sandbox/confine"
	"localjudge/judge/internal/run/sandbox/proc"
)

// serveConfined confines its thread to one view, and then takes requests from its
// own socket until that closes. Programs inherit the confinement at no cost, and a
// short run wakes no other thread. Those stay free to measure, kill and clean up.
func (s *server) serveConfined(socket *wire, view *View) {
	defer socket.close()
	unconfinable := s.confine(view)
	for {
		var ask request
		fds, err := socket.receive(&ask)
		if err != nil {
			return
		}
		var outcome Outcome
		stdio, outputs := fds[:len(fds)-ask.Outputs], fds[len(fds)-ask.Outputs:]
		closeStdio := func() {
			closeAll(stdio)
			stdio = nil
		}
		err = unconfinable
		if err == nil {
			outcome, err = s.run(ask, view, stdio, outputs, closeStdio)
		}
		closeStdio()
		closeAll(outputs)
		answer(socket, outcome, err)
	}
}

func closeAll(fds []int) {
	for _, fd := range fds {
		unix.Close(fd)
	}
}

// confine binds the calling goroutine to its thread for good, so that both end
// together.
func (s *server) confine(view *View) error {
	runtime.LockOSThread()
	if s.jail == nil {
		return nil
	}
	var signals confine.Vetter
	if s.untraced {
		signals = staysInTree
	}
	return s.jail.Enter(view, signals)
}

// onMainThread runs task on a thread that is not confined, and the only one
// from which macOS lets the limit on the stack be lowered.
func (s *server) onMainThread(task func() error) error {
	result := make(chan error)
	s.tasks <- func() { result <- task() }
	return <-result
}

func (s *server) run(ask request, view *View, stdio, outputs []int, onStart func()) (Outcome, error) {
	s.running.Lock()
	defer s.running.Unlock()
	spec := ask.Spec
	if !s.hasLimits(spec.Limits) || !s.folder.readyFor(spec.Links) {
		if err := s.onMainThread(func() error { return s.prepare(spec) }); err != nil {
			return Outcome{}, err
		}
	}

	attr := &syscall.ProcAttr{Dir: s.folder.path, Env: append(spec.Env, "HOME="+s.folder.path, "TMPDIR="+s.folder.path)}
	for _, fd := range stdio {
		attr.Files = append(attr.Files, uintptr(fd))
	}
	files := s.folder.addFiles
	if dir := view.Writable; dir != "" {
		attr.Dir = dir
		files = func(sizes proc.FileSizes) {
			s.folder.addFiles(sizes)
			addFiles(sizes, dir)
		}
	}
	var input unix.Stat_t
	if err := unix.Fstat(stdio[0], &input); err != nil {
		return Outcome{}, os.NewSyscallError("fstat", err)
	}
	start := time.Now()
	pid, err := s.spawn(spec.Args, attr)
	if err != nil {
		return Outcome{}, &os.PathError{Op: "start", Path: spec.Args[0], Err: err}
	}
	onStart()
	wall := wallMeter{watch: stopwatch.Start(), outputs: outputs}
	t := newTree(pid, start, spec.Limits, wall, memoryMeter{input: proc.NewFileID(input.Dev, input.Ino), addFiles: files})
	s.sampler.watch(ask.Run, t)
	s.follow(t)
	outcome := t.finish()
	s.sampler.release()
	outcome.Untraced = s.untraced
	if !s.folder.touched {
		return outcome, nil
	}
	return outcome, s.onMainThread(func() (err error) {
		if outcome.Exceeded == "" && !outcome.Succeeded() && s.level != Namespaces {
			err = s.folder.checkRoom()
		}
		return errors.Join(err, s.folder.empty())
	})
}
