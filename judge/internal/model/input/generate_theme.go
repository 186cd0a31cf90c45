package input

import (
	"cmp"
	"slices"

	"localjudge/judge/internal/model/input/solve"
)

// themer gives a theme's shapes to the variables that a recipe leaves free.
type themer struct {
	*plan
	random
	theme  theme
	counts []*node // those that it governs
}

// follow makes a solved plan follow a theme, as far as the declaration allows.
// The seed is the one that the input will be built from.
func (p *plan) follow(t theme, seed uint64) {
	m := themer{plan: p, random: random{^seed}, theme: t}
	p.hasStreams = true
	switch t.counts {
	case fewest:
		p.size = Smallest
	case most:
		p.size = Largest
	default:
		p.size = Random
	}
	var values []*node
	for _, n := range p.nodes {
		m.arrange(n)
		switch {
		case p.styleOf(n) != "" || n.isLineNumber() || n.isVertex() || len(n.choices) == 1:
		case p.isCount(n) || p.boundsVertices(n):
			m.counts = append(m.counts, n)
		case n.kind != listNode || n.layout == forms:
			values = append(values, n)
		}
	}
	for i, n := range values {
		m.styleValue(n, i, len(values))
	}
	for _, n := range m.counts {
		m.styleCount(n)
	}
	m.fit(seed)
}

// countedBy returns a list or string that matches and whose count depends on a number, or nil.
func (d *Declaration) countedBy(n *node, match func(list *node) bool) *node {
	for _, list := range d.nodes {
		if n.hasDependents && !list.isScalar() && match(list) && list.count.Mentions(n.hasSlot) {
			return list
		}
	}
	return nil
}

func (d *Declaration) boundsVertices(n *node) bool {
	return n.hasDependents && slices.ContainsFunc(d.nodes, func(list *node) bool {
		return list.graph != nil && list.rows[0].fields[0].hi.Mentions(n.hasSlot)
	})
}

// isOnce reports whether a node occurs once in the input, or once in each block.
func (n *node) isOnce() bool { return n.owner.list == nil || n.owner.list.layout == blocks }

// arrange gives a list or a string those of the theme's shapes that suit it.
func (m *themer) arrange(n *node) {
	s := m.of(n)
	if n.isScalar() || s.shapes != (shapes{}) {
		return
	}
	s.flawed = m.theme.has(flawed)
	s.inOrder = m.theme.has(inOrder)
	if !n.isOnce() {
		return
	}
	for _, o := range m.shapeOptions(n) {
		isCorridor := o.name == string(patternMaze) || o.name == string(patternSnake)
		if slices.Contains(m.theme.shapes, o.name) && (!isCorridor || m.symbolCount(n) <= smallValues) {
			o.apply()
		}
	}
}

func (p *plan) symbolCount(n *node) int64 {
	lo, hi := p.symbols(n)
	return solve.Interval{Lo: lo.Bounds(p.hull).Lo, Hi: hi.Bounds(p.hull).Hi}.Size()
}

// styleValue takes the variable's place among those that are no counts.
func (m *themer) styleValue(n *node, place, values int) {
	s, t := m.of(n), m.theme
	s.style, s.window = t.style, t.values
	if !t.has(strict) && m.oneIn(5) {
		s.style = styleAny
	}
	isParameter := n.kind == numberNode && n.isOnce()
	switch {
	case t.has(lowThenHigh|highThenLow) && (isParameter || len(n.owner.fields) > 1 && n.isScalar() || t.counts != most):
		s.style = styleMax
		if t.has(lowThenHigh) == (place%2 == 0) {
			s.style = styleMin
		}
	case t.has(firstCount|lastCount) && len(m.counts) == 0: // Then numbers decide the running time.
		s.style, s.window = styleUniform, upTo(2)
		if t.has(firstCount) && place == 0 || t.has(lastCount) && place == values-1 {
			s.style, s.window = styleMax, window{}
		}
	case t.style == styleMin && t.counts == most && isParameter && n.hasDependents:
		s.style = styleMax
	case t.style == styleMin || t.style == styleMax:
	case n.kind == cellNode:
		s.style, s.window = oneOf(&m.random, styleUniform, styleUniform, styleExtremes), window{}
	case isParameter:
		m.styleParameter(n)
	case n.kind == numberNode && m.symbolCount(n) > narrowRange:
		m.widenForList(n)
	default:
		m.styleSymbols(n)
	}
}

// styleParameter is for a number that stands beside the lists, if there are any.
func (m *themer) styleParameter(n *node) {
	s := m.of(n)
	switch {
	case s.style == styleEqual && m.theme.has(strict), s.style == styleUniform && len(m.counts) == 0:
		s.style = styleShared
	case len(m.counts) == 0:
	case m.theme.counts == most && s.window.place == anywhere && (n.hasDependents || m.oneIn(2)):
		s.style = styleMax
	case s.window.place != nearestZero:
	case m.oneIn(8):
		s.style, s.window = styleRandom, window{}
	case !n.hasDependents: // A budget must sometimes outweigh the items.
		s.window.reach *= oneOf[uint64](&m.random, 1, 1, 2, 5)
	}
}

