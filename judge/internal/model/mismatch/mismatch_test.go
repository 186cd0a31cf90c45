package mismatch

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"localjudge/judge/internal/model/compare"
)

func kindOf(expected, actual string) Kind {
	if shape := Find(expected, actual); shape != nil {
		return shape.Kind
	}
	return ""
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		expected, actual string
		want             Kind
	}{
		{"9000000000\n", "410065408\n", Wrapped},
		{"[1,3000000000]\n", "[1,-1294967296]\n", Wrapped},
		{"18446744073709551617\n", "1\n", Wrapped},
		{"1\n", "4294967297\n", ""},
		{"9000000000\n", "410065409\n", ""},
		{"0.3333333333333334\n", "0.3333333333333333\n", Digits},
		{"2 0.666667\n", "2 0.67\n", Digits},
		{"3.5\n", "3\n", ""},
		{"0.00001\n", "0.00009\n", ""},
		{"1000000000\n", "1000000001\n", ""},
		{"a\nb\n", "b\r\na\r\n", Order},
		{"1 2 10\n", "1 10 2\n", Order},
		{"a\nb\nb\n", "b\na\na\n", ""},
		{"YES\n", "Yes\n", LetterCase},
		{"1 2\n", "1\n2\n", Spacing},
		{"1 2\n", "12\n", Spacing},
		{"1 23\n", "12 3\n", ""},
		{"3\n", "Enter n: 3\n", Prompt},
		{"3\n", "13\n", ""},
		{"FOUND\n", "NOT FOUND\n", ""},
		{"3\n", "[1, 2]\n3\n", DebugPrint},
		{"3\n", "3\n-1\n", ""},
		{"YES\n", "NO\nYES\n", ""},
		{"", "hello\n", ""},
	} {
		if got := kindOf(c.expected, c.actual); got != c.want {
			t.Errorf("%q for %q: got %q, want %q", c.actual, c.expected, got, c.want)
		}
	}
}

func TestOnlyWrappedNumbersAreCalledSo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		n := 1<<32 + random.Int64N(1<<60)
		if got := kindOf(fmt.Sprint(n), fmt.Sprint(int32(n))); got != Wrapped {
			t.Fatalf("%d in 32 bits: got %q", n, got)
		}
		if got := kindOf(fmt.Sprint(n), fmt.Sprint(random.Int32())); got != "" {
			t.Fatalf("any number for %d: got %q", n, got)
		}
	}
}

func TestLinesDiffering(t *testing.T) {
	const expected, actual = "1\n2.0\n3 \n4\n5\n\n", "0\n2.0000001\n3\n9\n"
	for kind, want := range map[compare.Kind]int{compare.Lines: 3, compare.Float: 2} {
		if got := LinesDiffering(compare.Spec{Kind: kind, Tolerance: 1e-6}, expected, actual, 1); got != want {
			t.Errorf("%s: got %d, want %d", kind, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("1.50\n", "x: 1.50\n")
	f.Fuzz(func(t *testing.T, expected, actual string) {
		if shape := Find(expected, actual); shape != nil && shape.Message == "" {
			t.Errorf("%s has no message", shape.Kind)
		}
	})
}
