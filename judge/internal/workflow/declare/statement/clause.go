package statement

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
)

// reader gathers a Statement, sentence by sentence.
type reader struct {
	Statement
	// names are the parameters, and the values of the lines so far.
	names map[string]bool
	// inTest says that the lines from here on are part of each test.
	inTest bool
	// announced says that the last line may be no more than a heading for those that follow.
	announced bool
	// subject is that of the last clause, which the next may leave out.
	subject string
	// total is how many lines the input is said to have.
	total string
	// follows says that the last sentence was understood, and gave facts.
	follows bool
	// nouns are those that describe a function's parameters.
	nouns      map[string]bool
	isFunction bool

	marks
	sentence string
}

// clause is a part of a sentence with one predicate, or what stood in brackets.
type clause struct {
	text string
	// host are the words before the brackets, if there were any.
	host string
}

var (
	aside     = pattern(`\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)`)
	isAside   = pattern(`[가-힣]|{sign}|[a-z]{3} `)
	gloss     = pattern(` ?\(= ?[가-힣 ]+\)`)
	isCall    = pattern(`\b(?:min|max) ?$`)
	lastWords = pattern(`[^ ,(]+(?: [^ ,(]+){0,2} ?$`)
	clauseEnd = pattern(`(?:주어지|입력되|[있없않]|[ 가-힣\x{E000}-\x{EFFF}]이|[미뜻]하|나타내|들어오|나오|이루어지|구성되)(?:고|며|으며|지만)[, ]+(?:있|싶)?|(?:주어지|있)는데[, ]+|배열로, |\. |; `)
	// subjectEnd finds the particle of a topic, which modifier tells from a verb's ending.
	subjectEnd = pattern(`([^ ,]*) ?[은는][ ,]| ?: | (?:is|are|will be) `)
	modifier   = pattern(`(?:하|되|있|없|[어가]지|내|걸리|이루|갖|않|같|작|많|받|높|낮|적|넣|놓|얻|남|담|오|쓰|드|잇|또|혹|싶|뽑|[나어아]가)$|^(?:가|사|서|타|지나)$`)
	measure    = pattern(`길이|크기|절[댓대]값|length`)
	condition  = pattern(`만약|[가-힣]면[ ,]|경우[에, ]|[을했할] 때|\b(?i:if|when)\b`)
	bareNumber = pattern(`(?:\d+|{quoted})(?:[^번행열차\d]|$)`)
	// labels are numbers that name something of the story.
	labels     = pattern(`\d+ ?(?:[권년월일층등위장명]|라운드|진수|단계|학년|세트)`)
	givesFirst = pattern(`주어지(?:고|며|는데)`)
	// boundName finds the T of "시간(1 ≤ T ≤ 10)이", where the brackets alone name the value.
	boundName   = pattern(`^[^A-Za-z]*[≤<] ?([A-Za-z]\w*) ?[≤<][^≤<]*\) ?[이가과와,]`)
	legend      = pattern(`(?:^|[ ,(])({value})(?:[은는]|이?라?면|인 경우| ?:| (?:is|means|denotes|for))|(?:[은는면:]|경우에?|[쪽색칸]이) ({value})(?:[ ,.]|[이가] 주어|으?로|이?[다고며라]|입니다|$)|({literal})[과와] ({literal})|(?:^|, )({literal})[이가] [가-힣 ]+(?:상태|칸|곳|벽)(?:이|,)`)
	position    = pattern(`첫|처음|마지막|번째|가장|맨 `)
	predicate   = pattern(`[다요음함임됨]{stop}|[은는] |\b(?:is|are|will|has|have)\b`)
	phraseMark  = pattern(`{phrase}`)
	valueName   = pattern(`({name})(?:$|[,.:)]|[과와이가] |[이가],|의 (?:값|순서|형태|쌍)|[을를] (?:순서대로 |차례대?로 )?(?:입력|포함)|으?로 |하나| )`)
	ofName      = pattern(`^{name}[은는] `)
	ofLiteral   = pattern(`^{literal}(?:[은는]| ?:) `)
	attribute   = pattern(`({phrase}) ?인`)
	totalLines  = pattern(`^입력은 (?:총 |모두 )?(\d+) ?줄`)
	provable    = pattern(`증명[될할] 수 있{end}{stop}`)
	verbEnding  = pattern(`(?:하|되|있|없|않|지|나|내|루|갖|읽|오|르|치|리|우|맞|이|가|추)는$|(?:같|작|많|적|짧|높|낮|좋|섞|않|넓)은$`)
	nounEnding  = pattern(`(?:간|선|원|칸|판|번|면|전|만|엔|단|순|분|년|건|인원|라면|버튼|사진|패턴)$`)
	symbolCount = pattern(`^{literal}의 개수`)
	negative    = pattern(`(?:^| )-\d`)
	supposes    = pattern(`{phrase} ?(?:인 경우|일 때|이?라?면 )`)
	nameMark    = pattern(`{name}`)
)

