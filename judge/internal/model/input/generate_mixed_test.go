package input

import (
	"crypto/sha256"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
)

func mixedCase(number int, pairs ...string) Recipe {
	r := recipe(MixedSizes, pairs...)
	r.Number = number
	return r
}

func mixedSuite(t *testing.T, d *Declaration, pairs ...string) (suite []*Input) {
	t.Helper()
	for number := 1; number <= themeCount; number++ {
		suite = append(suite, roundTrip(t, d, mixedCase(number, pairs...), 1))
	}
	return suite
}

func numbersOf(list Value) (numbers []int64) {
	for _, item := range list.Items() {
		numbers = append(numbers, item.number)
	}
	return numbers
}

// THESE HASHES MUST NEVER CHANGE, nor the cases behind them: see TestGeneratedBytesNeverChange.
func TestMixedBytesNeverChange(t *testing.T) {
	const ruleCount = 37
	var plain, repaired []string
	for name := range strings.FieldsSeq(`a-plus-b aggressive-cows autonomous-car closest-pair flights graph-blocks grid-blocks knapsack
		leaf-count parties range-queries ricochet-robot scores sentence stack-commands tree-diameter until-the-end word-chain`) {
		plain = append(plain, shrunk(sampleText(t, name)))
	}
	for _, c := range ruleCases()[:ruleCount] {
		repaired = append(repaired, c.sized(12))
	}
	for _, tc := range []struct {
		name  string
		texts []string
		want  string
	}{
		{"plain", plain, "b7b421b7d5b104bc6ad5160568d95c42d2301aa9c78d7fb99007f8561e102bf3"},
		{"repaired", repaired, "81647a873931c4341ae68cea8a4700632f329763625d91e09b830a16ca62f0a5"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			hash := sha256.New()
			for _, text := range tc.texts {
				d := mustParse(t, text)
				for number := 1; number <= themeCount+largeEvery; number++ {
					// A later first draw skips the search for repeats, which takes the most time.
					in, _, err := d.Draws(mixedCase(number), 1, min(1, number/8)).Next()
					if in == nil {
						t.Fatalf("case %d: %v\n%s", number, err, text)
					}
					wantValid(t, in)
					hash.Write(in.Bytes())
				}
			}
			if got := fmt.Sprintf("%x", hash.Sum(nil)); got != tc.want {
				t.Errorf("the bytes of %s changed: %s", tc.name, got)
			}
		})
	}
}

func TestMixedHasTheWorstCases(t *testing.T) {
	var lists [][]int64
	for _, in := range mixedSuite(t, mustParse(t, "n in 1..3000\na: n ints in 1..1e9")) {
		lists = append(lists, numbersOf(in.values[1]))
	}
	descends := func(a, b int64) int { return int(b - a) }
	for name, match := range map[string]func(a []int64) bool{
		"smallest":    func(a []int64) bool { return slices.Equal(a, []int64{1}) },
		"all largest": func(a []int64) bool { return len(a) == 3000 && slices.Min(a) == 1e9 },
		"sorted":      func(a []int64) bool { return len(a) == 3000 && a[0] < a[2999] && slices.IsSorted(a) },
		"reversed":    func(a []int64) bool { return len(a) == 3000 && a[0] > a[2999] && slices.IsSortedFunc(a, descends) },
		"middling":    func(a []int64) bool { return 20 < len(a) && len(a) < 300 },
		"mostly tiny": func(a []int64) bool { return slices.Max(a) > 1000 && slices.Sorted(slices.Values(a))[len(a)/2] <= 3 },
	} {
		if !slices.ContainsFunc(lists, match) {
			t.Errorf("no case is %s", name)
		}
	}
}

// Where a graph may be complete, the largest sizes alone would make every large case so.
func TestMixedHasSparseGraphs(t *testing.T) {
	d := mustParse(t, "n in 3..80, k in 1..n, m in 3..3160\nmarked: k ints in 1..n, distinct\nedges: m lines of u v in 1..n, simple graph")
	count := func(draw int) (sparse, complete int) {
		for number := largeEvery; number <= themeCount; number += largeEvery {
			in, _, err := d.Draws(mixedCase(number), 1, draw).Next()
			if err != nil {
				t.Fatal(err)
			}
			n, k, m := in.values[0].number, in.values[1].number, in.values[2].number
			if n == 80 && k < 10 && m == 90 {
				sparse++
			}
			if m == 3160 {
				complete++
			}
		}
		return sparse, complete
	}
	for _, draw := range []int{0, themedDraws} {
		if sparse, complete := count(draw); sparse < 3 || complete < 2 {
			t.Errorf("draw %d has %d sparse graphs and %d complete ones", draw, sparse, complete)
		}
	}
}

func TestMixedSharesALimitAmongSizes(t *testing.T) {
	suite := mixedSuite(t, mustParse(t, "h w in 1..900, h*w <= 900\ng: h lines of w chars in \".#\""))
	for _, least := range [][2]int64{{900, 1}, {1, 900}, {25, 25}} {
		if !slices.ContainsFunc(suite, func(in *Input) bool { return in.values[0].number >= least[0] && in.values[1].number >= least[1] }) {
			t.Errorf("no grid is %d by %d", least[0], least[1])
		}
	}
}

