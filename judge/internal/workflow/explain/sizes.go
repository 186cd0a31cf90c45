package explain

import (
	"cmp"
	"math"
	"slices"
	"time"

	"localjudge/judge/internal/model/result"
)

// outcome is how the run at one size went.
type outcome int

const (
	ended outcome = iota
	tooSlow
	// skipped is for a size that has no input, or on which the solution crashes.
	skipped
	givenUp
)

// timeSizes doubles the size up to most, or until a run is long enough. Until one
// curve fits best, it then takes smaller steps, and fills the gaps.
func timeSizes(most int64, timeAt func(size int64, limit time.Duration) (time.Duration, outcome)) (timings []result.Timing) {
	tried := map[int64]bool{}
	try := func(size int64) (time.Duration, outcome) {
		tried[size] = true
		limit := longestRun
		if len(timings) > 0 && len(measurable(timings)) == 0 { // Only a steep curve gets far from here in one step.
			limit = min(limit, max(longestRun/4, 20*startUp(timings).Duration()))
		}
		cpu, how := timeAt(size, limit)
		if how == ended {
			timings = append(timings, result.Timing{Size: size, CPUMS: result.MS(cpu)})
			slices.SortFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.Size, b.Size) })
		}
		return cpu, how
	}
	beyond := int64(0) // the least size that was too slow
	for shift := max(0, int(math.Log2(float64(most)))-2); shift >= 0; shift-- {
		cpu, how := try(most >> shift)
		if how == tooSlow {
			beyond = most >> shift
		}
		if how == tooSlow || how == givenUp || cpu >= longEnough && len(timings) > 1 {
			break
		}
		if how == ended && len(measurable(timings)) == 0 && shift > 1 && most>>shift >= 64 {
			shift-- // Nothing shows yet, not even an exponential, so longer steps will do.
		}
	}
	for len(timings) > 0 && !isSettled(timings) {
		last := timings[len(timings)-1]
		size := between(last.Size, beyond)
		if beyond == 0 {
			size = min(most, between(last.Size, 2*min(last.Size, most/2)))
		}
		if size <= last.Size || tried[size] || last.CPUMS.Duration() >= longestRun*3/5 {
			size = widestGap(timings, tried)
			if size == 0 {
				break
			}
		}
		if _, how := try(size); how == givenUp {
			break
		} else if how == tooSlow {
			beyond = size
		}
	}
	return timings
}

func isSettled(timings []result.Timing) bool {
	_, ok := bestCurve(timings)
	return ok
}

func between(a, b int64) int64 { return int64(math.Round(math.Sqrt(float64(a) * float64(b)))) }

// widestGap returns an untried size below the first timing that can be measured,
// or between two later ones. It returns 0 if there is none.
func widestGap(timings []result.Timing, tried map[int64]bool) (size int64) {
	widest := 1.0
	if len(measurable(timings)) == 0 {
		return 0
	}
	for i := max(1, len(timings)-len(measurable(timings))); i < len(timings); i++ {
		a, b := timings[i-1].Size, timings[i].Size
		if ratio := float64(b) / float64(a); ratio >= widest && !tried[between(a, b)] {
			widest, size = ratio, between(a, b)
		}
	}
	return size
}