// widenForList lets an index reach its bound, and leaves gaps between distinct values.
func (m *themer) widenForList(n *node) {
	s, list := m.of(n), n.owner.list
	switch {
	case s.window.place == anywhere:
	case !n.hi.IsConst() && !m.oneIn(4):
		s.window = window{}
	case slices.Contains(list.distinct, n):
		s.window.reach = max(s.window.reach, 2*min(m.theme.counts, maxValues))
	}
}

// styleSymbols is for characters, choices and numbers that have few values.
func (m *themer) styleSymbols(n *node) {
	s, symbols := m.of(n), m.symbolCount(n)
	if symbols <= narrowRange || n.kind != textNode || m.oneIn(2) {
		s.window = window{}
	}
	grid := n.owner.list
	if grid != nil && n.kind != textNode {
		grid = grid.owner.list
	}
	switch {
	case grid != nil && grid.isGrid() && symbols <= 2*narrowRange && m.oneIn(2):
		s.style = styleBiased // Paths are long only at some densities of walls.
	case symbols <= narrowRange && !m.theme.has(strict) && m.oneIn(3):
		s.style = styleRuns
	case n.kind == numberNode && s.style == styleOutliers:
		s.style = styleBiased
	case s.style == styleOutliers:
		s.style = oneOf(&m.random, styleBiased, styleRuns, styleFew)
	case s.style == styleRound || s.style == stylePrime:
		s.style = oneOf(&m.random, styleUniform, styleRuns, styleFew)
	}
	if ranges := n.alphabet.ranges; len(ranges) > 1 && symbols > 2*narrowRange && m.oneIn(3) {
		// Only lower case, say, or only digits.
		s.window = oneOf(&m.random, upTo(uint64(ranges[0].size()-1)), topmost(uint64(ranges[len(ranges)-1].size()-1)))
	}
}

func (m *themer) styleCount(n *node) {
	s, t := m.of(n), m.theme
	blockList := m.countedBy(n, func(list *node) bool { return list.layout == blocks })
	edges := m.countedBy(n, func(list *node) bool { return list.graph != nil && !m.boundsVertices(n) })
	isRepeated := t.style == stylePool || t.style == styleShared
	switch {
	case t.counts == fewest:
		s.style = styleMin
	case t.has(sparse) && edges != nil && n.isOnce():
		m.keepSparse(n, edges)
	case t.has(sparse) && n.isOnce() && m.countsSome(n):
		s.style, s.window = styleUniform, window{upperNearest, handful}
	case t.counts == most:
		m.styleLargeCount(n, blockList, edges)
	case blockList != nil: // Each block is one more test.
		s.style, s.window = styleUniform, window{upperNearest, oneOf[uint64](&m.random, 1, 10, 30, 30)}
	case edges != nil:
		s.style, s.window = styleUniform, window{upperNearest, t.counts * oneOf[uint64](&m.random, 1, 2, 3)}
	case n.owner.list == nil && t.style == styleShared && n != m.counts[0] && m.oneIn(2):
		s.style, s.window = styleShared, window{upperNearest, t.counts}
	case n.owner.list == nil:
		s.style, s.window = styleUniform, window{upperNearest, t.counts}
		// A single row or column is a case of its own, and so are a few items out of many.
		if len(m.counts) > 1 && m.oneIn(8) || !n.hi.IsConst() && m.oneIn(2) {
			s.window = upTo(1)
		}
	case n.isOnce():
		s.style, s.window = styleUniform, upTo(t.counts)
	case isRepeated && n.lengthOf != nil:
		s.style, s.window = stylePool, upTo(oneOf[uint64](&m.random, 2, handful))
	default:
		s.style, s.window = styleUniform, upTo(oneOf(&m.random, 2, handful, t.counts, dozens))
	}
}

func (m *themer) styleLargeCount(n, blockList, edges *node) {
	s, t := m.of(n), m.theme
	s.style = styleMax
	rivals := slices.DeleteFunc(slices.Clone(m.counts), func(other *node) bool { return other.owner != n.owner })
	switch {
	case blockList != nil:
		block := blockList.rows[0]
		hasSize := slices.ContainsFunc(m.counts, func(other *node) bool { return block.owns(other.slot) })
		isFull := len(blockList.sums) == 0 && t.style == styleBounds
		if hasSize && !isFull && !t.has(manyBlocks) {
			m.keepWithin(n, 1)
		}
	case !n.isOnce():
		if t.style != styleMax && t.style != styleBounds {
			s.style = oneOf(&m.random, styleMax, styleUniform)
		}
	case t.has(firstCount) && n != rivals[0], t.has(lastCount) && n != rivals[len(rivals)-1]:
		if edges == nil || t.has(firstCount) {
			s.style = styleMin
		}
		if m.boundsVertices(n) && t.has(lastCount) {
			s.style = styleMax
			m.keepWithin(n, squareRoot(2*m.hull[rivals[len(rivals)-1].slot].Hi)+1) // a dense graph
		}
	case edges != nil && t.has(fewEdges):
		m.keepWithin(n, m.hull[edges.rows[0].fields[0].slot].Size()-1)
	}
}

