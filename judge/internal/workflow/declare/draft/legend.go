package draft

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// addSymbol adds a value of a legend to the last list that has no others. It
// reports whether some list can hold the value.
func (b *builder) addSymbol(fact statement.Fact) (placed bool) {
	const mostSymbols = 100
	inStory := fact.Line == statement.InStory
	for _, v := range slices.Backward(b.variables) {
		isOpen := v.value.most == nil && v.alphabet == nil && len(v.choices) < mostSymbols && (v.choices == nil || len(v.legend) > 0 && v.fromStory == inStory)
		isGrid := v.line.rows != nil && (v.width != nil && !b.Function || v.field.Type == layout.Text)
		switch {
		case !v.line.isList() && v.field.Type != layout.Text, len(v.line.variables) > 1, v.field.Type == layout.Integer && !isInteger(fact.Value):
			continue
		case inStory && (!isOpen || !isGrid), !inStory && !b.Function && v.line.part.Line > fact.Line:
			continue
		case isOpen && !slices.Contains(v.choices, fact.Value):
			v.choices, v.fromStory = append(v.choices, fact.Value), inStory
			v.line.because(fact.Sentence)
		case v.choices == nil && v.alphabet == nil:
			continue
		}
		v.legend[fact.Value] = cmp.Or(v.legend[fact.Value], fact.About)
		placed = true
		// It holds for an earlier string too, if that has no other.
		if v.field.Type != layout.Text || b.Function {
			break
		}
	}
	return placed || b.Function || b.isInRange(fact)
}

// isInRange reports whether a symbol is a number that a list or a value on its line, or before, may be anyway.
func (b *builder) isInRange(fact statement.Fact) bool {
	return !isInteger(fact.Value) || slices.ContainsFunc(b.variables, func(v *variable) bool {
		least, most := tightest("max", v.value.least), tightest("min", v.value.most)
		isColumn := len(v.line.variables) > 1 && v.line.rows != nil
		if isColumn && !slices.Contains(v.choices, fact.Value) && (!isInteger(most) || valueOf(most) > 9) {
			return false // Such a column would have just the values of its legend.
		}
		return v.line.part.Line == fact.Line && (slices.Contains(v.choices, fact.Value) || least != "" && valueOf(least) <= valueOf(fact.Value))
	})
}

// countSymbol applies "there are at most 10 houses" to the grid whose legend has houses.
func (b *builder) countSymbol(fact statement.Fact, targets []*quantity) bool {
	if !statement.Count.In(fact.About) || b.named(fact.About) != nil || fact.Line == statement.InStory || slices.ContainsFunc(targets, func(q *quantity) bool { return q.root().most == nil }) {
		return false
	}
	count, _, ok := b.translate(fact.Value)
	amount := map[statement.Kind]string{statement.AtLeast: "at least ", statement.AtMost: "at most "}[fact.Kind]
	for _, symbol := range b.said[statement.Symbol] {
		thing := strings.Trim(strings.Split(fact.About, "의 ")[0], `" `)
		v := b.variables[len(b.variables)-1]
		if ok && amount != "" && v.line.rows != nil && len(v.line.variables) == 1 && symbol.Line != statement.InStory && (thing == symbol.Value || statement.IsMeaningOf(thing, symbol.Value, symbol.About)) {
			if !fact.Weak {
				v.line.addRule(amount + count + " of " + b.spelled(v, symbol.Value))
				v.line.because(fact.Sentence)
			}
			return true
		}
	}
	return false
}

// countInhabitants gives a grid one start and one goal, and doubts other cells that may have a fixed number.
func (b *builder) countInhabitants(v *variable) {
	for _, symbol := range slices.Sorted(maps.Keys(v.legend)) {
		meaning, spelled := v.legend[symbol], b.spelled(v, symbol)
		switch {
		case slices.ContainsFunc(v.line.rules, func(rule string) bool { return strings.HasSuffix(rule, " "+spelled) }):
		case statement.Landmark.In(meaning) && v.line.rows != nil && len(v.legend) > 2:
			v.line.addRule("exactly 1 of " + spelled)
			v.line.because(usual)
		case statement.Landmark.In(meaning), statement.Inhabitant.In(meaning):
			b.unused = append(b.unused, fmt.Sprintf("%s (how many of these?)", strings.TrimSpace(meaning)))
		}
	}
}
