package leetcode

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/problem"
)

// writer turns what was read into a declaration, each variable before its uses.
type writer struct {
	*reader
	text    strings.Builder
	written map[*quantity]bool
}

var (
	marked     = pattern(`\{(\d+)\}`)
	beyondInts = pattern(`10\^(?:1\d)|2\^(?:3[2-9]|[4-6]\d)|^2\^31$|\d{11}|[3-9] ?\* ?10\^9`)
)

func (r *reader) write() string {
	for _, q := range r.quantities {
		if leader := q.leader(); leader != q {
			leader.least, leader.most = append(leader.least, q.least...), append(leader.most, q.most...)
			leader.reasons = append(leader.reasons, q.reasons...)
		}
	}
	w := &writer{reader: r, written: map[*quantity]bool{}}
	for _, param := range r.function.Params {
		p := r.param(param.Name)
		if p.value.role == scalar && !isText(p) {
			w.variable(p.value)
		} else {
			description, reasons := w.describe(p)
			w.line(p.Name+description, reasons)
		}
	}
	for _, rule := range r.rules {
		w.line(w.expand(rule), nil)
	}
	if r.function.IsClass() {
		w.writeCalls()
	}
	return w.text.String()
}

// line puts the sentences that it came from above it.
func (w *writer) line(text string, reasons []string) {
	for i, reason := range reasons {
		if comment := fmt.Sprintf("# %.200s\n", reason); !slices.Contains(reasons[:i], reason) && !strings.Contains(w.text.String(), comment) {
			w.text.WriteString(comment)
		}
	}
	w.text.WriteString(text + "\n")
}

func (w *writer) writeCalls() {
	text := problem.CallsVariable + ": " + w.span(w.calls) + " lines, each one of"
	reasons := w.calls.reasons
	for _, method := range w.function.Methods {
		text += "\n    " + strconv.Quote(method.Name)
		rules := ""
		for _, param := range method.Params {
			p := w.param(param.Name)
			description, more := w.describe(p)
			text, reasons = text+", "+param.Name+description, slices.Concat(reasons, more)
			if len(p.sizes) == 0 && p.rules != nil {
				rules += ", " + w.expand(strings.Join(p.rules, ", "))
			}
		}
		text += rules
	}
	w.line(text, reasons)
}

// variable declares a single number, unless it has been, and returns its name.
func (w *writer) variable(q *quantity) string {
	q = q.leader()
	switch {
	case q.exactly != "" && q.role != scalar && !w.written[q]:
		w.written[q] = true // That ends a definition in a circle.
		defer delete(w.written, q)
		return "(" + w.expand(q.exactly) + ")"
	case !w.written[q] && q.role != item:
		w.written[q] = true
		w.line(q.name+w.number(q), q.reasons)
	}
	return q.name
}

// expand names the quantities in an expression.
func (w *writer) expand(expression string) string {
	return marked().ReplaceAllStringFunc(expression, func(mark string) string {
		index, _ := strconv.Atoi(mark[1 : len(mark)-1])
		if index >= len(w.quantities) { // The page had the braces.
			return mark
		}
		return w.variable(w.quantities[index])
	})
}

// number describes a variable after its name.
func (w *writer) number(q *quantity) string {
	if q.owner != nil && q.owner.Type.Kind == function.Double {
		return ": decimal(5) in " + w.span(q)
	}
	return " in " + w.span(q)
}

// span is the range of a quantity, or its choices.
func (w *writer) span(q *quantity) string {
	var kind function.Kind
	if q.owner != nil && q.role != size {
		kind, _ = q.owner.Type.Leaf()
	}
	least, most, choices := q.least, q.most, q.choices
	if q.role == item && q != q.owner.value { // A column has the bounds of all items too.
		all := q.owner.value
		least, most, choices = slices.Concat(least, all.least), slices.Concat(most, all.most), slices.Concat(choices, all.choices)
	}
	if q.exactly != "" {
		least, most = []string{q.exactly}, []string{q.exactly}
	}
	if least == nil && (q.role == size || q.role == letter) {
		least = []string{"1"}
	}
	switch {
	case kind == function.Bool:
		return "0..1"
	case slices.Equal(slices.Sorted(slices.Values(choices)), []string{"0", "1"}):
		return "0..1"
	case choices != nil:
		return strings.Join(choices, " | ")
	case least == nil || most == nil:
		w.doubts = append(w.doubts, "no constraint gives the range of "+q.name)
		return "?..?"
	}
	if kind == function.Int && beyondInts().MatchString(strings.Join(most, " ")) {
		most = append(slices.Clip(most), "2^31-1")
	}
	if kind == function.Int && beyondInts().MatchString(strings.Join(least, " ")) {
		least = append(slices.Clip(least), "-2^31")
	}
	return w.tightest("max", least) + ".." + w.tightest("min", most)
}

