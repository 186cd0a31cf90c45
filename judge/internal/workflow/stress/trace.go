package stress

import (
	"context"

	"localjudge/judge/internal/workflow/mutate"
)

// Trace builds a copy of the oracle that tallies its conditions, for Survey.
// Tallies only steer a search, so where that fails it does without them.
func (b *Bench) Trace(ctx context.Context) {
	syntax, source, err := b.Suite.Grader.Builder.Source(b.Oracle)
	if err != nil {
		return
	}
	request, entry := b.Suite.Solution(b.Oracle), ""
	if request.Function != nil {
		request.Style, entry = b.oracle.Assumed.Style, request.Function.Name
	}
	request.Edited, b.Conditions = mutate.Trace(syntax, source, entry)
	if request.Edited != nil {
		b.traced, _ = b.Suite.Grader.Builder.Build(ctx, request)
	}
}

// Survey is Stage with tallies, where there can be any. No program may be judged
// on the sample: the answer in its file need not be the oracle's own.
func (b *Bench) Survey(ctx context.Context, c Candidate) (*Sample, error) {
	if b.traced == nil {
		return b.Stage(ctx, c)
	}
	options := b.Suite.Limits
	options.KeepStderr, options.NoRetry = true, true
	s, err := b.stage(ctx, c, b.traced, options)
	if s == nil {
		return nil, err
	}
	if s.Run.Verdict.Failed() { // Counting may be all that made it too slow.
		s.Release()
		return b.Stage(ctx, s.Candidate)
	}
	if tallies := mutate.ReadTrace(s.Run.Stderr); len(tallies) == len(b.Conditions) {
		s.Tallies = tallies
	}
	s.Run.Stderr = ""
	return s, nil
}

// Discounted discounts a measure of the sample if its answer is one like -1, which
// hides most faults on the way to it.
func (s *Sample) Discounted(measure int64) float64 {
	if s.Largest() <= 0 {
		return float64(measure) / 4
	}
	return float64(measure)
}

// work is how many conditions the oracle tested, or without tallies the answer.
func (s *Sample) work() float64 {
	if s.Tallies == nil {
		return s.Largest()
	}
	return s.Discounted(s.Tested())
}

// Tested is how many conditions the oracle tested.
func (s *Sample) Tested() (tested int64) {
	for _, tally := range s.Tallies {
		tested += tally[0] + tally[1]
	}
	return tested
}
