package input

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
)

func TestReadRefuses(t *testing.T) {
	const array = "n in 1..3\na: n ints in -9..n*n"
	edges := func(rule string) string { return "m in 0..9\ne: m lines of u v in 1..3, " + rule }
	for _, tc := range []struct{ declaration, input, want string }{
		{array, "", "line 1, column 1: n: missing: the input ends here"},
		{array, "1000000000000\n", "line 1, column 1: n: 1000000000000 is above the maximum, 3"},
		{array, "2\n1 5\n", "line 2, column 3: a[2]: 5 is above the maximum, n*n = 4"},
		{array, "1\n-10\n", "a[1]: -10 is below the minimum, -9"},
		{array, "2\n1\n", "line 2, column 2: a[2]: missing: the line ends here"},
		{array, "1\n1 2\n", `line 2, column 3: a: the line should end, but goes on with "2"`},
		{array, "1\n1\n2\n", `line 3, column 1: the input should end, but goes on with "2"`},
		{array, "01\n", `"01" has a leading zero`},
		{array, "+1\n", `"+1" is not an integer`},
		{array, "1\n-0\n", "zero with a sign"},
		{array, "9223372036854775808\n", "does not fit in 64 bits"},
		{array, "18446744073709551617\n", "does not fit in 64 bits"},
		{array, "\x1b[2J" + strings.Repeat("x", 99), `"\x1b[2Jxxxxxxxxxxxxxxxxxxxx"… is not an integer`},
		{"x: decimal(2) in 0..1", "0.125\n", "not a number with 2 decimal places"},
		{"x: decimal(2) in 0..1", "1.01\n", "1.01 is above the maximum, 1.00"},
		{`x in "yes" | "no"`, "Yes\n", `"Yes" is not one of "yes", "no"`},
		{`s: 3 chars in "가-힣"`, "가나a\n", `column 3: s: 'a' is not in "가-힣"`},
		{`s: 3 chars in "가-힣"`, "가\xff\n", "not UTF-8"},
		{`s: 3 chars in "가-힣"`, "가나\n", "the length is 2, not 3"},
		{`s: 1..2 chars in "a"`, "aaa\n", "the length 3 is above the maximum, 2"},
		{"a: 1..2 ints in 1..9", "1 2 3\n", "column 5: a: it has more than 2 items"},
		{"n in 0..2\na: n-1 ints in 1..9", "0\n\n", "it cannot have n-1 = -1 items"},
		{"a: 3 ints in 1..9, distinct", "4 5 4\n", "column 5: a[3]: 4 repeats a[1]"},
		{"a: 3 ints in 1..9, sorted", "4 5 4\n", "column 5: a[3]: 4 after 5 breaks `sorted`"},
		{"a: 2 lines of 1..9, strictly decreasing", "4\n4\n", "line 2, column 1: a[2]: 4 repeats a[1]"},
		{"a: 2 ints in -1..1, a != 0", "1 0\n", "a[2]: breaks a != 0"},
		{"a: 2 ints in 0..9, sum <= 9", "5 5\n", "column 3: a[2]: the sum of a passes its maximum, 9"},
		{"a: 2 ints in 0..9, at most one 7", "7 7\n", "it needs at most one 7, but has 2"},
		{"p: permutation of 1..3", "1 2 2\n", "repeats"},
		{"q: 2 lines of l r in 1..9, l <= r", "1 1\n5 3\n", "line 2, column 3: q[2].r: breaks l <= r, where l = 5, r = 3"},
		{`w: 2 lines of 1 chars in "ab", distinct`, "a\na\n", `"a" repeats w[1]`},
		{edges("simple graph"), "1\n2 2\n", "e[1]: the edge (2, 2) is a loop"},
		{edges("simple graph"), "2\n1 2\n2 1\n", "line 3, column 1: e[2]: the edge (2, 1) repeats e[1]"},
		{edges("connected graph"), "2\n1 2\n2 1\n", "no path joins 1 and 3"},
		{edges("tree"), "1\n1 2\n", "1 edges cannot connect 3 vertices"},
		{edges("tree"), "3\n1 2\n2 3\n3 1\n", "closes a cycle"},
		{edges("rooted tree"), "2\n1 2\n3 2\n", "has a parent"},
		{edges("directed acyclic graph"), "3\n1 2\n2 3\n3 1\n", "lies on a cycle"},
		{"e: 2 lines of u v in 1..1e18, directed acyclic graph", "7 99\n99 7\n", "lies on a cycle"},
		{"p: 2 ints in 1..3, parents", "3 2\n", "p[2]: the parent 2 of 3 closes a cycle"},
		{"p: 2 ints in 1..3, earlier parents", "3 1\n", "not smaller than its child"},
		{sampleText(t, "stack-commands"), "1\npull\n", `commands[1]: "pull" is not one of "push", "pop", "top"`},
		{sampleText(t, "range-queries"), "1 1\n5\n1 1 1\n", "it needs at least one 2, but has 0"},
		{sampleText(t, "test-blocks"), "2\n1 1\n1\n0\n2 1\n1 3\n", "line 6, column 3: tests[2].p[2]: 3 is above the maximum, n = 2"},
		{sampleText(t, "ricochet-robot"), "3 3\nR.G\n.R.\n...\n", `line 2, column 1: board: it needs exactly one "R", but has 2`},
		{sampleText(t, "autonomous-car"), "2 1 1\n0 1\n0 0\n1 2\n", "line 4, column 3: col: the cell (1, 2) of grid is 1, not 0"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			d := mustParse(t, tc.declaration)
			_, err := d.Read(strings.NewReader(tc.input))
			wantError(t, err, tc.want)
			_, err = d.ReadTolerant(strings.NewReader(tc.input))
			wantError(t, err, tc.want)
		})
	}
}

