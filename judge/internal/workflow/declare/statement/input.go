package statement

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	// restricts finds words that limit the input in a way that no phrase has caught.
	restricts = pattern(`항상|반드시|보장|가정|언제나|무조건|않|없|아니|아닌 |안 된|만 (?:주어|입력|존재|있|들어|나[오온옵]|등장)|뿐|유일|적어도|(?:^| )서로|다른|다르|같[은다고으습]|동일|중복|` +
		`정렬[되된]|증가[하한]|감소[하한]|소수|약수|제곱|실수|진수|진법(?:[^ ]| [가-힣\d])|자리|사이클|대칭|올바른|유효|가능한|회문|팰린드롬|괄호|수식|서로소|명령|이상|이하|미만|초과|보다|꼴|` +
		`(?:가까운|먼|작은|큰|빠른|이른|높은|낮은|많은|적은|시간|사전|크기|무게|길이|키|값) ?순[서으]|(?:^| )합[이은] |피보나치|콤마|쉼표|{quoted}으?로 구분|[:/][을를] 사이|제외[한합]니?다|것부터|마찬가지이|번째 문자는|이진|삼각형의 정보|음의 정수|산 모양|섞[은어인]|{sign}|\\[a-z]|` +
		`(?i:\b(?:always|guarantee\w*|assume\w*|never|not?|only|exactly|least|most|same|equal|sorted|increasing|decreasing|prime|real|decimal|binary|valid|such that|sum|fits?|divisible|multiple|non-?zero|negative|strictly|ascending|descending|power of|even|odd)\b)`)
	// defines ends a clause that only says what a value means.
	defines = pattern(`(?:의미|뜻|나타[내낸냅]|말[한합]|가리[키킨]|표[시기][하한합]|연산이|경우이|것이|매겨|구분[하한합되된됩]){end}(?: ?있{end})?{stop}|` +
		`(?:의|번째|[는한된할은]) (?:[가-힣]+ )?(?:개수|번호|길이|크기|시간|시각|높이|무게|비용|가격|금액|점수|정보|이름|배열|위치|좌표|거리|횟수|양|방향|기록|값|상태|색|종류|메시지|가중치|너비|용량|나이)(?:이?다|입니다|이고|이며){stop}|` +
		`배열로,$|(?:의|번째|적힌) (?:수|숫자|원소|문자)(?:이다|입니다|이고|이며){stop}|양방향|단방향|\b(?:denot|represent|indicat|describ|mean)(?:es?|s|ing)?\b|\bthe number of\b`)
	// permits ends a clause that widens what the input may be.
	permits = pattern(`(?:수도|(?:같을|다를|아닐|있을|없을|주어질|나올|나타날|들어올|등장할|존재할|동일할|중복될|포함될|넘어갈|시작할|끝날|겹칠|[일될]) 수) 있{end}{stop}|(?:고려|생각|구분|구별|신경 ?쓰)(?:을 )?하?지 않{end}{stop}|문자로 취급|경우도 (?:있|존재){end}{stop}|(?:않을|않아도|않으셔도) {end}(?: 있{end})?{stop}|\b(?:may|can|might)\b`)
	// forbids undoes that: "no two may be equal".
	forbids = pattern(`만 |(?i:\b(?:no|not|never|only)\b)`)
	// mayRepeat finds a permission for values to be equal.
	mayRepeat = pattern(`같|중복|여러 ?[번개]|동일|겹칠`)
	// namesItem matches a clause such as "i번째 수는 집의 높이이다".
	namesItem = pattern(`(?:번째|{name}번) [^,]*[은는] .*(?:이다|입니다|이고|이며){stop}`)
	ofName    = pattern(`^{name}[은는] `)
	// numbers are the words that go with a numbering, and add nothing to it.
	numbers = pattern(`^[^,]*{phrase}[가-힣 ]*(?:번호|매겨|붙어|부여|표현|표시)[가-힣 ]*{stop}`)
	// fillers are the words that may stand between the phrases of a clause.
	fillers = pattern(`^(?:.*(?:의미하는|나타내는|뜻하는|담긴|담은|들어 ?있는) )?(?:[ ,.:;()]|{phrase}|{name}|\d차원|이?[고며다]|입니다|[인의은는이가를을로에]|으로|인데|모두|전부|둘 다|각각?|항상|언제나|반드시|그리고|또한|임의의|총|정수형|된|` +
		`정수|숫자|수|값|배열|리스트|문자열|단어|원소|길이|크기|절[댓대]값|범위|형태|형식|하나|들|여야 (?:하며|한다|합니다)|이?여야|임이 보장{end}|이?라고|가정{end}|생각해도|좋다|로서|만|꼴|(?:주어|담겨|들어|만족|이루어|구성|사용|입력|가[지진집]|갖|있|존재){end}|` +
		`(?i:\b(?:and|are|is|will|be|an?|all|the|each|of|where|integers?|numbers?|strings?|values?|characters|long|both|in|range|inclusive|satisf\w+)\b))*$`)
	bareNumber = pattern(`(?:\d+|{quoted})(?:[^번행열차\d]|$)`)
	// labels are numbers that name something of the story.
	labels      = pattern(`\d+ ?(?:[권년월일층등위장명]|라운드|진수|단계|학년|세트)`)
	symbolCount = pattern(`^{literal}의 개수`)
	negative    = pattern(`(?:^| )-\d`)
	supposes    = pattern(`{phrase} ?(?:인 경우|일 때|이?라?면 )`)
	totalLines  = pattern(`^입력은 (?:총 |모두 )?(\d+) ?줄`)
	givesFirst  = pattern(`주어지(?:고|며|는데)`)
)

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
	case len(facts) == 0 && !insists().MatchString(c.text) && isDefinition(c.text):
		r.keep([]Fact{{Kind: Meaning, About: r.expand(subject), Value: r.expand(c.text), Sentence: r.sentence}})
		return true
	case bounded && supposes().MatchString(c.text):
		return false
	case hasUnknownModifier(c.text), hasUnknownManner(c.text), slices.ContainsFunc(said, isOfSomeItems):
		return false
	case r.isFilled(c.text) && (len(said) > 0 || !nameMark().MatchString(rest) && !restricts().MatchString(strings.ReplaceAll(rest, "항상", ""))):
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

func (r *reader) keep(facts []Fact) {
	for _, fact := range facts {
		fact.Line = len(r.Lines) - 1
		r.Facts = append(r.Facts, fact)
	}
}
