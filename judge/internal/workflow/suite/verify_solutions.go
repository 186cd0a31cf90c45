package suite

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/run/judging"
)

// solutionRun is a solution with the verdict that it must get, and what it got on cases.
type solutionRun struct {
	problem.Solution
	cases []problem.Case
	run   *result.Run
}

// slowest is the case that took the most CPU time, with that time.
func (t solutionRun) slowest() (slowest problem.Case, cpu time.Duration) {
	worst, _ := t.run.Worst()
	i := slices.IndexFunc(t.run.Cases, func(c result.Case) bool { return c.CPUMS == worst })
	return t.cases[i], worst.Duration()
}

// cpu is the time on the slowest case, with the language's allowance taken out.
func (t solutionRun) cpu(limit, judgedWith time.Duration) time.Duration {
	_, cpu := t.slowest()
	return time.Duration(float64(cpu) * float64(limit) / float64(judgedWith))
}

func (s *Suite) try(ctx context.Context, solution problem.Solution, cases []problem.Case, options judging.Options) (solutionRun, error) {
	s.Events.Statusf("%s: judging %s", s.problem.ID, solution.Path)
	run, err := s.Grader.Judge(ctx, s.problem, cases, s.Solution(solution.Path), options)
	if err != nil {
		return solutionRun{}, err
	}
	if run.Verdict == problem.JE {
		if failure := run.FirstFailure(); failure != nil {
			return solutionRun{}, fmt.Errorf("%s on %s: %s", solution.Path, failure.Name, failure.Message)
		}
		return solutionRun{}, errors.New(run.Message)
	}
	return solutionRun{solution, cases, run}, nil
}

func (s *Suite) verifySolutions(ctx context.Context, v *verification, cases []problem.Case) error {
	answers := v.check("answers")
	if len(s.problem.References) == 0 {
		answers.Summary = "not checked"
		answers.Notef("there is no reference; save a correct solution as %s", filepath.Join(s.problem.ReferenceDir, "solution.<ext>"))
	} else {
		reference, err := s.Reference()
		if err != nil {
			return err
		}
		trial, err := s.try(ctx, problem.Solution{Path: reference, Verdict: problem.AC}, cases, s.Limits)
		if err != nil {
			return err
		}
		v.solutions = append(v.solutions, trial)
		s.checkAnswers(answers, trial)
	}

	options := s.Limits
	options.FailFast = true
	if len(s.problem.Solutions) > 0 {
		solutions := v.check("solutions")
		solutions.Summary = units.Count(len(s.problem.Solutions), "solution") + ", each with the verdict in its name"
		for _, solution := range s.problem.Solutions {
			trial, err := s.try(ctx, solution, cases, options)
			if err != nil {
				return err
			}
			v.solutions = append(v.solutions, trial)
			checkVerdict(solutions, trial)
		}
	}
	return s.verifyTiming(ctx, v)
}

func (s *Suite) checkAnswers(answers *result.Check, reference solutionRun) {
	answers.Summary = "all match " + reference.Path
	if reference.run.Verdict == problem.CE {
		answers.Faultf("%s does not compile:\n%s", reference.Path, reference.run.Message)
	}
	for i, c := range reference.cases {
		verdict := reference.run.Cases[i].Verdict
		stored, _ := s.hash(c.Answer)
		switch {
		case verdict == problem.WA && s.record.Cases[c.Name].wroteAnswer(stored):
			answers.Faultf("%s is not what the reference answers now; renew it with %s", c.Answer, s.command("gen"))
		case verdict == problem.WA:
			answers.Faultf("the reference disagrees with %s; mend whichever is wrong", c.Answer)
		case verdict == problem.RE && reference.run.Cases[i].ExitCode == declineCode:
			answers.Faultf("the reference declines %s, so it breaks a promise; mend or remove that input", c.Name)
		case verdict.Failed():
			answers.Faultf("the reference gets %s on %s", verdict, c.Name)
		}
	}
	answers.Failure = reference.run.FirstFailure()
}

func checkVerdict(solutions *result.Check, t solutionRun) {
	switch got, failure := t.run.Verdict, t.run.FirstFailure(); {
	case got == t.Verdict:
	case got == problem.CE:
		solutions.Faultf("%s must get %s, but does not compile:\n%s", t.Path, t.Verdict, t.run.Message)
	case failure == nil:
		solutions.Faultf("%s must get %s, but passes every case; add one that catches it", t.Path, t.Verdict)
	default:
		solutions.Faultf("%s must get %s, but gets %s on %s", t.Path, t.Verdict, got, failure.Name)
		if solutions.Failure == nil {
			solutions.Failure = failure
		}
	}
}
