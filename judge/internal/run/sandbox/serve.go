//go:build linux || darwin

package sandbox

import (
	"cmp"
	"errors"
	"math"
	"os"
	"runtime"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"localjudge/judge/internal/base/files"
	"localjudge/judge/internal/run/sandbox/cgroup"
	"localjudge/judge/internal/run/sandbox/confine"
)

// ServeIfWorker never returns in a process that a Pool started. Every binary
// that opens a Pool, tests included, must call it first.
func ServeIfWorker() { serveIfWorker(unix.Setrlimit) }

func serveIfWorker(setrlimit func(int, *unix.Rlimit) error) {
	cgroup.ServeIfJanitor()
	if len(os.Args) != 3 || os.Args[0] != workerName {
		return
	}
	// The main thread stands for the process in /proc and can never exit, so
	// it must not be confined.
	runtime.LockOSThread()
	const socketFD = 3
	s := &server{level: Level(os.Args[1]), dir: os.Args[2], setrlimit: setrlimit, tasks: make(chan func())}
	s.serve(newWire(socketFD))
	syscall.Exit(0)
}

// server is the worker process's side.
type server struct {
	level   Level
	dir     string
	jail    confine.Jail // nil at the process level
	sampler *sampler
	// untraced says that the host refuses ptrace.
	untraced  bool
	setrlimit func(resource int, limit *unix.Rlimit) error
	// tasks are run by the main thread.
	tasks chan func()

	// running is held by the thread that has a run, and guards what follows.
	running sync.Mutex
	folder  *folder
	limits  Limits // those that the process's rlimits were last set for
}

// serve returns once the judge is gone.
func (s *server) serve(socket *wire) {
	err := s.setUp()
	answer(socket, Outcome{}, err)
	if err != nil {
		return
	}
	s.sampler = newSampler()
	dropSignalHandlers()
	go s.serveControl(socket)
	for task := range s.tasks {
		task()
	}
}

func (s *server) serveControl(socket *wire) {
	defer close(s.tasks)
	for {
		var o controlMessage
		fds, err := socket.receive(&o)
		switch {
		case err != nil:
			s.sampler.cancel(math.MaxInt64)
			s.running.Lock()
			if s.level != Namespaces { // There the folder vanishes with the worker.
				_ = files.Wipe(s.folder.parent) // The judge, or the next one, sweeps the rest.
			}
			return
		case len(fds) > 0:
			go s.serveConfined(newWire(fds[0]), &o.View)
		default:
			s.sampler.cancel(o.Cancel)
		}
		usage := s.sampler.usage(o.Measure)
		usage.Littered = usage.Littered || o.Measure && !s.folder.untouched()
		_ = socket.send(&usage) // A judge that is gone shows at the next receive.
	}
}

func answer(socket *wire, outcome Outcome, err error) {
	r := reply{Outcome: outcome}
	if err != nil {
		r.Error = err.Error()
	}
	_ = socket.send(&r) // A judge that is gone shows at the next receive.
}

func (s *server) setUp() (err error) {
	// Few descriptors bound both what pipes can hold and the cost of a sample.
	const maxOpenFiles = 1024
	err = errors.Join(closeInheritedOnExec(), adoptOrphans(),
		s.setSoftLimit(unix.RLIMIT_CORE, noCoreDumps), s.setSoftLimit(unix.RLIMIT_NOFILE, maxOpenFiles))
	if err != nil {
		return err
	}
	s.folder = newFolder(s.dir)
	switch s.level {
	case Namespaces:
		s.jail, err = confine.NewNamespaces(s.dir, s.folder.parent, s.folder.path)
	case Landlock:
		s.jail, err = confine.NewLandlock(s.folder.parent)
	}
	if err == nil {
		err = os.MkdirAll(s.folder.parent, 0o700)
	}
	if err != nil {
		return err
	}
	// Some hosts refuse ptrace only to a thread without capabilities.
	probed := make(chan error)
	go func() {
		var err error
		runtime.LockOSThread()
		if s.jail != nil {
			err = confine.DropPrivileges()
		}
		s.untraced = err == nil && ptraceRefused()
		probed <- err
	}()
	if s.jail != nil {
		err = s.jail.Try()
	}
	return cmp.Or(err, <-probed)
}

func (s *server) hasLimits(limits Limits) bool {
	return limits.Stack == s.limits.Stack && limits.Memory == s.limits.Memory
}

// prepare does what a confined thread may not, before a run that needs it.
func (s *server) prepare(spec Spec) error {
	if err := s.applyLimits(spec.Limits); err != nil {
		return err
	}
	if err := s.folder.prepare(spec.Links); err != nil {
		return &scratchError{err}
	}
	return nil
}

// applyLimits sets the worker's own limits for the program to inherit: set
// after the start, they would lose the race against it.
func (s *server) applyLimits(limits Limits) error {
	if s.hasLimits(limits) {
		return nil
	}
	s.limits = Limits{}
	err := errors.Join(
		s.setSoftLimit(unix.RLIMIT_STACK, uint64(max(limits.Stack, leastStack))&^0xffff),
		s.setSoftLimit(unix.RLIMIT_FSIZE, uint64(limits.Memory+headroom)))
	if err == nil && s.jail != nil {
		err = s.jail.CapFolder(limits.Memory + headroom)
	}
	if err == nil {
		s.limits = limits
	}
	return err
}

func (s *server) setSoftLimit(resource int, value uint64) error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return os.NewSyscallError("getrlimit", err)
	}
	limit.Cur = min(value, limit.Max)
	return os.NewSyscallError("setrlimit", s.setrlimit(resource, &limit))
}

// closeInheritedOnExec keeps descriptors that the user's shell left open, such
// as one for a token, from reaching programs.
func closeInheritedOnExec() error {
	dir, err := os.Open(ownDescriptors)
	if err != nil {
		return err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	for _, name := range names {
		if fd, err := strconv.Atoi(name); err == nil {
			unix.CloseOnExec(fd)
		}
	}
	return err
}
