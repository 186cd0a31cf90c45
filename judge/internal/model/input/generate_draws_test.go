package input

import (
	"bytes"
	"testing"
)

func TestDrawsGetSmaller(t *testing.T) {
	d := mustParse(t, "n in 1..1e4\na: n ints in 1..1e9")
	draws := d.Draws(recipe(Largest), 7, 0)
	for count := 0; ; count++ {
		in, number, err := draws.Next()
		if in == nil || err != nil {
			t.Fatalf("the draws ended after %d: %v", count, err)
		}
		again, _, _ := d.Draws(recipe(Largest), 7, number).Next()
		if !again.equal(in) || count == 0 && !bytes.Equal(in.Bytes(), generated(t, d, recipe(Largest), 7)) {
			t.Fatalf("draw %d is not repeated", number)
		}
		if n := in.values[0].number; n < 10 {
			if count < 20 {
				t.Errorf("n is %d already in draw %d", n, number)
			}
			return
		}
	}
}

func TestDrawsKeepPins(t *testing.T) {
	d := mustParse(t, "n in 2..1000\na: n ints in 1..1e9, a[i] != a[i-1]")
	draws := d.Draws(recipe(Largest, "n", "50", "a", "7..8"), 0, 0)
	for in, number, _ := draws.Next(); in != nil; in, number, _ = draws.Next() {
		if len(bytes.Trim(in.Bytes()[len("50\n"):], "78 \n")) > 0 || in.values[0].number != 50 {
			t.Fatalf("draw %d is\n%s", number, in.Bytes())
		}
	}
}

func TestRefusedSizesGiveWay(t *testing.T) {
	if in := roundTrip(t, mustParse(t, "n in 1..1000\na: n ints in 1..9, sum(a) = 50"), recipe(Largest), 0); in.values[0].number < 25 {
		t.Errorf("the largest is\n%s", in.Bytes())
	}
	if in := roundTrip(t, mustParse(t, "n in 1..1000\na: n ints in 1..n, a[i] != i"), recipe(Smallest), 0); in.values[0].number > 4 {
		t.Errorf("the smallest is\n%s", in.Bytes())
	}
}

func TestHopelessDrawsNameTheRule(t *testing.T) {
	for text, want := range map[string]string{
		"n in 2..9\ng: n lines of n ints in 0..9, g[i][j] = g[j][i]\ng[i][i] = 0\ng[2][2] = 1": "column 1: ",
		"p: permutation of 1..300\np[i] < i or i = 1\np[1] = 1":                                "line 2, column 1: ",
		"a: 3 lines of x in 1..9, x = 4, distinct":                                             "4 repeats a[1]",
	} {
		_, err := mustParse(t, text).Generate(recipe(Largest), 0)
		wantError(t, err, "draws were refused")
		wantError(t, err, want)
	}
}

func TestPromises(t *testing.T) {
	in := mustRead(t, mustParse(t, "n in 1..9\npromise -n <= answer < 2^63, promise answer != \"No way\""), "3\n")
	for answer, want := range map[string]string{
		"Case #1: 9223372036854775807\n-3\n": "",
		"[1,[2.5,-3]]\n":                     "",
		"No\nway\n":                          "",
		"1\n9223372036854775808\n":           "\"9223372036854775808\" in its answer breaks `promise answer < 2^63`",
		"[0,-3.5]\n":                         "\"-3.5\" in its answer breaks `promise -n <= answer`",
		"1\r\nNo way\r\n":                    "breaks `promise answer != \"No way\"`",
		"\"No way\"\n":                       "breaks `promise answer != \"No way\"`",
	} {
		err := in.CheckAnswer([]byte(answer))
		if want != "" {
			wantError(t, err, want)
		} else if err != nil {
			t.Errorf("%q: %v", answer, err)
		}
	}
}

func TestCostlyRuleIsMetOnlyInShortLists(t *testing.T) {
	d := mustParse(t, "n in 1..2000\na: n ints in 1..1e9, (a[i]+a[i-1]) % 10007 = 0")
	for n, want := range map[string]bool{"20": true, "2000": false} {
		in, err := d.Draws(recipe(Largest, "n", n), 1, 0).draw(0)
		if err != nil || (in != nil) != want {
			t.Errorf("n = %s: got an input: %v, and the error %v", n, in != nil, err)
		}
	}
}
