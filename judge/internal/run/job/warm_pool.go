package job

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"localjudge/judge/internal/run/sandbox"
)

// runtimeKey is all that a runtime is started with.
type runtimeKey struct {
	view     *sandbox.View
	settings string
}

// runtimePool keeps the warm runtimes that were used last.
type runtimePool struct {
	// alike bounds the runtimes of one key. More than the cores would gain
	// nothing, and each has to warm up by itself.
	alike int

	mu    sync.Mutex
	turns map[runtimeKey]*semaphore.Weighted
	idle  []*warmRuntime // the most recently used last
}

// keptPrograms are a generator, a validator, a reference, a solution and a checker.
const keptPrograms = 5

func newRuntimePool(jobs int) *runtimePool {
	return &runtimePool{alike: min(jobs, runtime.NumCPU()), turns: map[runtimeKey]*semaphore.Weighted{}}
}

func (p *runtimePool) turnsOf(key runtimeKey) *semaphore.Weighted {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.turns[key] == nil {
		p.turns[key] = semaphore.NewWeighted(int64(p.alike))
	}
	return p.turns[key]
}

// take returns a runtime for j, which must be put back.
func (p *runtimePool) take(ctx context.Context, r *Runner, j Job) (*warmRuntime, error) {
	spec := j.Spec
	key := runtimeKey{spec.View, fmt.Sprint(j.Warm.Host, spec.Env, spec.Links, spec.Limits.Memory, spec.Limits.Stack)}
	if err := p.turnsOf(key).Acquire(ctx, 1); err != nil {
		return nil, err
	}
	if rt := p.takeIdle(key); rt != nil {
		return rt, nil
	}
	rt := &warmRuntime{key: key}
	if err := rt.start(ctx, r, j); err != nil {
		rt.spoiled = true
		p.put(rt)
		return nil, err
	}
	return rt, nil
}

// takeIdle prefers the warmest.
func (p *runtimePool) takeIdle(key runtimeKey) *warmRuntime {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, rt := range slices.Backward(p.idle) {
		if rt.key == key {
			p.idle = slices.Delete(p.idle, i, i+1)
			return rt
		}
	}
	return nil
}

func (p *runtimePool) put(rt *warmRuntime) {
	defer p.turnsOf(rt.key).Release(1)
	if !rt.spoiled {
		rt = p.keep(rt)
	}
	if rt != nil {
		rt.close()
	}
}

// keep returns the runtime that has to make room, if any.
func (p *runtimePool) keep(rt *warmRuntime) (oldest *warmRuntime) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, rt)
	if len(p.idle) > keptPrograms*p.alike {
		oldest = p.idle[0]
		p.idle = slices.Delete(p.idle, 0, 1)
	}
	return oldest
}

// Close ends the warm runtimes. No job may be running.
func (r *Runner) Close() {
	var closing sync.WaitGroup
	for _, rt := range r.runtimes.idle {
		closing.Go(rt.close)
	}
	closing.Wait()
	r.runtimes.idle = nil
}