// clauses marks a sentence's names and phrases, and splits it.
func (r *reader) clauses(sentence string) (clauses []clause) {
	r.sentence = sentence
	r.marks = marks{texts: map[rune]string{}, facts: map[rune][]Fact{}}
	text := strings.Map(func(c rune) rune {
		if c >= firstName && c < pastMarks {
			return -1
		}
		return c
	}, sentence)
	text = r.markLiterals(gloss().ReplaceAllString(signs.Replace(text), ""))
	parts := []clause{{}}
	done := 0
	for _, at := range aside().FindAllStringIndex(text, -1) {
		if inside := text[at[0]+1 : at[1]-1]; isAside().MatchString(inside) && !isCall().MatchString(text[:at[0]]) {
			parts[0].text += text[done:at[0]]
			done = at[1]
			if name := boundName().FindStringSubmatch(text[at[0]:]); name != nil && !slices.Contains(word().FindAllString(parts[0].text, -1), name[1]) {
				parts[0].text += " " + name[1]
			}
			parts = append(parts, clause{text: inside, host: lastWords().FindString(parts[0].text)})
		}
	}
	parts[0].text += text[done:]
	for _, part := range parts {
		text := r.markExpressions(uniform(part.text), !hangul().MatchString(sentence), r.names)
		text = r.markPhrases(r.markChains(text, part.host))
		start := 0
		for _, at := range append(clauseEnd().FindAllStringIndex(text, -1), []int{0, len(text)}) {
			if piece := text[start:at[1]]; at[1] == len(text) || !strings.HasSuffix(piece, "있") && !strings.HasSuffix(piece, "싶") {
				clauses = append(clauses, clause{text: strings.TrimSpace(piece), host: part.host})
				start = at[1]
			}
		}
	}
	return clauses
}

// describedOperand is what a value is compared with, where that has no name: "n은 바위의 개수 이하".
var describedOperand = pattern(`([은는] (?:항상 |\d+ ?이상 )?)((?:[가-힣]+ ){0,3}[가-힣]*(?:개수|의 수|길이|시간|시각|번호|최댓값))(보다 [크작]| ?이하|[을를] 넘지)`)

func (r *reader) markPhrases(text string) string {
	text = describedOperand().replace(text, func(match []string) string { return match[1] + r.add(firstName, match[2]) + match[3] })
	for _, p := range phrases {
		text = p.wording().replace(text, func(match []string) string {
			group := func(number string) string { return match[number[0]-'0'] }
			facts := slices.Clone(p.facts)
			for i, fact := range facts {
				facts[i].About = r.expand(os.Expand(fact.About, group))
				facts[i].Value = r.valueOf(fact.Kind, os.Expand(fact.Value, group))
			}
			// The words for a last line may end a clause too.
			if facts[0].Kind == Sentinel && (strings.HasSuffix(match[0], "며") || strings.HasSuffix(match[0], "고")) {
				return r.markFacts(facts) + "이고"
			}
			return r.markFacts(facts)
		})
	}
	return text
}

func (r *reader) markFacts(facts []Fact) string {
	mark := r.add(firstPhrase, "")
	r.facts[[]rune(mark)[0]] = facts
	return mark
}

