package input

import (
	"math"
	"math/bits"
	"slices"

	"localjudge/judge/internal/model/input/solve"
)

// maxTotalMoves keeps a pass linear, since moving a total visits its whole list.
const maxTotalMoves = 4

// enforcer makes one pass over a draft, and wherever a condition fails, changes
// the last value that it uses. That may break another rule, for the next pass.
type enforcer struct {
	*evaluator
	pass     int
	failures int
	cause    *Error // the first failure, or the one that could not be put right

	solver   solve.Solver
	solution solve.Box
	terms    []*term
	holders  map[*part]map[int64]*part // by the first item of a distinct column: where each value is
	ordered  map[*part]bool            // the lists that putInOrder has seen
}

// enforce returns how many places failed, and whether it could change them all.
func (f *draft) enforce(pass int) (failures int, ok bool, cause *Error) {
	e := enforcer{evaluator: f.newEvaluator(), pass: pass, holders: map[*part]map[int64]*part{}, ordered: map[*part]bool{}}
	e.solution = slices.Clone(e.slots)
	e.broken = e.fix
	e.row(f.top)
	return e.failures, !e.stopped, e.cause
}

func (e *enforcer) fix(c *condition) bool {
	e.failures++
	if e.cause == nil {
		e.blame(c)
	}
	e.solver.Clauses = c.clauses
	terms := e.changeable(c)
	if len(terms) > 0 && e.isAffordable() && (e.putInOrder(terms) || e.change(terms[len(terms)-1:]) || len(terms) > 1 && e.change(terms)) {
		return true
	}
	e.blame(c)
	return false
}

// isAffordable gives up on a long list whose items each take a long search, as with a large modulus.
func (e *enforcer) isAffordable() bool {
	const atFirst, forEach = 1_000_000, 5000
	return e.solver.Spent <= atFirst+forEach*e.failures
}

func (e *enforcer) blame(c *condition) {
	e.cause = e.complaint(c)
	e.cause.Variable = c.subject().name
}

// changeable returns the terms that may get other values, in the order of the
// input. A size is one only if it comes last: the lists before it are built on it.
func (e *enforcer) changeable(c *condition) []*term {
	e.terms = e.inInputOrder(e.terms[:0], c)
	if len(e.terms) == 0 {
		return nil
	}
	last := e.terms[len(e.terms)-1]
	return slices.DeleteFunc(e.terms, func(t *term) bool {
		return t.path.leaf().hasDependents && t != last || t.isAggregate() && e.totals[t.slot].moves >= maxTotalMoves
	})
}

// change solves the condition for some terms, keeping the earlier ones as near
// to their values as it can.
func (e *enforcer) change(terms []*term) bool {
	e.solver.From, e.solver.To = math.MaxInt, 0
	for _, t := range terms {
		e.solver.From, e.solver.To = min(e.solver.From, t.slot), max(e.solver.To, t.slot+1)
		e.slots[t.slot] = e.spanOfTerm(t)
	}
	for _, t := range terms {
		if e.solver.Propagate(e.slots) == solve.Fails || !e.solver.Nearest(e.slots, t.slot, e.target(t, len(terms)), e.solution) {
			for _, t := range terms {
				e.slots[t.slot] = solve.Point(e.valueOf(t))
			}
			return false
		}
		e.slots[t.slot] = e.solution[t.slot-e.solver.From]
	}
	for _, t := range terms {
		switch value := e.slots[t.slot].Lo; {
		case value == e.valueOf(t):
		case t.isAggregate():
			e.setTotal(t, value)
		default:
			e.setItem(e.items[t.slot], value)
		}
	}
	return true
}

func (e *enforcer) valueOf(t *term) int64 {
	if t.isAggregate() {
		return e.totals[t.slot].value
	}
	return e.items[t.slot].number()
}

func (e *enforcer) spanOfTerm(t *term) solve.Interval {
	if !t.isAggregate() {
		return e.items[t.slot].span
	}
	refs := e.totals[t.slot].refs
	return solve.Interval{
		Lo: t.combine(refs, func(r numberRef) int64 { return r.span.Lo }),
		Hi: t.combine(refs, func(r numberRef) int64 { return r.span.Hi }),
	}
}

// target returns the value to aim a term at, as one of so many that change.
func (e *enforcer) target(t *term, changing int) int64 {
	if changing > 1 || t.isAggregate() {
		return e.valueOf(t)
	}
	return e.replacement(t.path.leaf(), e.valueOf(t), e.slots[t.slot])
}

// replacement returns a value within span for one that breaks a rule. Nearest
// values would pile up at the bounds, while new ones may never settle between
// two rules, so the passes take turns.
func (e *enforcer) replacement(n *node, old int64, span solve.Interval) int64 {
	switch {
	case e.pass%2 == 1 || e.staysNear(n):
		return span.Clamp(old)
	case e.plan.size == Small:
		return e.within(nearZero(span, smallValues-1))
	case n.isSize:
		return e.anyValue(span)
	}
	return e.within(span)
}

// setItem swaps values within a distinct column, so that it stays distinct.
func (e *enforcer) setItem(at item, value int64) {
	if at.list != nil && at.isScalar() && at.isDistinctAlone() {
		holders := e.holdersOf(at)
		delete(holders, at.number())
		if other := holders[value]; other != nil {
			other.numbers[0] = at.number()
			holders[at.number()] = other
		}
		holders[value] = at.part
	}
	at.numbers[at.at] = value
}

