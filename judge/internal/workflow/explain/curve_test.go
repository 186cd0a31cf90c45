package explain

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// growthOf explains a solution whose time, in milliseconds, is a function of n.
func growthOf(most int64, ms func(n float64) float64) string {
	runs := 0
	timings := timeSizes(most, func(size int64) (time.Duration, outcome) {
		runs++
		cpu := ms(float64(size)) * float64(time.Millisecond)
		if runs > 100 {
			panic("the search for sizes does not end")
		} else if cpu > float64(longestRun) {
			return longestRun, tooSlow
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
		{1e6, func(n float64) float64 { return 1 + 2e-5*math.Pow(n, 1.5) }, "time grows about as n^1.5; n = 1,000,000 would take about 20 s"},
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

// A JVM's time for reading and compiling hides the start of the curve.
func TestWarmingUpIsNotTakenForGrowth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const tries = 300
	named, wrong := 0, 0
	for range tries {
		factor := 4e-7 * (1 + 20*random.Float64())
		got := growthOf(1e5, func(n float64) float64 {
			return (100 + 150*n/(n+3000) + factor*n*n) * (0.97 + 0.06*random.Float64())
		})
		if strings.Contains(got, "as n²") {
			named++
		} else if got != "" {
			wrong++
		}
	}
	if named < tries*2/3 || wrong > 0 {
		t.Errorf("of %d quadratic solutions, %d were called so, and %d something else", tries, named, wrong)
	}
}
