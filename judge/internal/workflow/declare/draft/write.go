package draft

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// writer lays a draft out.
type writer struct {
	*builder
	text strings.Builder
	// written holds the lines and helper variables that are out already.
	written map[any]bool
	// notes tell what the line that is being written assumes.
	notes []string
}

func (b *builder) write() string {
	w := writer{builder: b, written: map[any]bool{}}
	// Lengths that are shared need their names before any line is written.
	for _, v := range b.variables {
		for _, q := range b.sizes(v) {
			if q.same != nil {
				b.reference(q)
			}
		}
	}
	for _, l := range b.top {
		w.line(l, "")
	}
	for _, fact := range b.promises {
		w.put("promise answer "+string(fact.Kind)+" "+fact.Value, []string{fact.Sentence})
	}
	return w.text.String()
}

// line writes l, after the parameters and lengths that it uses.
func (w *writer) line(l *line, indent string) {
	if w.written[l] {
		return
	}
	w.written[l] = true
	for _, v := range l.variables {
		for _, q := range append(w.sizes(v), v.value) {
			w.before(q.root())
		}
	}
	code := append([]string{w.declaration(l)}, graphRules(l.rules)...)
	w.put(indent+strings.Join(code, ", "), l.reasons)
	for _, inner := range l.block {
		w.line(inner, indent+"    ")
	}
}

func (w *writer) before(q *quantity) {
	if !w.Function || w.written[q] {
		return
	}
	w.written[q] = true
	for _, used := range q.uses {
		w.before(used.root())
	}
	if q.isValue() {
		w.line(q.line, "")
	} else if q.name != "" {
		code := q.name + " in " + w.span(q, "the length of "+q.line.name)
		w.put(code, []string{cmp.Or(q.reason, w.Source)})
	}
}

// put writes a line with its reasons as comments.
func (w *writer) put(code string, reasons []string) {
	const longestReason, column = 240, 40
	if len(reasons) == 0 {
		reasons = []string{w.Source}
	}
	reasons = slices.Concat(reasons, w.notes)
	w.notes = nil
	for _, reason := range reasons {
		// Three quotes would end the string in problem.toml.
		reason = strings.ReplaceAll(plain.Cut(plain.Line(reason), longestReason), "''", "' '")
		fmt.Fprintf(&w.text, "%-*s  # %s\n", column, code, strings.ReplaceAll(reason, "''", "' '"))
		code = ""
	}
}

// graphRules joins the words that go before "graph" into one rule.
func graphRules(rules []string) (joined []string) {
	var words []string
	for _, rule := range rules {
		if rule == "simple" || rule == "connected" {
			words = append(words, rule)
		} else {
			joined = append(joined, rule)
		}
	}
	if words != nil {
		joined = append(joined, strings.Join(words, " ")+" graph")
	}
	return joined
}

func (w *writer) declaration(l *line) string {
	if l.rows == nil {
		return w.fields(l.variables)
	}
	rows := l.name + ": " + w.count(l.rows, "the number of lines of "+l.name)
	switch {
	case l.block != nil:
		return rows + " blocks"
	case len(l.variables) > 1:
		return rows + " lines of " + w.fields(l.variables)
	}
	content := w.content(l.variables[0])
	if strings.HasPrefix(content, layout.RowNumber) {
		return rows + " lines numbered row of row" + content[1:]
	}
	return rows + " lines of " + content
}

// fields writes neighbours that hold the same together, as "n m in 1..100".
func (w *writer) fields(variables []*variable) string {
	var groups []string
	names := ""
	for i, v := range variables {
		names += v.name
		content := w.content(v)
		switch {
		case i+1 < len(variables) && content == w.content(variables[i+1]):
			names += " "
			continue
		case v.width != nil || strings.Contains(content, " chars "):
			groups = append(groups, names+": "+content)
		default:
			groups = append(groups, names+" in "+content)
		}
		names = ""
	}
	return strings.Join(groups, ", ")
}

