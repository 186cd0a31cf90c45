package statement

import (
	"slices"
	"strings"
)

// Sense is something that a description, such as "정점의 개수", can be asked about.
type Sense func() *matcher

// In reports whether the words have this sense.
func (s Sense) In(words string) bool { return s().MatchString(strings.TrimSpace(words)) }

// The senses of a subject, or of what describes a value.
var (
	// Count is how many there are of something.
	Count Sense = pattern(`(?:[개갯]수|(?:[^열]|^)의 (?:수|숫자)|[^ 든각이두는그한된세힌진인은할른의긴] 수|대수| (?:개|명|편|대|마리|장))(?:[를을인] (?:나타내는|의미하는|뜻하는))?(?: (?:정수|자연수))? *(?: (?:개|명|편|대|마리|장))?$|\b(?:number of|count)\b`)
	// Length is that of a string or a list.
	Length Sense = pattern(`(?:길이|크기|length| 글자| 자리?)(?: (?:글자|자리?|개))?$|글자의? 수|자릿수|삼각형의 높이`)
	// Size is that of a grid or a list.
	Size Sense = pattern(`크기|가로|세로|너비|높이|길이|[행열]의|\b(?:size|width|height|rows|columns|length)\b`)
	// Width and Height tell the two sizes of a grid apart.
	Width  Sense = pattern(`가로|너비|(?:^| )열|\b(?:width|columns)\b`)
	Height Sense = pattern(`세로|(?:^| )행(?:의|과| |$)|\b(?:height|rows)\b`)
	Grid   Sense = pattern(`지도|격자|보드|맵|상태|미로|배열|행렬|판|그림|칸|\b(?:grid|board|map|matrix)\b`)
	// Triangle is a grid whose rows grow.
	Triangle  Sense = pattern(`삼각형|triangle`)
	Magnitude Sense = pattern(`절[댓대]값|absolute value`)
	Total     Sense = pattern(`(?:^|[^집조])합$|총합|\bsum of\b`)
	// Derived is a quantity that is worked out from the input, and not in it.
	Derived Sense = pattern(`(?:합|차|차이|곱|답|결과|결[과괏]값|깊이|최[댓솟대소]값|종류|넓이)(?: \S)?$|(?:^| )정답|return|answer|result`)
	// Product is one whose bounds are not those of its parts.
	Product Sense = pattern(`(?:^| )(?:곱|차|차이|평균|종류)(?: \S)?$|\b(?:product|difference|average)\b`)
	// Vertex is the number of one of the things that the input counts.
	Vertex Sense = pattern(`번호|정점|노드|\b(?:vertex|vertices|nodes?)\b`)
	Point  Sense = pattern(`(?:^| )(?:점(?:[^수]|$)|좌표)|\bpoints?\b`)
	// Character is one of a string.
	Character Sense = pattern(`알파벳|문자(?:[^열]|$)|글자|\b(?:letters?|characters?)\b`)
	String    Sense = pattern(`문자열|단어|이름|문장|\b(?:strings?|words?|names?)\b`)
	// Sentence is a string that may have spaces.
	Sentence Sense = pattern(`문자열[이은] |문장|\bsentence`)
	// Landmark is a cell of which a grid mostly has just one.
	Landmark Sense = pattern(`시작|출발|도착|현재|처음|초기|목표|목적|\b(?:start|goal|target)`)
	// Inhabitant is a cell of which a grid may have a fixed number.
	Inhabitant Sense = pattern(`출구|입구|(?:의|있는) 위치|있는 공간|\bexit`)
	// Digits are what a string of numbers is made of.
	Digits Sense = pattern(`숫자|\bdigits?\b`)
	// Largest is the maximum of a list.
	Largest Sense = pattern(`최댓값$`)
	// Span is a pair of which the first is not after the second.
	Span Sense = pattern(`구간|범위|질문|부터 \S+까지|시작\S* ?(?:시간|시각|날짜|점|위치).*(?:끝|종료)|\b(?:range|interval|segment)`)
	// Every is a subject that leaves no value out.
	Every Sense = pattern(`모든|입력으로|입력되는|\b(?i:all)\b`)
	// List is a value that is several.
	List Sense = pattern(`수열|배열|리스트|들이|\b(?:array|sequence|list)\b`)
	// InOrder says that a line has a value for each of some things.
	InOrder Sense = pattern(`각|순서대로|차례`)
	// Distance is what a square table has 0 of on its diagonal.
	Distance Sense = pattern(`간의? |사이의|인접|거리|\b(?:distance|adjacen)`)
	// Parent is the end of an edge that has a direction in a tree.
	Parent Sense = pattern(`부모|자식|\b(?:parent|child)`)
	Tests  Sense = pattern(`테스트|케이스|데이터의 (?:수|개수)|(?i:test|\bcases?\b|data ?set)`)
	// Place is a value that tells where or which, of which no two are mostly alike.
	Place Sense = pattern(`위치|좌표|번호|\b(?:position|coordinate|location)`)
	// Query is a value that asks about others, and so may well come twice.
	Query Sense = pattern(`질문|질의|쿼리|명령|연산|방문|순서[^대]|\bquer`)
	// Amount is a value that measures something, and so is not the number of a thing.
	Amount Sense = pattern(`비용|시간|길이|거리|가중치|무게|높이|가격|점수|크기|용량|개수`)
	Time   Sense = pattern(`시간|시각|\btime`)
	Set    Sense = pattern(`집합|\bset\b`)
	// Link is an edge of a graph.
	Link Sense = pattern(`간선|관계|연결|\bedge`)
	// Number is a subject that is any of a list's values.
	Number Sense = pattern(`^[, ]*(?:각각의|각|모든|적혀 ?있는|적힌|주어지는) (?:수|정수|숫자|값|원소)들?$`)
	// Both are the two numbers of a line.
	Both Sense = pattern(`^(?:두|2개의) (?:수|정수|자연수)`)
	// Each is a subject that speaks of several things one by one.
	Each Sense = pattern(`각각|모두`)
)

