package draft

import (
	"slices"
	"strings"

	"localjudge/judge/internal/workflow/declare/statement"
)

// targets returns the quantities that a comparison is about.
func (b *builder) targets(fact statement.Fact) []*quantity {
	named := b.named(fact.About)
	if named == nil {
		fact.About = strings.TrimSuffix(lastName().ReplaceAllString(fact.About, "$1"), "의 값")
		return b.unnamed(fact)
	}
	// "All the numbers and v" are more than v.
	fact.About = append(statement.Phrases(fact.About), "")[0]
	if b.named(fact.About) == nil && !b.Function && fact.Line != statement.InStory && statement.Every.In(fact.About) {
		return append(named, b.unnamed(fact)...)
	}
	return named
}

// unnamed returns the targets of a comparison whose subject is only described.
func (b *builder) unnamed(fact statement.Fact) []*quantity {
	saysLeast := func(other statement.Fact) bool {
		return slices.Equal(statement.Nouns(other.About), statement.Nouns(fact.About)) && !other.Weak && b.named(other.About) == nil && (other.Kind == statement.AtLeast || other.Kind == statement.Above)
	}
	if fact.Weak && fact.Kind == statement.AtLeast && slices.ContainsFunc(b.bySentence[fact.Sentence], saysLeast) {
		return nil
	}
	if name := fact.About; mention().FindString(name) == name && name != "" && (!b.Function || len(name) == 1) {
		return b.adopt(fact)
	}
	if last := b.top[len(b.top)-1]; !b.Function && (statement.Tests.In(fact.About) && statement.Count.In(fact.About) || fact.About == "입력 줄") && last.rows != nil && last.rows.most == nil {
		return []*quantity{last.rows}
	}
	found := b.described(fact, func(q *quantity) bool {
		if isUpper(fact.Kind) || fact.Kind == statement.Equal {
			return q.most == nil
		}
		return q.least == nil
	})
	if fact.Line == statement.InStory {
		// The story has many other numbers, so the words must match well.
		isAlone := len(found) == 1
		found = slices.DeleteFunc(found, func(q *quantity) bool {
			isOnlyList := isAlone && !q.isSingle() && statement.Number.In(fact.About) && b.said[statement.Endless] == nil && !statement.Tests.In(q.line.part.Sentence)
			isAlike := isOnlyList || statement.Overlap(fact.About, q.words()) >= 2
			return !isAlike || mention().FindString(fact.Value) != "" || b.isCount(q) != statement.Count.In(fact.About)
		})
	}
	// The numbers of things that the input counts end at that count, and at no constant.
	return slices.DeleteFunc(found, func(q *quantity) bool {
		return isUpper(fact.Kind) && mention().FindString(fact.Value) == "" && b.counterOf(q) != nil && !statement.Vertex.In(fact.About) &&
			(statement.Vertex.In(q.words()) || len(q.line.variables) > 2)
	})
}

// adopt gives a name that nothing has to the only value that has none, or to a function's only parameter.
func (b *builder) adopt(fact statement.Fact) []*quantity {
	nameless := slices.DeleteFunc(slices.Clone(b.variables), func(v *variable) bool {
		return v.field.Name != "" && (!b.Function || len(b.variables) > 1) || v.value.most != nil || b.isText(v) || b.Function && v.line.isList()
	})
	if len(nameless) > 1 {
		nameless = slices.DeleteFunc(nameless, func(v *variable) bool { return b.isCount(v.value) })
	}
	if len(nameless) != 1 || fact.Line == statement.InStory && (!strings.HasSuffix(fact.About, "[i]") || !nameless[0].line.isList()) || !b.addAlias(strings.Split(fact.About, "[")[0], nameless[0].value) {
		return nil
	}
	return []*quantity{nameless[0].value}
}

// describedOperand finds the one quantity, other than the targets, that some words describe.
func (b *builder) describedOperand(words string, targets []*quantity) (value string, uses []*quantity, ok bool) {
	candidates := slices.DeleteFunc(b.candidates(words), func(q *quantity) bool { return slices.Contains(targets, q) })
	found := best(candidates, func(q *quantity) int { return statement.Overlap(words, q.words()) })
	if len(found) != 1 || statement.Overlap(words, found[0].words()) == 0 || mention().MatchString(words) {
		return "", nil, false
	}
	q := found[0].root()
	if statement.Largest.In(words) {
		return "max(" + b.reference(q) + ")", []*quantity{whole(q)}, q.isValue() && !q.isSingle()
	}
	return b.reference(q), []*quantity{q}, true
}

// whole is one number that comes from all the items of a list, such as their sum.
func whole(items *quantity) *quantity {
	return &quantity{line: items.line, order: items.order, uses: []*quantity{items}}
}
