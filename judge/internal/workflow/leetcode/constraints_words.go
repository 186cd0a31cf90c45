package leetcode

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"localjudge/judge/internal/model/function"
)

// mention is a parameter as a sentence names it, with the number of its indices.
type mention struct {
	*parameter
	indices int
}

func (r *reader) mentions(sentence string) (found []mention) {
	for _, text := range term().FindAllString(quoted().ReplaceAllString(sentence, ""), -1) {
		name, _, _ := strings.Cut(text, "[")
		if p := r.param(name); p != nil && (name != "a" || strings.HasPrefix(sentence, "a ")) {
			found = append(found, mention{p, strings.Count(text, "[")})
		}
	}
	return found
}

// listsIn returns the lists and strings that a sentence is about: those that it names,
// or else the function's nodes, or else its only one.
func (r *reader) listsIn(sentence string) []mention {
	isScalar := func(m mention) bool { return len(m.sizes) == 0 }
	found := slices.DeleteFunc(r.mentions(sentence), isScalar)
	if len(found) > 0 {
		return found
	}
	all := r.withNodes()
	if len(all) == 0 {
		all = r.params
	}
	for _, p := range all {
		found = append(found, mention{p, 0})
	}
	found = slices.DeleteFunc(found, isScalar)
	if len(found) > 1 && len(r.withNodes()) == 0 {
		return nil
	}
	return found
}

// wording is one way to state a constraint. read reports whether it could use the match.
type wording struct {
	matches func() *regexp.Regexp
	read    func(r *reader, match []string, sentence string) bool
}

// wordings are tried in order.
var wordings = []wording{
	{pattern(`(?i)^(?:the )?(?:total )?number of (?:the )?nodes? in [\w ]+? (?:is|will be|are)(?:(?: in)? the range \[(.+), ?(.+)\]| (\w+))$`), (*reader).readNodeCount},
	{pattern(`(?i)^at most (.+?) calls\b`), (*reader).readCalls},
	{pattern(`^([\w\[\].]+) (?:is|will be) (?:an integer )?in the range \[(.+), ?(.+)\]$`), func(r *reader, match []string, sentence string) bool {
		return r.readComparison(match[2]+" <= "+match[1]+" <= "+match[3], sentence)
	}},
	{fitsInt, func(r *reader, _ []string, _ string) bool { return r.exactAnswers }},
	{pattern(`\bmay (?:have|contain) |not necessarily`), always},
	{pattern(`^(?:1 <= )?sum\((\w+)\[i\]\.length\) <= ([\d *^]+)$`), func(r *reader, match []string, sentence string) bool {
		p := r.param(match[1])
		if p != nil {
			p.addRule("sum of len("+p.Name+") <= "+match[2], sentence)
		}
		return p != nil
	}},
	{pattern(`^(\w+(?:\.length)?) is (even|odd)$`), func(r *reader, match []string, _ string) bool {
		found := r.lookUp(match[1])
		if len(found) == 1 {
			r.rules = append(r.rules, fmt.Sprintf("%s %% 2 = %d", found[0].mark(), len(match[2])%2))
		}
		return len(found) == 1
	}},
	{pattern(`^(\w+(?:\[\w\])*(?:\.val)?(?:(?:,| and) \w+(?:\[\w\])*)*) (?:is|are|will be)(?: equal to)?(?: either| only)? ((?:(?:'.'|"[^"]*"|-?\d+)(?:,? or,? |, )?)+)$`), (*reader).readChoices},
	{pattern(`(?i)(?:not?|n't) (?:have |contain )?(?:any )?leading zero`), (*reader).readNoLeadingZeros},
	{pattern(`(?i)^(.*?)\b(?:consists?|consisting|contains?|composed|made up|is an?|are|has only)\b(.*(?:letter|digit|character|ASCII|'.+').*)$`), (*reader).readAlphabet},
	{pattern(`(?i)represents? a valid tree|form a valid tree`), func(r *reader, _ []string, sentence string) bool { return r.readEdges("tree", sentence) }},
	{pattern(`(?i)^(?:there (?:are|is|will be) no|there will not be any|no) (?:self[- ]loops? (?:or|and) (?:no )?)?(?:repeated|duplicate|multiple|parallel) (?:edges|connections|roads|flights)(?: between two \w+)?$` +
		`|^there is at most one (?:edge|road)\b|^no two \w+ are connected by more than one`), func(r *reader, _ []string, sentence string) bool {
		return r.readEdges("simple graph", sentence)
	}},
	{pattern(`(?i)^(?:all|each|the|\w+ consists? of)\b.*\b(?:unique|distinct)(?: values?| integers)?(?:\. \(i\.e\..*)?$`), (*reader).readDistinct},
	{pattern(`(?i)\b(?:is|are)\b(?: guaranteed to be)? (?:sorted|in)(?: in)?(?: an?)? ((?:strictly |non-)?(?:in|de)creasing|ascending|descending) order$`), (*reader).readOrder},
	{pattern(`(?i)is (?:guaranteed to be )?a (?:valid )?(?:binary search tree|BST)$`), func(r *reader, _ []string, sentence string) bool { return r.ruleOnTrees(sentence) }},
}