var (
	noun     = pattern(`[가-힣]+|[A-Za-z]{3,}`)
	particle = pattern(`(?:들)?(?:에서|에는|으로|[의은는이가을를에와과별로])?$`)
	verb     = pattern(`^(?:주어|입력|들어|나타|의미|뜻하|순서|하나씩|사이|두고)`)
	synonyms = strings.NewReplacer("시점", "시간", "시각", "시간")
	// vague words tell no value from another.
	vague = strings.Fields(`수 정수 자연수 숫자 값 원소 요소 각 각각 모든 모두 이 그 두 입력 주어지 주어진 주어진다 주어집니다 주어지고 주어지며 입력되 있 들어있 들어 담긴 담은
		개 명 편 자 글자 개수 갯수 길 길이 크기 범위 절댓값 절대값 배열 문자열 번째 나타내 의미하 하나 총 전체 여기 줄 차례 차례대 순서대 이루고 적혀있 쓰여
		the each all are and integer integers number numbers value values element elements length absolute contains given input`)
)

// Nouns returns the telling words of a description, without their particles.
func Nouns(words string) (nouns []string) {
	for _, found := range noun().FindAllString(synonyms.Replace(strings.ToLower(words)), -1) {
		stem := particle().ReplaceAllString(found, "")
		if stem != "" && !slices.Contains(vague, found) && (!slices.Contains(vague, stem) || stem == "길") && !strings.HasPrefix(found, "길이") {
			nouns = append(nouns, strings.TrimSuffix(stem, "s"))
		}
	}
	return nouns
}

// Head returns the noun that the others of a description modify, or "".
func Head(words string) string {
	nouns := slices.DeleteFunc(Nouns(words), func(noun string) bool { return verb().MatchString(noun) })
	return strings.Join(nouns[max(0, len(nouns)-1):], "")
}

// Overlap counts the nouns of subject that description has. The last is what the
// others modify, and counts twice.
func Overlap(subject, description string) (score int) {
	nouns, known := Nouns(subject), Nouns(description)
	for i, n := range nouns {
		if slices.ContainsFunc(known, func(k string) bool {
			return k == n || len(n) > 3 && len(k) > 3 && (strings.Contains(k, n) || strings.Contains(n, k))
		}) {
			score += 1 + (i+1)/len(nouns)
		}
	}
	return score
}

var phraseStart = pattern(`.*(?:[,.\n]|때 )`)

// Descriptions returns the words that come before each of the names in story.
func Descriptions(story string, names []string) map[string]string {
	descriptions := map[string]string{}
	from := 0
	for _, at := range word().FindAllStringIndex(story, -1) {
		if name := story[at[0]:at[1]]; slices.Contains(names, name) {
			before := strings.TrimSpace(phraseStart().ReplaceAllString(story[from:at[0]], ""))
			if len(before) > len(descriptions[name]) && !strings.Contains(before, "예를") {
				descriptions[name] = before
			}
			from = at[1]
		}
	}
	return descriptions
}

var conjunction = pattern(`, ?그리고 |,|[과와] | 그리고 | and `)

// Phrases splits a description of several values into one for each.
func Phrases(words string) []string {
	return slices.DeleteFunc(conjunction().Split(words, -1), func(p string) bool { return strings.TrimSpace(p) == "" })
}

// IsMeaningOf reports whether a clause of a legend gives the symbol this meaning.
func IsMeaningOf(meaning, symbol, clause string) bool {
	squeezed := strings.NewReplacer(" ", "", `"`, "").Replace
	meaning, clause = squeezed(meaning), squeezed(clause)
	return strings.Contains(clause, symbol+"은"+meaning) || strings.Contains(clause, symbol+"는"+meaning) || strings.Contains(clause, meaning+"은"+symbol)
}
