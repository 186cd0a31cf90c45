package draft

import (
	"cmp"
	"slices"
	"strings"

	"localjudge/judge/internal/workflow/declare/statement"
)

const usual = "its last rule is not stated, but usual"

// assumeUnsaidRules can only make the generated inputs fewer.
func (b *builder) assumeUnsaidRules() {
	for _, l := range b.lines {
		if rule := b.usualRule(l); rule != "" && (len(l.rules) == 0 || rule == "simple" && len(l.rules) == 1 && l.rules[0] != "tree") {
			l.addRule(rule)
			l.because(usual)
		}
	}
	for _, fact := range b.said[statement.Range] {
		from, to, _ := strings.Cut(fact.Value, " ")
		if ends := b.named(from + ", " + to); len(ends) == 2 && ends[0].line == ends[1].line && ends[0].isValue() && slices.Equal(ends[0].most, ends[1].most) && len(ends[0].line.rules) == 0 {
			ends[0].line.addRule(b.reference(ends[0]) + " <= " + b.reference(ends[1]))
			ends[0].line.because(fact.Sentence)
		}
	}
	for _, fact := range slices.Concat(b.said[statement.Below], b.said[statement.AtMost]) {
		b.heedStory(fact)
	}
	for _, kind := range []statement.Kind{statement.Distinct, statement.Order} {
		i := slices.IndexFunc(b.said[kind], func(fact statement.Fact) bool { return fact.Weak })
		for _, l := range b.lines {
			isPlainList := l.isList() && len(l.variables) == 1 && (l.rows == nil || l.variables[0].width == nil)
			if i >= 0 && isPlainList && (kind == statement.Order || b.hasRoom(l.variables[0])) {
				l.addRule(cmp.Or(b.said[kind][i].Value, "distinct"))
				l.because(b.said[kind][i].Sentence)
			}
		}
	}
}

// heedStory keeps two values of a line in the order that the story gives them, as in "1 < L < P".
func (b *builder) heedStory(fact statement.Fact) {
	less, more := b.byName(fact.About), b.byName(fact.Value)
	if fact.Line != statement.InStory || len(less) != 1 || len(more) != 1 {
		return
	}
	x, y := less[0], more[0]
	isNamed := x.field.Name == fact.About && y.field.Name == fact.Value
	isBounded := slices.Contains(x.value.uses, y.value) || slices.Contains(y.value.uses, x.value)
	if isNamed && !isBounded && x != y && x.line == y.line && !b.isText(x) && !b.isText(y) && x.width == nil && y.width == nil {
		x.line.addRule(x.name + " " + string(fact.Kind) + " " + y.name)
		x.line.because(fact.Sentence)
	}
}

// isDistances reports whether v is a square table of what lies between each two things.
func (b *builder) isDistances(v *variable) bool {
	l := v.line
	return l.rows != nil && v.width != nil && slices.Equal(l.rows.most, v.width.most) && statement.Distance.In(strings.Join(l.reasons, " "))
}

// hasRoom reports whether a list may have more values to choose from than items.
func (b *builder) hasRoom(v *variable) bool {
	most := v.value.greatest()
	return most == 0 || most-min(0, valueOf(tightest("max", v.value.least))) >= b.sizes(v)[0].greatest()
}

// usualRule returns what statements often take for granted of such a line, or "".
func (b *builder) usualRule(l *line) string {
	if !l.isList() {
		return ""
	}
	first, sizes := l.variables[0], b.sizes(l.variables[0])
	isPlace := func(v *variable) bool {
		return !b.Function && b.said[statement.Repeats] == nil && statement.Place.In(statement.Head(v.field.Words)) && !statement.Query.In(l.part.Sentence) && !statement.Tests.In(l.part.Sentence)
	}
	switch {
	case len(l.variables) > 1:
		second := l.variables[1]
		isPair := slices.Equal(first.value.most, second.value.most) && !b.isText(first)
		places := slices.DeleteFunc(slices.Clone(l.variables), func(v *variable) bool { return !isPlace(v) })
		switch {
		case isPair && statement.Span.In(l.part.Sentence):
			return first.name + map[bool]string{false: " <= ", true: " < "}[statement.Time.In(l.part.Sentence)] + second.name
		case l.hasEdges() && len(l.variables) == 2 && b.said[statement.Repeats] == nil && statement.Link.In(l.part.Sentence):
			return "simple"
		case l.hasEdges() && !statement.Point.In(first.field.Words):
			return first.name + " != " + second.name
		case len(places) == 1 && statement.Point.In(places[0].field.Words):
			return "distinct " + places[0].name
		case len(places) > 1:
			return "distinct (" + places[0].name + ", " + places[1].name + ")"
		}
	case l.rows != nil && first.width != nil:
		if b.isDistances(first) {
			return first.name + "[i][i] = 0"
		}
	case b.Function || b.isText(first):
	case isPlace(first), statement.Set.In(l.part.Sentence) && b.said[statement.Repeats] == nil, len(first.value.uses) > 0 && slices.Equal(first.value.most, sizes[0].most) && slices.Equal(first.value.least, []string{"1"}):
		return "distinct"
	}
	return ""
}