var fitsInt = pattern(`(?i)\b(?:answer|result|output)s?\b.*(?:fits? (?:with)?in(?:to)? (?:an? )?(?:signed )?32|range \[0, 2\^31 - 1\]|less than or equal to 2 \* 10\^9)`)

func always(*reader, []string, string) bool { return true }

func (r *reader) readSentence(sentence string) bool {
	return slices.ContainsFunc(wordings, func(w wording) bool {
		match := w.matches().FindStringSubmatch(sentence)
		return match != nil && w.read(r, match, sentence)
	})
}

func (r *reader) readNodeCount(match []string, sentence string) bool {
	lists := r.listsIn(sentence)
	for _, m := range lists {
		text := match[1] + " <= " + m.Name + ".length <= " + match[2]
		if match[3] != "" {
			text = m.Name + ".length == " + match[3]
			if len(match[3]) > 1 && r.param(match[3]) == nil {
				r.named[match[3]] = r.add(match[3], nil, letter)
			}
		}
		if !r.readComparison(text, sentence) {
			return false
		}
	}
	return len(lists) > 0
}

func (r *reader) readCalls(match []string, sentence string) bool {
	most, ok := r.operands(thousands().ReplaceAllString(match[1], "$1$2"))
	if ok {
		r.calls.bound(&r.calls.most, most[0].expression, sentence)
	}
	return ok
}

var (
	quoted = pattern(`'[^']+'|"[^"]*"`)
	choice = pattern(`'.'|"[^"]*"|-?\d+`)
)

func (r *reader) readChoices(match []string, sentence string) bool {
	choices := choice().FindAllString(match[2], -1)
	var bare []string
	for _, text := range choices {
		bare = append(bare, strings.Trim(text[:1], `'"`)+text[1:max(1, len(text)-1)]+strings.Trim(text[max(1, len(text)-1):], `'"`))
	}
	for _, text := range term().FindAllString(strings.ReplaceAll(match[1], " and ", ", "), -1) {
		name, _, _ := strings.Cut(text, "[")
		p, found := r.param(name), r.lookUp(text)
		switch {
		case p != nil && isText(p) && strings.Count(text, "[") == len(p.sizes) && len(p.sizes) > 0:
			p.alphabet, p.reasons = characters(strings.Join(bare, "")), append(p.reasons, sentence)
		case p != nil && isText(p):
			p.value.choices, p.reasons = bare, append(p.reasons, sentence)
		case found == nil:
			return false
		default:
			for _, q := range found {
				q.choices, q.reasons = bare, append(q.reasons, sentence)
			}
		}
	}
	return true
}

func isText(p *parameter) bool {
	kind, _ := p.Type.Leaf()
	return kind == function.String || kind == function.Char
}

// characters puts any - last, where it makes no range.
func characters(all string) string {
	if strings.Contains(all, "-") {
		return strings.ReplaceAll(all, "-", "") + "-"
	}
	return all
}

var (
	// alphabetWords are all that a plain list of characters says, beside what it quotes.
	alphabetWords = pattern(`(?i)^(?:\b(?:of|only|and|or|the|an?|english|letters?|alphabets?|characters?|digits?|from 0 to 9|0-9|(?:lower|upper)(?:[- ]?case)?|spaces?|symbols|printable|ascii|` +
		`parentheses|stars|dots?|brackets|following)\b|[\s,/():*])*$`)
	quotedRange = pattern(`'(\w)' (?:to|-) '(\w)'`)
)

