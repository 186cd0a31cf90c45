package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"localjudge/judge/internal/model/lang/diagnose"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
)

// slowness says where the time goes, and how it grows.
func (q *inquiry) slowness(ctx context.Context) *result.Explanation {
	if q.Failure.CPUMS.Duration() < q.limits.Time/2 {
		return nil // It slept, as its verdict says.
	}
	var growth *result.Explanation
	var timing sync.WaitGroup
	growing, stop := context.WithCancel(ctx)
	defer timing.Wait()
	defer stop()
	timing.Go(func() { growth = q.growth(growing) })

	stacks, crashed := q.sample(ctx)
	// Checked code may fill a stack that is only deep, so there the sampled run must have filled it.
	if crashed || isDeepening(stacks) && !q.kit.SilentFaults {
		if crash, _ := q.check(ctx); crash != nil && crash.Kind == diagnose.Recursion {
			return q.ofCrash(crash)
		}
	}
	hot := q.hotLine(stacks)
	timing.Wait()
	// A compiler may turn undefined behaviour into a loop that has no line of the user's.
	if hot == nil && growth == nil && q.kit.SilentFaults && q.kit.Sampler != nil {
		if crash, _ := q.check(ctx); crash != nil && crash.Kind != diagnose.Recursion {
			return q.ofCrash(crash)
		}
	}
	if hot == nil {
		return growth
	}
	if growth != nil {
		hot.Message, hot.Growth = hot.Message+"; "+growth.Message, growth.Growth
	}
	return hot
}

// sampledFor is how much CPU time a sampled run gets.
const sampledFor = 2500 * time.Millisecond

// sample returns the stacks that pass through the user's code. Of a run that does
// not end, it leaves out the first third, which tells of reading the input.
func (q *inquiry) sample(ctx context.Context) (stacks [][]diagnose.Frame, crashed bool) {
	if q.kit.Sampler == nil {
		return nil, false
	}
	run := q.run(ctx, rerun{probe: q.kit.Sampler, time: sampledFor, headroom: q.limits.Memory / 4})
	if run == nil {
		return nil, false
	}
	stacks = slices.DeleteFunc(q.kit.ReadSamples(run.Stderr), func(stack []diagnose.Frame) bool { return q.ownFrames(stack) == nil })
	if run.Verdict == problem.TLE {
		stacks = stacks[len(stacks)/3:]
	}
	return stacks, run.Verdict == problem.RE || run.Verdict == problem.MLE
}

// isDeepening reports whether the stack was as deep as a sampler can see, for all
// of the run's second half.
func isDeepening(stacks [][]diagnose.Frame) bool {
	const deep = 60
	return len(stacks) > 0 && !slices.ContainsFunc(stacks[len(stacks)/2:], func(stack []diagnose.Frame) bool { return len(stack) < deep })
}

// hotLine charges each sample to its innermost line of the user's.
func (q *inquiry) hotLine(stacks [][]diagnose.Frame) *result.Explanation {
	const leastSamples, leastPercent = 8, 10
	if len(stacks) < leastSamples {
		return nil
	}
	var innermost []diagnose.Frame
	counts := map[place]int{}
	callees := map[place]map[string]int{}
	for _, stack := range stacks {
		i := slices.IndexFunc(stack, func(frame diagnose.Frame) bool {
			_, own := q.placeOf(frame)
			return own
		})
		at, _ := q.placeOf(stack[i])
		// A closing brace gets the time of leaving a loop's body or a function.
		for at.line > 1 && strings.Trim(q.lines(at.file)[at.line-1], "}); \t") == "" {
			at.line--
		}
		innermost = append(innermost, diagnose.Frame{File: at.file, Line: at.line})
		counts[at]++
		if callees[at] == nil {
			callees[at] = map[string]int{}
		}
		if i > 0 {
			callees[at][stack[i-1].Function]++
		}
	}
	hottest, count := commonest(innermost)
	percents := map[int]int{}
	for at, n := range counts {
		if at.file == hottest.File && 100*n >= leastPercent*len(stacks) {
			percents[at.line] = 100 * n / len(stacks)
		}
	}
	message := fmt.Sprintf("%d%% of the time goes to this line", 100*count/len(stacks))
	if 2*count < len(stacks) {
		message = fmt.Sprintf("the time is spread over several lines, and the largest share, %d%%, goes to this one", 100*count/len(stacks))
	}
	for callee, n := range callees[place{hottest.File, hottest.Line}] {
		if 2*n > count && isReadable(callee) {
			message += fmt.Sprintf(", mostly in %.80s", callee)
		}
	}
	return q.point(&result.Explanation{Kind: "slow", Message: message}, hottest, percents)
}

// isReadable is false of the names that a runtime or a library gives to its own insides.
func isReadable(function string) bool {
	return function != "" && unicode.IsLetter(rune(function[0])) && !strings.Contains(function, "__") && !strings.Contains(function, ".invoke.")
}
