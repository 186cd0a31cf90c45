package statement

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	// middle is a term between two signs that is more than a name: "N, M" or "초기 연료".
	middle     = pattern(`((?:\d|{formula}) ?[≤<≥>] ?)([^≤<≥>=≠()\d.;\x{E400}-\x{E7FF}]{2,40}?)( ?{sign})|(= ?)([가-힣 ]+)({sign})`)
	chain      = pattern(`(?:(?:{name}, ?)+(?:{name}|{formula})|{number})(?: ?{sign} ?{number})+`)
	openChain  = pattern(`^ ?{sign}`)
	sign       = pattern(` ?{sign} ?`)
	chainSigns = map[string]Kind{"≤": AtMost, "<": Below, "≥": AtLeast, ">": Above, "=": Equal, "≠": Unequal}
	constant   = pattern(`^[\d^*/+().-]+$`)
)

// markChains reads comparisons such as "1 ≤ M ≤ N ≤ 8", as a fact for each two terms.
func (r *reader) markChains(text, host string) string {
	if openChain().MatchString(text) {
		text = r.add(firstName, uniform(host)) + text
	}
	text = middle().replace(text, func(match []string) string {
		term := match[2] + match[5]
		if clauseEnd().MatchString(term) {
			return match[0]
		}
		return match[1] + match[4] + r.add(firstName, strings.TrimSpace(r.expand(term))) + match[3] + match[6]
	})
	return chain().ReplaceAllStringFunc(text, func(found string) string {
		terms := sign().Split(r.expand(found), -1)
		var between []Kind
		for _, written := range sign().FindAllString(r.expand(found), -1) {
			between = append(between, chainSigns[strings.TrimSpace(written)])
		}
		var facts []Fact
		for i := range between {
			for j := i; j < len(between) && j < i+longestChain && isOneWay(between[i:j+1]); j++ {
				// Of "1 ≤ u < v ≤ N" both u and v get the range 1..N.
				fact := Fact{Kind: orElse(between[j], between[i:j+1]), About: terms[i], Value: terms[j+1], Weak: j > i}
				if constant().MatchString(fact.About) || strings.Contains(fact.Value, ", ") && !strings.Contains(fact.Value, "(") || hangul().MatchString(fact.Value) {
					fact = Fact{Kind: orElse(between[i], between[i:j+1]).Flipped(), About: terms[j+1], Value: terms[i], Weak: j > i}
				}
				if !constant().MatchString(fact.About) {
					facts = append(facts, fact)
				}
			}
		}
		mark := r.markFacts(facts)
		r.texts[[]rune(mark)[0]] = found
		return mark
	})
}

const longestChain = 8

// isOneWay reports whether signs in a row let their first and last terms be compared.
func isOneWay(signs []Kind) bool {
	all := fmt.Sprint(signs)
	return len(signs) == 1 || !strings.Contains(all, "!") && (!strings.Contains(all, "<") || !strings.Contains(all, ">"))
}

// orElse is sign, unless that is Equal and another of the signs is not.
func orElse(sign Kind, signs []Kind) Kind {
	if i := slices.IndexFunc(signs, func(k Kind) bool { return k != Equal }); sign == Equal && i >= 0 {
		return signs[i]
	}
	return sign
}

var (
	listedValue = pattern(`{value}(?: ?~ ?{value})?`)
	classes     = []struct {
		words []string
		chars string
	}{
		{[]string{"소문자", "lower", "small"}, "a-z"},
		{[]string{"대문자", "대소문자", "대/소문자", "upper", "capital"}, "A-Z"},
		{[]string{"숫자", "digit"}, "0-9"},
		{[]string{"공백", "띄어쓰기", "space"}, " "},
	}
	oneLess        = pattern(`\^\((\d{1,2})-1\)`)
	pair           = pattern(`({number}), ?({number})`)
	introducesList = pattern(`^(?:알파벳 |영어 |영문 )?(?:[대소]문자|숫자) {value}`)
	lettersAnd     = pattern(`(?:알파벳|영문자)[과와,] `)
	anyLetter      = pattern(`알파벳|영[어문]|letter`)
)

// valueOf brings the words that a phrase caught to the form that its kind has.
func (r *reader) valueOf(kind Kind, text string) string {
	var list []string
	switch kind {
	case Columns:
		for column := range strings.SplitSeq(text, ",") {
			list = append(list, unquote(strings.TrimSpace(r.expand(column))))
		}
	case Cells:
		value, cells, _ := strings.Cut(text, " (")
		list = []string{unquote(r.expand(value))}
		for _, cell := range pair().FindAllStringSubmatch(cells, -1) {
			list = append(list, r.expand("["+cell[1]+"]["+cell[2]+"]"))
		}
	case Alphabet, Choice, Once, Present:
		for _, found := range listedValue().FindAllString(text, -1) {
			first, last, isRange := strings.Cut(found, "~")
			value := unquote(r.expand(strings.TrimSpace(first)))
			if isRange {
				value += "-" + unquote(r.expand(strings.TrimSpace(last)))
			}
			if kind != Alphabet || isRange || utf8.RuneCountInString(value) == 1 {
				list = append(list, value)
			}
		}
		if kind == Alphabet {
			list = append(list, classesIn(text, len(list) > 0)...)
		}
	default:
		return oneLess().replace(unquote(r.expand(text)), func(match []string) string {
			exponent, _ := strconv.Atoi(match[1]) // The pattern makes it a number.
			return "^" + strconv.Itoa(exponent-1)
		})
	}
	return strings.Join(list, "\n")
}

// classesIn returns the ranges that text names. Beside a list, "숫자" and "알파벳" only introduce it.
func classesIn(text string, hasList bool) (ranges []string) {
	for _, class := range classes {
		if slices.ContainsFunc(class.words, func(w string) bool { return strings.Contains(text, w) }) {
			ranges = append(ranges, class.chars)
		}
	}
	if introducesList().MatchString(text) {
		return nil
	}
	if (!hasList || lettersAnd().MatchString(text)) && anyLetter().MatchString(text) && !slices.Contains(ranges, "a-z") && !slices.Contains(ranges, "A-Z") {
		ranges = append(ranges, "a-z", "A-Z")
	}
	return ranges
}

func unquote(text string) string {
	if len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}
