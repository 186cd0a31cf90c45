package draft

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// splitColumns gives the rows of a parameter the columns that a sentence names.
func (b *builder) splitColumns(fact statement.Fact, columns []string) bool {
	found := b.subjects(fact, func(v *variable) bool { return v.line.rows != nil && v.width != nil })
	if !b.Function {
		return false
	}
	if len(found) != 1 {
		// The story may call the same columns by other names.
		return fact.Line == statement.InStory && len(b.byName(fact.About)) == len(columns)
	}
	whole, l := found[0], found[0].line
	b.variables = slices.DeleteFunc(b.variables, func(v *variable) bool { return v == whole })
	l.variables = nil
	l.because(fact.Sentence)
	for _, words := range columns {
		field := &layout.Field{Words: words, Type: whole.field.Type}
		if names := plainName().FindAllString(words, -1); len(names) == 1 {
			field.Name = names[0]
		}
		v := b.addVariable(l, field)
		v.name = b.freeName(field.Name, "c")
		l.variables = append(l.variables, v)
	}
	return true
}

// divide applies "n is even", "n divides m" and "n is a power of 2".
func (b *builder) divide(fact statement.Fact) bool {
	targets := b.named(fact.About)
	if targets == nil {
		targets = b.described(fact, func(q *quantity) bool { return q.line.part.Line == fact.Line || b.Function })
	}
	operand, remainder, _ := strings.Cut(strings.TrimPrefix(fact.Value, "% "), " = ")
	operand, uses, ok := b.translate(operand)
	if !ok || len(targets) != 1 || statement.Derived.In(fact.About) {
		return false
	}
	q := targets[0].root()
	uses = append(uses, q)
	switch fact.Kind {
	case statement.Divides:
		return b.relate(operand+" % "+b.reference(q)+" = 0", uses, fact)
	case statement.PowerOf:
		base, most := valueOf(operand), valueOf(tightest("min", q.most))
		power := math.Pow(base, math.Floor(math.Log(most+0.5)/math.Log(base)))
		return most >= base && most < 1e15 && b.relate(fmt.Sprintf("%.0f %% %s = 0", power, b.reference(q)), uses, fact)
	}
	return b.relate(b.reference(q)+" % "+operand+" = "+remainder, uses, fact)
}

func (b *builder) distinguish(fact statement.Fact) bool {
	found := b.subjects(fact, func(*variable) bool { return true })
	named := b.named(fact.About) != nil
	if text := b.stringMeasuredIn(fact.Sentence); text != nil && !named && !statement.String.In(fact.About) {
		text.line.addRule(map[bool]string{false: "distinct", true: "distinct per word"}[text.line.isList()])
		return true
	}
	if !named {
		found = b.subjects(fact, func(v *variable) bool { return v.line.isList() || b.isText(v) && statement.Character.In(fact.About) })
	}
	if !named && len(found) == 0 {
		found = b.subjects(fact, func(*variable) bool { return true })
	}
	// It may be the characters of a string that differ, or six numbers may be three points.
	isString := func(v *variable) bool {
		return b.isText(v) && !v.line.isList() && statement.Overlap(fact.About, v.field.Words) > 0
	}
	if len(found) == 0 || !named && (len(found) > 3 || slices.ContainsFunc(b.variables, isString) && !statement.Character.In(fact.About)) {
		return false
	}
	first, l := found[0], found[len(found)-1].line
	l.because(fact.Sentence)
	switch {
	case b.isText(first) && statement.Character.In(fact.About):
		l.addRule(map[bool]string{false: "distinct", true: "distinct per word"}[l.isList()])
	case !first.line.isList() && len(found) > 1, named && len(found) == 2 && first.line == l && len(l.variables) > 1 && !strings.Contains(fact.About, "("):
		for i, v := range found {
			for _, earlier := range found[:i] {
				if b.isText(v) || !named && v.line.isList() {
					return false
				}
				b.relate(earlier.name+" != "+v.name, []*quantity{earlier.value, v.value}, fact)
			}
		}
	case len(l.variables) == 1 && l.isList():
		for _, v := range found {
			v.line.addRule("distinct")
			v.line.because(fact.Sentence)
		}
		// That two lists are distinct may mean from each other too.
		if first.line != l && b.Function && !statement.Each.In(fact.Sentence) {
			l.addRule("not in " + first.name)
			return len(found) == 2
		}
	case len(found) == 1 && l.rows != nil:
		l.addRule("distinct " + first.name)
	case len(found) == 2 && (statement.Point.In(fact.About) || statement.Place.In(fact.About) && statement.Point.In(first.field.Words) || first.name+found[1].name == "xy"):
		l.addRule("distinct (" + first.name + ", " + found[1].name + ")")
	case l.hasEdges():
		l.addRule("simple")
	case len(found) == 2 && first.line == l && !b.isText(first) && statement.Both.In(fact.About):
		l.addRule(first.name + " != " + found[1].name)
	case len(found) == 2 && first.line == l && statement.Place.In(fact.About):
		l.addRule("distinct " + first.name)
		l.addRule("distinct " + found[1].name)
	default:
		return false
	}
	return true
}