func (r *reader) readInput(sentence string) {
	if utf8.RuneCountInString(sentence) > longestSentence/2 {
		r.Unread = append(r.Unread, sentence)
		return
	}
	if severalAnswers().MatchString(sentence) {
		r.SeveralAnswers = cmp.Or(r.SeveralAnswers, sentence)
	}
	if aboutAnswer().MatchString(strings.ReplaceAll(sentence, "`", "")) && !givesFirst().MatchString(sentence) {
		r.noteAssurance(sentence)
		return
	}
	if provable().MatchString(sentence) || r.readAnswerBound(sentence, aboutInput) {
		return
	}
	known, follows := len(r.Facts), r.follows
	understood := true
	clauses := r.clauses(sentence)
	for i, c := range clauses {
		if at := consequence().FindStringSubmatchIndex(c.text); at != nil && phraseMark().MatchString(c.text[:at[0]]) && !phraseMark().MatchString(c.text[at[0]:]) {
			c.text = c.text[:at[0]]
		}
		understood = (r.readClause(c) || isExplanation(clauses[i:])) && understood
	}
	r.follows = understood && len(r.Facts) > known
	restates := follows && restatement().MatchString(sentence) && !insists().MatchString(sentence)
	if !understood && !restates && !r.isBesideThePoint(sentence) {
		r.Unread = append(r.Unread, sentence)
	}
	for _, fact := range r.Facts[known:] {
		r.noteNouns(fact.About)
	}
}

func (r *reader) noteNouns(words string) {
	for _, noun := range Nouns(words) {
		r.nouns[noun] = true
	}
}

// isBesideThePoint reports whether a sentence among a function's constraints is a
// rule of the story: it promises nothing, and speaks of no parameter nor of what one stands for.
func (r *reader) isBesideThePoint(sentence string) bool {
	if !r.isFunction || !hangul().MatchString(sentence) || mayPromise().MatchString(sentence) || len(r.facts) > 0 {
		return false
	}
	isKnown := func(noun string) bool { return r.nouns[noun] }
	return !word().MatchString(sentence) && !slices.ContainsFunc(Nouns(sentence), isKnown)
}

// isAction reports whether a clause tells what is done, or must be, and not what is given.
func isAction(text string, facts []Fact) bool {
	if slices.ContainsFunc(facts, func(f Fact) bool { return f.Kind.IsComparison() || f.Kind.isLayout() }) || insists().MatchString(text) || isState().MatchString(text) {
		return false
	}
	subject, _ := splitSubject(text)
	return obligation().MatchString(text) || subject == "" && hasObject().MatchString(text) && !nameMark().MatchString(text)
}

// isExplanation reports whether the first clause, with those that go on from it, only says what a line means.
func isExplanation(clauses []clause) bool {
	for _, c := range clauses {
		if c.host != clauses[0].host || insists().MatchString(c.text) || gives().MatchString(c.text) {
			return false
		}
		if explains().MatchString(c.text) {
			return true
		}
	}
	return false
}

var someItems = pattern(`첫|처음|마지막|\d번째|맨 |이웃|인접|연속|양 끝|(?i:\b(?:first|last|adjacent|neighbou?r\w*|consecutive)\b)`)

// isOfSomeItems reports whether a rule of a whole list is said of only some of its items.
func isOfSomeItems(fact Fact) bool {
	return (fact.Kind == Distinct || fact.Kind == Order) && someItems().MatchString(fact.About)
}

// hasUnknownModifier reports whether a word that no phrase has taken narrows a value's type.
func hasUnknownModifier(text string) bool {
	return slices.ContainsFunc(qualified().FindAllStringSubmatch(attribute().ReplaceAllString(text, "$1"), -1), func(match []string) bool {
		word := match[1] + match[2] + match[3]
		return !neutral().MatchString(word) && (match[1] == "" || isAdnominal(word))
	})
}

// isAdnominal reports whether a Korean word modifies the next: it ends in ㄴ, and is no topic.
func isAdnominal(word string) bool {
	const firstSyllable, finals, nieun = 0xAC00, 28, 4
	last, _ := utf8.DecodeLastRuneInString(word)
	if last == '는' || last == '은' {
		return verbEnding().MatchString(word)
	}
	return (last-firstSyllable)%finals == nieun && !nounEnding().MatchString(word)
}

