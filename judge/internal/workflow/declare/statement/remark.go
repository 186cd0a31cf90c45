package statement

import (
	"slices"
)

var (
	negation = pattern(`않|없|아닌`)
	// aboutFormat matches a clause that says nothing of the values.
	aboutFormat = pattern(`표준 ?입력|標準入力|입력으로 주어진 순서대로|^Output |^(?:입력[은을]|{phrase}) ?(?:총 |모두 )?(?:\d+|한|여러|몇 개의) ?줄(?:들?로 (?:이루어|구성)|이)|^[^,]*(?:다음|아래)[과와] 같(?:다|습니다){stop}|` +
		`사이(?:에는|에|는) ?(?:하나씩?의? |한 개의 )?(?:빈 ?칸|공백)[이은] (?:하나|한 칸|한 개)?(?:씩| 이상)? ?(?:있|없|존재|주어)|^(?:[이그] (?:줄|입력|경우)|마지막의? [^ ]+)[은는에] .*(?:처리|계산|출력|포함)[하되]지 않|^{value}[은는에] .*(?:처리|출력|해독)하지 않|다음을 만족|^그 ?외[에의] (?:다른 )?문자는|(?:문제|위)에서 설명한 (?:문자|기호)|^한 줄이|^그림 ?\d+$|` +
		`^(?:There are|The input (?:has|consists of)) \d+ lines|read from standard input|^There is only 1 input line|^빈 (?:줄|문자열)은 주어지지 않`)
	// aboutTask ends a clause that gives advice, or tells what the program is to do.
	aboutTask = pattern(`(?:[유주]의(?:하|한|해|합|바)|라고 하자|단위는 |고려가 필요|생각하면 쉽|정해져 ?있지 않|(?:구하|알아내|출력하|계산하|하도록 하|오도록 하)면 [된됩]|무시[합한]|(?:처리|삭제|앞쪽에 위치)[합한]|정의[합한]|간주[합한]|[을를] (?:사용|선언)하[시세])[가-힣 ]*{stop}`)
	provable  = pattern(`증명[될할] 수 있{end}{stop}`)
	// explains ends a sentence that spells out what a line means.
	explains = pattern(`(?:[다라]는 (?:뜻|의미|것|말)|[음함됨임것][을] (?:의미|뜻|나타[내낸냅]))[가-힣 ]*{stop}|[을를] (?:의미|뜻)[한합]{end}{stop}`)
	// insists finds what makes a rule even of such a sentence.
	insists = pattern(`항상|반드시|보장|언제나|무조건|경우는 없|주어지지|유일|최대|최소|(?i:always|guarantee|never)`)
	// relates tells of a row by its values, as in "A번 과목이 B번 과목의 선수과목이다".
	relates = pattern(`{name}[번집].*{name}[번집]|^{name}[과와] {name}도 `)
	// consequence follows from what stands before it.
	consequence = pattern(`(?:기? ?때문에|이?므로),? .*`)
	restatement = pattern(`^(?:즉|따라서)[, ]`)
	// mayPromise finds what a rule of the story would not have.
	mayPromise = pattern(`주어|입력|경우|존재|항상|반드시|언제나|보장|모든|모두|서로|각|적어도|없|않|아[니닙]|있습|있다|\d|{sign}`)
	obligation = pattern(`(?:[가-힣]해|들어|어|아|겨)야 ?(?:합니다|한다){stop}`)
	hasObject  = pattern(`[가-힣][을를] (?:[가-힣]+ )*(?:[가-힣]+니다|수 없습니다){stop}`)
	// isState finds a verb that tells how things are, though it takes an object.
	isState = pattern(`만족|정렬|되어야|이어야|있어야|같아야|달라야|갖|가[지집져]|포함|이[루룹뤄]|형성|만[듭들][^어]|가정|넘|사용합|담|있습|않|존재|주어|입력`)
)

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

// isBesideThePoint reports whether a sentence among a function's constraints is a
// rule of the story: it promises nothing, and speaks of no parameter nor of what one stands for.
func (r *reader) isBesideThePoint(sentence string) bool {
	if !r.isFunction || !hangul().MatchString(sentence) || mayPromise().MatchString(sentence) || len(r.facts) > 0 {
		return false
	}
	isKnown := func(noun string) bool { return r.nouns[noun] }
	return !word().MatchString(sentence) && !slices.ContainsFunc(Nouns(sentence), isKnown)
}

func (r *reader) noteNouns(words string) {
	for _, noun := range Nouns(words) {
		r.nouns[noun] = true
	}
}

// isDefinition reports whether a clause only says what a value, or a row, stands for.
func isDefinition(text string) bool {
	if relates().MatchString(text) {
		return !restricts().MatchString(text)
	}
	return defines().MatchString(text) && ofName().MatchString(text) && !restricts().MatchString(negation().ReplaceAllString(text, "")) && !hasUnknownModifier(text)
}