func (w *writer) content(v *variable) string {
	item, unit := w.item(v)
	if v.width == nil {
		return item
	}
	return w.count(v.width, "the length of "+v.name) + " " + unit + " " + item
}

// item writes what one value of v is, and the words that make a list of it.
func (w *writer) item(v *variable) (item, unit string) {
	isLong := func(choice string) bool { return utf8.RuneCountInString(choice) > 1 }
	alphabet := v.alphabet
	isGrid := v.field.Type == layout.Text && v.line.rows != nil && v.width == nil && len(v.legend) > 0
	if v.choices != nil && (w.isText(v) && v.length.root().most != nil || isGrid) && !slices.ContainsFunc(v.choices, isLong) {
		alphabet = v.choices
	}
	switch {
	case v.source != nil:
		return v.source.name, map[bool]string{false: "ints in", true: "words in"}[w.isText(v)]
	case v.field.Type == layout.Boolean:
		return "0..1", "ints in"
	case v.field.Type == layout.Real:
		return w.gap("nothing says how many decimal places %s has", v.name), "decimals in"
	case v.inWords && slices.Contains(alphabet, " "):
		letter := "[" + inClass.Replace(characters(slices.DeleteFunc(slices.Clone(alphabet), func(c string) bool { return c == " " }))) + "]"
		return w.count(v.length, "the length of "+v.name) + ` chars matching "` + letter + `+( ` + letter + `+)*"`, "words of"
	case alphabet != nil && v.needs != "":
		class := "[" + inClass.Replace(characters(alphabet)) + "]"
		needed := "[" + v.needs + "]"
		if v.needs == "^ " {
			needed = strings.Replace(class, " ", "", 1)
		}
		return w.count(v.length, "the length of "+v.name) + ` chars matching "` + class + "*" + needed + class + `*"`, "words of"
	case alphabet != nil && v.length.most == nil && v.length.same == nil && !w.Function && isOneCharacter(v):
		return "1 chars in " + quote(characters(alphabet)), "words of"
	case alphabet != nil:
		return w.count(v.length, "the length of "+v.name) + " chars in " + quote(characters(alphabet)), "words of"
	case v.choices != nil:
		return w.choice(v)
	case w.isText(v) && !w.Function && v.line.rows == nil && statement.Digits.In(v.field.Words) && w.said[statement.Symbol] == nil:
		return w.count(v.length, "the length of "+v.name) + ` chars in "0-9"`, "words of"
	case w.isText(v):
		return w.count(v.length, "the length of "+v.name) + " chars in " + w.gap("nothing says which characters %s has", v.name), "words of"
	}
	if match := powerOfTen().FindStringSubmatch(tightest("min", v.value.most)); match != nil && !w.Function {
		// No integer holds it, so it is a string of digits, with more than its minimum has.
		digits, least := 1, cmp.Or(tightest("max", v.value.least), "1")
		if valueOf(least) > 1 {
			digits += len(least)
		}
		return fmt.Sprintf(`%d..%s chars matching "[1-9]\d*"`, digits, match[1]), "words of"
	}
	return w.span(v.value, v.name), "ints in"
}

func isOneCharacter(v *variable) bool {
	isOne := v.width != nil || strings.Contains(v.line.part.Sentence, "하나가")
	return v.field.Type == layout.Character || isOne && statement.Character.In(v.line.part.Sentence) && !statement.String.In(v.line.part.Sentence)
}

