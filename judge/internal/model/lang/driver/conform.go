package driver

import (
	"fmt"
	"math"
	"slices"

	"localjudge/judge/internal/model/function"
)

// maxExact is the largest integer that no other shares a double with.
const maxExact = 1<<53 - 1

// TypeError is a result, or a part of one, that is not of the declared type.
type TypeError struct {
	// Index leads to the part, as "[2][0]". It is empty for the whole.
	Index string
	Value any
	Want  function.Type
	// Inexact says that the value is a double too large to stand for an integer.
	Inexact bool
}

func (e *TypeError) Error() string {
	what := "it"
	if e.Index != "" {
		what = function.Brief(e.Value, 40) + " at " + e.Index
	}
	if e.Inexact {
		return what + " is a floating-point number, and those are exact only up to 2^53"
	}
	if _, isDouble := e.Value.(float64); isDouble && e.Want.Kind == function.Double {
		return what + " is no finite number"
	}
	return fmt.Sprintf("%s is not of the type %s", what, e.Want)
}

// Conform makes a decoded result a value of type t, changing lists in place.
// As on the sites, 3 will do for 3.0, and 3.0 for 3.
func Conform(value any, t function.Type) (any, *TypeError) {
	if t.Kind == "" { // Nothing declares the type.
		return value, nil
	}
	if t.Kind == function.Void { // The sites do not look at it.
		return nil, nil
	}
	switch v := value.(type) {
	case Other:
		isNull := v == "None" || v == "null"
		if isNull && t.Kind == function.TreeNode {
			return function.Tree{}, nil
		} else if isNull && t.Kind == function.ListNode {
			return function.Chain{}, nil
		}
	case function.Tree:
		if t.Kind == function.TreeNode {
			return value, nil
		}
	case function.Chain:
		if t.Kind == function.ListNode {
			return value, nil
		}
	case int64:
		if t.Kind == function.Long || t.Kind == function.Int && v == int64(int32(v)) {
			return value, nil
		} else if t.Kind == function.Double {
			return float64(v), nil
		}
	case float64:
		switch {
		case t.Kind == function.Double && !math.IsNaN(v) && !math.IsInf(v, 0):
			return value, nil
		case v == math.Trunc(v) && math.Abs(v) <= maxExact:
			return Conform(int64(v), t)
		case t.Kind == function.Long && math.Abs(v) > maxExact:
			return nil, &TypeError{Value: value, Want: t, Inexact: true}
		}
	case bool:
		if t.Kind == function.Bool {
			return value, nil
		}
	case string:
		if t.Kind == function.String || t.Kind == function.Char && function.IsChar(v) {
			return value, nil
		}
	case []any:
		if t.Kind == function.List {
			return conformItems(v, *t.Elem)
		} else if len(v) == 0 && (t.Kind == function.TreeNode || t.Kind == function.ListNode) { // LeetCode shows both as [].
			return Conform(Other("null"), t)
		}
	}
	return nil, &TypeError{Value: value, Want: t}
}

// ConformCalls is Conform for what the calls of a class returned. It says which call is at fault.
func ConformCalls(value any, calls []function.Call) (any, int, *TypeError) {
	results, isList := value.([]any)
	if !isList || len(results) != len(calls) {
		return value, 0, &TypeError{Value: value, Want: function.ListOf(function.Any, 1)}
	}
	for i, call := range calls {
		result, err := Conform(results[i], call.Method.Result)
		if err != nil {
			return results[i], i, err
		}
		results[i] = result
	}
	return results, 0, nil
}

func conformItems(items []any, t function.Type) (any, *TypeError) {
	for i, item := range items {
		item, err := Conform(item, t)
		if err != nil {
			err.Index = fmt.Sprintf("[%d]%s", i, err.Index)
			return nil, err
		}
		items[i] = item
	}
	return items, nil
}

// BeyondDouble reports whether value holds an integer that a double cannot, and
// that JavaScript therefore gets and gives as a BigInt.
func BeyondDouble(value any) bool {
	switch v := value.(type) {
	case int64:
		return v > maxExact || v < -maxExact
	case []any:
		return slices.ContainsFunc(v, BeyondDouble)
	}
	return false
}
