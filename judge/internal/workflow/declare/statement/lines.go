package statement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

func (k Kind) isLayout() bool {
	return slices.Contains([]Kind{oneLine, rows, eachRow, lastRow, items, eachTest, spaced, nothing}, k)
}

var nextLine = pattern(`^(?:이어서|그 ?다음|다음으로|그 ?후|이후|Then)`)

// readLines reports whether a clause says what lines hold, and adds that to Lines.
func (r *reader) readLines(text string, facts []Fact) bool {
	starts := slices.ContainsFunc(facts, func(f Fact) bool { return f.Kind == oneLine || f.Kind == rows || f.Kind == lastRow })
	if !starts && slices.ContainsFunc(facts, func(f Fact) bool { return f.Kind == Endless }) && !nameMark().MatchString(text) {
		return true
	}
	if !starts && !gives().MatchString(text) && !namesValues().MatchString(text) {
		r.inTest = r.inTest || slices.ContainsFunc(facts, func(f Fact) bool { return f.Kind == eachTest })
		return false
	}
	// A clause may tell of several lines: "첫째 줄에 n이, 둘째 줄에 k가 주어진다".
	var line Line
	var started, perRow bool
	from := 0
	for _, at := range phraseMark().FindAllStringIndex(text, -1) {
		fact := append(r.facts[[]rune(text[at[0]:at[1]])[0]], Fact{})[0]
		if fact.Kind == oneLine || fact.Kind == rows || fact.Kind == lastRow {
			if started && hasContent().MatchString(text[from:at[0]]) {
				r.addLine(line, text[from:at[0]], true)
				line = Line{}
			}
			if started {
				from = at[0]
			}
			started = true
		}
		switch fact.Kind {
		case rows:
			line.Rows = fact.Value
		case lastRow:
			line.Rows = rowsBetween(fact.About, fact.Value)
		case eachRow:
			perRow = true
		case items:
			line.Items = fact.Value
		case spaced:
			line.Spaced = true
		case eachTest:
			r.inTest = true
		}
	}
	last := len(r.Lines) - 1
	started = started || nextLine().MatchString(text) && !strings.Contains(r.sentence, "첫 수") || last >= 0 && r.Lines[last].Rows == "" && (perRow || r.inTest != r.Lines[last].InTest)
	if perRow {
		line.Rows = cmp.Or(line.Rows, Unstated)
	}
	r.addLine(line, text[from:], started)
	return started
}

var (
	hasContent = pattern(`{name}|[가-힣][이가],? |[가-힣], *$`)
	preamble   = pattern(`입력은 여러|표준 ?입력|(?:다음|아래) 정보|테스트 ?(?:케이스|데이터)들?로|^ *(?:그 ?다음에는 )? *테스트 ?케이스가|(?:줄|행)로 (?:이루어|구성)|(?i:(?:several|multiple) test|input consists)`)
	// namesValues is a clause such as "방법은 i j로 나타낸다".
	namesValues = pattern(`{name},? {name}(?:으?로|의 형태|와 같은)`)
	// ifThen comes before a symbol, as in "친구이면 Y".
	ifThen         = pattern(`(?:[가-힣]면|경우에?는?),? $`)
	acronym        = pattern(`^[A-Z]{3,} [가-힣]{2}`)
	announcesTests = pattern(`^[^,]*{phrase} ?테스트 ?(?:케이스|데이터)(?:가 (?:차례로 )?주어|로 )`)
	series         = pattern(`\[1\.\.(.*)\]`)
)

// addLine starts a line, or adds a clause to the last one.
func (r *reader) addLine(line Line, text string, isNew bool) {
	words := r.expand(text)
	from := 0
	for _, at := range valueName().FindAllStringSubmatchIndex(phraseMark().ReplaceAllString(text, "   "), -1) {
		full := r.expand(text[at[2]:at[3]])
		name, _, _ := strings.Cut(full, "[")
		if match := series().FindStringSubmatch(full); match != nil {
			line.Items = match[1]
		}
		if !r.names[name] && !ifThen().MatchString(text[:at[2]]) && !acronym().MatchString(r.expand(text[at[2]:])) && !strings.Contains(words, "["+name+"]") && !strings.Contains(name, "(") {
			line.Values = append(line.Values, Value{Name: name, Words: r.expand(text[from:at[2]])})
			from = at[3]
		}
	}
	line.Values = slices.CompactFunc(line.Values, func(a, b Value) bool { return a.Name == b.Name })
	if len(line.Values) == 0 && announcesTests().MatchString(text) && line.Items != "" && len(r.Lines) <= 1 {
		r.keep([]Fact{{Kind: Endless, Weak: true, Sentence: r.sentence}})
		return
	}
	isEmpty := len(line.Values) == 0 && line.Rows == "" && line.Items == "" && len(Nouns(gives().ReplaceAllString(words, ""))) == 0
	if len(line.Values) == 0 && preamble().MatchString(words) && (line.Rows == "" && line.Items == "" || len(r.Lines) == 0) || isEmpty && r.inTest && !hasContent().MatchString(text) {
		return
	}
	// "각 테스트 케이스마다 정보가 주어진다" only announces the lines.
	if last := len(r.Lines) - 1; isNew && last >= 0 && r.announced && len(r.Lines[last].Values) == 0 {
		r.Lines = r.Lines[:last]
	}
	if isNew || len(r.Lines) == 0 {
		r.announced = r.inTest && line.Rows == "" && !strings.Contains(r.sentence, "줄") && hangul().MatchString(text)
		r.Lines = append(r.Lines, Line{Rows: line.Rows, InTest: r.inTest, Sentence: r.sentence})
	}
	last := &r.Lines[len(r.Lines)-1]
	last.Words += words + " "
	last.Spaced = last.Spaced || line.Spaced
	last.Items = cmp.Or(last.Items, line.Items)
	if len(last.Values) == 0 {
		last.Values = line.Values
		for _, value := range line.Values {
			r.names[value.Name] = true
		}
	}
}

// rowsBetween counts the lines from the first to the last, which may be "N+1".
func rowsBetween(first, last string) string {
	name, added, _ := strings.Cut(last, "+")
	from, err := strconv.Atoi(first)
	if err != nil {
		return Unstated
	}
	if to, err := strconv.Atoi(last); err == nil {
		return strconv.Itoa(to - from + 1)
	}
	if cmp.Or(added, "0") == strconv.Itoa(from-1) {
		return name
	}
	return Unstated
}
