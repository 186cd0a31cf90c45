package harden

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/input"
	"localjudge/judge/internal/model/result"
	"localjudge/judge/internal/workflow/stress"
	"localjudge/judge/internal/workflow/suite"
)

// Inputs that catch a suspect are always proposed. Others, which are there for
// faults that nobody has made yet, only within these bounds.
const (
	maxCases      = 60
	maxOfAKind    = 16
	maxExtraBytes = 32 * units.MiB
)

// An offer is a reason for one case, or for two that belong together.
type offer struct {
	stem    string
	samples []*stress.Sample
	why     func(*stress.Sample) string
	// needed, if set, is asked when its turn comes.
	needed func() bool
}

func offerOf(s *stress.Sample, stem, why string, needed func() bool) offer {
	return offer{stem, []*stress.Sample{s}, func(*stress.Sample) string { return why }, needed}
}

// proposer gathers drafts without repeating an input or a recorded reason.
type proposer struct {
	*hardener
	// chosen are the cases, old and new.
	chosen     []*stress.Sample
	reasons    map[string]bool
	room       int // for proposals
	extraBytes int64
	err        error
}

// propose runs no program, so it needs none of the budget.
func (h *hardener) propose() error {
	v := h.survey
	p := &proposer{hardener: h, chosen: slices.Clone(v.existing), reasons: h.bench.Suite.Reasons()}
	p.room = maxCases - len(h.cases)
	for _, recipe := range h.bench.Problem().Recipes {
		if recipe.Plan.Size == input.MixedSizes { // They would leave none.
			p.room++
		}
	}
	p.addCatches()
	if !v.whole { // What the cases lack is unknown.
		h.lackedTime("no extreme cases were chosen")
		return p.err
	}
	for _, climb := range v.Climbs() {
		others := slices.DeleteFunc(slices.Concat(p.chosen, v.extremes), func(s *stress.Sample) bool { return s == climb.Best })
		if climb.Beats(others) {
			p.consider(offerOf(climb.Best, "extreme", climb.Describe(), nil))
		}
	}
	var spare []offer
	for _, s := range v.extremes {
		if o := offerOf(s, "extreme", s.Why, nil); p.has(func(other *stress.Sample) bool { return givesUpAlike(s, other) }) {
			spare = append(spare, o)
		} else {
			p.consider(o)
		}
	}
	if len(h.proposals) == 0 && slices.ContainsFunc(v.extremes, func(s *stress.Sample) bool { return p.reasons[s.Why] }) {
		return nil // It was hardened before and nothing new has turned up, so more of the same would not help.
	}
	// Each kind is there for other faults, so they share what room is left.
	exits, busy := v.notable()
	steps := pairOffers(v.steps)
	kinds := [][]offer{p.thresholds(exits), p.traits(exits, "rare"), p.peaks(), p.traits(busy, "extreme"), p.rare(), p.varied(), steps}
	for _, c := range v.corpora {
		kinds = append(kinds, unusualOffers(c))
	}
	taken := make([]int, len(kinds))
	for turn := 1; turn <= maxOfAKind; turn++ {
		for i := range kinds {
			for ; len(kinds[i]) > 0 && taken[i] < turn; kinds[i] = kinds[i][1:] {
				taken[i] += p.consider(kinds[i][0])
			}
		}
	}
	for _, o := range slices.Concat(spare, steps) {
		p.consider(o)
	}
	return p.err
}

func (p *proposer) has(match func(*stress.Sample) bool) bool {
	return slices.ContainsFunc(p.chosen, match)
}

// add reports whether the sample is new.
func (p *proposer) add(s *stress.Sample, stem, why string) bool {
	if p.has(func(other *stress.Sample) bool { return other.Hash == s.Hash }) {
		return false
	}
	text, err := p.bench.Text(s)
	p.chosen, p.err = append(p.chosen, s), cmp.Or(p.err, err)
	p.proposals = append(p.proposals, suite.Draft{Label: "a new input (" + why + ")", Input: text, Stem: stem, Why: why})
	return true
}

// consider counts the cases that it adds.
func (p *proposer) consider(o offer) (added int) {
	if o.needed != nil && !o.needed() {
		return 0
	}
	for _, s := range o.samples {
		fits := len(p.proposals) < p.room && p.extraBytes+int64(s.Size) <= maxExtraBytes
		if why := o.why(s); fits && !p.reasons[why] && p.add(s, o.stem, why) {
			added, p.extraBytes = added+1, p.extraBytes+int64(s.Size)
		}
	}
	return added
}

