package draft

import (
	"slices"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// counterOf returns the earlier count of the things of which q seems to be the
// number, as N is for an end of a road between N towns, or else nil.
func (b *builder) counterOf(q *quantity) *quantity {
	v := q.variable
	if !q.isValue() || b.isText(v) || v.choices != nil || b.isCount(q) || statement.Count.In(q.words()) && q.isSingle() {
		return nil
	}
	column, columns := slices.Index(v.line.variables, v), len(v.line.variables)
	shared := columns > 1 && v.line.variables[0].field.Words == v.line.variables[columns-1].field.Words
	isEnd := v.line.rows != nil && columns > 1 && column < 2
	switch {
	case v.line.rows != nil && column > 1, statement.Point.In(q.words()) && !statement.Vertex.In(q.words()):
		return nil
	case statement.Amount.In(statement.Head(q.words())) && (!shared || columns < 3):
		return nil
	case !isEnd && !statement.Vertex.In(q.words()):
		return nil
	}
	var counts []*quantity
	for _, other := range b.variables {
		countsOwnRows := v.line.rows != nil && slices.Equal(v.line.rows.most, []string{other.name})
		isCount := statement.Count.In(other.field.Words) || statement.Size.In(other.field.Words) || len(statement.Nouns(other.field.Words)) == 0
		if other.value.order < q.order && other.value.isSingle() && isCount && !countsOwnRows && !statement.Tests.In(other.field.Words) {
			counts = append(counts, other.value)
		}
	}
	alike := best(counts, func(count *quantity) int { return statement.Overlap(count.words(), q.words()+" "+v.line.part.Sentence) })
	if len(alike) == 0 || statement.Overlap(alike[0].words(), q.words()+" "+v.line.part.Sentence) == 0 && (len(alike) > 1 || !isEnd) {
		return nil
	}
	return alike[0]
}

// number applies "the towns are numbered from 1 to N".
func (b *builder) number(fact statement.Fact, ends []string) bool {
	last, uses, ok := b.translate(ends[1])
	if !ok || !isInteger(ends[0]) || len(uses) != 1 {
		return true
	}
	for _, v := range b.variables {
		isNumber := b.counterOf(v.value) == uses[0] || statement.Vertex.In(v.field.Words) && len(v.line.variables) == 1 && !b.isCount(v.value) && !statement.Count.In(v.field.Words)
		if isNumber && v.value.most == nil && v.choices == nil && !b.isText(v) && v.value != uses[0] {
			v.value.least, v.value.most, v.value.uses = ends[:1:1], []string{last}, uses
			v.line.because(fact.Sentence)
		}
	}
	return true
}

// numberFrom does the same where a statement only shows how it numbers, as by "town 1".
func (b *builder) numberFrom(fact statement.Fact) {
	all := b.said[statement.FirstNumber]
	if fact != all[0] || b.Function || slices.ContainsFunc(all, func(other statement.Fact) bool { return other.Value != fact.Value }) {
		return
	}
	for _, v := range b.variables {
		if count := b.counterOf(v.value); count != nil && v.value.most == nil && count.most != nil {
			last := layout.Plus(b.reference(count), map[string]int{"0": -1}[fact.Value])
			v.value.least, v.value.most, v.value.uses = []string{fact.Value}, []string{last}, []*quantity{count}
			v.line.because(fact.Sentence)
		}
	}
}
