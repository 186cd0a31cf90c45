package statement

import (
	"strings"
)

var (
	legend    = pattern(`(?:^|[ ,(])({value})(?:[은는]|이?라?면|인 경우| ?:| (?:is|means|denotes|for))|(?:[은는면:]|경우에?|[쪽색칸]이) ({value})(?:[ ,.]|[이가] 주어|으?로|이?[다고며라]|입니다|$)|({literal})[과와] ({literal})|(?:^|, )({literal})[이가] [가-힣 ]+(?:상태|칸|곳|벽)(?:이|,)`)
	position  = pattern(`첫|처음|마지막|번째|가장|맨 `)
	ofLiteral = pattern(`^{literal}(?:[은는]| ?:) `)
	// negatedModifier only describes, in a legend: "0은 벽이 없는 칸".
	negatedModifier = pattern(`(?:아무것도 )?(?:존재하지 )?않[는았]?다[면고]|아니면|없다[는면]|(?:없는|않는|않은) (?:벽|땅|곳|칸|부분|자리|공간|경우|영역|것|길|[가-힣]+색)|있는 자리|다른 칸|없[음으다]{end}`)
)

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

// isLegend reports whether a clause with some symbols does no more than tell their meanings.
func isLegend(text string, symbols int) bool {
	if symbols == 1 && !ofLiteral().MatchString(text) && !explains().MatchString(text) && !strings.Contains(text, "표시") {
		return false
	}
	return !restricts().MatchString(negatedModifier().ReplaceAllString(text, "")) && !permits().MatchString(text)
}
