package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"localjudge/judge/internal/base/units"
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

// fitted is how many timings a curve is fitted to: the last, in which start-up
// and compiling while running count least.
const fitted = 3

// timeSizes doubles the size up to most, or until a run is long enough. While too
// few runs were long enough to measure, it then takes smaller steps, and fills the gaps.
func timeSizes(most int64, timeAt func(size int64) (time.Duration, outcome)) (timings []result.Timing) {
	tried := map[int64]bool{}
	try := func(size int64) (time.Duration, outcome) {
		tried[size] = true
		cpu, how := timeAt(size)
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
		if how == ended && len(measurable(timings)) == 0 && shift > 1 {
			shift-- // Nothing shows yet, so longer steps will do.
		}
	}
	for len(timings) > 0 && len(measurable(timings)) < fitted {
		last := timings[len(timings)-1]
		size := between(last.Size, beyond)
		if beyond == 0 {
			size = min(most, between(last.Size, 2*min(last.Size, most/2)))
		}
		if size <= last.Size || tried[size] || last.CPUMS.Duration() >= longestRun/2 {
			if size = widestGap(timings, tried); size == 0 {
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

func between(a, b int64) int64 { return int64(math.Round(math.Sqrt(float64(a) * float64(b)))) }

// widestGap returns an untried size below the first timing that can be measured,
// or between two later ones. It returns 0 if there is none.
func widestGap(timings []result.Timing, tried map[int64]bool) (size int64) {
	widest := 1.0
	for i := max(1, len(timings)-len(measurable(timings))); i < len(timings); i++ {
		a, b := timings[i-1].Size, timings[i].Size
		if ratio := float64(b) / float64(a); ratio >= widest && !tried[between(a, b)] {
			widest, size = ratio, between(a, b)
		}
	}
	return size
}

// measurable returns the last timings that stand out from the program's start-up,
// with that taken off. A runtime that is slow to start is also slow to warm up.
func measurable(timings []result.Timing) (net []result.Timing) {
	if len(timings) == 0 {
		return nil
	}
	const noise = 15
	startUp := slices.MinFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.CPUMS, b.CPUMS) }).CPUMS
	for _, t := range timings {
		t.CPUMS -= startUp
		if t.CPUMS < max(noise, 3*startUp) {
			net = nil
		} else {
			net = append(net, t)
		}
	}
	return net
}

// exponent returns the k with which three timings grow as size^k, or false if they leave
// it open. A runtime that compiles as it goes adds a time that is not quite constant, so
// k lies between what the last two timings give, and what all give with any constant added.
func exponent(timings []result.Timing, startUp result.Milliseconds) (k float64, ok bool) {
	first, second, third := timings[0], timings[1], timings[2]
	if first.CPUMS >= second.CPUMS || second.CPUMS >= third.CPUMS {
		return 0, false
	}
	ofLastTwo := math.Log(float64(third.CPUMS/second.CPUMS)) / math.Log(float64(third.Size)/float64(second.Size))
	const step, steepest = 0.01, 2000
	ofAll := step * float64(sort.Search(steepest, func(i int) bool {
		at := func(t result.Timing) float64 {
			return math.Pow(float64(t.Size)/float64(second.Size), step*float64(i+1))
		}
		return (at(third)-1)/(1-at(first)) >= float64((third.CPUMS-second.CPUMS)/(second.CPUMS-first.CPUMS))
	}))
	const noise = 0.3
	least, most := min(ofLastTwo, ofAll), max(ofLastTwo, ofAll)
	switch whole := math.Ceil(least - noise); {
	case whole == math.Floor(most+noise):
		return whole, true
	case least > highestPower:
		return least, true
	}
	// After a slow start, a fraction is more likely a whole power that has yet to show.
	return (least + most) / 2, most-least <= noise && startUp < third.CPUMS/20
}

// highestPower is the last that is named. Beyond it, few sizes cannot tell a power from an exponential.
const highestPower = 4

// describeGrowth returns nil unless the timings lead to expect that the failing
// input takes long. Otherwise that is slow for its content, and not for its size.
func describeGrowth(scales []scale, timings []result.Timing, limit time.Duration) *result.Explanation {
	net := measurable(timings)
	if len(net) < fitted {
		return nil
	}
	net = net[len(net)-fitted:]
	s, last := scales[0], net[fitted-1]
	power, ok := exponent(net, timings[len(timings)-1].CPUMS-last.CPUMS)
	formula := s.name + cmp.Or(map[float64]string{2: "²", 3: "³", 4: "⁴"}[power], "^"+strconv.FormatFloat(power, 'f', 1, 64))
	if power == 1 {
		formula = s.name
	}
	secondsAt := func(size int64) float64 {
		return last.CPUMS.Duration().Seconds() * math.Pow(float64(size)/float64(last.Size), power)
	}
	if !ok || power < 0.3 || secondsAt(s.failing) < limit.Seconds()/2 {
		return nil
	}
	message := fmt.Sprintf("time grows about as %s; %s = %s would take about %s", formula, s.name, units.Grouped(s.most), roughly(secondsAt(s.most)))
	if power > highestPower {
		message = fmt.Sprintf("time grows faster than %[1]s⁴, perhaps exponentially; %[1]s can be %s", s.name, units.Grouped(s.most))
	}
	if len(scales) > 1 {
		var others []string
		for _, other := range scales[1:] {
			others = append(others, other.name)
		}
		message += ", with " + strings.Join(others, " and ") + " growing alike"
	}
	const plotted = 6
	return &result.Explanation{Kind: "growth", Message: message, Growth: &result.Growth{Variable: s.name, Timings: timings[max(0, len(timings)-plotted):]}}
}

// roughly writes a time with no more digits than an estimate has.
func roughly(seconds float64) string {
	amount, unit := seconds, "s"
	for _, larger := range []struct {
		seconds float64
		name    string
	}{{60, "minutes"}, {3600, "hours"}, {86400, "days"}, {365 * 86400, "years"}} {
		if seconds >= 2*larger.seconds {
			amount, unit = seconds/larger.seconds, larger.name
		}
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(amount, 'e', 1, 64), 64) // It was just written.
	if rounded >= 1e6 {
		return fmt.Sprintf("%.0e %s", rounded, unit)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64) + " " + unit
}
