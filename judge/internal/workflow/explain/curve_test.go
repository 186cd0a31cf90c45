package explain

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"localjudge/judge/internal/model/result"
)

// growthOf explains a solution whose time, in milliseconds, is a function of n.
func growthOf(most int64, ms func(n float64) float64) string {
	var spent time.Duration
	timings := timeSizes(most, func(size int64, limit time.Duration) (time.Duration, outcome) {
		cpu := ms(float64(size)) * float64(time.Millisecond)
		if spent > growthBudget {
			return 0, givenUp
		}
		spent += time.Duration(min(cpu, float64(limit)))
		if cpu > float64(limit) {
			return limit, tooSlow
		}
		return time.Duration(cpu), ended
	})
	if e := describeGrowth([]scale{{"n", most, most}}, timings, time.Second); e != nil {
		return e.Message
	}
	return ""
}

func TestGrowth(t *testing.T) {
	for _, c := range []struct {
		most int64
		ms   func(n float64) float64
		want string
	}{
		{1e5, func(n float64) float64 { return 10 + 4e-6*n*n }, "time grows about as n²; n = 100,000 would take about 40 s"},
		{2000, func(n float64) float64 { return 1 + 1e-4*n*n*n }, "time grows about as n³; n = 2,000 would take about 13 minutes"},
		{1e6, func(n float64) float64 { return 1 + 2e-5*math.Pow(n, 1.5) }, "time grows about as n√n; n = 1,000,000 would take about 20 s"},
		{1e18, func(n float64) float64 { return 1 + 1e-6*n }, "time grows about as n; n = 1,000,000,000,000,000,000 would take about 32 years"},
		{90, func(n float64) float64 { return 10 + 1e-4*math.Pow(1.6, n) }, "time grows faster than n⁴, perhaps exponentially; n can be 90"},
		{1e5, func(n float64) float64 { return 10 + 1e-3*n }, ""},
		{1e5, func(float64) float64 { return math.Inf(1) }, ""},
	} {
		if got := growthOf(c.most, c.ms); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// A JVM's time for reading and compiling hides the start of the curve, and a busy
// machine blurs the rest. Saying nothing is then better than a wrong power, and
// for a cubic solution, which passes quickly through the measurable times, it is usual.
func TestGrowthThroughNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for power, formula := range []string{"as n;", "as n²;", "as n³;"} {
		const tries = 300
		named, wrong := 0, 0
		for range tries {
			atMost := 4000 * (1 + 20*random.Float64())
			got := growthOf(1e5, func(n float64) float64 {
				return (100 + 150*n/(n+3000) + atMost*math.Pow(n/1e5, float64(power+1))) * (0.85 + 0.3*random.Float64())
			})
			if strings.Contains(got, formula) {
				named++
			} else if got != "" {
				wrong++
			}
		}
		if named < tries/2 && power < 2 || wrong > tries/100 {
			t.Errorf("of %d solutions that grow %s %d were called so, and %d something else", tries, formula, named, wrong)
		}
	}
}

func TestQuadraticTimingsOfABusyMachine(t *testing.T) {
	for i, pairs := range [][]int64{
		{97, 46, 3124, 76, 4419, 110, 6250, 214, 8839, 321, 12500, 785, 17678, 1900}, // too blurred to name
		{97, 53, 1562, 56, 6250, 227, 12500, 767, 17678, 1250},
		{97, 128, 1562, 175, 6250, 281, 12500, 404, 17678, 568, 25000, 940, 35355, 1520},
		{390, 2, 1562, 4, 6250, 26, 12500, 93, 25000, 355, 50000, 935},
	} {
		var timings []result.Timing
		for pair := range slices.Chunk(pairs, 2) {
			timings = append(timings, result.Timing{Size: pair[0], CPUMS: result.Milliseconds(pair[1])})
		}
		if c, ok := bestCurve(timings); ok != (i > 0) || ok && c.power != 2 {
			t.Errorf("%v: got %+v, %t", pairs, c, ok)
		}
	}
}
