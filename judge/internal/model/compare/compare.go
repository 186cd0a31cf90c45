// Package compare compares a solution's output with the answer, and says where
// and how they first differ.
//
// Both texts stream through one block of memory each. Every comparison has a fast
// path and a slow one. The fast path is a tight loop that skips what plainly agrees
// within the current blocks. The slow path decides whatever stopped that loop, and
// reads across blocks if it must. Only the slow path rejects.
//
// Whitespace is ASCII's: space, \t, \n, \v, \f and \r.
package compare

import (
	"cmp"
	"fmt"
	"io"
	"math"
)

// Kind names a way to compare.
type Kind string

const (
	// Lines ignores whitespace at the ends of lines and blank lines at the end.
	Lines Kind = "lines"
	// Tokens ignores all whitespace layout.
	Tokens Kind = "tokens"
	// Exact compares bytes.
	Exact Kind = "exact"
	// Float is Tokens with a tolerance for decimal numbers. Two integers must
	// still have the same value.
	Float Kind = "float"
	// Unordered is Lines in any order.
	Unordered Kind = "unordered"
)

// Spec says how to compare.
type Spec struct {
	Kind Kind
	// Tolerance is the largest error that Float accepts: absolute where the
	// answer is at most 1 in size, and relative to the answer elsewhere.
	Tolerance float64
	Words     WordRules
	// Nested takes the inner lists of a function's result in any order.
	Nested bool `json:",omitempty"`
}

// Difference is why an output was rejected.
type Difference struct {
	// Message is one short line of printable UTF-8, without a position.
	Message          string
	Expected, Actual Excerpt
}

// Compare returns nil if output is accepted. An error means that a text could
// not be read, or that spec is invalid. Compare may return before the end of
// output, and may open the answer twice.
func Compare(spec Spec, openAnswer func() (io.ReadCloser, error), output io.Reader) (*Difference, error) {
	if spec.Kind == Float && !(spec.Tolerance >= 0 && spec.Tolerance <= math.MaxFloat64) {
		return nil, fmt.Errorf("invalid tolerance %v", spec.Tolerance)
	}
	source, err := openAnswer()
	if err != nil {
		return nil, readError("answer", err)
	}
	defer source.Close()
	p := pair{answer: newText(source), output: newText(output)}
	defer p.answer.release()
	defer p.output.release()

	var difference *Difference
	switch spec.Kind {
	case Lines:
		difference = p.compareLines()
	case Tokens:
		difference = p.compareTokens()
	case Exact:
		difference = p.compareExact()
	case Float:
		difference = p.compareFloats(spec.Tolerance)
	case Baekjoon:
		difference = p.compareBaekjoon()
	case Words:
		difference = p.compareWords(spec.Words)
	case Unordered:
		difference, err = p.compareUnordered(openAnswer)
	default:
		return nil, fmt.Errorf("unknown comparison %q", spec.Kind)
	}
	// A failed read looks like an early end to the comparison, so its result is void.
	err = cmp.Or(readError("answer", cmp.Or(p.answer.failure(), err)), readError("output", p.output.failure()))
	if err != nil {
		return nil, err
	}
	return difference, nil
}

func readError(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("read the %s: %w", what, err)
}
