package engine

import (
	"context"
	"fmt"
	"slices"

	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/model/lang/driver"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/run/build"
	"localjudge/judge/internal/workflow/explain"
	"localjudge/judge/internal/workflow/suite"
	"localjudge/judge/internal/workspace/site"
)

// Solution names a program of the user's.
type Solution struct {
	// Path is a source file, a folder or an executable.
	Path string
	// Command, if set, takes the place of Path.
	Command []string
	// Language and Style override what the source looks like.
	Language string
	Style    driver.Style
}

func (s Solution) request() build.Request {
	return build.Request{Path: s.Path, Command: s.Command, Language: s.Language, Style: s.Style}
}

// RunRequest asks for the verdict on one solution.
type RunRequest struct {
	Problem  string
	Solution Solution
	// Cases are globs. Without any, every case is judged.
	Cases    []string
	FailFast bool
	// KeepOutput keeps what the solution wrote on each case that passes too.
	KeepOutput bool
	// Explain looks for the cause of the first failure.
	Explain bool

	// first names a case to judge before the others.
	first string
}

// Run judges a solution. It tells the verdict as RunEnded before it explains.
func (e *Engine) Run(ctx context.Context, request RunRequest) (*result.Run, error) {
	s, run, err := e.judge(ctx, request)
	if err != nil {
		return nil, err
	}
	if run.Evidence != nil && run.Evidence.ToleranceHint != "" && !request.Explain {
		run.Hints = append(run.Hints, run.Evidence.ToleranceHint)
	}
	e.events(result.RunEnded{Run: run})
	if failure := run.FirstFailure(); request.Explain && failure != nil && failure.Evidence != nil {
		failed := explain.Failed{Suite: s, Solution: request.Solution.request(), Case: failedCase(s.Problem(), failure), Failure: failure}
		run.Explanation, run.Shrinkable = explain.Explain(ctx, failed), failed.Shrinkable()
	}
	return run, nil
}

// failedCase has the files that a failure which is not hidden was judged by.
func failedCase(p *problem.Problem, failure *result.Failure) problem.Case {
	cases := suite.Cases(p)
	c := cases[slices.IndexFunc(cases, func(c problem.Case) bool { return c.Name == failure.Name })]
	c.Input, c.Answer = failure.Evidence.InputPath, failure.Evidence.AnswerPath
	return c
}

// keptOutput is how much of each case's output KeepOutput keeps.
const keptOutput = 64 << 10

func (e *Engine) judge(ctx context.Context, request RunRequest) (*suite.Suite, *result.Run, error) {
	w, p, err := e.findProblem(ctx, request.Problem)
	if err != nil {
		return nil, nil, err
	}
	cases, err := suite.Select(p, request.Cases...)
	if err != nil {
		return nil, nil, err
	}
	s, err := e.openSuite(ctx, w, p)
	if err != nil {
		return nil, nil, err
	}
	solution, options := request.Solution.request(), s.Options()
	options.FailFast, options.Events, options.Tally = request.FailFast, e.events, true
	if request.KeepOutput {
		options.Keep = keptOutput
	}
	e.events.Statusf("building %s", solution.Name())
	e.onClose(func() { s.Precompile(ctx) })
	run, err := s.Judge(ctx, solution, cases, request.first, options)
	if err != nil {
		return nil, nil, err
	}
	if choseSamples := len(request.Cases) > 0 && p.Coverage() == problem.HasSuite; choseSamples {
		run.SamplesOnly = false
	}
	if run.SamplesOnly {
		run.NextStep = e.nextStep(p, request.Problem)
	}
	return s, run, nil
}

// nextStep says how a problem, which the user calls name, can get a suite.
func (e *Engine) nextStep(p *problem.Problem, name string) string {
	declare := fmt.Sprintf("\n  %s declare %s --save", e.config.Command, plain.ShellWord(name))
	switch {
	case p.Package != nil:
		return "For more, import the problem, and declare its input."
	case site.IsOnBaekjoon(p.Sources) && !p.OnDemand:
		return fmt.Sprintf("Get tests from a clone of testcase.ac,\nor from the statement:\n  %s import --tests CLONE", e.config.Command) + declare
	}
	return "Get tests from the statement:" + declare
}
