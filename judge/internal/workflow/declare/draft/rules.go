package draft

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// apply reports whether a fact found its place.
func (b *builder) apply(fact statement.Fact) bool {
	list := strings.Split(fact.Value, "\n")
	if fact.Weak && (fact.Kind == statement.Distinct || fact.Kind == statement.Order) {
		return true // See assumeUnsaidRules.
	}
	switch fact.Kind {
	case statement.NoLeadingZero:
		for _, v := range b.subjects(fact, b.isText) {
			text := v.name + strings.Repeat("[i]", len(b.sizes(v))-1)
			rule := text + `[1] != "0"`
			if fact.Value != "" {
				rule += " if len(" + text + ") > 1"
			}
			v.line.addRule(rule)
			v.line.because(fact.Sentence)
		}
		return true
	case statement.Meaning:
		for _, q := range b.named(fact.About) {
			if q.variable != nil {
				q.variable.field.Words += " " + fact.Value
			}
		}
		for _, v := range b.variables {
			if !b.Function && v.line.part.Line == fact.Line && v.line.isList() && len(v.line.variables) == 1 && v.field.Name == "" {
				v.field.Words += " " + fact.Value
			}
		}
		return true
	case statement.Columns:
		return b.splitColumns(fact, list)
	case statement.Alphabet, statement.Choice:
		return b.listValues(fact, list)
	case statement.Symbol:
		return b.addSymbol(fact)
	case statement.Numbering:
		return b.number(fact, list)
	case statement.FirstNumber:
		b.numberFrom(fact)
		return true
	case statement.Remainder, statement.Divides, statement.PowerOf:
		return b.divide(fact)
	case statement.Rule:
		rule, uses, ok := b.translate(strings.ReplaceAll(fact.Value, "!=", "-"))
		return ok && b.relate(strings.Replace(rule, ") - (", ") != (", 1), uses, fact)
	case statement.Member:
		return b.drawFrom(fact)
	case statement.Words, statement.Contains:
		found := b.subjects(fact, b.isText)
		for _, v := range found {
			v.inWords = v.inWords || fact.Kind == statement.Words
			v.needs = cmp.Or(v.needs, fact.Value)
			v.line.because(fact.Sentence)
		}
		return len(found) > 0
	case statement.Repeats, statement.Endless, statement.Range:
		return true // See assumeUnsaidRules and countTests.
	case statement.Distinct:
		return b.distinguish(fact)
	case statement.SameLength:
		return b.equalLengths(fact)
	case statement.Sentinel:
		return b.endWith(fact)
	case statement.Tree, statement.Connected, statement.Simple:
		return b.addGraphRule(fact)
	case statement.Order, statement.Permutation, statement.Once, statement.Present, statement.Cells, statement.Balanced, statement.Diagonal:
		return b.addListRule(fact, list)
	}
	return b.compare(fact)
}

