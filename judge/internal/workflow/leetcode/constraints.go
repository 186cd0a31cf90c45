package leetcode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/model/function"
)

// quantity is a number that constraints speak of: a parameter, a size, the items of
// a list, a column, or a letter such as n that stands for one of these.
type quantity struct {
	// name is what a declaration calls it, should it need a variable.
	name  string
	owner *parameter
	role  role
	// least and most are expressions, in which {7} stands for the quantity of that index.
	least, most []string
	// exactly is the expression that it equals, if any.
	exactly string
	// same leads to the one that stands for all that are equal.
	same    *quantity
	index   int
	choices []string
	// reasons are the sentences that bound it.
	reasons []string
}

type role int

// Of equal quantities, the one with the first role stands for all.
const (
	scalar role = iota
	letter
	size
	item
)

func (q *quantity) leader() *quantity {
	for q.same != nil {
		q = q.same
	}
	return q
}

// parameter is one of the function, or of any method of a class.
type parameter struct {
	function.Param
	// sizes are those of its lists, outermost first, and then of its string or its nodes.
	sizes   []*quantity
	value   *quantity
	columns []*quantity
	// alphabet is the text of its characters, and matching a pattern for its strings.
	alphabet, matching string
	rules, reasons     []string
}

func (p *parameter) addRule(rule, sentence string) {
	if !slices.Contains(p.rules, rule) {
		p.rules, p.reasons = append(p.rules, rule), append(p.reasons, sentence)
	}
}

// reader gathers what a page says of a function's parameters.
type reader struct {
	function   *function.Signature
	params     []*parameter
	quantities []*quantity
	// named are the letters, and the columns by names such as a_i.
	named map[string]*quantity
	// calls is the number of a class's calls.
	calls        *quantity
	exactAnswers bool
	// rules stand on lines of their own.
	rules  []string
	doubts []string
}

var (
	constraintsHeading = pattern(`(?m)^[#*\s]*Constraints:?[*\s]*$`)
	afterConstraints   = pattern(`(?im)^[#*\s-]*(?:follow[- ]?up|note\b|seen this|accepted\b)`)
)

// HasConstraints reports whether a statement has LeetCode's list of them.
func HasConstraints(page string) bool { return constraintsHeading().MatchString(tidy(page)) }

func tidy(text string) string {
	return strings.NewReplacer("`", "", "**", "", "\r", "", "\u00a0", " ", "\u200b", "", "≤", "<=", "≥", ">=", "−", "-", "’", "'").Replace(text)
}

// Constraints drafts the declaration of f from a page that HasConstraints. The doubts
// are the sentences that it could not use, and what the page leaves open. exactAnswers says
// that the reference's integers cannot overflow, so that a bound on its answer can be checked.
func Constraints(page string, f *function.Signature, exactAnswers bool) (declaration string, doubts []string) {
	page = tidy(page)
	heading := constraintsHeading().FindStringIndex(page)
	story, list := page[:heading[0]], page[heading[1]:]
	if at := firstExample().FindStringIndex(story); at != nil {
		story = story[:at[0]]
	}
	if at := afterConstraints().FindStringIndex(list); at != nil {
		list = list[:at[0]]
	}
	list = withExponents(list)
	r := newReader(f)
	r.exactAnswers = exactAnswers
	r.readColumns(story + list)
	var sentences []string
	for line := range strings.Lines(list) {
		sentence := strings.TrimSuffix(strings.Join(strings.Fields(line), " "), ".")
		sentence = strings.TrimPrefix(strings.TrimPrefix(sentence, "- "), "* ")
		if sentence != "" {
			sentences = append(sentences, sentence)
		}
	}
	for _, sentence := range sentences {
		if !r.readComparison(sentence, sentence) && !r.readSentence(sentence) {
			r.doubt(sentence)
		}
	}
	r.readStory(story)
	return r.write(), r.doubts
}

var flatPower = pattern(`\b(?:(10)([3-9]|1[0-8])|(2)(3[0-2]|63))\b`)

// withExponents mends a list copied from a browser, where 10^5 becomes 105. A list that has a power lost none.
func withExponents(list string) string {
	if strings.Contains(list, "^") {
		return list
	}
	return flatPower().ReplaceAllString(list, "$1$3^$2$4")
}

func (r *reader) doubt(sentence string) {
	r.doubts = append(r.doubts, fmt.Sprintf("this was not understood: “%.400s”", sentence))
}

