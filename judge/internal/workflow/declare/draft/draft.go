// Package draft writes a declaration from a layout and the facts of a statement.
// It runs nothing, and states no bound that its evidence does not.
package draft

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/workflow/declare/layout"
	"localjudge/judge/internal/workflow/declare/statement"
)

// Draft is a declaration, with what speaks against it.
type Draft struct {
	// Text has a ? for each thing that Gaps name.
	Text string
	Gaps []string
	// Unused are the sentences with a fact that found no place.
	Unused []string
	// Wide are the parameters whose bounds their int does not hold.
	Wide []string

	builder *builder
}

// Evidence is what a draft is made from.
type Evidence struct {
	Parts []*layout.Part
	// Source says where the parts came from, for a line that no sentence describes.
	Source    string
	Statement statement.Statement
	// Function says that the parts are parameters, and Arguments are those of its cases.
	Function  bool
	Arguments [][]any
	// ExactAnswers says that the reference's integers cannot overflow, so that its
	// answer shows whether a promise about it holds.
	ExactAnswers bool
	// Cautious adds the rules that statements often take for granted.
	Cautious bool
	// Inputs are the starts of a program's cases.
	Inputs []string
}

// line is one of the declaration.
type line struct {
	part *layout.Part
	name string
	// rows is nil for a single line.
	rows      *quantity
	variables []*variable
	block     []*line
	parent    *line
	rules     []string
	// reasons are the sentences that it came from.
	reasons []string
}

// variable is a value, a list or a column.
type variable struct {
	field *layout.Field
	line  *line
	name  string
	// width is nil unless it is a list within its line.
	value, length, width *quantity
	// alphabet holds characters and ranges. choices hold whole values.
	alphabet, choices []string
	// legend maps each choice that came from one to its clause, which may be fromStory.
	legend    map[string]string
	fromStory bool
	// source is an earlier list that its items are from.
	source *variable
	// diagonal is the value of the cells whose row is their column, if they have one.
	diagonal string
	// needs is a class of characters, of which it has at least one.
	needs string
	// inWords says that its spaces stand only between words.
	inWords bool
}

// quantity is a number with a range: a value, or how many there are of something.
type quantity struct {
	line *line
	// variable is nil for a line's rows.
	variable *variable
	// order is its place in the input.
	order       int
	least, most []string
	// loose are upper bounds that follow from rules, and make the range if it has no other.
	loose []string
	// name is that of a helper variable, once a function's bound has used a length.
	name string
	// reason is the first sentence that gave it a maximum.
	reason string
	// same is another quantity that stands for this one.
	same *quantity
	// uses are the quantities in its bounds.
	uses []*quantity
}

func (q *quantity) root() *quantity {
	for q.same != nil {
		q = q.same
	}
	return q
}

func (q *quantity) isValue() bool { return q.variable != nil && q.variable.value == q }

// isSingle reports whether q is one number, and not each item of a list or column.
func (q *quantity) isSingle() bool {
	return q.variable == nil || q.line.rows == nil && (q.variable.width == nil || q.variable.width == q)
}

// greatest is roughly the largest value of q, or 0 if that is not known.
func (q *quantity) greatest() float64 {
	q = q.root()
	if len(q.uses) == 1 && q.uses[0].order < q.order && !slices.ContainsFunc(q.most, isInteger) {
		return q.uses[0].greatest()
	}
	return valueOf(tightest("min", q.most))
}

func (q *quantity) words() string {
	if q.variable == nil {
		return q.line.words()
	}
	return q.variable.field.Words
}

// builder holds a draft while the facts are applied.
type builder struct {
	Evidence
	top, lines []*line
	variables  []*variable
	// aliases are further names, such as the n of "len(a) = n".
	aliases    map[string]*quantity
	taken      map[string]bool
	quantities int
	// said and bySentence index the facts.
	said       map[statement.Kind][]statement.Fact
	bySentence map[string][]statement.Fact
	// guessed says that a bound went to a value by exclusion.
	guessed  bool
	promises []statement.Fact
	gaps     []string
	unused   []string
	wide     []string
}

// mostValues is more than any statement names. Each fact is held against each value,
// so with this limit the time grows as the statement does.
const mostValues = 64

// New drafts a declaration. It fails only if ctx ends.
func New(ctx context.Context, evidence Evidence) (*Draft, error) {
	values := 0
	layout.Walk(evidence.Parts, func(part *layout.Part) { values += len(part.Fields) })
	if values > mostValues {
		return &Draft{Gaps: []string{fmt.Sprintf("the input seems to have %d different values, and a draft can have %d", values, mostValues)}}, nil
	}
	b := &builder{
		Evidence: evidence, aliases: map[string]*quantity{}, taken: map[string]bool{},
		said: map[statement.Kind][]statement.Fact{}, bySentence: map[string][]statement.Fact{},
	}
	for _, word := range strings.Fields("int ints decimals chars words lines blocks in of sum min max len abs or and if not answer promise until tree distinct sorted cell") {
		b.taken[word] = true
	}
	b.top = b.addLines(evidence.Parts, nil)
	b.settleLayout()
	if err := b.applyFacts(ctx); err != nil {
		return nil, err
	}
	b.fillFromCases()
	text := b.write()
	return &Draft{Text: text, Gaps: b.gaps, Unused: slices.Compact(b.unused), Wide: b.wide, builder: b}, nil
}

func (b *builder) newQuantity(l *line, v *variable) *quantity {
	b.quantities++
	return &quantity{line: l, variable: v, order: b.quantities}
}

