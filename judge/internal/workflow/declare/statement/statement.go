// Package statement reads what a problem's statement, in Korean or English, says
// of its input. It knows sentences, and nothing of declarations.
//
// A sentence's notation is first made uniform. Then each phrase of the table in
// phrases.go is taken out of it, and gives facts. What is left must be plain
// words in a known kind of clause, or else the sentence is unread.
package statement

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Statement is what was understood of a statement, and what was not.
type Statement struct {
	// Lines describe the lines of the input, in order.
	Lines []Line
	Facts []Fact
	// Unread are the sentences about the input that were not understood.
	Unread []string
	// SeveralAnswers is a sentence that allows them, or a tolerance, if there is one.
	SeveralAnswers string
	// Story is the text outside the sections on input, output and examples.
	Story string
}

// Unstated is a count of which the statement only shows that there is one.
const Unstated = "?"

// Line is what a statement says of one line, or of a run of like lines.
type Line struct {
	// Rows is how many lines there are, or "" for one. Items is how many values
	// each has, if that is said. Both are expressions.
	Rows, Items string
	// Values are those that have names.
	Values []Value
	// InTest says that the line is part of each of several tests.
	InTest bool
	// Spaced says that the values are said to have spaces between them.
	Spaced          bool
	Words, Sentence string
}

// Value is a name, with the words that describe it.
type Value struct{ Name, Words string }

// Fact is one thing that a sentence says.
type Fact struct {
	Kind Kind
	// About is the subject: words, in which names are written x, x[i] and len(x).
	About string
	Value string
	// Line is the index of the last of Lines before the fact, or -1, or InStory.
	Line int
	// Weak says that the fact only fills a gap: it follows from a longer chain of
	// comparisons, or stands in the story, where a name may mean something else.
	Weak     bool
	Sentence string
}

// InStory is the Line of a fact from outside the input's section.
const InStory = -2

// Answer is the subject of a fact that bounds the answer, and not the input.
const Answer = "the answer"

// Kind is the sort of a fact.
type Kind string

// The Value of a comparison is an expression. Where a Value is a list, it has an
// item on each line.
const (
	AtLeast Kind = ">="
	AtMost  Kind = "<="
	Above   Kind = ">"
	Below   Kind = "<"
	Equal   Kind = "="
	Unequal Kind = "!="

	Remainder     Kind = "remainder" // the rest of a rule, as in "% 2 = 0"
	Alphabet      Kind = "alphabet"  // a list of characters, and of ranges such as a-z
	Choice        Kind = "choice"    // a list of all the values
	Symbol        Kind = "symbol"    // one of the values, from a legend
	Once          Kind = "once"      // a list of values that each occur exactly once
	Present       Kind = "present"   // a list of values that each occur
	Columns       Kind = "columns"   // a list of the names or descriptions of a row's items
	Meaning       Kind = "meaning"   // words that describe the subject
	Numbering     Kind = "numbering" // a list of the first and the last number that things have
	Sentinel      Kind = "sentinel"  // the value that the last line is made of
	Cells         Kind = "cells"     // a list of a value, and of the cells that hold it, as [1][n]
	Order         Kind = "order"     // "sorted" or "sorted descending"
	Distinct      Kind = "distinct"
	NoLeadingZero Kind = "no leading zero"
	SameLength    Kind = "same length"
	Permutation   Kind = "permutation"
	Tree          Kind = "tree"
	Connected     Kind = "connected"
	Divides       Kind = "divides"      // an expression that the subject is a divisor of
	PowerOf       Kind = "power of"     // the base
	Member        Kind = "member"       // the list that the subject's items are from
	Words         Kind = "words"        // spaces stand only between words, one at a time
	Repeats       Kind = "repeats"      // values may be equal
	Simple        Kind = "simple"       // no edge is a loop, or is given twice
	Rule          Kind = "rule"         // a comparison of tuples, as the declaration writes it
	FirstNumber   Kind = "first number" // the number that the first of some things has
	Endless       Kind = "endless"      // there are several tests, perhaps to the end of the file
	Diagonal      Kind = "diagonal"     // the value of each cell whose row is its column
	Contains      Kind = "contains"     // a class of characters, of which a string has one
	Range         Kind = "range"        // the names of its two ends, with a space between
	Balanced      Kind = "balanced"     // brackets pair up

	// These go into Lines, and no Fact has them.
	oneLine  Kind = "one line"
	rows     Kind = "rows"
	eachRow  Kind = "each row"
	lastRow  Kind = "last row"
	items    Kind = "items"
	eachTest Kind = "each test"
	spaced   Kind = "spaced"
	nothing  Kind = "nothing"
)

// IsComparison reports whether a fact of this kind bounds a number.
func (k Kind) IsComparison() bool {
	return slices.Contains([]Kind{AtLeast, AtMost, Above, Below, Equal, Unequal}, k)
}

// Flipped is the comparison with its sides exchanged.
func (k Kind) Flipped() Kind {
	return Kind(strings.NewReplacer("<", ">", ">", "<").Replace(string(k)))
}

type section int

const (
	story section = iota
	aboutInput
	aboutOutput
	examples
)

