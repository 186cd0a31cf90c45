package declare

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"localjudge/judge/internal/base/fault"
	"localjudge/judge/internal/base/store"
	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/workflow/declare/draft"
	"localjudge/judge/internal/workflow/suite"
	"localjudge/judge/internal/workspace/load"
)

const (
	// probes is how many small inputs a validator gets for each draft.
	probes = 24
	// mostOthers is how many accepted solutions are compared with the reference.
	mostOthers = 3
)

// declared returns the problem as it would be with this declaration saved, but without its cases.
func (d *declarer) declared(text string) (*problem.Problem, error) {
	return load.WithDeclaration(d.problem, text, d.recipe)
}

// refusedCases says why a declaration is unsound, or refuses a valid case of the problem.
func (d *declarer) refusedCases(ctx context.Context, text string) (doubts []string) {
	p, err := d.declared(text)
	if err != nil {
		return []string{err.Error()}
	}
	p.Validator = ""
	s, err := suite.Open(d.Tools, p)
	if err != nil {
		return []string{err.Error()}
	}
	for _, c := range d.cases {
		err := accepts(ctx, s, c)
		switch {
		case err == nil || d.Validate(ctx, c.Input) != nil:
		case c.Hidden:
			return []string{"it refuses the hidden case " + c.Name}
		default:
			return []string{"it refuses a case: " + strings.Replace(err.Error(), c.Input, c.Name, 1)}
		}
	}
	return nil
}

// accepts holds a case to the declaration, and its answer to the promises.
func accepts(ctx context.Context, s *suite.Suite, c problem.Case) error {
	values, ok, err := s.Accepts(ctx, c.Input)
	if err != nil || !ok {
		return s.Validate(ctx, c.Input)
	}
	if c.Answer == "" || values == nil {
		return nil
	}
	if err := values.CheckAnswer([]byte(caseText(s.Problem(), c.Answer))); err != nil {
		return fmt.Errorf("%s: %w", c.Input, err)
	}
	return nil
}