var (
	powerOfTen = pattern(`^10\^(19|[2-9]\d|\d{3,7})(?:-1)?$`)
	inClass    = strings.NewReplacer(`\`, `\\`, `]`, `\]`, `[`, `\[`, `^`, `\^`, `"`, `\"`)
)

func (w *writer) choice(v *variable) (item, unit string) {
	var numbers []int
	var quoted []string
	for _, choice := range v.choices {
		quoted = append(quoted, quote(choice))
		if number, err := strconv.Atoi(choice); err == nil && (!w.Function || !w.isText(v)) {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	switch {
	case len(v.choices) == 1:
		return w.gap("only one value of %s was found", v.name), "ints in"
	case len(numbers) < len(quoted):
		return strings.Join(quoted, " | "), "words of"
	case numbers[len(numbers)-1]-numbers[0] == len(numbers)-1:
		return fmt.Sprintf("%d..%d", numbers[0], numbers[len(numbers)-1]), "ints in"
	}
	return strings.Join(v.choices, " | "), "ints in"
}

func (w *writer) count(q *quantity, what string) string {
	q = q.root()
	if q.isValue() || q.name != "" {
		return w.reference(q)
	}
	least, most, _ := strings.Cut(w.span(q, what), "..")
	if least == most {
		return most
	}
	return least + ".." + most
}

// span writes a range. It starts at 1 where no sentence says, which only takes inputs away.
func (w *writer) span(q *quantity, what string) string {
	q = q.root()
	least, most := tightest("max", q.least), cmp.Or(tightest("min", q.most), tightest("min", q.loose))
	if least == "" && (most != "" || !q.isValue() || w.isCount(q) || q.isSingle() && statement.Count.In(q.words())) {
		least = "1"
		if most != "" {
			w.note("nothing gives a minimum for " + what + ", so it starts at 1")
		}
	}
	if w.Function && q.isValue() && q.variable.field.Narrow && valueOf(most) > math.MaxInt32 && most != "2^31-1" {
		w.wide = append(w.wide, q.line.name)
		most = "2^31-1"
		w.note("no more fits the int of the signature; declare a long to lift this")
	}
	if most == "" {
		most = w.gap("nothing bounds %s", what)
	}
	return cmp.Or(least, layout.Unstated) + ".." + most
}

func (w *writer) note(text string) {
	if !slices.Contains(w.notes, text) {
		w.notes = append(w.notes, text)
	}
}

var power = pattern(`^(?:(\d+)\*)?(\d+)\^(\d+)(?:-1)?$`)

// valueOf knows whole numbers and powers roughly, which is how large bounds are written. Anything else is 0.
func valueOf(bound string) float64 {
	number := func(text string) float64 {
		value, _ := strconv.ParseFloat(text, 64)
		return value
	}
	if match := power().FindStringSubmatch(bound); match != nil {
		return number(cmp.Or(match[1], "1")) * math.Pow(number(match[2]), number(match[3]))
	}
	return number(bound)
}

func (w *writer) gap(format, name string) string {
	if gap := fmt.Sprintf(format, name); !slices.Contains(w.gaps, gap) {
		w.gaps = append(w.gaps, gap)
	}
	return layout.Unstated
}

// tightest joins bounds with the function "min" or "max".
func tightest(function string, bounds []string) string {
	var numbers []int64
	var others []string
	for _, bound := range bounds {
		if number, err := strconv.ParseInt(bound, 10, 64); err == nil {
			numbers = append(numbers, number)
		} else if !slices.Contains(others, bound) {
			others = append(others, bound)
		}
	}
	if numbers != nil {
		others = append(others, strconv.FormatInt(map[string]int64{"min": slices.Min(numbers), "max": slices.Max(numbers)}[function], 10))
	}
	if len(others) > 1 {
		return function + "(" + strings.Join(others, ", ") + ")"
	}
	return strings.Join(others, "")
}

// characters lists each character once, and a hyphen last, where it makes no range.
func characters(alphabet []string) string {
	var kept []string
	for _, item := range alphabet {
		covers := func(other string) bool {
			return len(other) == 3 && other[1] == '-' && len(item) == 1 && other[:1] <= item && item <= other[2:]
		}
		if item != "-" && !slices.Contains(kept, item) && !slices.ContainsFunc(alphabet, covers) {
			kept = append(kept, item)
		}
	}
	if slices.Contains(alphabet, "-") {
		kept = append(kept, "-")
	}
	return strings.Join(kept, "")
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}
