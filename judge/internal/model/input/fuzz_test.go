package input

import (
	"bytes"
	"errors"
	"testing"
)

// isCheap reports whether every input of a declaration is quick to generate.
func isCheap(d *Declaration) bool {
	for _, n := range d.nodes {
		if !n.isScalar() && n.valueCount().Bounds(d.hull).Hi > 3000 {
			return false
		}
	}
	return true
}

func requireLocated(t *testing.T, err error) {
	t.Helper()
	if located, ok := errors.AsType[*Error](err); !ok || located.Line < 1 || located.Column < 1 || located.Message == "" {
		t.Fatalf("%#v is not a located *Error", err)
	}
}

// FuzzParse also generates from what it accepts, with a fuzzed pin or shape.
func FuzzParse(f *testing.F) {
	for i, s := range samples(f) {
		f.Add(shrunk(s.text), "1..n, max", uint64(i))
		f.Add(compose(uint64(i)), "sorted", uint64(i))
	}
	for i, c := range ruleCases() {
		f.Add(c.sized(9), "max", uint64(i))
		f.Add(composeWithRepair(uint64(i)), "1..2", uint64(i))
	}
	f.Add("n k in 0..5\na: n lines numbered i of x in 0..k, n-i ints in x..k", "1..k", uint64(0))
	f.Fuzz(func(t *testing.T, text, pin string, seed uint64) {
		d, err := Parse(text)
		if err != nil {
			requireLocated(t, err)
			return
		}
		d.Variables()
		d.NewCoverage().Gaps()
		r := random{seed}
		steered := recipe(oneOf(&r, allSizes()...), oneOf(&r, d.nodes...).name, pin)
		if err := d.Check(steered); isCheap(d) && d.needsRepair && err == nil {
			generateOrLocate(t, d, steered, seed)
		} else if isCheap(d) && !d.needsRepair {
			roundTrip(t, d, recipe(steered.Size), seed)
			if err == nil {
				roundTrip(t, d, steered, seed)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	var declarations []*Declaration
	for i, s := range samples(f) {
		declarations = append(declarations, mustParse(f, s.text))
		f.Add(uint8(i), roundTrip(f, declarations[i], recipe(Small), 0).Bytes())
	}
	for _, c := range ruleCases() {
		f.Add(uint8(len(declarations)), []byte(lined(c.invalid)))
		declarations = append(declarations, mustParse(f, c.sized(9)))
	}
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		d := declarations[int(which)%len(declarations)]
		exact, exactErr := d.Read(bytes.NewReader(text))
		if exactErr != nil {
			requireLocated(t, exactErr)
		} else if !bytes.Equal(exact.Bytes(), text) {
			t.Fatalf("it prints back as %q", exact.Bytes())
		}
		tidy, err := d.ReadTolerant(bytes.NewReader(text))
		if exactErr == nil && (err != nil || !bytes.Equal(tidy.Bytes(), text)) {
			t.Fatalf("tidying refuses or changes a valid input: %v", err)
		}
		unchecked, uncheckedErr := d.ReadUnchecked(bytes.NewReader(text))
		if uncheckedErr != nil {
			requireLocated(t, uncheckedErr)
		}
		if err != nil {
			requireLocated(t, err)
			return
		}
		mustRead(t, d, string(tidy.Bytes()))
		if uncheckedErr != nil || !bytes.Equal(unchecked.Bytes(), tidy.Bytes()) && !bytes.HasSuffix(tidy.Bytes(), []byte("\n\n")) {
			t.Fatalf("without the checks, a valid input is refused or changed: %v", uncheckedErr)
		}
	})
}
