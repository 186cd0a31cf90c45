package input

import (
	"math"
	"slices"
)

// theme is one kind of case of the size `mixed`. The themes and their order are frozen.
type theme struct {
	counts uint64 // how far above their least the counts and lengths reach
	values window
	style  style
	shapes []string // each goes to the variables that it suits
	traits trait
	bytes  int64 // the counts shrink until the input is about this small; 0 is modestBytes
}

// The reaches of counts.
const (
	fewest    = 0
	couple    = 3
	handful   = 7
	dozen     = 14
	dozens    = 32
	hundreds  = 200
	thousands = 2000
	most      = math.MaxUint64
)

const (
	mebibyte    = 1 << 20
	modestBytes = 64 << 10
)

type trait uint16

const (
	strict      trait = 1 << iota // every value has the style; otherwise most variables do
	flawed                        // one item breaks each list's pattern
	inOrder                       // a tree's vertices are numbered from its root
	fewEdges                      // a graph has no more edges than a tree
	sparse                        // a graph has few cycles, and a list of some of the items has only a handful
	manyBlocks                    // as many blocks as can be, not one large one
	firstCount                    // the first count is at its maximum, and the others at their minimum
	lastCount                     // the same for the last
	lowThenHigh                   // variables are at their minimum and their maximum in turn
	highThenLow                   // the other way round
)

func (t theme) has(some trait) bool { return t.traits&some != 0 }

// loosened is for when a rule refuses a large theme. A sparse graph stays sparse,
// or most large cases would be the same complete graph.
func (t theme) loosened() theme {
	loose := theme{counts: most, bytes: t.bytes, style: styleAny}
	if t.has(fewEdges | sparse | firstCount) {
		loose.traits = sparse
	}
	return loose
}

func upTo(reach uint64) window { return window{nearestZero, reach} }

func topmost(reach uint64) window { return window{nearestTop, reach} }

// modestThemes are for logic, and come four at a time between the large ones.
func modestThemes() []theme {
	return []theme{
		{counts: fewest, style: styleMin, traits: strict},
		{counts: couple, values: upTo(3), style: styleAny},
		{counts: handful, values: upTo(9), style: styleAny},
		{counts: handful, values: upTo(12), style: styleShared},

		{counts: fewest, style: styleMax, traits: strict},
		{counts: dozens, values: upTo(4), style: styleRuns},
		{counts: handful, style: styleOutliers, traits: strict},
		{counts: dozen, values: upTo(30), style: stylePool},

		{counts: couple, style: styleExtremes, traits: strict},
		{counts: dozens, values: upTo(100), style: styleAny, traits: sparse},
		{counts: handful, values: upTo(20), style: styleEqual, traits: flawed},
		{counts: hundreds, style: styleAny, traits: sparse},

		{counts: dozen, values: upTo(2), style: styleAny},
		{counts: handful, style: styleShared, traits: strict},
		{counts: dozen, values: upTo(20), style: styleAny, shapes: []string{"sorted", "path"}, traits: flawed},
		{counts: dozens, style: styleOutliers, traits: strict},

		{counts: handful, values: upTo(5), style: styleAny, shapes: []string{"palindrome", "star"}},
		{counts: dozen, style: styleRound, traits: strict},
		{counts: dozens, style: styleRuns},
		{counts: handful, values: topmost(5), style: styleAny},

		{counts: couple, values: upTo(6), style: styleShared, traits: strict},
		{counts: dozens, values: upTo(50), style: styleSteps, shapes: []string{"maze"}},
		{counts: couple, style: styleOutliers, traits: strict},
		{counts: thousands, values: upTo(1000), style: styleShared},

		{counts: couple, style: styleAny, traits: strict | lowThenHigh},
		{counts: dozen, values: upTo(9), style: stylePeriodic, traits: flawed},
		{counts: handful, values: upTo(30), style: styleAny, shapes: []string{"reversed"}},
		{counts: dozens, values: upTo(9), style: styleRuns},

		{counts: fewest, values: upTo(9), style: styleAny},
		{counts: dozen, style: styleOutliers, traits: strict},
		{counts: handful, style: stylePrime},
		{counts: hundreds, values: upTo(200), style: stylePool},

		{counts: couple, values: upTo(9), style: styleEqual, traits: strict},
		{counts: dozen, values: upTo(100), style: styleShared, shapes: []string{"palindrome"}, traits: flawed},
		{counts: handful, style: styleAny, traits: strict | highThenLow},
		{counts: hundreds, values: upTo(20), style: styleRuns, traits: sparse},

		{counts: handful, values: upTo(2), style: styleAny},
		{counts: dozen, values: upTo(12), style: styleShared},
		{counts: dozens, style: styleOutliers, traits: strict},
		{counts: thousands, style: styleUniform, traits: strict | sparse},
	}
}

