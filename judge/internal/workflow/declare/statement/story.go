package statement

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// readStory takes what fills gaps from a sentence outside the input's section, and
// sees whether it promises more, or allows several answers.
func (r *reader) readStory(sentence string, in section) {
	if severalAnswers().MatchString(sentence) {
		r.SeveralAnswers = cmp.Or(r.SeveralAnswers, sentence)
	}
	isPromise := (promises().MatchString(sentence) || in == story && limitsAll().MatchString(sentence)) && !provable().MatchString(sentence) || in == aboutOutput && boundsAnswer().MatchString(sentence)
	switch {
	case aboutAnswer().MatchString(sentence):
		r.noteAssurance(sentence)
	case isPromise && !r.readAnswerBound(sentence, in):
		r.Unread = append(r.Unread, sentence)
		return
	}
	if in != story || utf8.RuneCountInString(sentence) > longestSentence/4 || isExample().MatchString(sentence) {
		return
	}
	r.noteHints(hints, sentence)
	isOfValue := r.isOfValue(sentence)
	if !isOfValue && !tellsValues().MatchString(sentence) {
		return
	}
	r.subject = ""
	understood := true
	clauses := r.clauses(sentence)
	symbols := 0
	for _, c := range clauses {
		symbols += len(r.symbols(c.text))
	}
	for _, c := range clauses {
		facts := r.factsOf(c)
		if isOfValue && r.isPrecondition(c) {
			understood = false
		}
		if asksFor().MatchString(sentence) {
			continue
		}
		if len(facts) == 0 && (symbols > 1 || legendItem().MatchString(c.text)) {
			facts = r.symbols(c.text)
		}
		for _, fact := range facts {
			isBound := fact.Kind.IsComparison() && fact.Kind != Equal && !condition().MatchString(c.text)
			isNamed := isOfValue && r.names[fact.About] && !condition().MatchString(c.text) && !fact.Kind.isLayout()
			isNamed = isNamed || isOfValue && fact.Kind == SameLength && givenValue().MatchString(c.text)
			if isBound || isNamed || slices.Contains([]Kind{Numbering, Alphabet, Choice, Symbol}, fact.Kind) || fact.Kind == Columns && isColumnName().MatchString(fact.Value) && !strings.Contains(c.text, "예를") {
				fact.Weak = !isNamed || isBound
				fact.Line = InStory
				r.Facts = append(r.Facts, fact)
			}
		}
	}
	if !understood {
		r.Unread = append(r.Unread, sentence)
	}
}

var (
	// topicName starts a sentence that says what a value is.
	topicName = pattern(`^(?:단, |이 ?때,? |여기서 )?(?:[가-힣]+ ){0,2}` + "`?" + `([A-Za-z]\w*)` + "`?" + `(?: ?[은는] .*(?:이다|입니다)| is .*){stop}`)
	// givenValue finds the words for what is given, as in "소수 N이 주어질 때".
	givenValue   = pattern(`[^,]*[이가] (?:매개변수로 |입력으로 )?주어[지진질집졌]|(?i:\bgiven [^,]*)`)
	parity       = pattern(`\b[A-Z][은는] (?:항상 )?[홀짝]수`)
	isColumnName = pattern(`\b[A-Za-z]\d?\b`)
	// limitsAll is a rule that all of some values obey.
	limitsAll  = pattern(`모든 (?:수|숫자|원소|값)[은는] [^,\d]*보다 (?:크|작)|[은는] \d+자리를 넘지 않`)
	legendItem = pattern(`^{value} ?:`)
)

// isOfValue reports whether a sentence of the story says what is given, or what one of the input's values is.
func (r *reader) isOfValue(sentence string) bool {
	topic := topicName().FindStringSubmatch(sentence)
	return topic != nil && r.names[topic[1]] || parity().MatchString(sentence) || givenValue().MatchString(sentence)
}

// isPrecondition reports whether a clause of such a sentence limits the value in words that were not understood.
func (r *reader) isPrecondition(c clause) bool {
	if given := givenValue().FindString(c.text); given != "" {
		return hasUnknownModifier(given)
	}
	subject, rest := splitSubject(c.text)
	words := strings.Fields(r.expand(subject))
	if len(words) == 0 || !r.names[words[len(words)-1]] || condition().MatchString(c.text) || defines().MatchString(c.text) {
		return false
	}
	// A long description tells the story, and a word or two a property.
	return !r.isFilled(c.text) && (len(strings.Fields(rest)) <= 3 || hasUnknownModifier(rest))
}

// noteHints keeps what the wordings suggest, whatever else the sentence says.
func (r *reader) noteHints(wordings []phrase, sentence string) {
	for _, p := range wordings {
		if p.wording().MatchString(sentence) {
			value := p.wording().ExpandString(nil, p.facts[0].Value, sentence, p.wording().FindStringSubmatchIndex(sentence))
			r.Facts = append(r.Facts, Fact{Kind: p.facts[0].Kind, Value: string(value), Line: InStory, Weak: true, Sentence: sentence})
		}
	}
}

// noteAssurance is for a sentence that is otherwise not read.
func (r *reader) noteAssurance(sentence string) {
	if assures().MatchString(sentence) {
		r.Unread = append(r.Unread, sentence)
	}
}

