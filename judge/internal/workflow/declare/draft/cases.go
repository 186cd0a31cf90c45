package draft

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

const (
	fromCases         = "as in the problem's cases"
	charactersOfCases = "the characters, " + fromCases
)

// fillFromCases takes from the problem's cases what statements often leave out.
// Each such step only rules inputs out.
func (b *builder) fillFromCases() {
	if !b.Function {
		b.countTests()
		b.measureLastLine()
		return
	}
	seen := map[*quantity][]int{}
	var sizes []*quantity
	for i, l := range b.top {
		var values []any
		for _, arguments := range b.Arguments {
			values = append(values, arguments[i])
		}
		v := l.variables[0]
		if len(l.variables) > 1 {
			values = values[:0]
		}
		for _, q := range b.sizes(v) {
			if q == v.length && v.choices != nil && q.most == nil && len(v.legend) == 0 {
				continue
			}
			var uniform bool
			seen[q], uniform = lengthsOf(values, slices.Index(b.sizes(v), q))
			if !uniform {
				if q == v.width && q.most == nil && isTriangle(values) {
					q.least, q.most = []string{layout.RowNumber}, []string{layout.RowNumber}
					l.because("rows that grow by one, " + fromCases)
				}
				continue
			}
			sizes = append(sizes, q)
			if !q.isSingle() || q.variable != nil && l.rows != nil {
				b.keepRectangular(q, seen[q])
			}
		}
		if b.isText(v) && v.alphabet == nil && v.choices == nil {
			b.takeAlphabet(v, values)
		} else if v.alphabet != nil {
			widenAlphabet(v, values)
		}
		if number, ok := first(values).(int64); ok && len(b.sizes(v)) == 0 && number >= 0 {
			for _, value := range values {
				number, _ = value.(int64)
				seen[v.value] = append(seen[v.value], int(number))
			}
			sizes = append(sizes, v.value)
		}
	}
	for i, x := range sizes {
		for _, y := range sizes[:i] {
			isOpen := func(q *quantity) bool { return q.root().most == nil && !q.isValue() }
			alike := !x.isValue() && !y.isValue() && slices.Equal(x.root().most, y.root().most) && (x.line == y.line || x.line.sharesReason(y.line))
			if (len(seen[x]) > 1 || len(seen[x]) > 0 && (alike || x.isValue() || y.isValue())) && slices.Equal(seen[x], seen[y]) && x.root() != y.root() && (isOpen(x) || isOpen(y) || alike) {
				merge(x, y)
				x.line.because("equal lengths, " + fromCases)
			}
		}
	}
	// Without a word on the input, the statement may lack the section that has its rules.
	isDescribed := slices.ContainsFunc(b.Statement.Facts, func(fact statement.Fact) bool { return fact.Line != statement.InStory })
	for i, l := range b.top {
		if len(l.variables) == 1 && len(b.Arguments) > 0 && isDescribed && !b.guessed {
			b.stayWithinCases(l.variables[0], i)
		}
	}
}

// stayWithinCases gives a parameter the sizes and values of the cases, where no
// sentence bounds them. A string of which nothing at all is said may have any format.
func (b *builder) stayWithinCases(v *variable, parameter int) {
	var level []any
	for _, arguments := range b.Arguments {
		level = append(level, arguments[parameter])
	}
	within := func(q *quantity, numbers []int64, what string) {
		q = q.root()
		if q.most == nil && len(numbers) > 0 {
			q.least = append(q.least, strconv.FormatInt(slices.Min(numbers), 10))[:1]
			q.most = []string{strconv.FormatInt(slices.Max(numbers), 10)}
			q.reason = "nothing bounds " + what + ", so that stays " + fromCases
			v.line.because(q.reason)
		}
	}
	for _, q := range b.sizes(v) {
		var lengths []int64
		var below []any
		for _, item := range level {
			text, _ := item.(string)
			items, _ := item.([]any)
			lengths = append(lengths, int64(utf8.RuneCountInString(text)+len(items)))
			below = append(below, items...)
		}
		if q != v.length || v.choices == nil && v.source == nil && !slices.Contains(v.line.reasons, charactersOfCases) {
			within(q, lengths, "its length")
		}
		level = below
	}
	var numbers []int64
	for _, item := range level {
		if number, ok := item.(int64); ok {
			numbers = append(numbers, number)
		}
	}
	// The columns of a row of fixed length have rules of their own.
	hasColumns := v.line.rows != nil && isInteger(tightest("min", v.width.root().most)) && slices.Equal(v.width.root().least, v.width.root().most)
	if v.choices == nil && v.source == nil && !hasColumns && !b.mayBeIndex(parameter) {
		within(v.value, numbers, "its range")
	}
}

// mayBeIndex reports whether, in every case, another number or length is at least as large as the parameter's values.
func (b *builder) mayBeIndex(parameter int) bool {
	for other := range b.top {
		if other != parameter && !slices.ContainsFunc(b.Arguments, func(arguments []any) bool {
			limit, _ := arguments[other].(int64)
			text, _ := arguments[other].(string)
			items, _ := arguments[other].([]any)
			return largest(arguments[parameter]) > limit+int64(len(text)+len(items))
		}) {
			return true
		}
	}
	return false
}