// stringMeasuredIn returns the parameter whose strings' length a sentence starts with,
// so that what it then calls distinct are their characters.
func (b *builder) stringMeasuredIn(sentence string) *variable {
	named := b.named(b.bySentence[sentence][0].About)
	if !b.Function || len(named) != 1 || named[0].variable == nil || named[0] != named[0].variable.length {
		return nil
	}
	return named[0].variable
}

func (b *builder) addListRule(fact statement.Fact, list []string) bool {
	found := b.subjects(fact, func(v *variable) bool { return v.line.isList() || b.isText(v) })
	if len(found) > 0 && fact.Kind == statement.Order && len(found[0].line.variables) > 1 {
		return b.sortRows(fact, found)
	}
	if len(found) != 1 || len(found[0].line.variables) > 1 {
		return false
	}
	v, l := found[0], found[0].line
	l.because(fact.Sentence)
	switch fact.Kind {
	case statement.Order:
		l.addRule(fact.Value)
	case statement.Diagonal:
		v.diagonal = fact.Value
	case statement.Balanced:
		l.addRule(map[bool]string{false: "balanced", true: "balanced per line"}[l.isList()])
	case statement.Permutation:
		if b.isText(v) {
			return false
		}
		if count := b.sizes(v)[0]; v.value.most == nil {
			v.value.least, v.value.most, v.value.uses = []string{"1"}, []string{b.reference(count)}, []*quantity{count.root()}
		}
		l.addRule("distinct")
	case statement.Cells:
		value := list[0]
		for symbol, clause := range v.legend {
			if statement.IsMeaningOf(list[0], symbol, clause) {
				value = symbol
			}
		}
		for _, cell := range list[1:] {
			indices, _, ok := b.translate(cell)
			if !ok || len(value) > 2 {
				return false
			}
			l.addRule(v.name + indices + " = " + b.spelled(v, value))
		}
	default:
		for _, value := range list {
			l.addRule(map[statement.Kind]string{statement.Once: "exactly", statement.Present: "at least"}[fact.Kind] + " one " + b.spelled(v, value))
		}
	}
	return true
}

// sortRows orders rows by the one column that the fact names.
func (b *builder) sortRows(fact statement.Fact, columns []*variable) bool {
	if len(columns) > 1 {
		columns = best(columns, func(v *variable) int { return statement.Overlap(fact.About, v.field.Words) })
	}
	if len(columns) != 1 || fact.Value != "sorted" {
		return false
	}
	columns[0].line.addRule("sorted by " + columns[0].name)
	columns[0].line.because(fact.Sentence)
	return true
}

func (b *builder) equalLengths(fact statement.Fact) bool {
	if !statement.Length.In(fact.About) && !strings.Contains(fact.About, "len(") {
		return false
	}
	lengths := b.named(fact.About)
	if len(lengths) < 2 && statement.Length.In(fact.About) {
		lengths = nil
		for _, v := range b.subjects(fact, func(v *variable) bool { return len(b.sizes(v)) > 0 }) {
			lengths = append(lengths, b.sizes(v)[len(b.sizes(v))-1])
		}
	}
	if !b.Function || slices.ContainsFunc(lengths, (*quantity).isValue) {
		return false
	}
	for _, q := range lengths {
		q.line.because(fact.Sentence)
		merge(lengths[0], q)
		b.reference(q)
	}
	return len(lengths) > 0
}

// inferRules adds what statements take for granted, and doubts what they may have.
func (b *builder) inferRules() {
	for _, l := range b.lines {
		if len(l.variables) > 0 && l.isTree() {
			l.rules = slices.DeleteFunc(l.rules, func(rule string) bool { return rule == "simple" || rule == "connected" })
			l.addRule("tree")
			if statement.Parent.In(strings.Join(l.reasons, " ")) {
				b.unused = append(b.unused, l.reasons[0])
			}
		}
		for _, v := range l.variables {
			b.limitTests(v)
			b.countInhabitants(v)
			if b.isDistances(v) && v.diagonal == "" && valueOf(tightest("max", v.value.least)) > 0 {
				b.unused = append(b.unused, l.part.Sentence+" (what is on the diagonal?)")
			}
			if least := tightest("max", v.value.least); v.diagonal != "" {
				l.addRule(v.name + "[i][i] = " + v.diagonal)
				if valueOf(least) > valueOf(v.diagonal) {
					v.value.least = []string{v.diagonal}
					l.addRule(v.name + "[i][j] >= " + least + " if i != j")
				}
			}
		}
	}
}