func (r *reader) readAlphabet(match []string, sentence string) bool {
	text, alphabet := match[2], ""
	for _, span := range quotedRange().FindAllStringSubmatch(text, -1) {
		alphabet += span[1] + "-" + span[2]
	}
	text = quotedRange().ReplaceAllString(text, "")
	words := strings.ToLower(quoted().ReplaceAllString(text, ""))
	says := func(word string) bool { return strings.Contains(words, word) }
	anyCase := says("letter") && !says("lower") && !says("upper") && alphabet == "" && !quoted().MatchString(text) || says("ascii") || says("english letter") && !says("lower") && !says("upper")
	for _, class := range []struct {
		holds bool
		text  string
	}{{anyCase || says("lower"), "a-z"}, {anyCase || says("upper"), "A-Z"}, {says("digit") && !strings.Contains(text, "'0'") && alphabet == "" || says("ascii"), "0-9"}} {
		if class.holds && !strings.Contains(alphabet, class.text[:2]) {
			alphabet += class.text
		}
	}
	singles := ""
	for _, literal := range quoted().FindAllString(text, -1) {
		if literal[0] == '"' && len(literal) > 3 {
			return false // Those are words.
		}
		singles += literal[1 : len(literal)-1]
	}
	for word, added := range map[string]string{"space": " ", "*": "*", "symbols": "!#.,", "ascii": " !#.,"} {
		if says(word) {
			singles += added
		}
	}
	runes := []rune(singles)
	slices.Sort(runes)
	alphabet += characters(string(slices.Compact(runes)))
	subjects := r.mentions(match[1])
	if len(subjects) == 0 && strings.Contains(strings.ToLower(match[1]), "strings") {
		for _, p := range r.params {
			subjects = append(subjects, mention{p, 0})
		}
	}
	subjects = slices.DeleteFunc(subjects, func(m mention) bool { return !isText(m.parameter) })
	if alphabet == "" || !alphabetWords().MatchString(words) {
		return false
	}
	for _, m := range subjects {
		m.alphabet, m.reasons = alphabet, append(m.reasons, sentence)
	}
	return len(subjects) > 0
}

func (r *reader) readNoLeadingZeros(_ []string, sentence string) bool {
	subjects := r.mentions(sentence)
	if len(subjects) == 0 {
		for _, p := range r.params {
			subjects = append(subjects, mention{p, 0})
		}
	}
	for _, m := range subjects {
		m.matching, m.reasons = `0|[1-9]\d*`, append(m.reasons, sentence)
		if m.alphabet == "01" {
			m.matching = "0|1[01]*"
		}
	}
	return !slices.ContainsFunc(subjects, func(m mention) bool { return !isText(m.parameter) })
}

// readEdges gives a rule to the function's one list of rows.
func (r *reader) readEdges(rule, sentence string) bool {
	rows := slices.DeleteFunc(slices.Clone(r.params), func(p *parameter) bool { return len(p.columns) < 2 })
	if len(rows) > 1 {
		rows = slices.DeleteFunc(rows, func(p *parameter) bool { return p.Name != "edges" })
	}
	if len(rows) == 1 && !slices.Contains(rows[0].rules, "tree") {
		rows[0].addRule(rule, sentence)
	}
	return len(rows) == 1
}

var pairOfColumns = pattern(`[\[(](\w+), ?(\w+)[\])]`)

func (r *reader) readDistinct(_ []string, sentence string) bool {
	if strings.Contains(sentence, "combined") || strings.Contains(sentence, "answer") {
		return false
	}
	if pair := pairOfColumns().FindStringSubmatch(sentence); pair != nil {
		a, b := r.named[pair[1]], r.named[pair[2]]
		if a == nil || b == nil || a.role != item || a.owner != b.owner {
			return false
		}
		a.owner.addRule("distinct ("+a.mark()+", "+b.mark()+")", sentence)
		return true
	}
	for _, name := range term().FindAllString(sentence, -1) {
		if q := r.named[name]; q != nil && q.role == item {
			q.owner.addRule("distinct "+q.mark(), sentence)
			return true
		}
	}
	lists := r.listsIn(sentence)
	for _, m := range lists {
		switch _, depth := m.Type.Leaf(); {
		case m.indices == 1 && depth == 2 && (strings.Contains(sentence, " of ") || strings.Contains(sentence, " in ")):
			m.addRule("distinct per line", sentence)
		case m.indices > 1 || depth == 2 && len(m.columns) == 0:
			return false
		default:
			m.addRule("distinct", sentence)
		}
	}
	return len(lists) > 0
}

func (r *reader) readOrder(match []string, sentence string) bool {
	rule := strings.ToLower(match[1])
	if rule == "descending" || rule == "decreasing" || rule == "non-increasing" {
		rule = "sorted descending"
	} else if !strings.HasPrefix(rule, "strictly") {
		rule = "sorted"
	}
	lists := r.listsIn(sentence)
	for _, m := range lists {
		if _, depth := m.Type.Leaf(); m.indices > 0 && depth > 0 {
			m.addRule(rule+" per line", sentence)
		} else {
			m.addRule(rule, sentence)
		}
	}
	return len(lists) > 0
}

