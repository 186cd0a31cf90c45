package statement

import (
	"slices"
	"unicode/utf8"
)

var (
	// qualified finds the word before a type, which may narrow it: "서로소인 두 자연수", "a prime number".
	qualified = pattern(`([가-힣]+) (?:(?:{phrase}|한|하나의) ?)*(?:정수|자연수|숫자|문자열|수열|배열|단어|수)(?:[ ,가이를을들]|$)|([A-Za-z-]+) (?:{phrase} ?)*(?:integers?|numbers?|strings?|words?)\b|(?:^| )([가-힣]+수) ?{name}`)
	// neutral are those that do not: they only tie the value to the story.
	neutral = pattern(`^(?:(?:나타[내낸난]|의미하|뜻하|표현[하한]|해당하|이루|구성하|포함[되된될]|들어[가갈올오]|나[오올]|주어[지진질]|입력[되된될한받]|적[힌은어혀]|쓰[인여]|쓴|담[긴은]|[가-힣]*있|하는|한$|큰$|저장|제공|알리|불리언|원하|[가-힣]*야하|경과|외[치운]|말한|만든|이[루뤄]어?진|싶|받|말하|부르|좋아하|고른|찾|사용[할한]|구분된|필요한|가진|가지|모든|어떤|또는|다른|차원|[가-힣]*(?:개수|길이|크기|값|위치|시간|번호|수)인)[가-힣]*|` +
		`(?i:the|an?|single|one|of|each|all|these|both|and|or|are|is|total|whole|input|contains?|containing|with|has|given|first|second|third|last|next|this|that|be|following|starting)|` +
		`[가-힣]*(?:정|자연|[개갯]|[횟회]|점|일|차|학생|선|등|인구|함|대|가짓|자릿|변|액|회원|지|계|마[릿리]|층|칸|인원|개체|사람|10진|철)수)$`)
	attribute  = pattern(`({phrase}) ?인`)
	verbEnding = pattern(`(?:하|되|있|없|않|지|나|내|루|갖|읽|오|르|치|리|우|맞|이|가|추)는$|(?:같|작|많|적|짧|높|낮|좋|섞|않|넓)은$`)
	nounEnding = pattern(`(?:간|선|원|칸|판|번|면|전|만|엔|단|순|분|년|건|인원|라면|버튼|사진|패턴)$`)
)

// hasUnknownModifier reports whether a word that no phrase has taken narrows a value's type.
func hasUnknownModifier(text string) bool {
	if relative().MatchString(text) && !describing().MatchString(text) {
		return true
	}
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

var someItems = pattern(`첫|처음|마지막|\d번째|맨 |이웃|인접|연속|양 끝|(?i:\b(?:first|last|adjacent|neighbou?r\w*|consecutive)\b)`)

// isOfSomeItems reports whether a rule of a whole list is said of only some of its items.
func isOfSomeItems(fact Fact) bool {
	return (fact.Kind == Distinct || fact.Kind == Order) && someItems().MatchString(fact.About)
}

var (
	relative   = pattern(`\b(?:integer|number|string)s?(?: {name})?,? (?:that|which|whose) `)
	describing = pattern(`\b(?:that|which) (?:represent|denot|indicat|describ|determin|show|giv|(?:is|are) (?:the|{phrase}))`)
	// manner finds the words between what is given and its verb: "무게가 번갈아 주어진다".
	manner = pattern(`^.*(?:[가-힣]|(?:{name}|{phrase}|{formula}) ?)[이가] (.*)(?:주어[지진집]|입력[되된됩]|들어[오온옵])`)
	// usualManner has those that say nothing of the values.
	usualManner = pattern(`^(?:.*순서대?로|[ ,.]|{phrase}|{name}|{formula}|\d+|[가-힣]+ 단위|먼저|만큼|값|공백|차례대?로|각각?|하나씩?|한 ?[가-힣]{1,2}씩?|모두|총|함께|연속해서|[씩로의과와에]|으로|걸쳐서?|입력|정수|숫자|자연수|문자열?|형태|형식|순으로|순서로|` +
		`(?:제일 |가장 |맨 )?(?:왼쪽|오른쪽|[위윗]|앞|뒤|아래|처음|첫|번째?|[행열일])[가-힣]*(?: [가-힣]+)??(?:부터|까지)|사이에|두고|(?:구분|분리|표현)[가-힣]*|행렬|다음|줄|개|쌍)*$`)
)

// hasUnknownManner reports whether values are given in a way that no phrase has taken.
func hasUnknownManner(text string) bool {
	match := manner().FindStringSubmatch(text)
	return match != nil && !usualManner().MatchString(match[1])
}
