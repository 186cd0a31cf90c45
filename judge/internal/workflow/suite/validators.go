package suite

import (
	"context"
	"fmt"
	"slices"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/run/build"
	"localjudge/judge/internal/run/job"
	"localjudge/judge/internal/run/judging"
)

// validators leaves out those of a package whose language this machine lacks.
func (s *Suite) validators(ctx context.Context, warn func(...string)) []problem.Validator {
	return slices.DeleteFunc(slices.Clone(s.problem.Validators()), func(v problem.Validator) bool {
		if s.problem.Package == nil {
			return false
		}
		lack, _ := s.lacks.Do(v.Path, func() (string, error) { return s.Grader.Builder.Lacks(ctx, build.Tool(s.problem, v.Path)), nil })
		if lack != "" {
			warn(s.problem.Shown(v.Path) + " is not run: " + lack)
		}
		return lack != ""
	})
}

// BuildValidators builds them ahead, so that no run's context cancels a build.
func (s *Suite) BuildValidators(ctx context.Context) error {
	for _, v := range s.validators(ctx, s.Events.Warn) {
		if _, err := s.Build(ctx, build.Tool(s.problem, v.Path)); err != nil {
			return err
		}
	}
	return nil
}

// runValidators checks the input of c, which need not have a name.
func (s *Suite) runValidators(ctx context.Context, c problem.Case, label string) error {
	return s.runValidatorsFor(ctx, c, label, forGood)
}

func (s *Suite) runValidatorsFor(ctx context.Context, c problem.Case, label string, purpose purpose) error {
	for _, v := range s.validators(ctx, func(...string) {}) {
		if err := s.runValidator(ctx, v, c, label, purpose); err != nil {
			return err
		}
	}
	return nil
}

func (s *Suite) runValidator(ctx context.Context, v problem.Validator, c problem.Case, label string, purpose purpose) error {
	const outputLimit = 16 * units.MiB
	program, err := s.Build(ctx, build.Tool(s.problem, v.Path))
	if err != nil {
		return err
	}
	text, err := judging.OpenCaseFile(c.Input, s.problem.RulesFor(c).Checker)
	if err != nil {
		return fault.User(err)
	}
	defer text.Close()
	limits := s.Grader.Runner.Limits(helperTime, helperMemory)
	spec := program.Spec(limits, v.Args[c.Name]...)
	result, err := s.Grader.Runner.Run(ctx, job.Job{
		Spec: spec, Warm: purpose.warm(program, spec).EndingWith(v.Valid...), Stdin: text, OutputLimit: outputLimit,
	})
	ending := result.Describe(limits, outputLimit)
	switch said := program.Explain(result.Stderr); {
	case err != nil:
		return err
	case result.Exceeded != "", s.problem.OnDemand && result.Signal != "" && result.Signal != "SIGABRT": // An assertion aborts.
		return fault.Userf("the validator, %s, %s on %s", v.Path, ending, label)
	case result.Signal == "" && slices.Contains(v.Valid, result.ExitCode):
		return nil
	case result.Succeeded():
		return invalid(label, fmt.Errorf("%s exited with code 0, and only %d accepts%s", v.Path, v.Valid[0], lastWords(said)))
	default:
		return invalid(label, fmt.Errorf("%s %s%s", v.Path, ending, lastWords(said)))
	}
}
