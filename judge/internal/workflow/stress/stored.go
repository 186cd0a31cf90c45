package stress

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/run/judging"
	"localjudge/judge/internal/workflow/suite"
)

// firstStoredFailure judges the problem's cases as `run` does, and returns nil
// if they all pass. Small ones go first and hidden ones last, so that the
// failure is the best one to show.
func (sr *searcher) firstStoredFailure(ctx context.Context) (*finding, error) {
	cases := suite.Cases(sr.bench.Problem())
	ranks := map[string]int64{}
	for _, c := range cases {
		ranks[c.Name] = rank(c)
	}
	slices.SortStableFunc(cases, func(a, b problem.Case) int { return cmp.Compare(ranks[a.Name], ranks[b.Name]) })
	sr.bench.Suite.Events.Statusf("trying the %d stored cases", len(cases))
	judged, hit, err := First(ctx, sr.bench.Jobs(), slices.Values(cases), func(ctx context.Context, c problem.Case) (judging.CaseRun, bool, error) {
		result, err := sr.judgeStored(ctx, c)
		return result, result.Verdict.Failed(), err
	}, func(judging.CaseRun) {})
	if !hit {
		sr.storedPass = len(judged) == len(cases)
		return nil, err
	}
	// The sample names no files, as releasing it would remove them.
	failure := &trial{Sample: &Sample{}, judged: judged[len(judged)-1]}
	if !failure.judged.Hidden {
		sr.tried = len(judged)
		failure.text, err = sr.bench.read(failure.judged.Input)
	}
	return &finding{trial: failure, stored: true}, err
}

func rank(c problem.Case) int64 {
	info, err := os.Stat(c.Input)
	switch {
	case c.Hidden:
		return math.MaxInt64
	case err != nil: // It has yet to be generated.
		return math.MaxInt64 - 1
	}
	return info.Size()
}

// judgeStored lets the oracle answer a case that has no answer to go by, and
// skips one that gets none that way either.
func (sr *searcher) judgeStored(ctx context.Context, c problem.Case) (judging.CaseRun, error) {
	skipped := judging.CaseRun{Case: c, Verdict: problem.Skip}
	completed := []problem.Case{c}
	err := sr.bench.Suite.Complete(ctx, completed)
	c = completed[0]
	switch {
	case err == nil:
	case !fault.IsUser(err):
		return skipped, err
	case c.Input == "":
		return skipped, nil
	default:
		c.Answer = filepath.Join(sr.bench.dir, fmt.Sprint(sr.bench.staged.Add(1), ".out"))
		run, err := sr.bench.answer(ctx, sr.bench.oracle, c, sr.bench.Suite.Limits)
		if err != nil || run.Verdict.Failed() {
			return skipped, err
		}
	}
	options := sr.bench.Suite.Options()
	run, err := sr.bench.Suite.Grader.JudgeCase(ctx, sr.bench.Problem(), sr.solution, c, options)
	if run.Verdict.Failed() && options.Counts != nil && !options.Counts(ctx, run) {
		return skipped, err
	}
	return run, err
}

// restage returns a stored failure as a trial that can be shrunk. It returns nil
// if the input is not valid, or the oracle does not confirm the failure.
func (sr *searcher) restage(ctx context.Context, stored *finding) (*trial, error) {
	t, err := sr.try(ctx, Existing([]problem.Case{stored.judged.Case})[0], sr.bench.Suite.Limits)
	if t == nil || t.oracleFailed() || !t.judged.Verdict.Failed() {
		t.release()
		return nil, err
	}
	return t, nil
}