func TestOnlyTolerantReadingTidies(t *testing.T) {
	const tidy = "2 0.50\na b\n"
	d := mustParse(t, "n in 1..3, x: decimal(2) in 0..1\ns: 1..5 chars in \"ab \"")
	for input, want := range map[string]string{
		"2  0.50\na b\n":      "column 3: x: stray space",
		" 2 0.50\na b\n":      "column 1: n: stray space",
		"2\t0.50\na b\n":      "stray tab",
		"2 0.50\r\na b\r\n":   "stray carriage return",
		"2 0.50\na b \n":      "line 2, column 4: s: stray space",
		"2 0.50\na b":         "lacks its final newline",
		"2 0.50\na b\n\n \n":  "stray blank line",
		"2 0.5\na b\n":        "2 decimal places",
		"\uFEFF2 0.50\na b\n": "not an integer",
	} {
		_, err := d.Read(strings.NewReader(input))
		wantError(t, err, want)
		if in, err := d.ReadTolerant(strings.NewReader(input)); err != nil || string(in.Bytes()) != tidy {
			t.Errorf("%q is not tidied: %v", input, err)
		}
	}
}

func TestTolerantReadingRestoresAnEmptyLastLine(t *testing.T) {
	in, err := mustParse(t, sampleText(t, "subordinates")).ReadTolerant(strings.NewReader("1"))
	if err != nil || string(in.Bytes()) != "1\n\n" {
		t.Errorf("got %v, %v", in, err)
	}
}

func TestValues(t *testing.T) {
	for _, tc := range []struct{ sample, input, variable, want string }{
		{"billiards-practice", "10 10 3 7\n3\n7 7\n2 7\n7 3\n", "balls", "[[7,7],[2,7],[7,3]]"},
		{"ricochet-robot", "4 4\n.D.R\n....\n.G..\n...D\n", "board", `[".D.R","....",".G..","...D"]`},
		{"parties", "3 3\n2 3 1\n0\n1 2\n", "parties", "[[3,1],[],[2]]"},
		{"closest-pair", "2\n-0.050 1.000\n0.000 12.345\n", "points", "[[-0.050,1.000],[0.000,12.345]]"},
		{"stack-commands", "2\npush 3\npop\n", "commands", `[["push",3],["pop"]]`},
		{"test-blocks", "1\n2 1\n2 1\n01\n", "tests", `[[2,1,[2,1],"01"]]`},
	} {
		in := mustRead(t, mustParse(t, sampleText(t, tc.sample)), tc.input)
		if v, found := in.Value(tc.variable); !found || v.String() != tc.want || string(in.Bytes()) != tc.input {
			t.Errorf("%s = %v, want %s; it prints as %q", tc.variable, v, tc.want, in.Bytes())
		}
	}
}

func TestACountAllocatesNothing(t *testing.T) {
	d := mustParse(t, "n in 1..5e7\na: n ints in 1..9, distinct")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := d.Read(strings.NewReader("50000000\n1 2\n"))
	runtime.ReadMemStats(&after)
	wantError(t, err, "a[3]: missing")
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestReadPassesOnAFailingReader(t *testing.T) {
	cause := errors.New("the disk is gone")
	if _, err := mustParse(t, "n in 1..2").Read(iotest.ErrReader(cause)); !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
}

func TestReadUnchecked(t *testing.T) {
	for _, tc := range []struct{ declaration, text, want string }{
		{"n in 1..2\na: n ints in 1..5, distinct, sum <= 4", "3\n9 9 -1\n", "[9,9,-1]"},
		{"n in 1..2\na: n ints in 1..5", "0\n\n", "[]"},
		{"a: 1..2 ints in 1..5, sorted", "3 2 1", "[3,2,1]"},
		{"h w in 2..3\na: h lines of w chars in \".R\", exactly one \"R\"", "2 2\nRRR\n가\n", `["RRR","가"]`},
		{"n in 1..9\na: n-1 lines of u v in 1..n, tree", "3\n1 1\n7 0\n", "[[1,1],[7,0]]"},
		{"a: 1 lines of l r in 1..5, l < r", "4 3\n", "[[4,3]]"},
		{`a in "yes" | "no"`, "maybe\n", `"maybe"`},
		{"a in 1 | 2", "7\n", "7"},
	} {
		d := mustParse(t, tc.declaration)
		if _, err := d.ReadTolerant(strings.NewReader(tc.text)); err == nil {
			t.Errorf("%q is valid", tc.text)
		}
		in, err := d.ReadUnchecked(strings.NewReader(tc.text))
		if err != nil {
			t.Errorf("%q: %v", tc.text, err)
		} else if a, _ := in.Value("a"); a.String() != tc.want {
			t.Errorf("%q gives %s, want %s", tc.text, a, tc.want)
		}
	}
	_, err := mustParse(t, "n in 1..9\na: n ints in 1..5").ReadUnchecked(strings.NewReader("3\n1 2\n"))
	wantError(t, err, "missing")
	_, err = mustParse(t, "h w in 0..9\na: h lines of w ints in 1..5").ReadUnchecked(strings.NewReader("1000000 0\n"))
	wantError(t, err, "it cannot have")
}
