package mismatch

import (
	"slices"
	"strings"
)

func spacing(want, got text) *Shape {
	a, b := strings.Fields(want.whole), strings.Fields(got.whole)
	// As many words with other breaks between them, as in "1 23" for "12 3", are other numbers.
	if slices.Equal(a, b) || len(a) != len(b) && strings.Join(a, "") == strings.Join(b, "") {
		return &Shape{Kind: Spacing, Message: "only the spacing differs: but for spaces and line breaks, the output is right"}
	}
	return nil
}

func letterCase(want, got text) *Shape {
	if slices.EqualFunc(strings.Fields(want.whole), strings.Fields(got.whole), strings.EqualFold) {
		return &Shape{Kind: LetterCase, Message: "only the case of letters differs: but for upper and lower case, the output is right"}
	}
	return nil
}

func order(want, got text) *Shape {
	switch {
	case isShuffled(want.lines, got.lines):
		return &Shape{Kind: Order, Message: "the output has the same lines as the answer, in another order"}
	case slices.EqualFunc(want.lines, got.lines, func(a, b string) bool { return a == b || isShuffled(read(a).words, read(b).words) }):
		return &Shape{Kind: Order, Message: "each line has the same values as in the answer, in another order"}
	}
	return nil
}

func isShuffled(a, b []string) bool {
	return len(a) == len(b) && !slices.Equal(a, b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
