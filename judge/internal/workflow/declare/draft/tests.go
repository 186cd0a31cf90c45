package draft

import (
	"strconv"
	"strings"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// endWith gives the rows that no number counts their sentinel.
func (b *builder) endWith(fact statement.Fact) bool {
	l := b.top[len(b.top)-1]
	if l.rows == nil || l.part.Rows != layout.Unstated {
		return false
	}
	first := l
	if l.block != nil {
		first = l.block[0]
	}
	switch {
	case isInteger(fact.Value):
		l.addRule("until" + strings.Repeat(" "+fact.Value, len(first.variables)))
	case len(first.variables) == 1:
		l.addRule("until " + quote(fact.Value))
	default:
		return false
	}
	l.because(fact.Sentence)
	return true
}

// countTests allows as many independent tests as a case has, where no sentence
// limits them. Any limit would allow two.
func (b *builder) countTests() {
	const several = 2
	head, last, most := b.top[0], b.top[len(b.top)-1], 0
	areTests := statement.Tests.In(head.part.Sentence+last.part.Sentence) || b.said[statement.Endless] != nil
	var q *quantity
	switch {
	case len(b.top) == 1 && last.rows != nil && last.part.Rows == layout.Unstated:
		q = last.rows
		areTests = areTests || b.said[statement.Sentinel] != nil
		for _, input := range b.Inputs {
			if last.block == nil {
				most = max(most, strings.Count(strings.TrimSpace(input), "\n")+1-len(b.said[statement.Sentinel]))
			}
		}
	case len(b.top) == 2 && len(head.variables) == 1 && b.isCount(head.variables[0].value) && areTests && last.part.Rows != "":
		q = head.variables[0].value
		for _, input := range b.Inputs {
			count, _ := strconv.Atoi(append(strings.Fields(input), "")[0]) // The draft will refuse any other.
			most = max(most, count)
		}
	}
	switch {
	case q == nil || q.most != nil:
	case most >= several || most > 0 && !areTests:
		q.most = []string{strconv.Itoa(most)}
		q.line.because("the number of tests, " + fromCases)
	case areTests:
		q.most = []string{strconv.Itoa(several)}
		q.line.because("nothing says how many tests there may be, but any limit allows two")
	}
}

// limitTests allows fewer tests, where so many of the largest would be more than a declaration can hold.
func (b *builder) limitTests(v *variable) {
	const mostItems = 20_000_000
	tests := v.line.parent
	if tests == nil || len(tests.rows.uses) != 1 {
		return
	}
	items := 1.0
	for _, size := range b.sizes(v) {
		items *= max(1, size.greatest())
	}
	if count := tests.rows.uses[0]; items*count.greatest() > 2*mostItems && items < mostItems {
		count.most = append(count.most, strconv.Itoa(int(mostItems/items)))
		count.line.because("fewer tests than it allows, to keep an input within the judge's limit")
	}
}