func (w *writer) tightest(pick string, bounds []string) string {
	bounds = slices.Compact(slices.Sorted(slices.Values(bounds)))
	text := bounds[0]
	for _, bound := range bounds[1:] {
		text = pick + "(" + text + ", " + bound + ")"
	}
	return strings.NewReplacer(" * ", "*", " - ", "-", " + ", "+", " / ", "/").Replace(w.expand(text))
}

// count is a size as a range, unless something else depends on it.
func (w *writer) count(q *quantity) string {
	isUsed := func(other *quantity) bool {
		return other.same == q || strings.Contains(fmt.Sprint(other.least, other.most, other.exactly, w.rules, q.owner.rules), q.mark())
	}
	if q.same == nil && q.exactly == "" && !slices.ContainsFunc(w.quantities, isUsed) {
		return w.span(q)
	}
	name := w.variable(q)
	if q.leader().exactly != "" && q.leader().role != scalar && name[0] == '(' {
		return name[1 : len(name)-1]
	}
	return name
}

// describe returns what follows a parameter's name, and the sentences that it came from.
func (w *writer) describe(p *parameter) (text string, reasons []string) {
	reasons = slices.Concat(p.value.reasons, p.reasons)
	for _, q := range slices.Concat(p.sizes, p.columns) {
		reasons = append(reasons, q.reasons...)
	}
	kind, depth := p.Type.Leaf()
	if len(p.sizes) == 0 && !isText(p) {
		return w.number(p.value), reasons
	}
	lists := p.sizes[:depth]
	if isNode(kind) {
		lists = p.sizes
	}
	if len(p.columns) > 0 {
		text = w.count(lists[0]) + " lines of " + w.columns(p)
		lists = nil
	}
	for i, q := range lists {
		text += w.count(q)
		if i+1 < len(lists) {
			text += " lines of "
		}
	}
	switch {
	case len(p.columns) > 0:
	case isText(p) && depth > 0:
		text += " words of " + w.word(p)
	case isText(p):
		text = w.word(p)
	case isNode(kind):
		text += " nodes in " + w.span(p.value)
	case kind == function.Double:
		text += " decimals(5) in " + w.span(p.value)
	default:
		text += " ints in " + w.span(p.value)
	}
	for _, rule := range rulesOf(p) {
		text += ", " + w.expand(rule)
	}
	return ": " + text, reasons
}

// rulesOf leaves out the rules that others imply, since a list can have only one order.
func rulesOf(p *parameter) []string {
	has := func(rule string) bool { return slices.Contains(p.rules, rule) }
	return slices.DeleteFunc(slices.Clone(p.rules), func(rule string) bool {
		return rule == "distinct" && (has("search tree") || has("strictly increasing")) || rule == "simple graph" && has("tree") ||
			rule == "rectangular" && (p.sizes[1].same != nil || p.columns != nil)
	})
}

func (w *writer) columns(p *parameter) string {
	width, err := strconv.Atoi(p.sizes[1].leader().exactly)
	if err != nil || width < len(p.columns) || width > mostColumns {
		w.doubts = append(w.doubts, "no constraint says how long the rows of "+p.Name+" are")
		width = len(p.columns)
	}
	var parts []string
	for i := range width {
		q := w.column(p, i)
		parts = append(parts, q.name+" in "+w.span(q))
	}
	return strings.Join(parts, ", ")
}

// word describes one string or char.
func (w *writer) word(p *parameter) string {
	if p.value.choices != nil {
		var quoted []string
		for _, choice := range p.value.choices {
			quoted = append(quoted, strconv.Quote(choice))
		}
		return strings.Join(quoted, " | ")
	}
	length := "1"
	if kind, depth := p.Type.Leaf(); kind == function.String {
		// Python calls a char a str, and then nothing is said of its length.
		if q := p.sizes[depth]; q.same != nil || q.most != nil || q.exactly != "" {
			length = w.count(q)
		}
	}
	if p.matching != "" {
		return length + ` chars matching "` + p.matching + `"`
	}
	if p.alphabet == "" {
		w.doubts = append(w.doubts, "no constraint gives the characters of "+p.Name)
	}
	return length + " chars in " + strconv.Quote(cmp.Or(p.alphabet, "?"))
}