func (p *proposer) addCatches() {
	var order []*stress.Sample
	caught := map[*stress.Sample][]*suspect{}
	for _, s := range p.suspects {
		// An ac- solution that is only too slow shows no fault in the cases.
		if s.caught != nil && s.Kind != result.Accepted {
			if caught[s.caught] == nil {
				order = append(order, s.caught)
			}
			caught[s.caught] = append(caught[s.caught], s)
		}
	}
	for _, sample := range order {
		why := "catches " + caught[sample][0].label()
		if others := len(caught[sample]) - 1; others > 0 {
			why += ", and " + units.Count(others, "other")
		}
		p.add(sample, "catch", why)
	}
}

// thresholds offers the highest one, then one for each way in which the
// reference gives up just below it, and then the rest.
func (p *proposer) thresholds(exits []trait) []offer {
	all := p.survey.thresholds
	order := slices.Clone(all[:min(len(all), 1)])
	for _, exit := range exits {
		if i := slices.IndexFunc(all, func(t threshold) bool { return exit.strength(t.below) > 0 && exit.strength(t.above) == 0 }); i >= 0 {
			order = append(order, all[i])
		}
	}
	return pairOffers(append(order, all...))
}

func pairOffers(thresholds []threshold) (offers []offer) {
	for _, t := range thresholds {
		offers = append(offers, offer{stem: "threshold", samples: []*stress.Sample{t.above, t.below}, why: t.describe})
	}
	return offers
}

func (p *proposer) traits(traits []trait, stem string) (offers []offer) {
	for _, t := range traits {
		s := p.survey.bestInputs[t]
		offers = append(offers, offerOf(s, stem, t.describe(p.bench.Conditions, s), func() bool { return p.survey.lacks(t, p.chosen) }))
	}
	return offers
}

// peaks offers the best of each size, the large ones first, and then the second best.
func (p *proposer) peaks() (offers []offer) {
	peaks := slices.DeleteFunc(p.survey.Peaks(), func(s *stress.Sample) bool { return s.Largest() <= 0 })
	slices.SortStableFunc(peaks, func(a, b *stress.Sample) int {
		return cmp.Or(b.Niche().Size-a.Niche().Size, cmp.Compare(b.Largest(), a.Largest()))
	})
	for _, s := range inTurn(groups(peaks, func(s *stress.Sample) int { return s.Niche().Size })...) {
		offers = append(offers, offerOf(s, "varied", fmt.Sprintf("a climb to the answer %s in an input of %s", s.Gist(), units.Size(int64(s.Size))), nil))
	}
	return offers
}

func (p *proposer) rare() (offers []offer) {
	picks, reasons := cover(p.probes, maxOfAKind)
	for i, s := range picks {
		offers = append(offers, offerOf(s, "rare", "one of the few inputs that catch "+reasons[i].label(), nil))
	}
	return offers
}

func unusualOffers(c corpus) (offers []offer) {
	for _, s := range firstDistinct(c.unusual(), 2*maxOfAKind) {
		why := fmt.Sprintf("an unusual way through the reference, to the answer %s from an input of %s", s.Gist(), units.Size(int64(s.Size)))
		offers = append(offers, offerOf(s, "rare", why, nil))
	}
	return offers
}

// varied offers an input for each magnitude of answer that no case has, and then
// for each size with it. Small answers come first, since programs treat them
// specially, and large inputs, since they run the most code.
func (p *proposer) varied() []offer {
	kind := func(s *stress.Sample) stress.Niche {
		niche := s.Niche()
		niche.Size = 0
		return niche
	}
	kept := p.survey.Kept()
	slices.SortStableFunc(kept, func(a, b *stress.Sample) int {
		return cmp.Or(cmp.Compare(math.Abs(float64(a.Niche().Answer)), math.Abs(float64(b.Niche().Answer))), b.Size-a.Size)
	})
	var first, then []offer
	for _, s := range inTurn(groups(kept, kind)...) {
		why := fmt.Sprintf("an answer like %s from an input of %s", s.Gist(), units.Size(int64(s.Size)))
		unless := func(key func(*stress.Sample) stress.Niche) offer {
			return offerOf(s, "varied", why, func() bool { return !p.has(func(other *stress.Sample) bool { return key(other) == key(s) }) })
		}
		first, then = append(first, unless(kind)), append(then, unless((*stress.Sample).Niche))
	}
	return append(first, then...)
}

// groups splits samples by a key, keeping their order.
func groups[K comparable](samples []*stress.Sample, key func(*stress.Sample) K) (all [][]*stress.Sample) {
	for _, s := range samples {
		if i := slices.IndexFunc(all, func(group []*stress.Sample) bool { return key(group[0]) == key(s) }); i >= 0 {
			all[i] = append(all[i], s)
		} else {
			all = append(all, []*stress.Sample{s})
		}
	}
	return all
}
