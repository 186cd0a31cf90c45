package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/result"
)

func startUp(timings []result.Timing) result.Milliseconds {
	return slices.MinFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.CPUMS, b.CPUMS) }).CPUMS
}

// measurable returns the last timings, as far back as they stand out from the
// program's start-up, and from the noise.
func measurable(timings []result.Timing) []result.Timing {
	const noise = 15
	i := len(timings)
	for i > 0 && timings[i-1].CPUMS-startUp(timings) >= max(noise, 1.5*startUp(timings)) {
		i--
	}
	return timings[i:]
}

// curve is a time of base + factor × size^power milliseconds.
type curve struct {
	base, factor, power float64
	// misfit is the root mean square of the timings' relative errors.
	misfit float64
}

func (c curve) at(size int64) float64 { return c.base + c.factor*math.Pow(float64(size), c.power) }

// fit finds the best curve of a power. Its base may well be above the start-up, since
// a runtime that compiles as it goes is slow at first.
func fit(timings []result.Timing, startUp, power float64) curve {
	best := curve{misfit: math.Inf(1)}
	for _, times := range []float64{1, 1.25, 1.5, 1.75, 2, 2.25} {
		c := curve{base: times * startUp, power: power}
		var product, square float64
		for _, t := range timings {
			term := math.Pow(float64(t.Size), power) / float64(t.CPUMS)
			product += term * (1 - c.base/float64(t.CPUMS))
			square += term * term
		}
		c.factor = product / square
		for _, t := range timings {
			c.misfit += math.Pow(c.at(t.Size)/float64(t.CPUMS)-1, 2) / float64(len(timings))
		}
		c.misfit = math.Sqrt(c.misfit)
		if c.misfit < best.misfit {
			best = c
		}
	}
	return best
}

// highestPower is the last that is named. Few sizes cannot tell a higher one from an exponential.
const highestPower = 4

// bestCurve returns false unless one power fits well, and clearly better than the
// whole ones that would be named otherwise. Timings on a busy machine vary by a fifth.
func bestCurve(timings []result.Timing) (curve, bool) {
	if len(measurable(timings)) < 3 {
		return curve{}, false
	}
	// Noise is felt less over a wide range of sizes, and warming up over a narrow one.
	const widest = 8
	first := slices.IndexFunc(timings, func(t result.Timing) bool { return t.Size >= timings[len(timings)-1].Size/widest })
	measured, start := timings[min(first, len(timings)-len(measurable(timings))):], float64(startUp(timings))
	longest := float64(measured[len(measured)-1].CPUMS)
	if longest < 9*start {
		return curve{}, false
	}
	var curves []curve
	for _, power := range []float64{0.5, 1, 1.5, 2, 3, highestPower, 6, 8, 10, 12, 15, 18, 22, 27} {
		// After a slow start, a fraction is more likely a whole power that has yet to show.
		if power == math.Trunc(power) || longest > 20*start {
			curves = append(curves, fit(measured, start, power))
		}
	}
	best := slices.MinFunc(curves, func(a, b curve) int { return cmp.Compare(a.misfit, b.misfit) })
	hasRival := slices.ContainsFunc(curves, func(c curve) bool {
		return c.power != best.power && c.power == math.Trunc(c.power) && min(c.power, best.power) <= highestPower && c.misfit < best.misfit+0.1
	})
	return best, !hasRival && (best.misfit < 0.2 || best.power > highestPower)
}

// describeGrowth returns nil unless the timings lead to expect that the failing
// input takes long. Otherwise that is slow for its content, and not for its size.
func describeGrowth(scales []scale, timings []result.Timing, limit time.Duration) *result.Explanation {
	if len(timings) == 0 {
		return nil
	}
	s := scales[0]
	c, ok := bestCurve(timings)
	if !ok || c.at(s.failing) < float64(result.MS(limit))/2 {
		return nil
	}
	formula := fmt.Sprintf(map[float64]string{0.5: "√%s", 1: "%s", 1.5: "%[1]s√%[1]s", 2: "%s²", 3: "%s³", 4: "%s⁴"}[min(c.power, highestPower)], s.name)
	message := fmt.Sprintf("time grows about as %s; %s = %s would take about %s", formula, s.name, units.Grouped(s.most), roughly(c.at(s.most)/1000))
	if c.power > highestPower {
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
	return &result.Explanation{Kind: "growth", Message: message, Growth: &result.Growth{Summary: message, Variable: s.name, Timings: timings[max(0, len(timings)-plotted):]}}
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
