package judging

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/compare"
	"localjudge/judge/internal/model/function"
)

// differ compares two values of one type. Unless they are short scalars, it
// says where they first differ.
func differ(checker compare.Spec, expected, actual any) (where string, differs bool) {
	if _, isChain := expected.(function.Chain); isChain {
		expected, actual = function.AsList(expected), function.AsList(actual)
	}
	if checker.Nested {
		expected, actual = innerSorted(expected), innerSorted(actual)
	}
	want, isList := expected.([]any)
	if !isList || checker.Kind != compare.Unordered {
		return differAt(checker.Tolerance, expected, actual, nil)
	}
	want, got := slices.SortedFunc(slices.Values(want), order), slices.SortedFunc(slices.Values(actual.([]any)), order)
	for i := range max(len(want), len(got)) {
		if i < len(want) && i < len(got) {
			if _, differs := differAt(checker.Tolerance, want[i], got[i], nil); !differs {
				continue
			}
		}
		if i == len(got) || i < len(want) && order(want[i], got[i]) < 0 {
			return "in any order, " + showValue(want[i]) + " is missing", true
		}
		return "in any order, " + showValue(got[i]) + " is one too many", true
	}
	return "", false
}

// innerSorted returns value with each list inside it in order.
func innerSorted(value any) any {
	items, isList := value.([]any)
	if !isList {
		return value
	}
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = innerSorted(item)
		if inner, isList := items[i].([]any); isList {
			slices.SortFunc(inner, order)
		}
	}
	return items
}

// differAt also takes values of two types, as a tree's nulls and a class's answers can be.
func differAt(tolerance float64, expected, actual any, index []int) (where string, differs bool) {
	expected, actual = function.AsList(expected), function.AsList(actual)
	_, isDouble := actual.(float64)
	if whole, isWhole := expected.(int64); isWhole && isDouble {
		expected = float64(whole)
	} else if whole, isWhole := actual.(int64); isWhole && reflect.TypeOf(expected) == reflect.TypeFor[float64]() {
		actual = float64(whole)
	}
	if reflect.TypeOf(expected) != reflect.TypeOf(actual) {
		return differenceAt(index, showValue(actual), showValue(expected)), true
	}
	switch want := expected.(type) {
	case []any:
		got := actual.([]any)
		inner := append(slices.Clip(index), 0)
		for i := range min(len(want), len(got)) {
			inner[len(index)] = i
			if where, differs := differAt(tolerance, want[i], got[i], inner); differs {
				return where, true
			}
		}
		if len(want) == len(got) {
			return "", false
		}
		inner[len(index)] = min(len(want), len(got))
		return differenceAt(inner, units.Count(len(got), "item"), fmt.Sprint(len(want))), true
	case float64:
		differs = math.Abs(want-actual.(float64)) > tolerance*max(1, math.Abs(want))
	default:
		differs = expected != actual
	}
	if want, isString := expected.(string); isString && differs && len(want) > shownString {
		return differInString([]rune(want), []rune(actual.(string)), index), true
	}
	if !differs || index == nil {
		return "", differs
	}
	return differenceAt(index, showValue(actual), showValue(expected)), true
}

// shownString is the length up to which a string can be taken in at a glance.
const shownString = 40

func differInString(want, got []rune, index []int) string {
	i := 0
	for i < len(want) && i < len(got) && want[i] == got[i] {
		i++
	}
	return differenceAt(append(slices.Clip(index), i), function.Brief(string(got[i:]), 12), function.Brief(string(want[i:]), 12))
}

func differenceAt(index []int, actual, expected string) string {
	return fmt.Sprintf("first difference at %s: %s, expected %s", strings.ReplaceAll(fmt.Sprint(index), " ", "]["), actual, expected)
}

// order sorts values of one type.
func order(a, b any) int {
	switch a := a.(type) {
	case function.Tree:
		return slices.Compare(a, b.(function.Tree))
	case function.Chain:
		return slices.Compare(a, b.(function.Chain))
	case []any:
		return slices.CompareFunc(a, b.([]any), order)
	case int64:
		return cmp.Compare(a, b.(int64))
	case float64:
		return cmp.Compare(a, b.(float64))
	case string:
		return cmp.Compare(a, b.(string))
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

// parseText undoes call.Text as far as that can be done. It serves messages
// only: the verdict is the checker's.
func parseText(t function.Type, text string) (any, error) {
	text = strings.TrimRight(text, " \r\n")
	leaf, depth := t.Leaf()
	var parts []string
	switch {
	case t.Kind == function.String || t.Kind == function.Char:
		return text, nil
	case depth == 0:
		return function.ParseValue(t, []byte(text))
	case depth > 2:
		return nil, fmt.Errorf("the text of a %s does not show its lists", t)
	case depth == 1 && leaf != function.String && leaf != function.Char:
		parts = strings.Fields(text)
	default:
		parts = slices.Collect(strings.Lines(text))
	}
	items := make([]any, len(parts))
	for i, part := range parts {
		if depth == 2 {
			part = strings.Join(strings.Fields(part), "\n")
		}
		var err error
		if items[i], err = parseText(*t.Elem, part); err != nil {
			return nil, err
		}
	}
	return items, nil
}