// readClause reports whether all of the clause was understood. It keeps what a
// line holds even so, as the later lines need their places.
func (r *reader) readClause(c clause) bool {
	facts := r.factsOf(c)
	said := slices.DeleteFunc(slices.Clone(facts), func(f Fact) bool { return f.Kind.isLayout() })
	bounded := slices.ContainsFunc(said, func(f Fact) bool { return f.Kind.IsComparison() && !f.Weak })
	if permits().MatchString(c.text) && !bounded && !forbids().MatchString(c.text) {
		if mayRepeat().MatchString(c.text) {
			r.keep([]Fact{{Kind: Repeats, Weak: true, Sentence: r.sentence}})
		}
		return true
	}
	if aboutTask().MatchString(c.text) && !insists().MatchString(c.text) || c.host == "" && isAction(c.text, facts) {
		return true
	}
	if total := totalLines().FindStringSubmatch(c.text); total != nil && total[1] != "1" {
		r.total = total[1]
	}
	isLine := c.host == "" && r.readLines(c.text, facts)
	symbols := r.symbols(c.text)
	subject, rest := splitSubject(c.text)
	switch {
	case aboutFormat().MatchString(c.text) && len(said) == 0, aboutAnswer().MatchString(c.text):
		return true
	case len(symbols) > 0 && !bounded && isLegend(c.text, len(symbols)):
		r.keep(symbols)
		r.keep(slices.DeleteFunc(said, func(f Fact) bool { return f.Weak }))
		return true
	case len(said) == 1 && said[0].Kind == Numbering && numbers().MatchString(c.text):
		r.keep(said)
		return true
	case len(facts) == 0 && !insists().MatchString(c.text) && (defines().MatchString(c.text) && ofName().MatchString(c.text) || relates().MatchString(c.text) && !restricts().MatchString(c.text)):
		r.keep([]Fact{{Kind: Meaning, About: r.expand(subject), Value: r.expand(c.text), Sentence: r.sentence}})
		return true
	case bounded && supposes().MatchString(c.text):
		return false
	case hasUnknownModifier(c.text), slices.ContainsFunc(said, isOfSomeItems):
		return false
	case r.isFilled(c.text) && (len(said) > 0 || !nameMark().MatchString(rest)):
		r.keep(said)
		return true
	case restricts().MatchString(c.text):
		return false
	case len(symbols) > 0 && !bounded:
		r.keep(append(symbols, slices.DeleteFunc(said, func(f Fact) bool { return f.Weak })...))
		return true
	case defines().MatchString(c.text) && (!isLine || !hangul().MatchString(c.text)) && condition().MatchString(c.text):
		return true
	case isLine, namesValues().MatchString(c.text), gives().MatchString(c.text) && !condition().MatchString(c.text):
		r.keep(said)
		return !bareNumber().MatchString(labels().ReplaceAllString(c.text, "")) && !negative().MatchString(r.expand(c.text))
	case defines().MatchString(c.text), namesItem().MatchString(c.text) && !bareNumber().MatchString(c.text):
		said = slices.DeleteFunc(said, func(f Fact) bool { return f.Kind == Distinct })
		r.keep(append(said, Fact{Kind: Meaning, About: r.expand(subject), Value: r.expand(c.text), Sentence: r.sentence}))
		return true
	}
	// What has no predicate is a gloss or a label.
	return len(said) == 0 && !predicate().MatchString(c.text) && !bareNumber().MatchString(c.text) && (c.host != "" || len(c.text) < 20)
}

// isLegend reports whether a clause with some symbols does no more than tell their meanings.
func isLegend(text string, symbols int) bool {
	if symbols == 1 && !ofLiteral().MatchString(text) && !explains().MatchString(text) && !strings.Contains(text, "표시") {
		return false
	}
	return !restricts().MatchString(negatedModifier().ReplaceAllString(text, "")) && !permits().MatchString(text)
}

func (r *reader) keep(facts []Fact) {
	for _, fact := range facts {
		fact.Line = len(r.Lines) - 1
		r.Facts = append(r.Facts, fact)
	}
}

// splitSubject cuts text after its last topic.
func splitSubject(text string) (subject, rest string) {
	for _, at := range slices.Backward(subjectEnd().FindAllStringSubmatchIndex(text+" ", -1)) {
		if at[2] < 0 || !modifier().MatchString(text[at[2]:at[3]]) {
			return text[:max(at[0], at[3])], text[min(at[1], len(text)):]
		}
	}
	return "", text
}

