package engine

import (
	"context"
	"fmt"

	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/model/lang/driver"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/run/build"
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

	// first names a case to judge before the others.
	first string
}

// Run judges a solution.
func (e *Engine) Run(ctx context.Context, request RunRequest) (*result.Run, error) {
	w, p, err := e.findProblem(ctx, request.Problem)
	if err != nil {
		return nil, err
	}
	cases, err := suite.Select(p, request.Cases...)
	if err != nil {
		return nil, err
	}
	s, err := e.openSuite(ctx, w, p)
	if err != nil {
		return nil, err
	}
	solution, options := request.Solution.request(), s.Options()
	options.FailFast, options.Events = request.FailFast, e.events
	e.events.Statusf("building %s", solution.Name())
	e.onClose(func() { s.Precompile(ctx) })
	run, err := s.Judge(ctx, solution, cases, request.first, options)
	if err != nil {
		return nil, err
	}
	if choseSamples := len(request.Cases) > 0 && p.Coverage() == problem.HasSuite; choseSamples {
		run.SamplesOnly = false
	}
	if run.SamplesOnly {
		run.NextStep = e.nextStep(p, request.Problem)
	}
	return run, nil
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
