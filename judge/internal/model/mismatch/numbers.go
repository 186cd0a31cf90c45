package mismatch

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// wrapped goes by the first word that differs, since a wrapped number may spoil
// those after it in any way.
func wrapped(want, got text) *Shape {
	i := 0
	for i < min(len(want.words), len(got.words)) && want.words[i] == got.words[i] {
		i++
	}
	const longest = 60
	if i == min(len(want.words), len(got.words)) || max(len(want.words[i]), len(got.words[i])) > longest {
		return nil
	}
	right, isInteger := new(big.Int).SetString(want.words[i], 10)
	wrong, isIntegerToo := new(big.Int).SetString(got.words[i], 10)
	if !isInteger || !isIntegerToo || right.Cmp(wrong) == 0 {
		return nil
	}
	for _, width := range []struct {
		bits   int
		advice string
	}{{64, "even a long cannot hold it"}, {32, "compute it in 64 bits (long, long long)"}} {
		isMultiple := int(new(big.Int).Sub(right, wrong).TrailingZeroBits()) >= width.bits
		if isMultiple && right.BitLen() >= width.bits && (width.bits == 32 || wrong.BitLen() <= width.bits) {
			return &Shape{Kind: Wrapped, Message: fmt.Sprintf(
				"the answer wrapped at %d bits: %s and %s differ by a multiple of 2^%[1]d, as after an overflow; %[4]s", width.bits, wrong, right, width.advice)}
		}
	}
	return nil
}

func digits(want, got text) *Shape {
	if len(want.words) != len(got.words) {
		return nil
	}
	var shape *Shape
	for i, right := range want.words {
		wrong := got.words[i]
		switch {
		case right == wrong:
		case !nearlyEqual(right, wrong):
			return nil
		case shape == nil:
			shape = &Shape{Kind: Digits, Message: fmt.Sprintf("only the last digits of a decimal differ, as in %.30s for %.30s", wrong, right)}
		}
	}
	return shape
}

// nearlyEqual reports whether two numbers, not both integers, agree in about six
// digits, or in all that the shorter one has.
func nearlyEqual(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	if errX != nil || errY != nil || !strings.Contains(a+b, ".") || math.IsInf(x-y, 0) {
		return false
	}
	allowed := 5e-6 * math.Abs(x)
	if places := min(decimalPlaces(a), decimalPlaces(b)); places >= 2 {
		allowed = max(allowed, 1.01*math.Pow10(-places))
	}
	return math.Abs(x-y) <= allowed
}

func decimalPlaces(number string) int {
	if _, fraction, _ := strings.Cut(number, "."); !strings.ContainsAny(fraction, "eE") {
		return len(fraction)
	}
	return 0
}