func (b *builder) addLines(parts []*layout.Part, parent *line) (lines []*line) {
	for _, part := range parts {
		l := &line{part: part, parent: parent}
		l.because(part.Sentence)
		if part.Rows != "" {
			l.rows = b.newQuantity(l, nil)
		}
		for _, field := range part.Fields {
			l.variables = append(l.variables, b.addVariable(l, new(*field)))
		}
		b.lines = append(b.lines, l)
		l.block = b.addLines(part.Block, l)
		lines = append(lines, l)
	}
	return lines
}

func (b *builder) addVariable(l *line, field *layout.Field) *variable {
	v := &variable{field: field, line: l, legend: map[string]string{}}
	if field.Width != "" {
		v.width = b.newQuantity(l, v)
	}
	v.value = b.newQuantity(l, v)
	v.length = b.newQuantity(l, v)
	b.variables = append(b.variables, v)
	return v
}

// freeName returns the first of the names that can be one and is not taken, or else numbers the last.
func (b *builder) freeName(names ...string) string {
	for i := 2; ; i++ {
		for _, name := range names {
			if plainName().FindString(name) == name && name != "" && !b.taken[name] {
				b.taken[name] = true
				return name
			}
		}
		names = []string{fmt.Sprint(strings.TrimRight(names[len(names)-1], "0123456789"), i)}
	}
}

// settleLayout names the variables, and gives them the counts and bounds that the layout has.
func (b *builder) settleLayout() {
	for _, v := range b.variables {
		if b.Function {
			v.name = v.field.Name
			b.taken[v.name] = true
		} else if v.field.Name != "" {
			v.name = b.freeName(strings.ToLower(v.field.Name), v.field.Name)
		}
	}
	for _, v := range b.variables {
		if v.name == "" {
			v.name = b.freeName(strings.ToLower(v.field.Variable), "x")
		}
	}
	for _, l := range b.lines {
		switch {
		case l.block != nil:
			l.name = b.freeName("tests")
		case len(l.variables) > 1 && l.rows != nil:
			l.name = b.freeName("rows")
		default:
			l.name = l.variables[0].name
		}
		b.state(l.rows, l.part.Rows, l.part.Rows)
		for _, v := range l.variables {
			b.state(v.width, v.field.Width, v.field.Width)
			b.state(v.length, v.field.Length, v.field.Length)
			if v.field.Alphabet != "" {
				v.alphabet = rangeOrCharacter().FindAllString(v.field.Alphabet, -1)
			}
			if v.field.Alphabet != "" && v.field.Length == "" {
				b.state(v.length, v.field.Least, v.field.Most)
			} else if v.field.Alphabet == "" {
				b.state(v.value, v.field.Least, v.field.Most)
			}
			if v.field.Most != "" {
				l.because(b.Source)
			}
		}
	}
}

// state gives q the bounds that the layout has for it, which no sentence changes.
func (b *builder) state(q *quantity, least, most string) {
	named := func(expression string) []string {
		if expression == "" || expression == layout.Unstated {
			return nil
		}
		return []string{fieldID().ReplaceAllStringFunc(expression, func(id string) string {
			if i := slices.IndexFunc(b.variables, func(v *variable) bool { return v.field.ID == id }); i >= 0 {
				q.uses = append(q.uses, b.variables[i].value)
				return b.variables[i].name
			}
			return layout.Unstated
		})}
	}
	if q != nil {
		q.least, q.most = named(least), named(most)
	}
}

func (l *line) words() string {
	if l.block != nil {
		return l.part.Sentence
	}
	return l.part.Fields[0].Words
}

func (l *line) because(sentence string) {
	const mostReasons = 20
	if sentence != "" && len(l.reasons) < mostReasons && !slices.Contains(l.reasons, sentence) {
		l.reasons = append(l.reasons, sentence)
	}
}

func (l *line) addRule(rule string) {
	if !slices.Contains(l.rules, rule) && !slices.Contains(l.rules, strings.Replace(rule, " != ", " < ", 1)) {
		l.rules = append(l.rules, rule)
	}
}

func (l *line) isList() bool {
	return l.rows != nil && l.block == nil || len(l.variables) == 1 && l.variables[0].width != nil
}

// isText reports whether v holds strings. A program may read a number as one.
func (b *builder) isText(v *variable) bool {
	if b.Function || v.field.Type == layout.Integer {
		return v.field.Type == layout.Text
	}
	return v.alphabet != nil || v.length.most != nil || v.field.Type == layout.Character
}

// sizes are the counts of v's lists and the length of its strings, from the outside in.
func (b *builder) sizes(v *variable) []*quantity {
	sizes := []*quantity{v.line.rows, v.width, v.length}
	if b.Function && !b.isText(v) {
		sizes = sizes[:2]
	}
	return slices.DeleteFunc(sizes, func(q *quantity) bool { return q == nil })
}

// isCount reports whether the layout counts something with q.
func (b *builder) isCount(q *quantity) bool {
	return slices.ContainsFunc(b.lines, func(l *line) bool {
		counts := []*quantity{l.rows}
		for _, v := range l.variables {
			counts = append(counts, v.width, v.length)
		}
		return slices.ContainsFunc(counts, func(c *quantity) bool { return c != nil && slices.Contains(c.uses, q) })
	})
}

// reference is how an expression refers to q.
func (b *builder) reference(q *quantity) string {
	q = q.root()
	switch {
	case q.isValue():
		return q.variable.name
	case !b.Function && len(q.most) == 1 && slices.Equal(q.least, q.most):
		return q.most[0]
	case !b.Function:
		return "len(" + q.line.name + ")"
	case q.name == "":
		suffix := "_width"
		if q == b.sizes(cmp.Or(q.variable, q.line.variables[0]))[0] {
			suffix = "_len"
		}
		q.name = b.freeName(q.line.name + suffix)
	}
	return q.name
}
