package draft

import (
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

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
		hasLetters := !numbers && fact.Value != "0-9"
		found = slices.DeleteFunc(found, func(v *variable) bool {
			isString := b.isText(v) || hasLetters && v.field.Type == layout.Text && v.value.most == nil
			// A choice in the story is one for the cells of a grid.
			return !isString || fact.Kind == statement.Choice && v.line.rows == nil && !b.Function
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

func isInteger(text string) bool {
	_, err := strconv.ParseInt(text, 10, 64)
	return err == nil
}