// splitColumns gives the rows of a parameter the columns that a sentence names.
func (b *builder) splitColumns(fact statement.Fact, columns []string) bool {
	found := b.subjects(fact, func(v *variable) bool { return v.line.rows != nil && v.width != nil })
	if !b.Function || len(found) != 1 {
		return false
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

// listValues applies an alphabet or a choice.
func (b *builder) listValues(fact statement.Fact, values []string) bool {
	numbers := !slices.ContainsFunc(values, func(value string) bool { return !isInteger(value) })
	if counts := b.named(fact.About); len(counts) == 1 && numbers && fact.Kind == statement.Choice && (b.isCount(counts[0]) || !counts[0].isValue()) {
		return b.chooseCount(counts[0].root(), values, fact)
	}
	found := b.subjects(fact, func(v *variable) bool {
		isString := v.field.Type == layout.Text || v.field.Type == layout.Character
		return !b.isCount(v.value) && (isString || numbers || v.field.Type == layout.Unknown && (len(v.line.variables) == 1 || statement.Overlap(fact.About, v.field.Words) > 0 || slices.Contains(b.byName(fact.About), v)))
	})
	// Strings that stand side by side have the same characters, and so have those that the story tells of.
	for _, v := range b.variables {
		isBeside := !b.Function && len(found) > 0 && found[0].line == v.line && !slices.Contains(found, v)
		if (isBeside || fact.Line == statement.InStory && !b.Function && !slices.Contains(found, v)) && b.isText(v) && v.alphabet == nil && v.choices == nil {
			found = append(found, v)
		}
	}
	if lacking := slices.DeleteFunc(slices.Clone(found), func(v *variable) bool { return v.alphabet != nil || v.choices != nil }); len(lacking) > 0 || fact.Weak {
		found = lacking
	}
	if fact.Kind == statement.Choice && len(found) > 1 && len(found[0].line.variables) > 1 && b.named(fact.About) == nil && !statement.Each.In(fact.Sentence) {
		return false
	}
	if fact.Weak {
		found = slices.DeleteFunc(found, func(v *variable) bool {
			return !b.isText(v) && (v.field.Type != layout.Text || v.value.most != nil || numbers || fact.Value == "0-9")
		})
	}
	for _, v := range found {
		v.line.because(fact.Sentence)
		switch {
		case v.field.Alphabet != "":
		case fact.Kind == statement.Choice || numbers && v.field.Type != layout.Text:
			v.choices = values
		case v.alphabet == nil || v.line.reasons[len(v.line.reasons)-1] == fact.Sentence:
			v.alphabet = append(v.alphabet, values...)
		}
	}
	// Numbers are made of digits anyway.
	return fact.Value != "" && len(found) > 0 || fact.Value == "0-9"
}

// chooseCount keeps the range of a count, which a choice would lack.
func (b *builder) chooseCount(q *quantity, values []string, fact statement.Fact) bool {
	q.least, q.most = append(q.least, tightest("min", values)), append(q.most, tightest("max", values))
	name := b.reference(q)
	return b.relate(name+" = "+strings.Join(values, " or "+name+" = "), []*quantity{q}, fact)
}

// divide applies "n is even", "n divides m" and "n is a power of 2".
func (b *builder) divide(fact statement.Fact) bool {
	targets := b.named(fact.About)
	if targets == nil {
		targets = b.described(fact, func(q *quantity) bool { return q.line.part.Line == fact.Line || b.Function })
	}
	operand, remainder, _ := strings.Cut(strings.TrimPrefix(fact.Value, "% "), " = ")
	operand, uses, ok := b.translate(operand)
	if !ok || len(targets) != 1 {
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

// drawFrom has a value take its items from an earlier list.
func (b *builder) drawFrom(fact statement.Fact) bool {
	sources := b.byName(plainName().FindString(fact.Value))
	found := b.subjects(fact, func(v *variable) bool { return !slices.Contains(sources, v) })
	if len(sources) != 1 || len(found) != 1 || !sources[0].line.isList() || found[0].value.order < sources[0].value.order {
		return false
	}
	found[0].source = sources[0]
	found[0].line.because(fact.Sentence)
	return true
}

func isInteger(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}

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

func (b *builder) distinguish(fact statement.Fact) bool {
	found := b.subjects(fact, func(*variable) bool { return true })
	named := b.named(fact.About) != nil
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
				if b.isText(v) {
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

// hasEdges reports whether the first two columns are among the same vertices, which an earlier number counts.
func (l *line) hasEdges() bool {
	if l.rows == nil || len(l.variables) < 2 {
		return false
	}
	u, v := l.variables[0].value, l.variables[1].value
	return len(u.uses) > 0 && slices.Equal(u.least, v.least) && slices.Equal(u.most, v.most)
}

func (b *builder) addGraphRule(fact statement.Fact) bool {
	i := slices.IndexFunc(b.lines, (*line).hasEdges)
	if i < 0 || fact.Kind == statement.Tree && !b.lines[i].isTree() {
		return false
	}
	if fact.Kind != statement.Tree {
		b.lines[i].addRule(string(fact.Kind))
	}
	b.lines[i].because(fact.Sentence)
	return true
}

// isTree reports whether the line has one edge fewer than there are vertices.
func (l *line) isTree() bool {
	ends := l.variables[0].value
	return l.hasEdges() && len(l.rows.most) == 1 && slices.Equal(l.rows.least, l.rows.most) && len(ends.most) == 1 && len(ends.least) == 1 &&
		l.rows.most[0] == layout.Plus(ends.most[0], -len(strings.TrimLeft(ends.least[0], "0")))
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

// spelled is how a rule writes one of v's values.
func (b *builder) spelled(v *variable, value string) string {
	if v.field.Type == layout.Boolean {
		return map[string]string{"false": "0", "true": "1"}[value]
	}
	if b.isText(v) || v.field.Type == layout.Text || !isInteger(value) {
		return quote(value)
	}
	return value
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
