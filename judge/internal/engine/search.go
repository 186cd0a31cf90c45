package engine

import (
	"context"
	"time"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/workflow/harden"
	"localjudge/judge/internal/workflow/stress"
	"localjudge/judge/internal/workflow/suite"
	"localjudge/judge/internal/workspace"
)

// Search holds what the requests that look for inputs share.
type Search struct {
	Problem string
	Seed    uint64
	Budget  time.Duration
	// Save adds what is found to the problem's cases.
	Save bool
}

// StressRequest asks for a small input on which a solution fails.
type StressRequest struct {
	Search
	Solution Solution
	// Against is a solution whose answers count, in place of the reference's.
	Against string
	// From is a failing case or input file, to shrink instead of searching.
	From string
	// Generator is a command line that makes the inputs.
	Generator string
}

// Stress looks for a counterexample. When ctx ends, it returns the best so far.
func (e *Engine) Stress(ctx context.Context, request StressRequest) (*result.Stress, error) {
	options := stress.Options{
		Solution: request.Solution.request(), Against: request.Against, From: request.From,
		Seed: request.Seed, Budget: request.Budget, Save: request.Save,
	}
	_, s, err := e.startSearch(ctx, request.Search)
	if err != nil {
		return nil, err
	}
	if request.Generator != "" {
		if options.Generator, err = lang.ParseCommand(request.Generator); err != nil {
			return nil, fault.Userf("--generator: %w", err)
		}
	}
	e.onClose(func() { s.Precompile(ctx) })
	return stress.Search(ctx, s, options)
}

// Harden measures how many faulty programs a problem's cases reject, and looks
// for cases that catch the rest.
func (e *Engine) Harden(ctx context.Context, request Search) (*result.Hardening, error) {
	w, s, err := e.startSearch(ctx, request)
	if err != nil {
		return nil, err
	}
	return harden.Harden(ctx, s, harden.Options{Seed: request.Seed, Budget: request.Budget, Save: request.Save, Submissions: w.Submissions(s.Problem())})
}

func (e *Engine) startSearch(ctx context.Context, request Search) (*workspace.Workspace, *suite.Suite, error) {
	w, p, err := e.findProblem(ctx, request.Problem)
	if err == nil && request.Save {
		err = suite.CheckSavable(p)
	}
	if err != nil {
		return nil, nil, err
	}
	s, err := e.openSuiteFor(ctx, work{workspace: w, problems: []*problem.Problem{p}, spareJobs: briefRunsSpareJobs, searching: true})
	if err == nil {
		_, err = s.SettleLimit(ctx)
	}
	return w, s, err
}