func (r *reader) ruleOnTrees(sentence string) bool {
	for _, p := range r.withNodes() {
		if p.Type.Kind == function.TreeNode && strings.Contains(sentence, "with duplicates") {
			p.addRule("sorted", sentence)
		} else if p.Type.Kind == function.TreeNode {
			p.addRule("search tree", sentence)
		}
	}
	return true
}

var (
	sentenceEnd = pattern(`\.\s+|\n`)
	isGiven     = pattern(`(?i)\bgiven\b|\bthere (?:is|are)\b|\byou have\b`)
	asked       = pattern(`(?i),? (?:and )?(?:return|find|determine|convert|merge|write|sort)\b.*`)
	promised    = pattern(`(?i)guarantee|\b(?:may|can) (?:also )?assume|(?:is|are) generated|will always|always (?:be )?(?:exists?|valid|possible)`)
	harmless    = pattern(`(?i)infinite number|environment|unlimited|edges of the grid`)
	// unusual are the properties that a story gives an input, and that no rule here states.
	unusual = pattern(`(?i)\b(?:rotated|permutation of|(?:perfect|complete|full|special) binary tree|valid (?:parenthes\w+|expression|path|encoded)|acyclic|DAG|` +
		`(?:strongly |un)?connected (?:\w+ )?graph|tree|following (?:\w+ )?properties|non-overlapping|disjoint|exactly (?:one|two|once|twice)|appears? (?:twice|once)|roman numeral|traversal of)`)
	ofSize       = pattern(`(\w+)(?: and (\w+))?,? (?:both |each )?(?:of|with) (?:the same |equal )?(?:size|length) (\w)\b`)
	dimensions   = pattern(`\b(\w) ?[x×*] ?(\w)\b`)
	saysSorted   = pattern(`(?i)\bsorted\b|(?:non-decreasing|ascending|increasing) order`)
	saysDistinct = pattern(`(?i)\b(?:distinct|unique) (?:\w+ )?(?:integers|numbers|elements|values|strings)`)
	saysBST      = pattern(`(?i)binary search tree|\bBST\b`)
)

// readStory takes from the sentences that give the input what the list leaves out.
func (r *reader) readStory(story string) {
	for _, sentence := range sentenceEnd().Split(strings.NewReplacer("i.e.", "that is", "e.g.", "such as").Replace(story), -1) {
		sentence = strings.TrimSpace(sentence)
		if promised().MatchString(sentence) && !harmless().MatchString(sentence) && (!r.exactAnswers || !fitsInt().MatchString(sentence)) {
			r.doubt(sentence)
		}
		if !isGiven().MatchString(sentence) {
			continue
		}
		given := asked().ReplaceAllString(sentence, "")
		for _, match := range ofSize().FindAllStringSubmatch(given, -1) {
			for _, name := range match[1:3] {
				if p := r.param(name); p != nil && len(p.sizes) > 0 && p.sizes[0].same == nil && p.sizes[0].exactly == "" && (r.named[match[3]] != nil || r.param(match[3]) != nil) {
					r.readComparison(name+".length == "+match[3], sentence)
				}
			}
		}
		r.readGiven(given, sentence)
	}
}

func (r *reader) readGiven(given, sentence string) {
	lists := r.listsIn(given)
	hasRule := func(words ...string) bool {
		return slices.ContainsFunc(r.params, func(p *parameter) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.Join(p.rules, ","), word) })
		})
	}
	found := unusual().FindString(given)
	isStated := strings.EqualFold(found, "tree") && (len(r.withNodes()) > 0 || r.readEdges("tree", sentence))
	if found != "" && !isStated {
		r.doubt(sentence)
	}
	if saysBST().MatchString(given) {
		r.ruleOnTrees(sentence)
	}
	for _, m := range lists {
		_, depth := m.Type.Leaf()
		if match := dimensions().FindStringSubmatch(given); match != nil && len(m.sizes) > 1 && m.sizes[1].same == nil && m.sizes[1].exactly == "" {
			m.addRule("rectangular", sentence)
			if match[1] == match[2] {
				r.readComparison(m.Name+".length == "+m.Name+"[i].length", sentence)
			}
		}
		if saysDistinct().MatchString(given) && depth == 1 && (len(lists) == 1 || !hasRule("distinct")) {
			m.addRule("distinct", sentence)
		}
	}
	if saysSorted().MatchString(given) && !hasRule("sorted", "increasing", "search tree") {
		if len(lists) == 0 || len(lists[0].sizes) > 1 || strings.Contains(given, "non-increasing") || strings.Contains(given, "descending") {
			r.doubt(sentence)
			return
		}
		for _, m := range lists {
			m.addRule("sorted", sentence)
		}
	}
}