// isFilled reports whether a clause has only subjects, phrases and filler words.
func (r *reader) isFilled(text string) bool {
	for i, gap := range phraseMark().Split(text, -1) {
		subject, rest := splitSubject(gap)
		if i == 0 && subject == "" && gap != text && !predicate().MatchString(gap) && !fillers().MatchString(gap) {
			subject, rest = gap, ""
		}
		if restricts().MatchString(subject) || condition().MatchString(subject) || bareNumber().MatchString(symbolCount().ReplaceAllString(subject, "")) || !fillers().MatchString(rest) {
			return false
		}
	}
	return true
}

// factsOf gives each phrase of a clause its subject: the topic before it, or else
// the words that it modifies, or else the subject of the clause before.
func (r *reader) factsOf(c clause) (facts []Fact) {
	gaps := phraseMark().Split(c.text, -1)
	var topic, measured string
	if subject, _ := splitSubject(c.text); len(gaps) == 1 && subject != "" {
		r.subject = r.expand(subject)
	}
	for i, mark := range phraseMark().FindAllString(c.text, -1) {
		subject, rest := splitSubject(gaps[i])
		if subject != "" {
			topic = r.expand(subject)
			measured = ""
			// "Its length" is the length of the last subject.
			if bare := strings.Trim(topic, " ,"); measure().FindString(bare) == bare {
				topic = r.subject + " " + bare
			}
			r.subject = strings.TrimSpace(measure().ReplaceAllString(topic, ""))
		}
		if found := measure().FindString(rest); found != "" && (topic != "" || len(strings.TrimSpace(rest)) < 16) {
			measured = found
		}
		for _, fact := range r.facts[[]rune(mark)[0]] {
			about := topic
			switch {
			case fact.Kind.isLayout() || reference().MatchString(fact.About) || r.texts[[]rune(mark)[0]] != "":
				about = ""
			case topic == "" && (gives().MatchString(c.text) || givenValue().MatchString(c.text)):
				about = r.modified(strings.Join(gaps[i+1:], ""))
			case topic == "" && fact.Kind == Distinct && fact.About != "":
				about = r.expand(gaps[0])
			case topic == "":
				about = cmp.Or(strings.TrimSpace(r.expand(gaps[0])), c.host, r.subject)
			}
			if about != "" && fact.Kind.IsComparison() || topic == "" && measured != "" && r.texts[[]rune(mark)[0]] == "" {
				about += " " + measured
			}
			fact.About = strings.Join(strings.Fields(about+" "+fact.About), " ")
			fact.Sentence = r.sentence
			// "0 is even" defines a word.
			if fact.Kind != Remainder || !constant().MatchString(fact.About) {
				facts = append(facts, fact)
			}
		}
	}
	return facts
}

var modifiedNames = pattern(`^[^,]*?({name}(?:(?:, ?|[과와] | | and ){name})*)(?:[과와이가,. ]|$)`)

// modified returns the names that follow an attribute, as in "자연수 N과 M", or else all the words.
func (r *reader) modified(text string) string {
	if match := modifiedNames().FindStringSubmatch(text); match != nil {
		text = match[1]
	}
	return r.expand(gives().ReplaceAllString(text, ""))
}

// symbols reads a legend, such as "0은 빈 칸, 1은 벽이다".
func (r *reader) symbols(text string) (facts []Fact) {
	for _, match := range legend().FindAllStringSubmatch(text, -1) {
		for group, found := range match[1:] {
			symbol := r.expand(found)
			if found == "" || r.names[symbol] || nameMark().MatchString(found) && len(symbol) > 1 {
				continue
			}
			// "첫 번째 수는 0이다" is no legend.
			if group == 1 && position().MatchString(text) {
				return nil
			}
			meaning := text
			for piece := range strings.SplitSeq(text, ",") {
				if strings.Contains(piece, found) && hangul().MatchString(piece) {
					meaning = piece
				}
			}
			facts = append(facts, Fact{Kind: Symbol, About: r.expand(meaning), Value: unquote(symbol), Sentence: r.sentence})
		}
	}
	return facts
}