// largeThemes are for time, memory and overflow. The later ones may take fewer
// bytes, which keeps a suite small enough to commit.
func largeThemes() []theme {
	return []theme{
		{counts: most, bytes: 32 * mebibyte, style: styleBounds, traits: strict},
		{counts: most, bytes: 32 * mebibyte, style: styleMax, shapes: []string{"path"}, traits: strict | fewEdges | inOrder},
		{counts: most, bytes: 4 * mebibyte, style: styleUniform, shapes: []string{"sorted", "star"}, traits: strict | sparse},
		{counts: most, bytes: 2 * mebibyte, style: styleMin, shapes: []string{"deep"}, traits: strict | manyBlocks | sparse},
		{counts: most, bytes: 2 * mebibyte, style: styleUniform, shapes: []string{"reversed", "snake", "caterpillar"}, traits: strict | fewEdges},
		{counts: most, bytes: mebibyte, values: upTo(9), style: styleAny, shapes: []string{"maze", "binary"}, traits: manyBlocks | sparse},
		{counts: most, bytes: 2 * mebibyte, style: styleEqual, shapes: []string{"broom"}, traits: strict | lowThenHigh | flawed},
		{counts: most, bytes: mebibyte, style: styleRuns, traits: firstCount},
		{counts: most, bytes: mebibyte, values: topmost(1000), style: styleShared, traits: lastCount},
		{counts: most, bytes: 2 * mebibyte, style: styleSteps, shapes: []string{"path"}, traits: inOrder},
	}
}

const (
	largeEvery  = 5 // so that any number of cases is a fair mix
	themeCount  = 50
	themedDraws = 2 // a rule may refuse a theme however often it is drawn
	lastStage   = plainDraws + narrowerDraws + smallerDraws
)

func (r Recipe) isLarge() bool { return max(r.Number, 1)%largeEvery == 0 }

// narrows reports whether a draw is made smaller. A modest case takes other themes first.
func (r Recipe) narrows(draw int) bool {
	return draw >= plainDraws && (r.Size != MixedSizes || r.isLarge() || draw >= lastStage)
}

// themeOf returns the theme of one draw of a mixed case.
func (r Recipe) themeOf(draw int, random *random) theme {
	i := (max(r.Number, 1) - 1) % themeCount
	isFirst := draw < themedDraws && r.Number <= themeCount
	switch {
	case r.isLarge() && draw < lastStage:
		t := largeThemes()[i/largeEvery]
		if !isFirst {
			t = t.loosened()
		}
		return t
	case isFirst:
		return modestThemes()[i-i/largeEvery]
	}
	return oneOf(random, modestThemes()...)
}

// mixFor sets the plan for one draw of a mixed case.
func (p *plan) mixFor(recipe Recipe, draw int, seed uint64) {
	if draw >= lastStage && draw%2 == 1 {
		return // These are as for any other size, in case a rule refuses every theme.
	}
	r := random{seed}
	p.follow(recipe.themeOf(draw, &r), seed)
}

// mixedDraws starts at the first draw that repeats no earlier case.
func (d *Declaration) mixedDraws(recipe Recipe, seed uint64, first int) *Draws {
	drawsOf := func(number int) *Draws {
		r := recipe
		r.Number = number
		return &Draws{declaration: d, recipe: r, seed: mix(seed + uint64(number)*goldenGamma), next: max(first, 0)}
	}
	draws := drawsOf(recipe.Number)
	if first > 0 || recipe.Number > 2*themeCount || !draws.mayRepeat() {
		return draws
	}
	const patience = 4 // A declaration may have fewer inputs than there are cases.
	var seen []*Input
	repeats := 0
	for number := 1; number <= recipe.Number && repeats < patience; number++ {
		earlier := drawsOf(number)
		if !earlier.mayRepeat() {
			continue
		}
		in, draw := earlier.firstUnlike(seen)
		if in == nil {
			repeats++
			continue
		}
		seen = append(seen, in)
		if number == recipe.Number {
			draws.next = draw
		}
	}
	return draws
}

// mayRepeat reports whether a mixed case is so short that another may be the
// same. Only those are cheap enough to make again for each later case.
func (s *Draws) mayRepeat() bool {
	const short = 64
	d := s.declaration
	isLong := func(n *node) bool { return !n.isScalar() && n.valueCount().Bounds(d.hull).Hi > short }
	if !slices.ContainsFunc(d.nodes, isLong) {
		return true
	}
	if s.recipe.themeOf(0, &random{}).counts > handful {
		return false
	}
	p, err := d.plan(s.recipe)
	return err == nil && !slices.ContainsFunc(d.nodes, func(n *node) bool {
		return !n.isScalar() && n.valueCount().Bounds(p.witness).Lo > short
	})
}

// firstUnlike returns the first of a few draws that is valid and new, or nil.
func (s *Draws) firstUnlike(seen []*Input) (*Input, int) {
	const tries = 12
	for draw := range tries {
		in, _ := s.draw(draw) // The case itself reports an error.
		if in != nil && !slices.ContainsFunc(seen, in.equal) {
			return in, draw
		}
	}
	return nil, 0
}
