package draft

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"localjudge/judge/internal/workflow/declare/statement"
)

// stage orders the facts, from those that are surest of their subject to those
// that only fill what is left open.
func stage(fact statement.Fact) int {
	isNamed := len(mention().FindString(fact.About)) > 0 && !strings.Contains(fact.About, "개의")
	isDescribed := len(statement.Nouns(fact.About)) > 0
	compares, inStory := fact.Kind.IsComparison(), fact.Line == statement.InStory
	return slices.Index([]bool{
		fact.Kind == statement.Columns || fact.Kind == statement.Meaning,
		fact.Kind == statement.Equal && !fact.Weak,
		(fact.Kind == statement.Alphabet || fact.Kind == statement.Choice) && !fact.Weak,
		compares && isNamed && !fact.Weak,
		compares && isNamed && !inStory,
		compares && isDescribed && !fact.Weak,
		compares && !fact.Weak,
		fact.Kind == statement.Member,
		compares && isNamed,
		compares && !inStory,
		fact.Kind == statement.Symbol && !inStory || fact.Kind == statement.Numbering,
		fact.Kind == statement.FirstNumber,
		fact.Kind == statement.Alphabet && inStory,
		fact.Kind == statement.Symbol,
		compares || fact.Kind == statement.Alphabet,
		true,
	}, true)
}

func (b *builder) applyFacts(ctx context.Context) error {
	stages := map[int][]statement.Fact{}
	for _, fact := range b.Statement.Facts {
		stages[stage(fact)] = append(stages[stage(fact)], fact)
		b.said[fact.Kind] = append(b.said[fact.Kind], fact)
		b.bySentence[fact.Sentence] = append(b.bySentence[fact.Sentence], fact)
	}
	for _, number := range slices.Sorted(maps.Keys(stages)) {
		for _, fact := range stages[number] {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if !b.apply(fact) && !fact.Weak {
				b.unused = append(b.unused, fact.Sentence)
			}
		}
	}
	b.inferRules()
	if b.Cautious {
		b.assumeUnsaidRules()
	}
	return nil
}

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