func largest(value any) int64 {
	most, _ := value.(int64)
	items, _ := value.([]any)
	for _, item := range items {
		most = max(most, largest(item))
	}
	return most
}

func (l *line) sharesReason(other *line) bool {
	return slices.ContainsFunc(l.reasons, func(reason string) bool {
		return slices.Contains(other.reasons, reason) && !strings.HasSuffix(reason, fromCases)
	})
}

// measureLastLine takes the length of the last rows, and their characters, from a program's cases.
func (b *builder) measureLastLine() {
	l := b.lines[len(b.lines)-1]
	if len(l.variables) != 1 || len(b.Inputs) == 0 || len(l.rules) > 0 {
		return
	}
	v := l.variables[0]
	var lines []any
	var widths []int
	for _, input := range b.Inputs {
		input = strings.TrimSpace(input)
		last := input[strings.LastIndexByte(input, '\n')+1:]
		lines, widths = append(lines, last), append(widths, len(strings.Fields(last)))
	}
	if v.width != nil && v.width.most == nil && len(widths) > 1 && slices.Min(widths) == slices.Max(widths) {
		v.width.least, v.width.most = []string{strconv.Itoa(widths[0])}, []string{strconv.Itoa(widths[0])}
		l.because("the length of a line, " + fromCases)
	}
	if b.isText(v) && v.alphabet == nil && v.choices == nil && l.rows == nil {
		b.takeAlphabet(v, lines)
	}
}

// isTriangle reports whether each value has rows that are as long as their number.
func isTriangle(values []any) bool {
	for _, value := range values {
		rows, _ := value.([]any)
		for i, row := range rows {
			if items, _ := row.([]any); len(items) != i+1 {
				return false
			}
		}
	}
	return len(values) > 0
}

func first(values []any) any { return append(slices.Clone(values), nil)[0] }

// lengthsOf returns for each value the length of its lists or strings at a depth,
// and reports whether each value has just one.
func lengthsOf(values []any, depth int) (lengths []int, uniform bool) {
	for _, value := range values {
		level := []any{value}
		for range depth {
			var below []any
			for _, list := range level {
				items, _ := list.([]any)
				below = append(below, items...)
			}
			level = below
		}
		found := map[int]bool{}
		for _, item := range level {
			text, _ := item.(string)
			items, _ := item.([]any)
			found[utf8.RuneCountInString(text)+len(items)] = true
		}
		if len(found) != 1 {
			return nil, false
		}
		lengths = slices.AppendSeq(lengths, maps.Keys(found))
	}
	return lengths, len(lengths) > 0
}

// keepRectangular gives all rows one length.
func (b *builder) keepRectangular(q *quantity, lengths []int) {
	if root := q.root(); root.most == nil && q == q.variable.width && len(lengths) > 1 && slices.Min(lengths) == slices.Max(lengths) {
		root.least, root.most = []string{strconv.Itoa(lengths[0])}, []string{strconv.Itoa(lengths[0])}
		q.line.because("the length of a row, " + fromCases)
	} else if !slices.Equal(root.least, root.most) || root.most == nil {
		b.reference(q)
		q.line.because("rows of one length, " + fromCases)
	}
}

// widenAlphabet adds a character or two that the cases have and the statement forgot.
// More would show that it was misread.
func widenAlphabet(v *variable, values []any) {
	const mostForgotten = 2
	known := len(characters(v.alphabet))
	forgotten := slices.DeleteFunc(charactersIn(values), func(c string) bool { return len(characters(append(slices.Clone(v.alphabet), c))) == known })
	if len(forgotten) > 0 && len(forgotten) <= mostForgotten {
		v.alphabet = append(v.alphabet, forgotten...)
		v.line.because("further characters, " + fromCases)
	}
}

// charactersIn returns those of all the strings among the values, each once.
func charactersIn(values []any) []string {
	found := map[string]bool{}
	for values = slices.Clone(values); len(values) > 0; {
		word, _ := values[0].(string)
		items, _ := values[0].([]any)
		for _, c := range word {
			found[string(c)] = true
		}
		values = append(values[1:], items...)
	}
	return slices.Sorted(maps.Keys(found))
}

// takeAlphabet takes the characters that the cases use, if they are of one sort.
// A mixture suggests a format.
func (b *builder) takeAlphabet(v *variable, values []any) {
	found := charactersIn(values)
	for _, isOfSort := range []func(rune) bool{unicode.IsDigit, unicode.IsLetter, func(r rune) bool { return strings.ContainsRune("()[]{}", r) }} {
		if len(found) > 0 && !strings.ContainsFunc(strings.Join(found, ""), func(r rune) bool { return !isOfSort(r) }) {
			v.alphabet = found
			v.line.because(charactersOfCases)
		}
	}
}
