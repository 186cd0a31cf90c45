package job

import (
	"bytes"
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"localjudge/judge/internal/run/sandbox"
)

// Warm says how a job can run in a runtime that is started already, such as a
// JVM. That takes a hundredth of the time, but only a fresh process is exact. So
// a warm run counts only if it ends well and far from its limits; after any other,
// the job runs again in a fresh process.
type Warm struct {
	// Host takes the place of the job's Spec.Args to start the runtime, and
	// Request asks that for the run. Jobs that differ in nothing but Request and
	// their time limits share runtimes.
	Host, Request []string
	Record        *Record
	// goodExits are the exit codes of a run that ends well, if not just 0.
	goodExits []int
}

// EndingWith says which exit codes are those of a run that ends well. w may be nil.
func (w *Warm) EndingWith(codes ...int) *Warm {
	if w != nil {
		w.goodExits = codes
	}
	return w
}

// Record is how one program has fared in warm runtimes.
type Record struct {
	mu sync.Mutex
	// credit must be positive for a run to be warm. It starts at none: many
	// programs, such as most mutants, are never run a second time.
	credit     int
	distrusted bool
	// cheapest is the least CPU time of a fresh run, or 0 before the first.
	cheapest time.Duration
}

// lossCost is how many runs it takes to make up for a runtime that a program has
// cost. One that always does so is then about 3% slower than with none.
const lossCost = 32

// Eager returns the Record of a program that is known to run many times.
func Eager() *Record { return &Record{credit: 2 * lossCost} }

// Distrust keeps the program out of warm runtimes for good.
func (r *Record) Distrust() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.distrusted = true
}

// admits reports whether the next run may be warm.
func (r *Record) admits() (cheapest time.Duration, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.cheapest, r.credit > 0 && !r.distrusted
}

func (r *Record) add(credit int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.credit = min(r.credit+credit, 2*lossCost)
}

func (r *Record) sawFresh(cpu time.Duration) {
	r.add(1)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cheapest == 0 || cpu < r.cheapest {
		r.cheapest = cpu
	}
}

// maxWarmInput, in bytes, is where reading an input outweighs any start.
const maxWarmInput = 4 << 20

// runWarm runs j in a warm runtime, or else in a fresh process.
func (s *Slot) runWarm(ctx context.Context, j Job) (Result, error) {
	record := j.Warm.Record
	if cheapest, ok := record.admits(); ok {
		var input bytes.Buffer
		if j.Stdin != nil {
			if _, err := input.ReadFrom(io.LimitReader(j.Stdin, maxWarmInput)); err != nil {
				return Result{}, err
			}
			j.Stdin = io.MultiReader(bytes.NewReader(input.Bytes()), j.Stdin)
		}
		if input.Len() < maxWarmInput {
			result, counts, err := s.runner.tryWarm(ctx, j, input.Bytes(), cheapest)
			if counts || j.Spec.View.Writable != "" { // What it wrote there stays.
				s.warmed = append(s.warmed, record)
			}
			if counts || err != nil {
				return result, err
			}
		}
	}
	result, err := s.runner.run(ctx, j)
	if err == nil {
		record.sawFresh(result.CPU)
	}
	return result, err
}

// tryWarm leaves j.Stdout untouched unless the run counts. A runtime that cannot
// be had is no error: the fresh process tells of any that matters.
func (r *Runner) tryWarm(ctx context.Context, j Job, input []byte, cheapest time.Duration) (result Result, counts bool, err error) {
	rt, err := r.runtimes.take(ctx, r, j)
	if err != nil {
		j.Warm.Record.add(-lossCost)
		return Result{}, false, ctx.Err()
	}
	defer r.runtimes.put(rt)
	// Times stay comparable with those of fresh processes. A program whose fresh
	// runs were all long has not shown what its start takes.
	start := min(cheapest, 3*rt.startCPU)
	limits := j.Spec.Limits
	// A warm JVM has compiled its library, and can be twice as fast at reading a large input.
	budget := sandbox.Limits{CPU: limits.CPU/3 - start, Wall: limits.Wall / 2, Memory: limits.Memory / 10 * 9}
	outcome, ended := rt.run(ctx, j, input, budget)
	if ctx.Err() != nil {
		return Result{}, false, ctx.Err()
	}
	if rt.spoiled {
		j.Warm.Record.add(-lossCost)
	}
	good := slices.Contains(j.Warm.goodExits, outcome.ExitCode) || j.Warm.goodExits == nil && outcome.ExitCode == 0
	if !ended || !good {
		return Result{}, false, nil
	}
	j.Warm.Record.add(1)
	result.Outcome = outcome
	result.CPU += start
	result.Stderr, err = rt.deliver(j)
	return result, true, err
}
