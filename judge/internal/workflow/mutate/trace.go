package mutate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/model/lang"
	"localjudge/judge/internal/model/lang/driver"
)

const (
	maxConditions = 200
	traceMark     = "judge-trace"
)

// Condition is one that a traced program counts.
type Condition struct {
	Line int
	Text string

	first, last int
	// argument is set for a call of min or max, and is its first.
	argument string
}

// Tally is how often a condition failed, and how often it held.
type Tally [2]int64

// Trace returns a copy of source that behaves alike, and as it ends writes the
// tallies of its conditions to standard error. entry names the function that
// runs if there is no main. Like an edit, the copy may fail to compile.
func Trace(syntax lang.Syntax, source []byte, entry string) (traced []byte, conditions []Condition) {
	p := parse(syntax, source)
	if p == nil {
		return nil, nil
	}
	conditions = p.conditions()
	if len(conditions) == 0 {
		return nil, nil
	}
	type insertion struct {
		at   int
		text string
	}
	fill := strings.NewReplacer("SIZE", strconv.Itoa(2*len(conditions)), "MARK", traceMark)
	closings, openings := []insertion{{p.prologueAt(), fill.Replace(p.Tracing.Prologue)}}, []insertion(nil)
	for i, c := range conditions {
		opening := fmt.Sprintf(p.Tracing.Count, 2*i)
		if c.argument != "" {
			opening = fmt.Sprintf(p.Tracing.CountOther, 2*i, c.argument)
		}
		openings = append(openings, insertion{p.at(c.first).start, " " + opening})
		closings = append(closings, insertion{p.at(c.last).end, "))"})
	}
	if body := cmp.Or(p.goBody("main"), p.goBody(entry)); body > 0 {
		closings = append(closings, insertion{p.at(body).end, p.Tracing.AtEntry})
	}
	insertions := slices.Concat(closings, openings)
	slices.SortStableFunc(insertions, func(a, b insertion) int { return a.at - b.at })
	done := 0
	for _, each := range insertions {
		traced, done = append(append(traced, source[done:each.at]...), each.text...), each.at
	}
	return slices.Concat(traced, source[done:], []byte(fill.Replace(p.Tracing.Epilogue))), conditions
}

// prologueAt comes after bits/stdc++.h, which is precompiled only if it is first.
func (p *program) prologueAt() int {
	_, rest, _ := strings.Cut(p.source[:p.at(0).start], "<"+driver.EveryHeader+">")
	if _, rest, ok := strings.Cut(rest, "\n"); ok {
		return p.at(0).start - len(rest)
	}
	return 0
}

// ReadTrace returns the tallies in what a traced program wrote, or nil.
func ReadTrace(stderr string) (tallies []Tally) {
	at := strings.LastIndex(stderr, traceMark)
	if at < 0 {
		return nil
	}
	line, _, _ := strings.Cut(stderr[at+len(traceMark):], "\n")
	for pair := range slices.Chunk(strings.Fields(line), 2) {
		var tally Tally
		for i, word := range pair {
			tally[i], _ = strconv.ParseInt(word, 10, 64) // A tally only steers, so 0 will do.
		}
		tallies = append(tallies, tally)
	}
	return tallies
}

// conditions finds those of branches and loops, the operands of "and" and "or",
// and the choices of min and max, each before those within it.
func (p *program) conditions() (found []Condition) {
	add := func(first, last int) {
		if p.editable(first, last) && !p.mentions(first, last, "instanceof") && (first < last || !p.is(first, words(p.True+" "+p.False))) {
			found = append(found, Condition{Line: p.at(first).line, Text: abbreviate(p.span(first, last)), first: first, last: last})
		}
	}
	for i := range min(len(p.tokens), maxTokens) {
		switch {
		case p.tokens[i].frozen:
		case p.is(i, "if elif") || p.is(i, "while") && p.Conditions != lang.BeforeBrace:
			add(p.condition(i))
		case p.is(i, "for") && p.Conditions != lang.BeforeColon:
			add(p.loopCondition(i))
		case p.isLogical(i):
			ends := p.operandEnds(i)
			add(p.reach(i, -1, ends), i-1)
			add(i+1, p.reach(i, 1, ends))
		case p.is(i, "min max") && p.is(i+1, "("):
			if c, ok := p.choiceOf(i); ok {
				found = append(found, c)
			}
		}
	}
	slices.SortFunc(found, func(a, b Condition) int { return cmp.Or(a.first-b.first, b.last-a.last) })
	found = slices.Compact(found)
	return found[:min(len(found), maxConditions)]
}

// choiceOf is the branch that hides in the call of min or max at i. Greedy methods
// and dynamic programming have few others. The first argument is evaluated twice,
// so it must be plain.
func (p *program) choiceOf(i int) (c Condition, ok bool) {
	first, last := i, p.at(i+1).mate
	if p.is(i-2, "Math math std") && p.is(i-1, ". ::") {
		first = i - 2
	}
	comma := p.reach(i+1, 1, ",") + 1
	hasTwoArguments := p.is(comma, ",") && p.reach(comma, 1, ",")+1 == last
	isPlain := comma > i+2 && !p.is(i+2, "* ...") && !p.mentions(i+2, comma, "( { ++ -- <- for := "+assignments)
	if !hasTwoArguments || !isPlain || !p.is(first-1, "= := += -= ( , + - return") || !p.editable(first, last) {
		return c, false
	}
	argument := p.span(i+2, comma-1)
	text := abbreviate(p.span(first, last) + " != " + argument)
	return Condition{Line: p.at(first).line, Text: text, first: first, last: last, argument: argument}, true
}

// loopCondition is condition for the "for" at i.
func (p *program) loopCondition(i int) (first, last int) {
	if p.Conditions != lang.BeforeBrace {
		if start := p.reach(i+1, 1, ";") + 1; p.is(i+1, "(") && p.is(start, ";") {
			return start + 1, p.reach(start, 1, ";")
		}
		return i + 1, i
	}
	last = p.reach(i, 1, "; {")
	if p.is(last+1, ";") {
		return last + 2, p.reach(last+1, 1, "; {")
	}
	if p.mentions(i, last, "range := =") || !p.is(p.at(last+1).mate+1, "; }") {
		return i + 1, i
	}
	return i + 1, last
}

// goBody returns the brace that opens a Go function, or 0.
func (p *program) goBody(name string) int {
	for i, t := range p.tokens {
		if t.text == name && t.parent < 0 && p.is(i-1, "func") {
			return p.reach(i, 1, "{") + 1
		}
	}
	return 0
}