func newReader(f *function.Signature) *reader {
	r := &reader{function: f, named: map[string]*quantity{}}
	r.calls = r.add("calls_count", nil, size)
	for _, member := range append([]*function.Signature{f}, f.Methods...) {
		for _, param := range member.Params {
			if r.param(param.Name) != nil {
				continue
			}
			p := &parameter{Param: param}
			kind, levels := param.Type.Leaf()
			if kind == function.String || isNode(kind) {
				levels++
			}
			for level := range levels {
				p.sizes = append(p.sizes, r.add(param.Name+[]string{"_length", "_width", "_depth"}[min(level, 2)], p, size))
			}
			p.value = r.add(param.Name, p, item)
			if levels == 0 && member == f { // A method's is an item of the calls.
				p.value.role = scalar
			}
			r.params = append(r.params, p)
		}
	}
	return r
}

func (r *reader) add(name string, owner *parameter, role role) *quantity {
	q := &quantity{name: name, owner: owner, role: role, index: len(r.quantities)}
	r.quantities = append(r.quantities, q)
	return q
}

func (r *reader) param(name string) *parameter {
	if i := slices.IndexFunc(r.params, func(p *parameter) bool { return p.Name == name }); i >= 0 {
		return r.params[i]
	}
	return nil
}

const mostColumns = 8

// column returns one of a list of rows, and makes those up to it.
func (r *reader) column(p *parameter, i int) *quantity {
	for len(p.columns) <= i {
		p.columns = append(p.columns, r.add(fmt.Sprint(p.Name, "_", len(p.columns)), p, item))
	}
	return p.columns[i]
}

var rowNames = pattern(`(\w+)\[\w\] ?==? ?[\[(](\w+(?:, ?\w+){1,7})[\])]`)

// readColumns finds `edges[i] = [a_i, b_i]`.
func (r *reader) readColumns(text string) {
	for _, match := range rowNames().FindAllStringSubmatch(text, -1) {
		if p := r.param(match[1]); p != nil && p.Type.String() == "int[][]" {
			for i, name := range strings.Split(match[2], ",") {
				r.named[strings.TrimSpace(name)] = r.column(p, i)
			}
			p.sizes[1].exactly = fmt.Sprint(len(p.columns))
		}
	}
}

var (
	term       = pattern(`[A-Za-z]\w*(?:\[\w+\])*(?:\.(?:length|size|val)(?:\(\))?)?`)
	termParts  = pattern(`^(\w+)((?:\[\w+\])*)(\.\w+)?`)
	arithmetic = pattern(`^(?:[\d\s+\-*/^(){},]|min|max|\.\d)+$`)
	thousands  = pattern(`(\d),(\d{3})\b`)
	factor     = pattern(`\b(\d+)([a-z])\b`)
	sign       = pattern(`\s*(<=|>=|==|!=|<|>|=)\s*`)
)

// lookUp returns what a term such as grid[i].length stands for. Only Node.val can be several.
func (r *reader) lookUp(text string) (found []*quantity) {
	parts := termParts().FindStringSubmatch(text)
	name, indices, field := parts[1], strings.FieldsFunc(parts[2], func(r rune) bool { return r == '[' || r == ']' }), parts[3]
	p := r.param(name)
	isFixed := func(index string) bool { return index[0] <= '9' }
	switch {
	case field == ".val":
		for _, p := range r.withNodes() {
			found = append(found, p.value)
		}
		return found
	case p == nil && text == name && len(name) == 1 && name != "i" && name != "j":
		if r.named[name] == nil {
			r.named[name] = r.add(name, nil, letter)
		}
		fallthrough
	case p == nil && r.named[text] != nil:
		return []*quantity{r.named[text]}
	case p == nil:
		return nil
	case field != "" && len(indices) < len(p.sizes):
		return []*quantity{p.sizes[len(indices)]}
	case field != "" || len(indices) != len(p.sizes) || len(indices) > 0 && isFixed(indices[0]):
		return nil
	case len(indices) == 2 && len(indices[1]) == 1 && indices[1] < fmt.Sprint(mostColumns):
		return []*quantity{r.column(p, int(indices[1][0]-'0'))}
	}
	return []*quantity{p.value}
}

func (r *reader) withNodes() []*parameter {
	return slices.DeleteFunc(slices.Clone(r.params), func(p *parameter) bool {
		kind, _ := p.Type.Leaf()
		return !isNode(kind)
	})
}

// operand is one side of a comparison: quantities, or else an expression of single numbers.
type operand struct {
	quantities []*quantity
	expression string
}