func TestMixedCasesDiffer(t *testing.T) {
	seen := map[string]bool{}
	for _, in := range mixedSuite(t, mustParse(t, "n in 1..1000")) {
		seen[string(in.Bytes())] = true
	}
	if len(seen) != themeCount {
		t.Errorf("only %d cases differ", len(seen))
	}
}

func TestMixedKeepsPinsAndShapes(t *testing.T) {
	for _, in := range mixedSuite(t, mustParse(t, "n in 1..1e5\na: n ints in 1..1e9"), "n", "20..30", "a", "5..50, sorted") {
		a := numbersOf(in.values[1])
		if len(a) < 20 || len(a) > 30 || a[0] < 5 || a[len(a)-1] > 50 || !slices.IsSorted(a) {
			t.Fatalf("%s", in.Bytes())
		}
	}
}

// THIS HASH MUST NEVER CHANGE either.
func TestLaterLargeCasesShrink(t *testing.T) {
	const want = "c654fc4d1a346af27186c1dbe07c4b1d7c298082d8788225a2bf2d31966dcf66"
	text := generated(t, mustParse(t, "h w in 1..1e6, h*w <= 2e5\ng: h lines of w ints in 1e9..2e9"), mixedCase(30), 0)
	if len(text) < mebibyte/2 || len(text) > mebibyte*9/8 {
		t.Errorf("it has %d bytes", len(text))
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(text)); got != want {
		t.Errorf("the bytes changed: %s", got)
	}
}

func TestStreamShapes(t *testing.T) {
	d := mustParse(t, "b: 20 ints in 1..1e9\na: 200 ints in 1..1e9")
	for shape, fits := range map[string]func(a, b []int64, i int) bool{
		"runs":     func(a, _ []int64, i int) bool { return a[i] == a[i-1] },
		"periodic": func(a, _ []int64, i int) bool { return a[i] == a[i%60] && a[0] != a[1] },
		"steps":    func(a, _ []int64, i int) bool { return magnitude(a[i]-a[i-1]) <= 5 },
		"pool":     func(a, _ []int64, i int) bool { return slices.Contains(a[:10], a[i]) },
		"shared": func(a, b []int64, i int) bool {
			return slices.ContainsFunc(b, func(other int64) bool { return magnitude(a[i]-other) <= 1 })
		},
		"outliers": func(a, _ []int64, i int) bool { return a[i] <= 3 && slices.Max(a) > 1000 },
		"round":    func(a, _ []int64, i int) bool { return a[i] > 1000 && (a[i]+1)%100 <= 2 },
		"prime":    func(a, _ []int64, i int) bool { return big.NewInt(a[i]).ProbablyPrime(0) },
	} {
		in := roundTrip(t, d, recipe(Largest, "a", shape), 2)
		count := 0
		for i := 100; i < 200; i++ {
			if fits(numbersOf(in.values[1]), numbersOf(in.values[0]), i) {
				count++
			}
		}
		if count < 20 {
			t.Errorf("%s: only %d items in 100 have that shape", shape, count)
		}
	}
}

func TestPoolRepeatsWords(t *testing.T) {
	in := roundTrip(t, mustParse(t, "rows: 100 lines of key: 1..20 chars in \"a-z\", x in 1..9"), recipe(Random, "key", "pool"), 0)
	keys := map[string]bool{}
	for _, row := range in.values[0].Items() {
		keys[row.Items()[0].Text()] = true
	}
	if len(keys) < 2 || len(keys) > 10 {
		t.Errorf("there are %d keys", len(keys))
	}
}

func TestNumberKeepsItsNameAsAPin(t *testing.T) {
	in := roundTrip(t, mustParse(t, "steps x in 1..1e9"), recipe(Random, "x", "steps"), 0)
	if in.values[0] != in.values[1] {
		t.Errorf("%s", in.Bytes())
	}
}

func TestExploreThemeIsValid(t *testing.T) {
	for name, d := range searchSamples(t) {
		for seed := range uint64(4) {
			in := d.ExploreTheme(seed, false)
			if in == nil {
				t.Fatalf("%s: seed %d gives no input", name, seed)
			}
			wantValid(t, in)
		}
	}
}

func TestWithChangesTheFirstRow(t *testing.T) {
	for text, want := range map[string][2]string{
		"t in 1..9\nq: t lines of 1..99":        {"2\n5\n6\n", "2\n77\n6\n"},
		"t in 1..9\nq: t lines of x y in 1..99": {"2\n5 6\n7 8\n", "2\n5 77\n7 8\n"},
	} {
		in := mustRead(t, mustParse(t, text), want[0])
		parameters := in.FirstRowParameters()
		got := in.With(parameters[len(parameters)-1], 77)
		if string(got.Bytes()) != want[1] || string(in.Bytes()) != want[0] {
			t.Errorf("got %q from %q", got.Bytes(), in.Bytes())
		}
	}
}
