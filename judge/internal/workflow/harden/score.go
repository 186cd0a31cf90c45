package harden

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/run/judging"
	"localjudge/judge/internal/workflow/mutate"
	"localjudge/judge/internal/workflow/stress"
)

// mutant is one edit of an original.
type mutant struct {
	*batch
	edit mutate.Edit
	// choice is set once it is built.
	choice
}

// mutants takes the originals' edits in turn, so that any prefix covers them all.
func (h *hardener) mutants() ([]mutant, error) {
	var lists [][]mutant
	for _, o := range h.originals {
		syntax, source, err := h.bench.Suite.Grader.Builder.Source(o.path)
		if err != nil {
			return nil, err
		}
		if !mutate.Supports(syntax) {
			h.notef("%s was not edited: only Go, C, C++, Python, Java and JavaScript are", o.path)
		}
		var list []mutant
		for edits := range slices.Chunk(mutate.Edits(syntax, source), batchEdits) {
			b := &batch{original: o, syntax: syntax, source: source, edits: edits}
			for _, edit := range edits {
				list = append(list, mutant{batch: b, edit: edit})
			}
		}
		lists = append(lists, list)
	}
	return inTurn(lists...), nil
}

const smallInput = units.KiB

// mutantLimits is how a mutant is judged on an input that took its original so
// long. Many loop for ever, and waiting for the time limit would take most of
// the budget. Only on a small input is so slow a run as good as endless.
func (h *hardener) mutantLimits(usual time.Duration, inputSize int64) judging.Options {
	options := h.noRetry
	limit := judging.LimitsFor(h.bench.Problem(), nil, options).Time
	if brief := 100*time.Millisecond + 10*usual; inputSize <= smallInput && brief < limit {
		options.Time = brief
	}
	return options
}

// mutantLimitsOn is mutantLimits for a new input, on which only the reference's time
// is known. Other originals may be far slower, as brute force is.
func (h *hardener) mutantLimitsOn(mutant *suspect, sample *stress.Sample) judging.Options {
	if mutant.Path != h.bench.Oracle {
		return h.noRetry
	}
	return h.mutantLimits(sample.Run.CPU, int64(sample.Size))
}

// scoreMutants does not count those that ctx cuts short.
func (h *hardener) scoreMutants(ctx context.Context) error {
	mutants, err := h.mutants()
	if err != nil {
		return err
	}
	sizes := map[string]int64{}
	for _, c := range h.cases {
		info, err := os.Stat(c.Input)
		if err != nil {
			return err
		}
		sizes[c.Name] = info.Size()
	}
	// A case that rejects one mutant tends to reject the next, but small ones stay first.
	cases := slices.Clone(h.cases)
	promote := func(name string) {
		rank := func(c problem.Case) (rank int) {
			if sizes[c.Name] > smallInput {
				rank += 2
			}
			if c.Name != name {
				rank++
			}
			return rank
		}
		cases = slices.SortedStableFunc(slices.Values(cases), func(a, b problem.Case) int { return rank(a) - rank(b) })
	}
	promote("")

	r := h.result
	r.Edits = len(mutants)
	suspects := make([]*suspect, len(mutants))
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(h.bench.Jobs())
	for i := 0; i < len(mutants) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			m := &mutants[i]
			s := &suspect{Survivor: result.Survivor{Kind: result.Mutant, Path: m.path, Line: m.edit.Line}, mutant: m}
			s.Before, s.After = m.edit.Show(m.source)
			program, err := h.buildMutant(ctx, m)
			s.program = program
			mu.Lock()
			order := cases
			mu.Unlock()
			var failure *judging.CaseRun
			if program != nil {
				failure, err = h.runOnCases(ctx, s, order, func(c problem.Case) judging.Options { return h.mutantLimits(m.times[c.Name], sizes[c.Name]) })
			}
			if ctx.Err() != nil {
				return nil
			} else if err != nil {
				return err
			}

			mu.Lock()
			defer mu.Unlock()
			r.Tried++
			if failure != nil {
				r.Compiled, r.Rejected = r.Compiled+1, r.Rejected+1
				if failure.Verdict == problem.WA && len(h.probes) < maxProbes {
					h.probes = append(h.probes, &probe{suspect: s})
				}
				promote(failure.Name)
			} else if s.program != nil {
				r.Compiled, suspects[i] = r.Compiled+1, s
			}
			h.progress(fmt.Sprintf("edit %d of %d: the cases reject %d, and %d survive", r.Tried, r.Edits, r.Rejected, r.Compiled-r.Rejected))
			return nil
		})
	}
	err = group.Wait()
	h.suspects = append(h.suspects, slices.DeleteFunc(suspects, func(s *suspect) bool { return s == nil })...)
	return err
}
