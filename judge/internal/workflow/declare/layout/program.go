package layout

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/model/lang/scan"
)

// Reading is how a program reads its input.
type Reading struct {
	parts []*Part
	// byLine says that the program shows where lines end, and does not just take word after word.
	byLine bool
}

// step is a value that is read, or a loop of further steps, or else the end of a line.
type step struct {
	field *Field
	count string
	body  []step
}

// tracer follows a program from its start, and notes what it reads.
type tracer struct {
	python    bool
	functions map[string][]node
	types     map[string]Type
	// known maps a variable to a field's ID, a constant or RowNumber.
	known map[string]string
	// into maps a variable to the field that was last read into it.
	into map[string]*Field
	// lineReaders are Python's names for input.
	lineReaders []string
	fields      int
	byWord      bool
	// lost says that the program reads in a way that no layout describes.
	lost   bool
	budget int
}

// Trace follows a program in Python, Java, C or C++, which may be a validator that
// uses testlib. It returns nil if it cannot tell how the program reads.
func Trace(syntax lang.Syntax, source []byte) *Reading {
	const mostTokens = 50_000
	tokens := slices.DeleteFunc(syntax.Scan.Tokens(source), func(t scan.Token) bool { return t.Directive })
	if len(tokens) > mostTokens {
		return nil
	}
	t := tracer{
		python: syntax.ID == "python", functions: map[string][]node{}, types: declaredTypes(tokens), known: map[string]string{}, into: map[string]*Field{},
		lineReaders: []string{"input", "readline"}, budget: 4 * mostTokens,
	}
	var start []node
	switch syntax.ID {
	case "python":
		start = indentedNodes(string(source), tokens, 0)
		t.findFunctions(start)
	case "c", "cpp", "java":
		t.findFunctions(braceNodes(tokens, 0))
		start = t.functions["main"]
	}
	steps := t.run(start)
	parts, ok := arrange(steps, !t.byWord)
	if t.lost || !ok || len(parts) == 0 {
		return nil
	}
	return &Reading{parts, !t.byWord}
}

// findFunctions also notes the constants beside them.
func (t *tracer) findFunctions(nodes []node) {
	for _, n := range nodes {
		open := slices.IndexFunc(n.head, func(t scan.Token) bool { return t.Is("(") })
		switch {
		case n.body == nil:
			t.noteConstant(n.head)
		case open > 0 && (!t.python || n.head[0].Is("def")):
			t.functions[n.head[open-1].Text] = n.body
		case !t.python:
			t.findFunctions(n.body)
		}
	}
}

func (t *tracer) noteConstant(head []scan.Token) {
	if !slices.ContainsFunc(head, func(t scan.Token) bool { return t.Is("const", "final", "constexpr") }) {
		return
	}
	for _, declarator := range split(head, ",") {
		if sides := split(declarator, "="); len(sides) == 2 && len(sides[0]) > 0 {
			t.known[sides[0][len(sides[0])-1].Text] = t.expression(sides[1])
		}
	}
}

func (t *tracer) run(nodes []node) (steps []step) {
	for _, n := range nodes {
		t.budget -= 1 + len(n.head)
		if t.budget < 0 || t.lost {
			t.lost = true
			return nil
		}
		if len(n.head) > 0 && n.head[0].Is("def", "class") {
			continue
		}
		t.noteConstant(n.head)
		before := t.reads(n.head)
		switch {
		case len(n.head) == 0 || n.head[0].Is("try", "with") || strings.Contains(joined(n.head), "__name__"):
			steps = slices.Concat(steps, before, t.run(n.body))
		case n.head[0].Is("for"):
			steps = append(steps, before...)
			steps = append(steps, t.loop(n.head, before, func() []step { return t.run(n.body) })...)
		case n.head[0].Is("while", "do"):
			steps = append(steps, t.loop(n.head, nil, func() []step { return append(before, t.run(n.body)...) })...)
		default:
			steps = append(steps, before...)
			t.lost = len(t.run(n.body)) > 0 || t.lost
		}
	}
	return steps
}

var loopHeads = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`^for (?P<index>\w+) in range\((?:(?P<first>\d+),)?(?P<end>[^,]+)\)$`),
		regexp.MustCompile(`^for\((?:\w+ )*(?P<index>\w+)=(?P<first>\d+);\w+<(?P<inclusive>=)?(?P<end>[^;&]+);(?:\w+\+\+|\+\+\w+)\)$`),
		regexp.MustCompile(`^while\((?P<end>\w+)--(?:>0|!=0)?\)$`),
	}
})