// readAnswerBound reports whether a sentence only bounds the answer by constants, and keeps that.
func (r *reader) readAnswerBound(sentence string, in section) bool {
	if utf8.RuneCountInString(sentence) > longestSentence/4 || !isAnswer().MatchString(sentence) {
		return false
	}
	// Only after a sentence on the output is "this value" the answer.
	if in != aboutOutput && strings.Contains(sentence, "이 값") || in != aboutOutput && strings.Contains(sentence, "이 수") {
		return false
	}
	subject := r.subject
	defer func() { r.subject = subject }()
	var bounds []Fact
	for _, c := range r.clauses(onlySuchInputs().ReplaceAllString(sentence, "$1.")) {
		if !r.isFilled(c.text) {
			return false
		}
		for _, fact := range r.factsOf(c) {
			if fact.Weak {
				continue
			}
			if !isAnswer().MatchString(fact.About) || measure().MatchString(fact.About) || !fact.Kind.IsComparison() || !constant().MatchString(fact.Value) {
				return false
			}
			bounds = append(bounds, Fact{Kind: fact.Kind, About: Answer, Value: fact.Value, Line: InStory, Sentence: sentence})
		}
	}
	r.Facts = append(r.Facts, bounds...)
	return len(bounds) > 0
}

var (
	// assures finds a promise that no sentence on the answer and no example excuses.
	assures = pattern(assurance)
	// promises finds a limit on the input outside its own section.
	promises = pattern(`(?:주어지|들어오)지 않|가장자리[^,]*(?:항상|모두|않|없)|입력은 없|경우는 없|(?:항상|반드시|언제나) [^,]*(?:존재|가능|유일|있다|있습)|답[은이] [^,]*(?:작|이하|넘지|범위)|유일하|` +
		`않는 (?:정수|자연수)[^,]*주어|(?:모든|입력) [^,]*(?:시작되고|시작하고|끝난다)|(?i:always (?:exists|possible)|such an? \w+ exists)|` + assurance)
	// boundsAnswer finds one in the section on output.
	boundsAnswer = pattern(`보다 작|이하|넘지|미만|범위|≤|(?i:\bfits?\b|not exceed|at most)`)
	isAnswer     = pattern(`(?:^|[ (정])답|결[과괏]|출력값|(?:return|리턴|반환) ?값|이 (?:값|수)|(?:경우|방법|경로)의 (?:수|개수|가짓수)|(?i:answer|result)`)
	// onlySuchInputs ends a promise, and adds nothing to it.
	onlySuchInputs = pattern(`(인|는|은) (?:경우|입력)만 (?:입력으로 )?주어{end}{stop}`)
	// asksFor finds the condition of the task, which does not bound the input.
	asksFor = pattern(`[을를] 만족하는[^.]*(?:구하|출력|return)`)
	// tellsValues finds a sentence of the story that is worth reading closely.
	tellsValues    = pattern(`≤|<|이하|작거나|넘지|부터|~|이루어|로 된|중 하나|꼴|형태|numbered|소문자|대문자|나타[내낸]|표[시현]|의미|^\S{1,5} ?:|[\d'"][은는] `)
	severalAnswers = pattern(`아무 ?(?:거나|것이나|것을|순서|[가-힣]+나 )[^.]*(?:출력|return|반환)|여러[^.]*(?:그 ?중|경우에?는?,?) (?:하나|한 가지)[를만]? ?(?:만 )?출력|임의의 [가-힣 ]*출력|어[떤느] (?:것|답|순서)[^.]*(?:출력|반환)해도|순서는 (?:상관|관계|무관)|오차|스페셜 저지|` +
		`(?i:(?:print|output|return) (?:any|whichever)|any (?:of them|order|one)|(?:absolute|relative) (?:or \w+ )?error|tolerance)`)
)

// hints are wordings in the story that may be about the input. A draft does well to heed them.
var hints = []phrase{
	row(`(?:모두|서로) (?:다르|다릅|다른 (?:\S+ )?(?:수|정수|자연수|양의))|모두 다른|같은 [^,]*[은는] 없|중복[^,]*(?:없|않)|순열|distinct`, says(Distinct, "")),
	row(`\b([A-Za-z]) ?(?:이상|부터) ([A-Za-z]) ?(?:이하|까지)`, says(Range, "$1 $2")),
	row(`(?:오름차순으로|[^로]) 정렬(?:되어|된)|^정렬(?:되어|된)|비내림차순으로 정렬[되된]|is sorted`, says(Order, "sorted")),
}

// numberings show whether things are numbered from 0 or from 1, wherever they stand.
var numberings = []phrase{
	row(`(?:^|[^\d,])0 ?번(?:[^째]|$)|0 ?부터 [A-Za-z] ?- ?1`, says(FirstNumber, "0")),
	row(`(?:^|[^\d,+-])(?:1|[A-Z]) ?번(?:[^째]|$)|1 ?(?:부터|~|에서) ?[A-Za-z]|1부터 (?:시작|차례|순서)|1, 2, (?:3|…|\.)`, says(FirstNumber, "1")),
}

// assurance is a promise in so many words, or an input that comes with its rule.
const assurance = `보장(?:[되된됩하한합]|$)|(?:경우|입력|것)만 (?:입력|주어)|(?:항상|반드시|언제나) 존재|(?i:guarantee|you (?:may|can) assume)|` +
	`(?:올바른 괄호|사이클이 없는)[^,.]*[이가] (?:매개변수로 |입력으로 )?주어`
