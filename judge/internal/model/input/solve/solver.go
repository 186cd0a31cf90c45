package solve

import "slices"

const (
	// maxRounds stops propagation that creeps, as it does for a < b and b < a.
	maxRounds = 16
	// searchEffort is how many times one search may look at a clause.
	searchEffort = 100_000
)

// Solver fixes the variables in slots From to To-1 so that all Clauses hold.
// Any other variable that they mention must be fixed already.
type Solver struct {
	Clauses  []Clause
	From, To int
	// Spent counts the looks at a clause, over all searches.
	Spent int

	changed  bool
	effort   int
	conflict int // the clause that failed last
	saved    Box // a stack of the intervals to restore when the search backs up
}

// Propagate shrinks box without losing any solution, and returns what is then
// known of all the clauses together.
func (s *Solver) Propagate(box Box) Truth {
	for range maxRounds {
		all := Holds
		s.changed = false
		s.effort -= len(s.Clauses)
		s.Spent += len(s.Clauses)
		for i, clause := range s.Clauses {
			truth, forced := clause.inspect(box)
			if truth == Fails || forced != nil && !s.enforce(box, forced) {
				s.conflict = i
				return Fails
			}
			all = min(all, truth)
		}
		if !s.changed {
			return all
		}
	}
	return Open
}

// Prune drops the clauses that hold throughout box.
func (s *Solver) Prune(box Box) {
	s.Clauses = slices.DeleteFunc(s.Clauses, func(c Clause) bool { return c.Truth(box) == Holds })
}

// Solve narrows box to one solution and returns Holds. It returns Fails if
// there is none and Open if it gave up; box is then of no further use.
func (s *Solver) Solve(box Box) Truth {
	s.effort, s.conflict = searchEffort, 0
	switch {
	case s.search(box, -1, 0):
		return Holds
	case s.effort < 0:
		return Open
	}
	return Fails
}

// Nearest finds a solution in which the variable in slot is target, or else
// the closest below it, or else the closest above. If it finds one it copies
// slots From to To-1 into solution. It leaves box as it was.
func (s *Solver) Nearest(box Box, slot int, target int64, solution Box) bool {
	s.effort, s.conflict = searchEffort, 0
	slots := box[s.From:s.To]
	s.saved = append(s.saved[:0], slots...)
	found := s.search(box, slot, target)
	if found {
		copy(solution, slots)
	}
	copy(slots, s.saved)
	return found
}

// Settle fixes every variable at the low end of its interval.
func (s *Solver) Settle(box Box) {
	for slot := s.From; slot < s.To; slot++ {
		box[slot].Hi = box[slot].Lo
	}
}

func (s *Solver) search(box Box, slot int, target int64) bool {
	truth := s.Propagate(box)
	if truth == Fails || s.effort < 0 {
		return false
	}
	if slot < 0 || box[slot].fixed() {
		if truth == Holds {
			s.Settle(box)
			return true
		}
		slot = s.undecided(box)
		if slot < 0 {
			return s.search(box, -1, 0) // propagation was cut short
		}
		target = box[slot].Lo
	}
	slots, mark := box[s.From:s.To], len(s.saved)
	s.saved = append(s.saved, slots...)
	defer func() { s.saved = s.saved[:mark] }()
	parts, count := split(box[slot], target)
	for _, part := range parts[:count] {
		copy(slots, s.saved[mark:])
		box[slot] = part
		if s.search(box, slot, target) {
			return true
		}
		if s.effort < 0 {
			break
		}
	}
	return false
}

// undecided returns a variable to branch on, or -1. Starting from the last
// conflict keeps the search from enumerating variables that had no part in it.
func (s *Solver) undecided(box Box) int {
	found := -1
	isOpen := func(slot int) bool {
		found = slot
		return !box[slot].fixed()
	}
	for i := range s.Clauses {
		clause := s.Clauses[(s.conflict+i)%len(s.Clauses)]
		if clause.Truth(box) == Open && clause.Mentions(isOpen) {
			return found
		}
	}
	return -1
}

// split cuts r, which holds at least two values, into parts in the order to try them.
func split(r Interval, target int64) (parts [3]Interval, count int) {
	at := r.Clamp(target)
	middle := r.Lo + int64((uint64(r.Hi)-uint64(r.Lo))/2)
	switch {
	case r.Lo+1 == r.Hi:
		return [3]Interval{Point(at), without(r, Point(at))}, 2
	case at == r.Lo:
		return [3]Interval{Point(at), {at + 1, middle}, {middle + 1, r.Hi}}, 3
	case at == r.Hi:
		return [3]Interval{Point(at), {middle, at - 1}, {r.Lo, middle - 1}}, 3
	}
	return [3]Interval{Point(at), {r.Lo, at - 1}, {at + 1, r.Hi}}, 3
}
