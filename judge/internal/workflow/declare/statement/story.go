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
	isPromise := promises().MatchString(sentence) && !provable().MatchString(sentence) || in == aboutOutput && boundsAnswer().MatchString(sentence)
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
	if limitsAll().MatchString(sentence) {
		r.Unread = append(r.Unread, sentence)
	}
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
	if !understood && !slices.Contains(r.Unread, sentence) {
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
