// Package mismatch describes a wrong output as a whole, once package compare has
// rejected it: how much of it differs, and whether in a well-known way.
package mismatch

import (
	"io"
	"slices"
	"strings"

	"localjudge/judge/internal/model/compare"
)

// Shape is a well-known way to be wrong. Its Message says only what the texts show.
type Shape struct {
	Kind    Kind
	Message string
	// Extra is the first text that the output has beside the answer, if any.
	Extra string
}

// Kind names a Shape.
type Kind string

// The kinds.
const (
	Wrapped    Kind = "wrapped"
	Digits     Kind = "digits"
	Order      Kind = "order"
	LetterCase Kind = "case"
	Spacing    Kind = "spacing"
	Prompt     Kind = "prompt"
	DebugPrint Kind = "debug-print"
)

// Find returns the shape of a wrong output, or nil.
func Find(expected, actual string) *Shape {
	want, got := read(expected), read(actual)
	for _, rule := range []func(want, got text) *Shape{spacing, letterCase, digits, order, prompt, debugPrint, wrapped} {
		if shape := rule(want, got); shape != nil {
			return shape
		}
	}
	return nil
}

// FindDigits is Find for the shape Digits alone.
func FindDigits(expected, actual string) *Shape {
	if !strings.Contains(expected, ".") {
		return nil
	}
	return digits(read(expected), read(actual))
}

// text is an output without the space at the ends of its lines, and at its end.
type text struct {
	whole string
	lines []string
	// words are also split at the marks of a JSON list.
	words []string
}

func read(whole string) text {
	return text{whole: whole, lines: linesOf(whole), words: strings.FieldsFunc(whole, func(r rune) bool {
		return strings.ContainsRune(space+"[],", r)
	})}
}

const space = " \t\n\v\f\r"

func linesOf(whole string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(whole, space)) {
		lines = append(lines, strings.TrimRight(line, space))
	}
	return lines
}

// LinesDiffering counts the lines after the one numbered after that spec rejects,
// or that only one of the texts has.
func LinesDiffering(spec compare.Spec, expected, actual string, after int) (count int) {
	want, got := linesOf(expected), linesOf(actual)
	isPlain := slices.Contains([]compare.Kind{compare.Lines, compare.Exact, compare.Baekjoon}, spec.Kind)
	for i := after; i < max(len(want), len(got)); i++ {
		if i >= min(len(want), len(got)) || want[i] != got[i] && (isPlain || rejects(spec, want[i], got[i])) {
			count++
		}
	}
	return count
}

func rejects(spec compare.Spec, want, got string) bool {
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(want)), nil }
	difference, _ := compare.Compare(spec, open, strings.NewReader(got)) // Strings can be read.
	return difference != nil
}
