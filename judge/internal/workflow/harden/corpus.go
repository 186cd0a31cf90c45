package harden

import (
	"cmp"
	"hash/fnv"
	"maps"
	"math/bits"
	"slices"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/workflow/stress"
)

const (
	// Larger inputs and longer runs are slow to fuzz with, and seldom do anything new.
	maxCorpusInput = 4 * units.KiB
	maxCorpusTests = 30_000
	maxFeatures    = 4000
)

// A feature is something that a run of the reference did.
type feature uint64

// A corpus keeps one input for each feature, as a coverage-guided fuzzer does.
// Most random inputs go the same few ways through a solution, and the faults that
// cases miss lie on the others.
type corpus struct {
	featuresOf func(*stress.Sample) []feature
	// inputs counts those that had a feature, and examples holds one of them.
	inputs   map[feature]int
	examples map[feature]*stress.Sample
}

// corpora are two, since rare paths show in short inputs and rare counts in long ones.
type corpora [2]corpus

func newCorpora() *corpora {
	all := corpora{{featuresOf: path}, {featuresOf: branchCounts}}
	for i := range all {
		all[i].inputs = map[feature]int{}
		all[i].examples = map[feature]*stress.Sample{}
	}
	return &all
}

// path is the set of branches that the run took.
func path(s *stress.Sample) []feature {
	hash := fnv.New64()
	for _, tally := range s.Tallies {
		hash.Write([]byte{byte(min(tally[0], 1)), byte(min(tally[1], 1))})
	}
	return []feature{feature(hash.Sum64())}
}

// branchCounts are how often the run took each branch: exactly up to 3, and then by powers of 2.
func branchCounts(s *stress.Sample) (features []feature) {
	const exact = 3
	for i := range 2 * len(s.Tallies) {
		count := int(branch{i / 2, i % 2}.taken(s))
		if count > exact {
			count = exact + bits.Len(uint(count))
		}
		if count > 0 {
			features = append(features, feature(i<<8|count))
		}
	}
	return features
}

func fitsCorpus(s *stress.Sample) bool {
	return s.Tallies != nil && s.Values != nil && int64(s.Size) <= maxCorpusInput && s.Tested() <= maxCorpusTests
}

func (all *corpora) learn(samples []*stress.Sample) {
	for _, s := range samples {
		if fitsCorpus(s) {
			all[0].learn(s)
			all[1].learn(s)
		}
	}
}

// learn prefers a new example that is not much larger, so that edits wander but do not grow.
func (c *corpus) learn(s *stress.Sample) {
	for _, f := range c.featuresOf(s) {
		old := c.examples[f]
		if old == nil && len(c.examples) == maxFeatures {
			continue
		}
		c.inputs[f]++
		if old == nil || s.Size <= old.Size+old.Size/5 {
			c.examples[f] = s
		}
	}
}

// unusual returns at most so many of the examples, the rarest first.
func (all *corpora) unusual(most int) []*stress.Sample {
	return firstDistinct(inTurn(all[0].unusual(), all[1].unusual()), most)
}

func (c *corpus) unusual() []*stress.Sample {
	var examples []*stress.Sample
	for _, f := range slices.Sorted(maps.Keys(c.examples)) {
		examples = append(examples, c.examples[f])
	}
	return c.byRarity(examples)
}

// rarest returns at most so many of the samples, the rarest first.
func (all *corpora) rarest(samples []*stress.Sample, most int) []*stress.Sample {
	samples = slices.DeleteFunc(slices.Clone(samples), func(s *stress.Sample) bool { return !fitsCorpus(s) })
	return firstDistinct(inTurn(all[0].byRarity(samples), all[1].byRarity(samples)), most)
}

func (c *corpus) byRarity(samples []*stress.Sample) []*stress.Sample {
	samples = unseen(samples, map[stress.Hash]bool{})
	rarity := make(map[*stress.Sample]float64, len(samples))
	for _, s := range samples {
		for _, f := range c.featuresOf(s) {
			rarity[s] += 1 / float64(max(c.inputs[f], 1))
		}
	}
	slices.SortStableFunc(samples, func(a, b *stress.Sample) int { return cmp.Compare(rarity[b], rarity[a]) })
	return samples
}

func firstDistinct(samples []*stress.Sample, most int) []*stress.Sample {
	samples = unseen(samples, map[stress.Hash]bool{})
	return samples[:min(most, len(samples))]
}
