package harden

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"localjudge/judge/internal/model/problem"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/workflow/stress"
)

// A mutant that few inputs reject marks a rare behaviour of the reference, and
// real faults gather there. One case for it shows just one of the ways to get
// there, so the cases should hold a few different ones.
const (
	maxProbes   = 80
	smallRounds = 8
	// rareShare is the most of the inputs that may reject a mutant worth covering.
	rareShare = 0.35
	// leastEvidence is how many inputs it takes to call a mutant common.
	leastEvidence = 12
	timesCovered  = 3
)

// probe is a mutant that is known to give wrong answers.
type probe struct {
	*suspect
	tried    int
	rejected []*stress.Sample
	// common says that it is rejected too often, or too slowly, to go on with.
	common bool
}

// measure runs the probes on a mix of kept inputs and new small ones, for as
// long as ctx lasts.
func (h *hardener) measure(ctx context.Context) error {
	for _, s := range h.suspects {
		if s.Kind == result.Mutant && s.Verdict == problem.WA {
			h.probes = slices.Insert(h.probes, 0, &probe{suspect: s})
		}
	}
	var candidates []stress.Candidate
	small := stress.NewExplorer(h.bench, h.result.Seed+2)
	for range smallRounds {
		candidates = append(candidates, small.Next()...)
	}
	for _, s := range slices.DeleteFunc(h.survey.Kept(), (*stress.Sample).Heavy) {
		candidates = append(candidates, s.Candidate)
	}
	candidates = append(candidates, candidatesOf(h.survey.corpora.unusual(smallRounds*batchSize))...)
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	seen := map[stress.Hash]bool{}
	for batch := range slices.Chunk(candidates, batchSize) {
		if h.broken != nil {
			break
		}
		h.progress("looking for rare behaviour")
		samples, err := h.stageAll(ctx, batch, h.bench.Stage)
		fresh := unseen(samples, seen)
		var group errgroup.Group
		group.SetLimit(h.bench.Jobs())
		for _, p := range h.probes {
			group.Go(func() error { return h.runProbe(ctx, p, fresh) })
		}
		err = cmp.Or(err, group.Wait())
		release(samples)
		if err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

func (h *hardener) runProbe(ctx context.Context, p *probe, samples []*stress.Sample) error {
	for _, sample := range samples {
		if p.common {
			break
		}
		judged, err := h.judge(ctx, p.program, sample.Run.Case, h.mutantLimitsOn(p.suspect, sample))
		if ctx.Err() != nil {
			break
		} else if err != nil {
			return err
		}
		p.tried++
		if judged.Verdict == problem.WA {
			p.rejected = append(p.rejected, sample)
		}
		p.common = judged.Verdict != problem.AC && judged.Verdict != problem.WA ||
			float64(len(p.rejected)) > rareShare*float64(max(p.tried, leastEvidence))
	}
	return nil
}

// cover picks, again and again, the input that does most for the rare probes
// that are least covered. Of equal ones it takes the smaller.
func cover(probes []*probe, most int) (picks []*stress.Sample, reasons []*suspect) {
	covered := map[*probe]int{}
	for len(picks) < most {
		worth, reason := map[*stress.Sample]float64{}, map[*stress.Sample]*suspect{}
		var best *stress.Sample
		for _, p := range probes {
			for _, s := range p.rejected {
				if p.common || covered[p] >= timesCovered || slices.Contains(picks, s) {
					continue
				}
				worth[s] += 1 / float64(len(p.rejected)<<covered[p])
				reason[s] = cmp.Or(reason[s], p.suspect)
				if best == nil || cmp.Or(cmp.Compare(worth[s], worth[best]), best.Size-s.Size) > 0 {
					best = s
				}
			}
		}
		if best == nil {
			break
		}
		picks, reasons = append(picks, best), append(reasons, reason[best])
		for _, p := range probes {
			if slices.Contains(p.rejected, best) {
				covered[p]++
			}
		}
	}
	return picks, reasons
}
