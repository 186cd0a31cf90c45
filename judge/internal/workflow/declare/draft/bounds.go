package draft

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

func isUpper(kind statement.Kind) bool { return kind == statement.AtMost || kind == statement.Below }

// compare applies a comparison, and reports whether it could.
func (b *builder) compare(fact statement.Fact) bool {
	if fact.About == statement.Answer {
		if b.ExactAnswers {
			b.promises = append(b.promises, fact)
		}
		return b.ExactAnswers
	}
	// Of "2*l <= k" the range of k takes care, once that is written after l.
	if b.Function && !fact.Weak && arithmetic().MatchString(fact.About) && isUpper(fact.Kind) && plainName().FindString(fact.Value) == fact.Value {
		fact.About, fact.Kind, fact.Value = fact.Value, fact.Kind.Flipped(), fact.About
	}
	if arithmetic().MatchString(fact.About) {
		left, leftUses, leftOK := b.translate(fact.About)
		right, rightUses, rightOK := b.translate(fact.Value)
		return leftOK && rightOK && b.relate(left+" "+string(fact.Kind)+" "+right, append(leftUses, rightUses...), fact)
	}
	if fact.Line == statement.InStory && strings.Contains(fact.About, "번째") || statement.Product.In(fact.About) {
		return false
	}
	if statement.Total.In(fact.About) {
		return b.boundTotal(fact)
	}
	if fact.Kind == statement.Equal && b.fixItem(fact) {
		return true
	}
	if isIndex().MatchString(fact.About) && b.named(fact.About) == nil {
		return true // The range of an index says nothing of the input.
	}
	targets := b.targets(fact)
	if b.Function && strings.Contains(fact.About, "크기") && isProduct().MatchString(fact.Value) {
		return false // It is of both sides of a grid.
	}
	if b.countSymbol(fact, targets) {
		return true
	}
	if fact.Kind == statement.Equal && slices.ContainsFunc(targets, func(q *quantity) bool { return q.isValue() && !q.isSingle() }) && isInteger(fact.Value) {
		return false // It is about some of the items.
	}
	if fact.Kind == statement.Equal && b.equate(targets, fact) {
		return true
	}
	value, uses, ok := b.translate(fact.Value)
	if !ok && len(targets) > 0 {
		value, uses, ok = b.describedOperand(fact.Value, targets)
	}
	if b.Function && len(targets) == 0 && fact.Kind == statement.AtLeast && fact.Value == "1" {
		return true // Whatever it is about starts at 1 anyway, or is no parameter.
	}
	if !ok || len(targets) == 0 || b.Function && fact.Line == statement.InStory && len(uses) > 0 {
		return false
	}
	if last := mention().FindAllString(fact.About, -1); len(targets) == 1 && len(last) > 0 {
		b.addAlias(last[len(last)-1], targets[0])
	}
	for _, q := range targets {
		if fact.Line != statement.InStory || q.root().most == nil {
			q.line.because(fact.Sentence)
		}
		if (statement.Magnitude.In(fact.About) || strings.HasPrefix(fact.About, "abs(")) && q.isValue() {
			ok = ok && (isUpper(fact.Kind) && b.bound(q, fact.Kind.Flipped(), negated(value), uses, fact) || value == "0")
			if !isUpper(fact.Kind) {
				continue
			}
		}
		ok = b.bound(q.root(), fact.Kind, value, uses, fact) && ok
	}
	return ok
}

func negated(value string) string {
	if strings.ContainsAny(value, "+-") {
		return "-(" + value + ")"
	}
	return "-" + value
}

func (b *builder) addAlias(name string, q *quantity) bool {
	isNew := plainName().FindString(name) == name && b.aliases[name] == nil && !slices.ContainsFunc(b.variables, func(v *variable) bool { return v.field.Name == name })
	if isNew {
		b.aliases[name] = q
	}
	return isNew
}

// equate makes one quantity of two that are equal, or gives one a further name.
func (b *builder) equate(targets []*quantity, fact statement.Fact) bool {
	if mention().FindString(fact.Value) != fact.Value {
		return false
	}
	others := b.named(fact.Value)
	switch {
	case len(targets) == 1 && others == nil:
		return b.addAlias(fact.Value, targets[0])
	case len(others) == 1 && targets == nil:
		// Words, as in "len(a) = 학생의 수", only say what it means.
		return b.addAlias(fact.About, others[0]) || mention().FindString(fact.About) == ""
	case len(others) != 1 || !b.Function:
		return false
	}
	for _, q := range targets {
		if q.isValue() && !q.isSingle() {
			return false
		}
		q.line.because(fact.Sentence)
		merge(others[0], q)
	}
	return true
}

// merge makes two quantities one. A parameter stands for a length, and an earlier length for a later one.
func merge(x, y *quantity) {
	x, y = x.root(), y.root()
	if x == y {
		return
	}
	if y.isValue() || !x.isValue() && y.order < x.order {
		x, y = y, x
	}
	x.least, x.most, x.uses = append(x.least, y.least...), append(x.most, y.most...), append(x.uses, y.uses...)
	x.name, x.reason = cmp.Or(x.name, y.name), cmp.Or(x.reason, y.reason)
	y.same = x
}