func (r *reader) operands(text string) (list []operand, ok bool) {
	parts := []string{text}
	if !strings.Contains(text, "(") {
		parts = strings.Split(text, ",")
	}
	for _, part := range parts {
		o := operand{}
		part, ok = strings.TrimSpace(part), true
		if part != "" && term().FindString(part) == part {
			o.quantities = r.lookUp(part)
		}
		o.expression = term().ReplaceAllStringFunc(part, func(name string) string {
			if found := r.lookUp(name); len(found) > 0 && (found[0].role != item || o.quantities != nil) {
				return found[0].mark()
			}
			return name
		})
		if !arithmetic().MatchString(o.expression) {
			return nil, false
		}
		list = append(list, o)
	}
	return list, ok
}

func (q *quantity) mark() string { return fmt.Sprintf("{%d}", q.index) }

func (o operand) isItem() bool { return len(o.quantities) > 0 && o.quantities[0].role == item }

// readComparison reads a chain such as `1 <= k <= nums.length <= 10^5`, on behalf of sentence.
func (r *reader) readComparison(text, sentence string) bool {
	text = factor().ReplaceAllString(thousands().ReplaceAllString(text, "$1$2"), "$1*$2")
	var signs []string
	for _, match := range sign().FindAllStringSubmatch(text, -1) {
		signs = append(signs, match[1])
	}
	var sides [][]operand
	for _, part := range sign().Split(text, -1) {
		side, ok := r.operands(part)
		if !ok || len(signs) == 0 {
			return false
		}
		sides = append(sides, side)
	}
	if signs[0][0] == '>' {
		slices.Reverse(sides)
		slices.Reverse(signs)
	}
	ok := true
	for i, sign := range signs {
		sign = strings.Replace(sign, ">", "<", 1)
		for _, left := range sides[i] {
			for _, right := range sides[i+1] {
				// The ends of a chain only bound what is between them.
				ok = ok && r.relate(left, sign, right, i > 0 || len(signs) == 1, i+1 < len(signs) || len(signs) == 1, sentence)
			}
		}
	}
	if first, last := sides[0][0], sides[len(signs)][0]; len(signs) > 2 && !slices.Contains(signs, "!=") && !first.isItem() && !last.isItem() {
		for _, o := range slices.Concat(sides[1:len(signs)]...) {
			for _, q := range o.quantities {
				q.bound(&q.least, first.expression, sentence)
				q.bound(&q.most, last.expression, sentence)
			}
		}
	}
	return ok
}

func (q *quantity) bound(side *[]string, expression, sentence string) {
	*side, q.reasons = append(*side, expression), append(q.reasons, sentence)
}

// relate notes one comparison. boundsLeft and boundsRight say which sides it may be about.
func (r *reader) relate(left operand, sign string, right operand, boundsLeft, boundsRight bool, sentence string) bool {
	step := ""
	if sign == "<" {
		step = "1"
	}
	switch {
	case sign == "==" || sign == "=":
		return r.equate(left, right, sentence) || r.equate(right, left, sentence)
	case left.isItem() && (right.isItem() || sign == "!="):
		p := left.quantities[0].owner
		p.addRule(left.expression+" "+sign+" "+right.expression, sentence)
		return !right.isItem() || len(p.sizes)+len(right.quantities[0].owner.sizes) == 0 || right.quantities[0].owner == p && len(p.columns) > 0
	case sign != "!=" && boundsLeft && left.quantities != nil && !right.isItem():
		for _, q := range left.quantities {
			q.bound(&q.most, plus(right.expression, "-", step), sentence)
		}
	case sign != "!=" && boundsRight && right.quantities != nil:
		for _, q := range right.quantities {
			q.bound(&q.least, plus(left.expression, "+", step), sentence)
		}
	case left.isItem() || right.isItem():
		return false
	default:
		r.rules = append(r.rules, left.expression+" "+sign+" "+right.expression)
	}
	return true
}

func plus(expression, sign, step string) string {
	if step == "" {
		return expression
	}
	return expression + sign + step
}

func (r *reader) equate(left, right operand, sentence string) bool {
	if len(left.quantities) != 1 || left.isItem() || right.isItem() {
		return false
	}
	a := left.quantities[0].leader()
	a.reasons = append(a.reasons, sentence)
	if right.quantities == nil {
		a.exactly = right.expression
		return a.role == size || !strings.Contains(right.expression, "{")
	}
	if b := right.quantities[0].leader(); a.role < b.role {
		b.same = a
	} else if a != b {
		a.same = b
	}
	a.leader().exactly = cmp.Or(a.leader().exactly, a.exactly, right.quantities[0].exactly)
	return a.role != scalar || a.same == nil
}