// check runs the problem's programs on what c generates. It returns what c has
// passed, or else adds a doubt. All that it runs is cached, so it resumes.
func (d *declarer) check(ctx context.Context, c *candidate) (passed []string, err error) {
	if len(d.cases) > 0 {
		passed = append(passed, "it accepts the problem's "+units.Count(len(d.cases), "case"))
	}
	for _, step := range []func(context.Context, *candidate) ([]string, error){d.satisfyValidator, d.runSolutions} {
		more, err := step(ctx, c)
		if ctx.Err() == nil && fault.IsUser(err) {
			c.doubts = append(c.doubts, err.Error())
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		passed = append(passed, more...)
	}
	return passed, nil
}

// satisfyValidator narrows a draft until the validator accepts what it generates.
// That is sound, since the validator goes on checking every input.
func (d *declarer) satisfyValidator(ctx context.Context, c *candidate) ([]string, error) {
	if d.problem.Validator == "" {
		return nil, nil
	}
	if err := d.BuildValidators(ctx); err != nil {
		return nil, err
	}
	refusals := d.probe(ctx, c.text)
	var added []draft.Rule
	for improved := c.draft != nil; improved && len(refusals) > 0; {
		improved = false
		best := added
		for _, rule := range c.draft.Narrowings() {
			rules := append(slices.Clone(added), rule)
			text := c.draft.With(rules, "the validator refuses inputs without this line's last rule")
			if slices.Contains(added, rule) || d.refusedCases(ctx, text) != nil {
				continue
			}
			// A rule that helps only a little may be helping by chance.
			if left := d.probe(ctx, text); len(left) <= len(refusals)/2 && len(refusals) > 0 {
				best, refusals, improved = rules, left, true
				c.text = text
			}
		}
		added = best
	}
	switch {
	case len(refusals) == 0:
		return []string{fmt.Sprintf("the validator accepts %d generated inputs", probes)}, nil
	case c.unread > 0 && len(refusals) <= probes/2:
		return []string{fmt.Sprintf("the validator refuses %d of %d generated inputs, and gen passes over such ones", len(refusals), probes)}, nil
	}
	return nil, fault.Userf("the validator refuses %d of %d generated inputs; %w", len(refusals), probes, refusals[0])
}

// probe returns the validator's reasons for refusing inputs of a declaration.
func (d *declarer) probe(ctx context.Context, text string) (refusals []error) {
	p, err := d.declared(text)
	if err != nil {
		return []error{err}
	}
	for seed := range probes {
		var path string
		var generated []byte
		in, err := p.Declaration().Explore(uint64(seed), 2*seed)
		if err == nil {
			generated, err = p.InputText(in)
		}
		if err == nil {
			path, err = d.KeepInput(generated)
		}
		if err == nil {
			err = d.Screen(ctx, path)
		}
		if err != nil {
			refusals = append(refusals, err)
		}
	}
	return refusals
}

var longDecimal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d\.\d{7}`) })

// fitsInt is what a signature promises by returning an int.
const fitsInt = "promise -2^31 <= answer < 2^31            # no more fits the int that the signature returns; declare a long to lift this\n"

// runSolutions has the reference answer the cases that would be saved, and the other solutions agree.
func (d *declarer) runSolutions(ctx context.Context, c *candidate) ([]string, error) {
	p, err := d.declared(c.text)
	if err != nil {
		return nil, err
	}
	s, err := suite.Open(d.Tools, p)
	if err != nil {
		return nil, err
	}
	cases := suite.Cases(p)
	err = s.Complete(ctx, cases)
	if failed, ok := errors.AsType[*result.ReferenceError](err); ok {
		if failed.Overflows && !strings.Contains(c.text, fitsInt) {
			c.text += fitsInt
			return d.runSolutions(ctx, c)
		}
		if isSlow(failed.Failure.Verdict) && d.recipe == recipeFor(d.problem, wholeSuite) && s.Complete(ctx, shortCases(p)) == nil {
			d.recipe = recipeFor(d.problem, smallCases)
			passed, err := d.runSolutions(ctx, c)
			return append(passed, fmt.Sprintf("its recipe makes small cases only, since %s", failed.Message)), err
		}
		return nil, fault.Userf("%s; %s", strings.TrimSuffix(failed.Message+": "+failed.Failure.Message, ": "), adviceOn(failed.Failure.Verdict))
	} else if err != nil {
		return nil, err
	}
	if p.Function == nil && !acceptsSeveralAnswers(p) && slices.ContainsFunc(cases, func(c problem.Case) bool { return longDecimal().MatchString(caseText(p, c.Answer)) }) {
		return nil, fault.Userf(`its answers are long decimals, which need a tolerance; set checker = "float"`)
	}
	if !c.traced && p.Function == nil && p.Validator == "" {
		if err := readsAll(ctx, s, cases); err != nil {
			return nil, err
		}
	}
	passed := []string{"the reference answers " + units.Count(len(cases), "generated input")}
	others, err := d.compareOthers(ctx, s, cases)
	return append(passed, others...), err
}

// compareOthers passes over a solution that cannot be built here, which says nothing of the draft.
func (d *declarer) compareOthers(ctx context.Context, s *suite.Suite, cases []problem.Case) (passed []string, err error) {
	compared := 0
	for _, path := range d.accepted()[1:] {
		if _, err := s.Build(ctx, s.Solution(path)); err != nil && ctx.Err() == nil {
			passed = append(passed, path+" is left out, since it cannot be built on this machine")
			continue
		}
		if err := d.agrees(ctx, s, cases, path); err != nil {
			return nil, err
		}
		passed = append(passed, path+" agrees")
		compared++
		if compared == mostOthers {
			break
		}
	}
	return passed, nil
}

func isSlow(verdict problem.Verdict) bool { return verdict == problem.TLE || verdict == problem.MLE }

// shortCases leaves out every fifth case of a whole suite, which is of the largest size.
// A reference that answers the others is slow, and has not run into an invalid input.
func shortCases(p *problem.Problem) (cases []problem.Case) {
	for _, recipe := range p.Recipes {
		if recipe.Index%5 != 0 {
			cases = append(cases, p.NewCase(recipe.Name, "", ""))
		}
	}
	return cases
}

func adviceOn(verdict problem.Verdict) string {
	if isSlow(verdict) {
		return "if the input is valid and the limit too tight, raise the limit in problem.toml"
	}
	return "the input may break a rule that the draft lacks"
}

// agrees refuses a draft on whose inputs an accepted solution crashes, or answers
// otherwise than the reference. One that is only slow says nothing of the draft.
func (d *declarer) agrees(ctx context.Context, s *suite.Suite, cases []problem.Case, path string) error {
	digest, err := d.Grader.Builder.Digest(s.Solution(path))
	if err != nil {
		return err
	}
	// The cases lie in the cache, under names that go by their content.
	key := store.KeyOf("declare agrees", digest, fmt.Sprint(s.Problem().Basis(cases)))
	if _, known := d.Store.Value(key); known && !d.NoCache {
		return nil
	}
	options := d.Limits
	options.NoRetry, options.Searching = true, true
	run, err := d.Grader.Judge(ctx, s.Problem(), cases, s.Solution(path), options)
	if err != nil {
		return err
	}
	for _, c := range run.Cases {
		if c.Verdict == problem.WA || c.Verdict == problem.RE {
			return fault.Userf("the accepted solution %s gets %s on the generated %s; %s", path, c.Verdict, c.Name, adviceOn(c.Verdict))
		}
	}
	if run.Verdict == problem.JE {
		return fault.Userf("the accepted solution %s cannot be compared, as it gets JE; `judge run` on it tells why", path)
	}
	d.Store.PutValue(key, nil)
	return nil
}

// readsAll refuses a layout whose last value the reference never misses, in the
// shorter inputs or in the longer ones: it may read a fixed number of values.
func readsAll(ctx context.Context, s *suite.Suite, cases []problem.Case) error {
	p := s.Problem()
	program, err := s.Build(ctx, s.Solution(p.References[0]))
	if err != nil {
		return err
	}
	options := s.Limits
	options.Searching = true
	texts := map[string]string{}
	for _, c := range cases {
		texts[c.Name] = caseText(p, c.Input)
	}
	cases = slices.DeleteFunc(slices.Clone(cases), func(c problem.Case) bool { return int64(len(texts[c.Name])) == MaxText })
	slices.SortStableFunc(cases, func(a, b problem.Case) int { return len(texts[a.Name]) - len(texts[b.Name]) })
	misses := func(cases []problem.Case) (bool, error) {
		for _, c := range cases {
			text := strings.TrimSpace(texts[c.Name])
			c.Input, err = s.KeepInput([]byte(text[:strings.LastIndexAny(text, " \n")+1]))
			if err != nil {
				return false, err
			}
			run, err := s.Grader.JudgeCase(ctx, p, program, c, options)
			if err != nil || run.Verdict != problem.AC {
				return true, err
			}
		}
		return false, nil
	}
	for _, half := range [][]problem.Case{cases[:len(cases)/2], cases[len(cases)/2:]} {
		missed, err := misses(half)
		if err != nil {
			return err
		}
		if !missed {
			return fault.Userf("the reference does not seem to read all of the input: it answers the same without the last value")
		}
	}
	return nil
}
