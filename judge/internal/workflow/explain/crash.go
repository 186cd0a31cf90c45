package explain

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/lang/diagnose"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
)

// toldCrash reads the trace that the failing run wrote by itself. A wrong answer
// has one if a thread died of it, or it was caught.
func (q *inquiry) toldCrash(ctx context.Context) *result.Explanation {
	if q.kit.ReadCrash == nil || q.Failure.Verdict == problem.MLE {
		return nil
	}
	crash := q.kit.ReadCrash(q.Failure.Evidence.RawStderr)
	switch {
	case crash == nil || q.ownFrames(crash.Frames) == nil:
		return nil
	case crash.Kind == diagnose.Recursion && q.kit.LimitsDepth:
		return q.depthLimit(ctx, crash)
	}
	return q.ofCrash(crash)
}

// depthLimit tells a recursion that only met the language's limit from an endless one.
func (q *inquiry) depthLimit(ctx context.Context, told *diagnose.Crash) *result.Explanation {
	crash, verdict := q.check(ctx)
	if crash != nil && crash.Kind == diagnose.Recursion {
		return q.ofCrash(crash)
	}
	frame, _ := commonest(q.ownFrames(told.Frames))
	message := "the recursion passes the interpreter's limit on depth"
	if verdict == problem.AC || verdict == problem.WA {
		message += ", but it ends if that is lifted; raise it with sys.setrecursionlimit, or use a loop"
	} else {
		message += " (" + told.Message + ")"
	}
	return q.point(&result.Explanation{Kind: "recursion-limit", Message: message}, frame, nil)
}

// checkedCrash runs the solution so that a crash tells its place.
func (q *inquiry) checkedCrash(ctx context.Context) *result.Explanation {
	crash, _ := q.check(ctx)
	if crash == nil || !q.bearsOut(crash) {
		return nil
	}
	if crash.Kind == diagnose.Recursion && !q.kit.LimitsDepth {
		return q.unlessFinite(ctx, q.ofCrash(crash))
	}
	return q.ofCrash(crash)
}

// unlessFinite changes e, if the recursion that it calls endless ends with more room.
func (q *inquiry) unlessFinite(ctx context.Context, e *result.Explanation) *result.Explanation {
	if e.Kind != string(diagnose.Recursion) {
		return e
	}
	run := q.run(ctx, rerun{time: checkedFor, memory: max(spareMemory, 2*q.limits.Memory)})
	if run != nil && (run.Verdict == problem.AC || run.Verdict == problem.WA) {
		e.Kind, e.Message = "stack", "the stack grows too deep for the memory limit; with more room the program ends, having used "+units.Size(run.Memory)
	}
	return e
}

// What a checked run gets, of time, and of memory beyond the limit.
const (
	checkedFor  = 5 * time.Second
	spareMemory = units.GiB
)

// check returns the crash, if any, of a run under the language's checker. That run
// has memory to spare, so that a full stack shows as one.
func (q *inquiry) check(ctx context.Context) (*diagnose.Crash, problem.Verdict) {
	if q.kit.ReadCrash == nil {
		return nil, ""
	}
	r := rerun{probe: q.kit.Checker, time: checkedFor, headroom: spareMemory}
	if q.kit.SilentFaults {
		r.memory = 2 * q.limits.Memory // Checked code has larger frames.
	}
	run := q.run(ctx, r)
	if run == nil {
		return nil, ""
	}
	return q.kit.ReadCrash(run.Stderr), run.Verdict
}

// bearsOut reports whether a checked run's crash can be the failing run's. Checked
// code may fill a stack that was ample, and has the time to go on to further faults.
func (q *inquiry) bearsOut(crash *diagnose.Crash) bool {
	verdict := q.Failure.Verdict
	if crash.Kind != diagnose.Recursion {
		return verdict != problem.MLE || crash.Kind == diagnose.Memory || q.kit.SilentFaults
	}
	stack := q.Suite.Grader.Runner.Limits(0, q.limits.Memory).Stack
	hasDeepTrace := len(q.ownFrames(crash.Frames)) >= leastRepeats
	return verdict != problem.WA && (verdict != problem.RE || !q.kit.SilentFaults || !hasDeepTrace || q.Failure.MemoryKiB*units.KiB >= stack/2)
}

// leastRepeats is how often a line must occur in a trace to be a recursion's.
const leastRepeats = 3

func (q *inquiry) ofCrash(crash *diagnose.Crash) *result.Explanation {
	e := &result.Explanation{Kind: string(crash.Kind), Message: fmt.Sprintf("%.400s", crash.Message)}
	frames := q.ownFrames(crash.Frames)
	if frames == nil && crash.Kind == diagnose.Recursion {
		e.Message = "endless recursion, or else a huge local array: the stack is full"
	}
	if frames == nil {
		return e
	}
	if crash.Kind != diagnose.Recursion {
		return q.point(e, frames[0], nil)
	}
	// The innermost frame is wherever the stack happened to end.
	frame, repeats := commonest(frames)
	const deep = 200_000
	switch name := cmp.Or(frame.Function, "a function"); {
	case repeats < leastRepeats:
		e.Kind, e.Message = "stack", "the stack is full: "+crash.Message
		if q.kit.SilentFaults {
			e.Message = "the stack is full, without a recursion, as from a huge local array"
		}
	case crash.Depth >= deep:
		e.Message = fmt.Sprintf("endless recursion: %s is still calling itself, over %s calls deep", name, units.Grouped(int64(crash.Depth/deep*deep)))
	case q.kit.LimitsDepth:
		e.Kind, e.Message = "recursion-limit", "the recursion passes a limit of the interpreter's that cannot be raised ("+crash.Message+")"
	default:
		e.Message = "endless recursion: " + name + " keeps calling itself until the stack is full"
	}
	return q.point(e, frame, nil)
}