func (e *enforcer) holdersOf(at item) map[int64]*part {
	column := at.index()
	first := &at.list.rows[0][column]
	if e.holders[first] == nil {
		e.holders[first] = make(map[int64]*part, len(at.list.rows))
		for _, row := range at.list.rows {
			e.holders[first][row[column].numbers[0]] = &row[column]
		}
	}
	return e.holders[first]
}

// setTotal changes a list so that its max, min or sum is value.
func (e *enforcer) setTotal(t *term, value int64) {
	total := &e.totals[t.slot]
	total.value = value
	total.moves++
	if t.kind == sumTerm {
		setSum(total.refs, value-t.combine(total.refs, numberRef.number))
		return
	}
	var able []numberRef
	for _, r := range total.refs {
		allowed := solve.Interval{Lo: r.span.Lo, Hi: min(r.span.Hi, value)}
		if t.kind == minTerm {
			allowed = solve.Interval{Lo: max(r.span.Lo, value), Hi: r.span.Hi}
		}
		if !allowed.Contains(r.number()) {
			r.numbers[r.at] = e.replacement(t.path.leaf(), r.number(), allowed)
		}
		if r.span.Contains(value) {
			able = append(able, r)
		}
	}
	if t.combine(total.refs, numberRef.number) != value {
		r := oneOf(&e.random, able...)
		r.numbers[r.at] = value
	}
}

// setSum spreads a change over numbers, in proportion to the room that each has.
func setSum(refs []numberRef, change int64) {
	up, left := change > 0, magnitude(change)
	roomOf := func(r numberRef) uint64 {
		if up {
			return uint64(r.span.Hi) - uint64(r.number())
		}
		return uint64(r.number()) - uint64(r.span.Lo)
	}
	var room uint64
	for _, r := range refs {
		room += roomOf(r)
	}
	for _, r := range refs {
		own := roomOf(r)
		move := scaleBy(own, left, room)
		r.numbers[r.at] = step(r.number(), move, up, r.span)
		left -= move
		room -= own
	}
}

// scaleBy returns x*numerator/denominator, or x if the fraction is not below 1.
func scaleBy(x, numerator, denominator uint64) uint64 {
	if numerator >= denominator {
		return x
	}
	high, low := bits.Mul64(x, numerator)
	quotient, _ := bits.Div64(high, low, denominator)
	return quotient
}

// putInOrder handles a rule that makes a list rise or fall, such as
// `start[i] >= end[i-1]` beside `start < end`. Changed one by one, the items
// would reach the end of their range within a few rows. It sorts them instead.
func (e *enforcer) putInOrder(terms []*term) bool {
	if e.plan == nil || e.pass > 0 || len(terms) < 2 {
		return false
	}
	earlier, later := terms[len(terms)-2], terms[len(terms)-1]
	list := e.latest[later.path[0].id]
	if earlier.path[0] != later.path[0] || len(earlier.subscripts) != 1 || len(later.subscripts) != 1 || e.ordered[list] {
		return false
	}
	e.ordered[list] = true
	if earlier.subscripts[0].Value(e.slots)+1 != later.subscripts[0].Value(e.slots) {
		return false
	}
	span := e.items[later.slot].span
	between, rises, falls := e.stepBetween(earlier, later, span)
	starts, ends := list.appendRefs(nil, later.path), list.appendRefs(nil, earlier.path)
	var chain []numberRef
	within := int64(1)
	for i, start := range starts {
		rises = rises && start.number() <= ends[i].number()
		falls = falls && start.number() >= ends[i].number()
		if start.number() == ends[i].number() {
			within = 0
		}
		chain = append(chain, start, ends[i])
	}
	if rises == falls {
		return false
	}
	if falls {
		slices.Reverse(chain)
	}
	return sortApart(chain, span, [2]uint64{uint64(within), between})
}

// stepBetween finds whether the condition keeps one item at least some fixed
// step above, or below, the one before. It tries two values of that one.
func (e *enforcer) stepBetween(earlier, later *term, span solve.Interval) (step uint64, rises, falls bool) {
	from := span.Lo + span.Size()/2 - 1
	if span.Size() == math.MaxInt64 || !earlier.hull.Contains(from) || !earlier.hull.Contains(from+1) {
		return 0, false, false
	}
	var steps [2]solve.Interval
	for i := range steps {
		box, value := slices.Clone(e.slots), from+int64(i)
		box[earlier.slot], box[later.slot] = solve.Point(value), span
		if e.solver.Propagate(box) == solve.Fails {
			return 0, false, false
		}
		steps[i] = solve.Interval{Lo: box[later.slot].Lo - value, Hi: box[later.slot].Hi - value}
	}
	rises = steps[0].Lo >= 0 && steps[0].Lo == steps[1].Lo
	falls = steps[0].Hi <= 0 && steps[0].Hi == steps[1].Hi
	return magnitude(steps[0].Clamp(0)), rises, falls
}

// sortApart sorts the pairs of a chain upward, with one gap within each pair and
// another between pairs. It reports whether the span has room for that.
func sortApart(chain []numberRef, span solve.Interval, gaps [2]uint64) bool {
	full := uint64(span.Size() - 1)
	room := full
	offsets := make([]uint64, len(chain))
	for i, r := range chain {
		offsets[i] = uint64(span.Clamp(r.number()) - span.Lo)
		if i > 0 {
			if gaps[(i-1)%2] > room {
				return false
			}
			room -= gaps[(i-1)%2]
		}
	}
	slices.Sort(offsets)
	floor := span.Lo
	for i, r := range chain {
		r.numbers[r.at] = floor + int64(scaleBy(offsets[i], room, full))
		floor += int64(gaps[i%2])
	}
	return true
}
