package draft

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	plainName        = pattern(`[A-Za-z_]\w*`)
	fieldID          = pattern(`\{\w+\}`)
	rangeOrCharacter = pattern(`\w-\w|.`)
	// mention finds x, x[i][0], len(x[i]) and abs(x). The last group shows a name that only counts: "N개의".
	mention    = pattern(`(?:\b(len|abs)\()?\b([A-Za-z]\w*)((?:\[[^\[\]]*\])*)(\)?)( ?(?:개|번|줄|명))?`)
	arithmetic = pattern(`^[\w\[\]()^*/+-]*[\w)\]][-+*/^][\w\[\]()^*/+-]+$`)
	formula    = pattern(`^[\w\[\]()^*/+, -]+$`)
	lastName   = pattern(`([가-힣]) [A-Za-z]$`)
	isProduct  = pattern(`^\d+\*\d+$`)
	isIndex    = pattern(`^[ijk](?:, ?[ijk])*$`)
	firstItem  = pattern(`^([A-Za-z])1$`)
	index      = pattern(`\[([^\[\]]*)\]`)
)

// byName returns the variables that go by a name: one, or the columns of a parameter.
func (b *builder) byName(name string) (found []*variable) {
	tests := []func(*variable) bool{
		func(v *variable) bool { return v.field.Name == name || b.Function && v.line.name == name },
		func(v *variable) bool { return strings.EqualFold(v.field.Name, name) },
		func(v *variable) bool {
			return v.field.Name != "" && v.line.isList() && strings.TrimRight(v.field.Name, "ij") == strings.TrimRight(name, "ij")
		},
		func(v *variable) bool {
			return v.field.Name == "" && (v.value.isSingle() || v.width == nil && !isIndex().MatchString(name)) && strings.EqualFold(v.field.Variable, name)
		},
	}
	for _, test := range tests {
		for _, v := range b.variables {
			if test(v) {
				found = append(found, v)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// mentioned returns the quantities that one match of mention stands for. With
// measured, a list or a string stands for its length.
func (b *builder) mentioned(match []string, measured bool) (found []*quantity) {
	function, name, indices := match[1], match[2], index().FindAllStringSubmatch(match[3], -1)
	if alias := b.aliases[name]; alias != nil {
		return []*quantity{alias}
	}
	variables := b.byName(name)
	if len(indices) == 2 && len(variables) > 1 {
		if column, err := strconv.Atoi(indices[1][1]); err == nil && column >= 0 && column < len(variables) {
			variables = variables[column : column+1]
		}
	}
	for _, v := range variables {
		sizes := b.sizes(v)
		isString := v.field.Type == layout.Text && (b.Function || function != "" || measured && !v.line.isList() || b.isText(v))
		wantsSize := function == "len" || measured && (isString || v.line.isList() && len(indices) < len(sizes) && (b.Function || indices == nil))
		q := v.value
		switch {
		case !b.Function && (wantsSize || isString) && v.field.Type != layout.Integer && (v.width == nil || isString):
			q = v.length
		case (wantsSize || measured) && len(variables) > 1 && len(indices) == 1:
			q = b.newQuantity(v.line, nil) // The columns have settled the width.
		case wantsSize && len(sizes) > 0:
			q = sizes[min(len(indices), len(sizes)-1)]
		case isString && len(indices) < len(sizes):
			q = sizes[len(indices)]
		case isString:
			q = v.length
		}
		if !slices.Contains(found, q) {
			found = append(found, q)
		}
	}
	return found
}

// named returns the quantities that a subject names.
func (b *builder) named(about string) (found []*quantity) {
	matches := mention().FindAllStringSubmatch(about, -1)
	measured := statement.Length.In(about) || statement.Count.In(about)
	for i, match := range matches {
		// In "a, len(b)" and "a, b[i]" the lists are alike.
		if last := matches[len(matches)-1]; match[1] == "" && match[3] == "" && i < len(matches)-1 && (last[1] == "len" || b.Function) {
			match[1], match[3] = last[1], last[3]
			if variables := b.byName(match[2]); len(variables) == 1 && !variables[0].line.isList() && variables[0].field.Type != layout.Text {
				match[1] = ""
			}
		}
		if match[5] == "" {
			found = append(found, b.mentioned(match, measured)...)
		}
	}
	return found
}

// described returns the quantities that a subject without names means: of those
// that still lack the bound, the ones whose descriptions are most like it.
func (b *builder) described(fact statement.Fact, lacks func(*quantity) bool) (found []*quantity) {
	// A count over all of something, or of a legend's cells, is of no one value.
	isTally := statement.Count.In(fact.About) && !b.Function && (strings.Contains(fact.About, "모든 ") && !statement.Size.In(fact.About) || b.hasLegend(fact.Line))
	if statement.Derived.In(fact.About) || isTally {
		return nil
	}
	if phrases := statement.Phrases(fact.About); len(phrases) > 1 && len(statement.Nouns(phrases[0])) > 0 && !statement.Count.In(fact.About) {
		for _, fact.About = range phrases {
			found = append(found, b.described(fact, lacks)...)
		}
		return slices.Compact(found)
	}
	nouns, counts := len(statement.Nouns(fact.About)), statement.Count.In(fact.About)
	agrees := func(q *quantity) bool {
		if !q.isValue() {
			return true
		}
		if statement.Length.In(fact.About) && (q.isSingle() || len(q.line.variables) > 1) && !statement.Size.In(q.words()) {
			return false
		}
		return counts == (q.isSingle() && (statement.Count.In(q.words()) || b.isCount(q) && !b.Function))
	}
	score := func(q *quantity) int {
		overlap := 2 * statement.Overlap(fact.About, q.words())
		if overlap > 0 && agrees(q) {
			overlap++
		}
		return overlap
	}
	candidates := b.candidates(fact.About)
	lacking := slices.DeleteFunc(slices.Clone(candidates), func(q *quantity) bool { return !lacks(q.root()) })
	// What a sentence has not come to yet is not meant, if something before it fits.
	if earlier := slices.DeleteFunc(slices.Clone(lacking), func(q *quantity) bool { return q.line.part.Line > fact.Line || score(q) == 0 }); len(earlier) > 0 && !b.Function && !statement.Every.In(fact.About) && b.isBoundedLater(fact) {
		lacking = earlier
	}
	alike, bounded := best(lacking, score), best(candidates, score)
	switch {
	case statement.Every.In(fact.About) && nouns <= 1 && !counts && !b.Function:
	case len(bounded) > 0 && nouns > 0 && score(bounded[0]) > 2*nouns+2 && (len(alike) == 0 || score(alike[0]) < score(bounded[0])):
		return bounded
	case len(alike) > 0 && score(alike[0]) > 0:
		return alike
	}
	// With no word in common, it is what the statement has just spoken of.
	lacking = slices.DeleteFunc(lacking, func(q *quantity) bool {
		isOwnLine := q.line.part.Line == fact.Line && !b.Function
		return !b.Function && q.line.part.Line > fact.Line && fact.Line >= 0 || !agrees(q) && (counts || !isOwnLine || statement.Length.In(fact.About))
	})
	if len(lacking) == 0 && statement.Length.In(fact.About) && !b.Function {
		return slices.DeleteFunc(candidates, func(q *quantity) bool { return q.isValue() || q.line.part.Line != fact.Line })
	}
	isOneLine := len(lacking) == 0 || lacking[0].line == lacking[len(lacking)-1].line
	if nouns > 0 && !statement.Every.In(fact.About) && (!isOneLine || !b.Function && counts) {
		return nil
	}
	b.guessed = b.guessed || nouns > 0 && isUpper(fact.Kind) && !counts && (statement.Size.In(fact.About) || len(lacking) > 1)
	return lacking
}

func (b *builder) hasLegend(line int) bool {
	symbols := b.said[statement.Symbol]
	return len(symbols) > 0 && symbols[0].Line == line
}

// isBoundedLater reports whether a later line has a bound of the same sort, for a subject without a name.
func (b *builder) isBoundedLater(fact statement.Fact) bool {
	last := b.said[fact.Kind]
	return len(last) > 0 && slices.ContainsFunc(last[max(0, len(last)-mostValues):], func(other statement.Fact) bool {
		return other.Line > fact.Line && fact.Line >= 0 && !other.Weak && !mention().MatchString(other.About)
	})
}

// candidates are the quantities of the sort that a subject speaks of.
func (b *builder) candidates(about string) (found []*quantity) {
	length, count := statement.Length.In(about), statement.Count.In(about)
	for _, v := range b.variables {
		sizes := b.sizes(v)
		var q *quantity
		switch {
		case v.field.Type == layout.Boolean || v.choices != nil && !b.Function:
		case (length || count && statement.Character.In(about)) && (v.field.Type == layout.Text || v.field.Type == layout.Unknown && v.alphabet != nil),
			!b.Function && !count && v.alphabet != nil && v.length.most == nil && (statement.Overlap(about, v.field.Words) > 0 || len(b.variables) == 1):
			q = v.length
		case b.Function && len(sizes) > 1 && (length || count) && statement.Width.In(about):
			q = sizes[1]
		case b.Function && len(sizes) > 0 && (length || count):
			q = sizes[0]
		case !b.Function && count && v.line.rows != nil && v.line.rows.most == nil:
			q = v.line.rows
		case !b.isText(v) && (!b.Function || len(sizes) == 0 || !count):
			q = v.value
		}
		if q != nil && !slices.Contains(found, q) {
			found = append(found, q)
		}
	}
	return found
}

func best[T any](items []T, score func(T) int) (found []T) {
	top := 0
	for _, item := range items {
		switch s := score(item); {
		case s > top:
			found = []T{item}
			top = s
		case s == top:
			found = append(found, item)
		}
	}
	return found
}

// subjects returns the variables that a fact is about, among those that it can be.
func (b *builder) subjects(fact statement.Fact, suits func(*variable) bool) (found []*variable) {
	for _, match := range mention().FindAllStringSubmatch(fact.About, -1) {
		if match[5] == "" {
			found = append(found, b.byName(match[2])...)
		}
	}
	unsuited := func(v *variable) bool { return !suits(v) }
	if found != nil {
		return slices.DeleteFunc(found, unsuited)
	}
	found = slices.DeleteFunc(slices.Clone(b.variables), func(v *variable) bool {
		return unsuited(v) || !b.Function && v.line.part.Line > max(0, fact.Line)
	})
	return best(found, func(v *variable) int {
		score := 2 * statement.Overlap(fact.About, v.field.Words)
		// Each of several subjects counts as much.
		if phrases := statement.Phrases(fact.About); len(phrases) > 1 && fact.Kind == statement.Alphabet {
			score = min(score, 2)
		}
		if fact.Kind == statement.Choice && v.line.part.Line == fact.Line {
			score++
		}
		return score
	})
}

// translate writes an expression of the statement with the declaration's names.
func (b *builder) translate(text string) (expression string, uses []*quantity, ok bool) {
	ok = formula().MatchString(text)
	expression = mention().ReplaceAllStringFunc(text, func(found string) string {
		match := mention().FindStringSubmatch(found)
		if match[2] == "min" || match[2] == "max" || match[2] == "sum" {
			return found
		}
		closing := match[4]
		if match[1] != "" {
			closing = ""
		}
		quantities := b.mentioned(match, false)
		// "NM" is a product.
		if name := match[2]; quantities == nil && len(name) == 2 {
			quantities = append(b.named(name[:1]), b.named(name[1:])...)
			ok = ok && len(quantities) == 2
		} else {
			ok = ok && len(quantities) == 1
		}
		var factors []string
		for _, q := range quantities {
			if strings.HasPrefix(text, "sum(") {
				uses = append(uses, whole(q))
			} else {
				uses = append(uses, q.root())
			}
			factors = append(factors, b.reference(q))
		}
		return strings.Join(factors, "*") + closing
	})
	return expression, uses, ok
}