var (
	heading        = pattern(`^(?:#+ *(.*)|[*\[【<\\ ]*([\pL ]{2,16}?)[*\]】>:\\ ]*)$`)
	inputHeading   = pattern(`(?i)^\PL*(?:입력(?: ?(?:형식|설명|조건))?|(?:.* )?제한(?: ?(?:사항|조건))?|제약 ?(?:사항|조건)?|input(?: format| specification)?|constraints|limits){stop}`)
	storyHeading   = pattern(`(?i)^\PL*(?:문제(?: ?설명)?|problem(?: statement)?){stop}`)
	outputHeading  = pattern(`(?i)^\PL*(?:출력(?: ?(?:형식|설명))?|output(?: format| specification)?){stop}`)
	exampleHeading = pattern(`(?i)^\PL*(?:입출력|예제|예시|테스트 케이스 구성|힌트|노트|서브태스크|example|sample|hint|note|follow)`)
	bullet         = pattern(`^\s*(?:[-*+•]|\d+\.) +`)
	leadingBounds  = pattern(`^(\((?:[^()]|\([^()]*\))*[≤<≠](?:[^()]|\([^()]*\))*\)) +(?:[^이을를의가은는,( ]|이[^가 다고며])`)
	brokenLine     = pattern(`(\d)[ \r]*\n *(이하|이상)`)
	sentenceEnd    = pattern(`[가-힣]\.|[\w)\]'"$` + "`" + `]\.(?: |$)`)
)

// These are far more than any statement needs, and bound the size of a draft.
const (
	mostInputSentences = 200
	mostSentences      = 2000
)

// Read reads a statement in Markdown. The parameters are those of the problem's function.
func Read(ctx context.Context, markdown string, parameters []string) (Statement, error) {
	r := reader{names: map[string]bool{}, nouns: map[string]bool{}, isFunction: parameters != nil}
	for _, name := range parameters {
		r.names[name] = true
	}
	sections := split(markdown)
	r.Story = strings.ReplaceAll(strings.Join(sections[story], "\n"), "`", "") + "\n"
	for _, description := range Descriptions(r.Story, parameters) {
		r.noteNouns(description)
	}
	// The input's section goes first, since it names the values that the story may speak of.
	for _, in := range []section{aboutInput, story, aboutOutput, examples} {
		most := mostSentences
		if in == aboutInput {
			most = mostInputSentences
		}
		for i, sentence := range sections[in] {
			if ctx.Err() != nil {
				return Statement{}, ctx.Err()
			}
			if i == most && in != examples {
				r.Unread = append(r.Unread, sentence)
				break
			}
			r.read(sentence, in)
		}
	}
	r.Unread = slices.Compact(r.Unread)
	if len(r.Lines) == 1 && cmp.Or(r.Lines[0].Rows, Unstated) == Unstated && r.total != "" {
		r.Lines[0].Rows = r.total
	}
	return r.Statement, nil
}

func (r *reader) read(sentence string, in section) {
	if in == aboutInput || in == story {
		r.noteHints(numberings, sentence)
	}
	switch in {
	case aboutInput:
		r.readInput(sentence)
	case examples:
		r.noteAssurance(sentence)
	default:
		r.readStory(sentence, in)
	}
}

// split returns the sentences of each section.
func split(markdown string) map[section][]string {
	sections := map[section][]string{}
	var in section
	var inCode bool
	for line := range strings.Lines(brokenLine().ReplaceAllString(norm.NFC.String(markdown), "$1 $2")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") {
			inCode = !inCode
			continue
		}
		if next, ok := sectionOf(line, in); ok && !inCode {
			in = next
			continue
		}
		if !strings.HasPrefix(line, "![") && !strings.HasPrefix(line, "> 출처") && !strings.HasPrefix(line, "※ 공지") {
			sections[in] = append(sections[in], sentences(withoutLaTeX(bullet().ReplaceAllString(line, "")))...)
		}
	}
	return sections
}

// sectionOf returns the section that a line begins, if it is a heading.
func sectionOf(line string, current section) (section, bool) {
	match := heading().FindStringSubmatch(strings.TrimRight(line, "0123456789:* "))
	if match == nil {
		return current, false
	}
	title, marked := match[1]+match[2], match[2] == ""
	switch {
	case current == examples && !marked && !strings.Contains(title, "onstraints"):
		return current, false
	case inputHeading().MatchString(title):
		return aboutInput, true
	case storyHeading().MatchString(title) && marked:
		return story, true
	case outputHeading().MatchString(title):
		return aboutOutput, true
	case exampleHeading().MatchString(title):
		return examples, true
	}
	return current, marked
}

func sentences(line string) (found []string) {
	start := 0
	for _, end := range append(sentenceEnd().FindAllStringIndex(line, -1), []int{0, len(line)}) {
		// A full stop inside brackets ends nothing.
		if end[1] < len(line) && line[end[1]] == ')' {
			continue
		}
		sentence := strings.TrimSpace(line[start:end[1]])
		// Bounds in brackets after a full stop belong to the sentence before.
		if bounds := leadingBounds().FindStringSubmatch(sentence); bounds != nil {
			found = append(found, bounds[1])
			sentence = sentence[len(bounds[1])+1:]
		}
		if strings.ContainsFunc(sentence, func(r rune) bool { return !strings.ContainsRune(" .,", r) }) {
			found = append(found, strings.TrimSpace(sentence))
		}
		start = end[1]
	}
	return found
}
