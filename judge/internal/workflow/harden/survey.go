package harden

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/workflow/stress"
)

// survey is what running the reference alone has shown. That is cheap, and so
// the climbs go far.
type survey struct {
	*stress.Explorer
	*behaviour
	corpora *corpora
	// existing are the cases. whole says that there was time for all of them.
	existing   []*stress.Sample
	whole      bool
	extremes   []*stress.Sample
	thresholds []threshold
	steps      []threshold
}

func (v *survey) add(samples []*stress.Sample) int {
	v.learn(samples)
	v.corpora.learn(samples)
	return v.Learn(samples)
}

// fuzz runs the reference on edits of its most unusual inputs, and on some new ones.
func (h *hardener) fuzz(ctx context.Context) ([]*stress.Sample, error) {
	const parents = 40
	v := h.survey
	samples, err := h.look(ctx, v.Around(v.corpora.unusual(parents)))
	v.learn(samples)
	v.corpora.learn(samples)
	v.Remember(samples)
	return samples, err
}

// look runs the reference on candidates that nothing else will be judged on.
func (h *hardener) look(ctx context.Context, candidates []stress.Candidate) ([]*stress.Sample, error) {
	if h.broken != nil {
		return nil, nil
	}
	samples, err := h.stageAll(ctx, candidates, h.bench.Survey)
	release(samples)
	return samples, err
}

// startSurvey starts the survey with what no suite should be without.
func (h *hardener) startSurvey(ctx context.Context) error {
	h.progress("trying the extremes")
	v := h.survey
	// If the reference is broken, a small input shows it best.
	small, err := h.look(ctx, v.Next())
	v.add(small)
	if err != nil {
		return err
	}
	if v.existing, err = h.look(ctx, stress.Existing(h.cases)); err != nil || ctx.Err() != nil {
		return err
	}
	v.add(v.existing)
	if v.extremes, err = h.look(ctx, h.bench.Extremes(0)); ctx.Err() != nil {
		h.lackedTime("some extreme cases were left out")
	}
	v.add(v.extremes)
	v.whole = true
	return err
}

// redraw draws each extreme a few more times, and keeps the largest answer: a
// first draw often has a dull one, such as -1.
func (h *hardener) redraw(ctx context.Context) error {
	const draws = 12
	v := h.survey
	for draw := 1; draw < draws && ctx.Err() == nil; draw++ {
		samples, err := h.look(ctx, h.bench.Extremes(draw))
		if err != nil {
			return err
		}
		v.learn(samples)
		for _, s := range samples {
			i := slices.IndexFunc(v.extremes, func(other *stress.Sample) bool { return other.Why == s.Why })
			if i >= 0 && s.Largest() > v.extremes[i].Largest() {
				v.extremes[i] = s
			}
		}
	}
	v.Learn(v.extremes)
	return nil
}

// climb lets the explorer run, with edits of the bestInputs of behaviour too.
func (h *hardener) climb(ctx context.Context) error {
	const editsOfEach = 4
	v, random := h.survey, rand.New(rand.NewPCG(h.result.Seed, 1))
	for tried := 0; ctx.Err() == nil && !v.Exhausted() && h.broken == nil; {
		h.progress(fmt.Sprintf("climbing toward extreme answers: %s", units.Count(tried, "input")))
		var parents []*stress.Sample
		exits, busy := v.notable()
		for _, traits := range [][]trait{exits, busy} {
			for range min(editsOfEach, len(traits)) {
				parents = append(parents, v.bestInputs[traits[random.IntN(len(traits))]])
			}
		}
		samples, err := h.look(ctx, v.Next(parents...))
		if err != nil {
			return err
		}
		tried += v.add(samples)
		samples, err = h.fuzz(ctx)
		if err != nil {
			return err
		}
		tried += len(samples)
	}
	return nil
}

func (h *hardener) bisect(ctx context.Context) (err error) {
	h.progress("looking for thresholds")
	v := h.survey
	exits, _ := v.notable()
	smallFirst := func(samples []*stress.Sample) []*stress.Sample {
		return slices.SortedStableFunc(slices.Values(samples), func(a, b *stress.Sample) int { return a.Size - b.Size })
	}
	bases := inTurn(smallFirst(v.extremes), smallFirst(v.bestInputsOf(exits)), smallFirst(v.Kept()), v.Peaks())
	v.thresholds, err = h.findThresholds(ctx, bases)
	for _, t := range v.thresholds {
		v.learn([]*stress.Sample{t.below, t.above})
	}
	return err
}

// raiseParameters makes the numbers of each input that shows an early exit as large
// as they can be while it still does. A program that misses the exit then goes on to a wrong answer, rather
// than running out of some budget and giving up after all.
func (h *hardener) raiseParameters(ctx context.Context) error {
	v := h.survey
	exits, _ := v.notable()
	for _, exit := range exits {
		if v.bestInputs[exit].Values == nil {
			continue
		}
		for _, p := range v.bestInputs[exit].Values.Parameters() {
			s := v.bestInputs[exit]
			raised, err := h.look(ctx, []stress.Candidate{stress.Given(s.Values.With(p, p.Most), s.Why)})
			if err != nil {
				return err
			}
			if len(raised) > 0 && exit.strength(raised[0]) > 0 && exit.tested(raised[0]) == exit.tested(s) {
				v.bestInputs[exit] = raised[0]
			}
		}
	}
	return nil
}

// best lists what the survey found, with some of each kind near the front.
func (v *survey) best() (candidates []stress.Candidate) {
	var ends, sides []*stress.Sample
	for _, climb := range v.Climbs() {
		ends = append(ends, climb.Best)
	}
	for _, t := range inTurn(v.thresholds, v.steps) {
		sides = append(sides, t.above, t.below)
	}
	exits, busy := v.notable()
	kept := v.Kept()
	slices.SortStableFunc(kept, func(a, b *stress.Sample) int { return cmp.Compare(b.Largest(), a.Largest()) })
	for _, s := range inTurn(ends, sides, v.bestInputsOf(slices.Concat(exits, busy)), v.Peaks(), kept, v.corpora.unusual(2*batchSize)) {
		candidates = append(candidates, s.Candidate)
	}
	return candidates
}

// inTurn takes the first of each list, then the second, and so on.
func inTurn[T any](lists ...[]T) (all []T) {
	for i := 0; slices.ContainsFunc(lists, func(list []T) bool { return i < len(list) }); i++ {
		for _, list := range lists {
			if i < len(list) {
				all = append(all, list[i])
			}
		}
	}
	return all
}
