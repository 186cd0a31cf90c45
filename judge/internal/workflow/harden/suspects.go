package harden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/run/build"
	"localjudge/judge/internal/run/judging"
)

// original is a solution to make mutants of.
type original struct {
	path string
	// times are what it takes on each case.
	times map[string]time.Duration
}

// gatherSolutions makes suspects of the written solutions that pass every case.
// Whatever the budget, it judges the reference and the ac- solutions, because
// all else rests on their agreement.
func (h *hardener) gatherSolutions(ctx context.Context, submissions []string) error {
	h.progress("judging " + h.bench.Oracle)
	reference := &suspect{Survivor: result.Survivor{Path: h.bench.Oracle}}
	failure, err := h.tryOnCases(ctx, reference, h.bench.Suite.Solution(h.bench.Oracle), h.cases, func(problem.Case) judging.Options { return h.bench.Suite.Limits })
	if err != nil {
		return err
	} else if failure != nil {
		message := fmt.Sprintf("the reference, %s, gets %s on %s; `judge verify` says more", h.bench.Oracle, failure.Verdict, failure.Name)
		return fault.User(&result.ReferenceError{Message: message, Failure: failure.Failure()})
	}
	var suspects []*suspect
	for _, solution := range h.bench.Problem().Solutions {
		if solution.Verdict == problem.AC {
			suspects = append(suspects, &suspect{Survivor: result.Survivor{Kind: result.Accepted, Path: solution.Path}})
		} else if solution.Verdict != problem.CE {
			suspects = append(suspects, &suspect{Survivor: result.Survivor{Kind: result.Wrong, Path: solution.Path}})
		}
	}
	for _, path := range submissions {
		suspects = append(suspects, &suspect{Survivor: result.Survivor{Kind: result.Submission, Path: path}})
	}

	limited, stop := h.within(ctx, 0.25)
	defer stop()
	notes, refuted := make([]string, len(suspects)), make([]bool, len(suspects))
	var group errgroup.Group
	group.SetLimit(h.bench.Jobs())
	for i, s := range suspects {
		group.Go(func() error {
			h.progress("judging " + s.Path)
			own := limited
			if s.Kind == result.Accepted {
				own = ctx
			}
			failure, err := h.tryOnCases(own, s, h.bench.Suite.Solution(s.Path), h.cases, func(problem.Case) judging.Options { return h.noRetry })
			switch {
			case err != nil && own.Err() != nil:
				notes[i] = forLackOfTime
			case err != nil: // One solution that cannot be judged costs only itself.
				notes[i] = ": " + err.Error()
			case s.Kind == result.Accepted && failure != nil:
				notes[i] = fmt.Sprintf(": it gets %s on %s; `judge verify` says more", failure.Verdict, failure.Name)
				refuted[i] = failure.Verdict == problem.WA
			case s.Kind != result.Submission && s.program == nil:
				notes[i] = ": it does not compile"
			}
			if failure != nil || err != nil {
				s.program = nil
			}
			return nil
		})
	}
	err = cmp.Or(group.Wait(), ctx.Err())
	h.refuted = slices.Contains(refuted, true)
	h.originals = []original{{h.bench.Oracle, reference.times}}
	for i, s := range suspects {
		if notes[i] != "" {
			h.notef("%s was left out%s", s.Path, notes[i])
		}
		if s.program != nil {
			h.suspects = append(h.suspects, s)
			if s.Kind == result.Accepted {
				h.originals = append(h.originals, original{s.Path, s.times})
			}
		}
	}
	return err
}

// tryOnCases builds s, and runs it on the cases. It returns the one that rejects it,
// or nil. A source that does not compile is left without a program.
func (h *hardener) tryOnCases(ctx context.Context, s *suspect, request build.Request, cases []problem.Case, options func(problem.Case) judging.Options) (*judging.CaseRun, error) {
	program, err := h.build(ctx, request)
	if program == nil {
		return nil, err
	}
	s.program = program
	return h.runOnCases(ctx, s, cases, options)
}

// build returns nil for a source that does not compile.
func (h *hardener) build(ctx context.Context, request build.Request) (*build.Program, error) {
	program, err := h.bench.Suite.Grader.Builder.Build(ctx, request)
	if _, rejected := errors.AsType[*build.CompileError](err); rejected {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return program, nil
}

// runOnCases returns the case that rejects s, or nil.
func (h *hardener) runOnCases(ctx context.Context, s *suspect, cases []problem.Case, options func(problem.Case) judging.Options) (*judging.CaseRun, error) {
	s.times = map[string]time.Duration{}
	for _, c := range cases {
		judged, err := h.judge(ctx, s.program, c, options(c))
		if err != nil {
			return nil, err
		}
		if judged.Verdict.Failed() {
			return &judged, nil
		}
		s.times[c.Name] = judged.CPU
	}
	return nil, nil
}

// judge counts output that makes a checker or an interactor crash as rejected.
// Among so many faulty programs, some print what no author foresaw.
func (h *hardener) judge(ctx context.Context, program *build.Program, c problem.Case, options judging.Options) (judging.CaseRun, error) {
	judged, err := h.bench.Judge(ctx, program, c, options)
	if _, crashed := errors.AsType[*judging.ArbiterError](err); crashed && options.NoRetry {
		return judging.CaseRun{Case: c, Verdict: problem.JE}, nil
	}
	return judged, err
}