// loop repeats body as often as head says. What head reads is the count.
func (t *tracer) loop(head []scan.Token, read []step, body func() []step) []step {
	count, index := Unstated, ""
	for _, re := range loopHeads() {
		match := re.FindStringSubmatch(joined(head))
		if match == nil {
			continue
		}
		group := func(name string) string { return append([]string{""}, match...)[re.SubexpIndex(name)+1] }
		index = group("index")
		end := t.translate(group("end"))
		if i := slices.IndexFunc(read, func(s step) bool { return s.field != nil }); i >= 0 {
			end = read[i].field.ID + strings.TrimLeft(group("end")[strings.LastIndex(group("end"), ")")+1:], " ")
		}
		first, _ := strconv.Atoi(group("first")) // It is 0 if it is left out.
		count = Plus(end, len(group("inclusive"))-first)
		t.known[index] = Plus(RowNumber, first-1)
	}
	steps := body()
	delete(t.known, index)
	if len(steps) == 0 {
		return nil
	}
	return []step{{count: count, body: steps}}
}

var terms = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w']+|[^-+*/(), ]`) })

func (t *tracer) expression(tokens []scan.Token) string { return t.translate(joined(tokens)) }

// translate writes a program's expression with the IDs of fields, or returns Unstated.
func (t *tracer) translate(code string) string {
	ok := code != ""
	code = strings.NewReplacer("(int)", "", "(long long)", "", "1LL*", "", "std::", "").Replace(code)
	code = terms().ReplaceAllStringFunc(code, func(term string) string {
		if term[0] >= '0' && term[0] <= '9' {
			return strings.TrimRight(strings.ReplaceAll(term, "'", ""), "LlUu")
		}
		if term == "min" || term == "max" {
			return term
		}
		meaning := t.known[term]
		ok = ok && meaning != "" && meaning != Unstated
		if term != code && strings.ContainsAny(meaning, "+-*/") && !strings.HasPrefix(meaning, RowNumber) {
			return "(" + meaning + ")"
		}
		return meaning
	})
	if !ok {
		return Unstated
	}
	return code
}

var lastTerm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*[^-+*/^(])([-+]\d{1,9})$`) })

// Plus adds n to an expression, and keeps it simple.
func Plus(expression string, n int) string {
	if value, err := strconv.ParseInt(expression, 10, 62); err == nil {
		return strconv.FormatInt(value+int64(n), 10)
	}
	if match := lastTerm().FindStringSubmatch(expression); match != nil {
		added, _ := strconv.Atoi(match[2]) // The pattern makes it a number.
		return Plus(match[1], added+n)
	}
	if n == 0 || expression == Unstated {
		return expression
	}
	return fmt.Sprintf("%s%+d", expression, n)
}

// arrange turns steps into parts. Where lines do not show, a loop of single values
// becomes rows, which the statement may yet put on one line.
func arrange(steps []step, byLine bool) (parts []*Part, ok bool) {
	var line *Part
	add := func(field *Field) {
		if line == nil {
			line = &Part{}
			parts = append(parts, line)
		}
		line.Fields = append(line.Fields, field)
	}
	for _, s := range steps {
		if s.field != nil {
			if !s.field.tokenized {
				add(s.field)
			}
			continue
		}
		if s.body == nil {
			if byLine {
				line = nil
			}
			continue
		}
		inner, ok := arrange(s.body, byLine)
		if !ok || len(inner) == 0 {
			return nil, false
		}
		first := inner[0]
		single := len(inner) == 1 && len(first.Fields) == 1 && first.Fields[0].Width == ""
		switch {
		case byLine && !endsLine(s.body):
			if !single || first.Rows != "" {
				return nil, false
			}
			first.Fields[0].Width = s.count
			add(first.Fields[0])
			continue
		case len(inner) == 1 && first.Rows == "":
			first.Rows = s.count
		case single && !byLine:
			first.Fields[0].Width = first.Rows
			first.Rows = s.count
		default:
			first = &Part{Rows: s.count, Block: inner}
		}
		parts = append(parts, first)
		line = nil
	}
	return parts, true
}

func endsLine(steps []step) bool {
	return slices.ContainsFunc(steps, func(s step) bool { return s.field == nil && (s.body == nil || endsLine(s.body)) })
}