// keepSparse gives a graph an eighth more edges than vertices, if it may have so few.
// Random graphs that are denser have no bridges, and only short paths and cycles.
func (m *themer) keepSparse(count, edges *node) {
	s, end := m.of(count), edges.rows[0].fields[0]
	s.style = styleMax
	if m.theme.counts != most {
		s.window = upTo(2 * m.theme.counts)
	}
	vertices := end.hi.Apply(solve.Sub, end.lo.Expr).Plus(1)
	if s.pinned || vertices.Mentions(func(slot int) bool { return slot >= count.slot }) {
		return
	}
	m.tryBounds(func() {
		extra := vertices.Apply(solve.Div, solve.Const(8))
		s.hi = s.hi.Apply(solve.Min, vertices.Apply(solve.Add, extra))
	})
}

// countsSome reports whether a count is bounded by another, as that of the marked vertices is.
func (m *themer) countsSome(n *node) bool {
	return !m.boundsVertices(n) && slices.ContainsFunc(m.counts, func(other *node) bool { return n.hi.Mentions(other.hasSlot) })
}

func (m *themer) keepWithin(count *node, limit int64) {
	m.of(count).window = upTo(uint64(max(0, limit-m.hull[count.slot].Lo)))
}

// fit bounds the counts, and shrinks them while the input has too many bytes.
func (m *themer) fit(seed uint64) {
	const rounds, scale = 4, 1 << 10
	limit := cmp.Or(m.theme.bytes, modestBytes)
	free := slices.Clone(m.settings)
	for round := 0; ; round++ {
		m.tryBounds(m.capCounts)
		if m.theme.counts == most {
			m.tryBounds(m.balanceCounts)
		}
		if round == rounds || len(m.counts) == 0 {
			return
		}
		size, chosen := m.trial(seed)
		if size <= limit+limit/8 {
			return
		}
		share := limit * scale / size
		if round == 0 {
			share = squareRoot(limit * scale * scale / size) // enough for a grid
		}
		for _, n := range m.counts {
			s := &free[n.id]
			reach := m.of(n).window.of(chosen[n.slot]).Hi - m.hull[n.slot].Lo
			reach = min(max(reach, 0), maxValues)
			s.window = window{max(s.window.place, nearestZero), uint64(max(reach*share/scale, min(reach, handful)))}
		}
		copy(m.settings, free)
	}
}

// trial measures the input. It also returns the top-level numbers, in a box that leaves the others open.
func (m *themer) trial(seed uint64) (size int64, chosen solve.Box) {
	chosen = slices.Clone(m.hull)
	size = maxInputBytes // if it is refused as too large
	_ = attempt(func() {
		size = m.measure(seed, func(g *generator) {
			g.chooseRoot()
			for _, n := range g.choosers[m.root.id].numbers {
				chosen[n.slot] = g.box[n.slot]
			}
		})
	})
	return size, chosen
}

// tryBounds keeps a change to the ranges only if some input still fits.
func (m *themer) tryBounds(change func()) {
	before := slices.Clone(m.settings)
	change()
	if attempt(m.solve) != nil {
		copy(m.settings, before)
		m.solve()
	}
}

// capCounts makes the windows binding, or an earlier number could force a count out of its own.
func (m *themer) capCounts() {
	for _, n := range m.counts {
		if s := m.of(n); s.window.place != anywhere && !s.pinned {
			s.hi = s.hi.Apply(solve.Min, solve.Const(s.window.of(m.hull[n.slot]).Hi))
		}
	}
}

// balanceCounts keeps the first count from taking all of a limit such as h*w <= 1e6.
func (m *themer) balanceCounts() {
	rivals := slices.DeleteFunc(slices.Clone(m.counts), func(n *node) bool {
		return !n.isOnce() || m.of(n).style != styleMax || m.countedBy(n, func(list *node) bool { return list.layout == blocks }) != nil
	})
	if len(rivals) < 2 {
		return
	}
	highest := func(n *node) int64 { return min(m.of(n).hi.Bounds(m.hull).Hi, m.hull[n.slot].Hi, maxValues) }
	var floor int64
	for _, n := range rivals {
		floor = max(floor, highest(n))
	}
	for ; floor > 1; floor /= 2 {
		atoms := make([]solve.Atom, len(rivals))
		for i, n := range rivals {
			atoms[i] = solve.Const(min(floor, highest(n))).Is(solve.LessEq, n.variable())
		}
		if m.allows(atoms...) != solve.Holds {
			continue
		}
		for i, n := range rivals {
			m.of(n).lo = m.of(n).lo.Apply(solve.Max, atoms[i].A)
		}
		return
	}
}
