package harden

import (
	"math"
	"slices"
	"testing"

	"localjudge/judge/internal/model/input"
	"localjudge/judge/internal/workflow/mutate"
	"localjudge/judge/internal/workflow/stress"
)

func TestNarrowMeetsTheThreshold(t *testing.T) {
	for _, test := range []struct{ low, threshold, high, most int64 }{
		{1, 2, 500_000, 3}, {1, 30, 500_000, 9}, {1, 500_000, 500_000, 30}, {math.MinInt64, 7, math.MaxInt64, 100},
	} {
		low, high, tests := test.low, test.high, int64(0)
		narrow(low, high, func(value int64) (above, ok bool) {
			tests++
			if value >= test.threshold {
				high = value
			} else {
				low = value
			}
			return value >= test.threshold, true
		})
		if low != test.threshold-1 || high != test.threshold || tests > test.most {
			t.Errorf("%+v: ended at %d and %d after %d tests", test, low, high, tests)
		}
	}
}

func TestBehaviourKeepsEachKindOfExit(t *testing.T) {
	d, err := input.Parse("n in 1..99\na: n ints in 0..9")
	if err != nil {
		t.Fatal(err)
	}
	// run is a loop over so many items that gives up at one of them, or at none.
	run := func(items string, passed, givenUp int64) *stress.Sample {
		in, err := d.Generate(input.Recipe{Size: input.Largest, Variables: map[string]string{"n": items}}, 0)
		if err != nil {
			t.Fatal(err)
		}
		return &stress.Sample{Values: in, Size: len(in.Bytes()), Tallies: []mutate.Tally{{passed, givenUp}}}
	}
	whole, last, first, second, latest := run("9", 9, 0), run("5", 4, 1), run("2", 0, 1), run("4", 1, 1), run("99", 60, 1)
	b := newBehaviour()
	b.learn([]*stress.Sample{whole, run("9", 0, 1), run("3", 2, 1), first, latest, run("99", 40, 1), second, last})
	exits, busy := b.notable()
	if got := b.bestInputsOf(exits); !slices.Equal(got, []*stress.Sample{last, first, second, latest}) || len(busy) > 0 {
		t.Fatalf("exits %v, busy %v", exits, busy)
	}
	if !b.lacks(exits[0], []*stress.Sample{whole, first, latest}) || b.lacks(exits[0], []*stress.Sample{run("3", 2, 1)}) {
		t.Error("only giving up at the last item should cover that")
	}
	if got := exits[0].describe([]mutate.Condition{{Line: 7, Text: "fuel < 0"}}, last); got != "`fuel < 0` in line 7 of the reference holds at the last item" {
		t.Error(got)
	}
}

func TestCorporaPutTheUnusualFirst(t *testing.T) {
	values := &input.Input{}
	var samples []*stress.Sample
	add := func(size int, tallies ...mutate.Tally) *stress.Sample {
		s := &stress.Sample{Hash: stress.Hash(len(samples)), Size: size, Values: values, Tallies: tallies}
		samples = append(samples, s)
		return s
	}
	for range 20 {
		add(10, mutate.Tally{1, 5}, mutate.Tally{5, 0})
	}
	otherPath := add(10, mutate.Tally{1, 5}, mutate.Tally{4, 1})
	longLoop := add(900, mutate.Tally{1, 300}, mutate.Tally{300, 0})
	add(1<<20, mutate.Tally{0, 0}, mutate.Tally{0, 9})
	add(10, mutate.Tally{0, 1e9}, mutate.Tally{0, 0})
	all := newCorpora()
	all.learn(samples)
	want := []*stress.Sample{otherPath, longLoop}
	if got := all.rarest(samples, 2); !slices.Equal(got, want) {
		t.Errorf("the rarest are %v", got)
	}
	if got := all.unusual(10); len(got) != 3 || !slices.Equal(got[:2], want) {
		t.Errorf("the examples are %v", got)
	}
}

// A random string opens the lock once in 8^7 tries, but each right digit takes a new branch.
func TestEditsOfUnusualInputsOpenALock(t *testing.T) {
	const code, mostTries = "3726452", 30_000
	d, err := input.Parse(`s: 7 chars in "1-8"`)
	if err != nil {
		t.Fatal(err)
	}
	start, err := d.Explore(1, 0)
	if err != nil {
		t.Fatal(err)
	}
	all := newCorpora()
	parents := []*stress.Sample{{Values: start}}
	for try := range mostTries {
		edited := parents[try%len(parents)].Values.Edit(uint64(try))
		text := edited.Bytes()
		right := 0
		tallies := make([]mutate.Tally, len(code))
		for right < len(code) && text[right] == code[right] {
			tallies[right][1]++
			right++
		}
		if right == len(code) {
			return
		}
		tallies[right][0]++
		all.learn([]*stress.Sample{{Hash: stress.Hash(try), Size: len(text), Values: edited, Tallies: tallies}})
		parents = all.unusual(4)
	}
	t.Errorf("the lock is shut after %d tries", mostTries)
}