// bound limits q by an expression. If that uses what comes later, or beside q in
// a row, it becomes a rule.
func (b *builder) bound(q *quantity, kind statement.Kind, value string, uses []*quantity, fact statement.Fact) bool {
	side := &q.least
	if isUpper(kind) {
		side = &q.most
	}
	// What the layout or a validator has stated stands.
	stated := q.isValue() && q.variable.field.Most != "" && len(uses) == 0 && *side != nil && kind != statement.Unequal
	if stated || fact.Weak && *side != nil && !isOnlyOfType(*side) {
		return true
	}
	if slices.Contains(uses, q) {
		// With a name, it compares items of one list, as a[i] < a[i+1] does.
		return b.named(fact.About) == nil
	}
	comesLater := func(used *quantity) bool {
		if b.Function {
			return !used.isSingle() && used.isValue()
		}
		return used.order > q.order || used.line == q.line && q.line.rows != nil && used.isValue()
	}
	if kind == statement.Unequal || slices.ContainsFunc(uses, comesLater) {
		if fact.Weak {
			return true
		}
		if other := uses; len(other) == 1 && b.reference(other[0]) == value && kind != statement.Unequal && (other[0].line != q.line || q.line.rows == nil) && q.isSingle() {
			other[0].line.because(fact.Sentence)
			return b.bound(other[0], kind.Flipped(), b.reference(q), []*quantity{q}, fact)
		}
		if isUpper(kind) && !slices.ContainsFunc(uses, func(used *quantity) bool { return used.order > q.order }) {
			q.loose = append(q.loose, value)
		}
		return b.relate(b.reference(q)+" "+string(kind)+" "+value, append(slices.Clone(uses), q), fact)
	}
	if !b.Function && !q.isValue() && len(q.uses) > 0 && slices.Equal(q.least, q.most) {
		// The layout has counted it with a number, which takes the bound.
		return kind == statement.Equal && q.most[0] == value || len(q.uses) == 1 && q.uses[0].variable.name == q.most[0] && b.bound(q.uses[0], kind, value, uses, fact)
	}
	if !isUpper(kind) && len(uses) == 1 && q.most != nil && uses[0].isValue() && uses[0].variable.name == value && q.uses == nil {
		uses[0].loose = append(uses[0].loose, layout.Plus(tightest("min", q.most), map[statement.Kind]int{statement.Above: -1}[kind]))
	}
	if isUpper(kind) || kind == statement.Equal {
		q.reason = cmp.Or(q.reason, fact.Sentence)
	}
	if isOnlyOfType(*side) && isInteger(value) && math.Abs(valueOf(value)) < math.MaxInt32 {
		*side = nil
	}
	q.uses = append(q.uses, uses...)
	*side = append(*side, layout.Plus(value, map[statement.Kind]int{statement.Above: 1, statement.Below: -1}[kind]))
	if kind == statement.Equal {
		q.most = append(q.most, value)
	}
	return true
}

// isOnlyOfType reports whether all that bounds a number on one side is that it fits an int.
func isOnlyOfType(bounds []string) bool {
	return len(bounds) == 1 && (bounds[0] == "-2^31" || bounds[0] == "2^31-1")
}

// relate puts a rule on the last line that it uses.
func (b *builder) relate(rule string, uses []*quantity, fact statement.Fact) bool {
	if len(uses) == 0 || fact.Weak {
		return false
	}
	last := slices.MaxFunc(uses, func(x, y *quantity) int { return cmp.Compare(x.order, y.order) })
	// A parameter is written after those that bound it, and so must be the rule.
	for _, q := range uses {
		if slices.Contains(q.uses, last) {
			last = q
		}
	}
	for _, q := range uses {
		if q.line != last.line || !q.isValue() {
			last.uses = append(last.uses, q)
		}
	}
	last.line.addRule(rule)
	last.line.because(fact.Sentence)
	return true
}

// boundTotal limits the sum of a list, or of a number over all tests.
func (b *builder) boundTotal(fact statement.Fact) bool {
	found := b.subjects(fact, func(v *variable) bool { return v.line.isList() || v.line.parent != nil })
	value, uses, ok := b.translate(fact.Value)
	if !ok || len(found) != 1 {
		return false
	}
	v := found[0]
	v.line.because(fact.Sentence)
	if b.isText(v) {
		v.line.addRule("sum of len(" + v.name + ") " + string(fact.Kind) + " " + value)
		return statement.Size.In(fact.About) && v.line.isList()
	}
	v.value.uses = append(v.value.uses, uses...)
	if v.line.isList() {
		v.line.addRule("sum(" + v.name + ") " + string(fact.Kind) + " " + value)
	} else {
		v.line.parent.addRule("sum of " + v.name + " " + string(fact.Kind) + " " + value)
	}
	return true
}

// fixItem applies "a[0] = 1", "g[i][i] = 0" and "g[i][j] = g[j][i]".
func (b *builder) fixItem(fact statement.Fact) bool {
	about := fact.About
	if b.named(about) == nil {
		about = firstItem().ReplaceAllString(about, "$1[1]")
	}
	match := mention().FindStringSubmatch(about)
	if match == nil || match[0] != about || match[1] != "" {
		return false
	}
	variables := b.byName(match[2])
	if len(variables) != 1 {
		return false
	}
	v, isNumber := variables[0], mention().FindString(fact.Value) == ""
	switch {
	case isNumber && match[3] == map[bool]string{true: "[0]", false: "[1]"}[b.Function]:
		v.line.addRule(v.name + "[1] = " + fact.Value)
	case match[3] == "[i][i]" && isNumber:
		v.diagonal = fact.Value
	case match[3] == "[i][j]" && fact.Value == match[2]+"[j][i]":
		v.line.addRule(v.name + "[i][j] = " + v.name + "[j][i]")
	default:
		return false
	}
	v.line.because(fact.Sentence)
	return true
}
