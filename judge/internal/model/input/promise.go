package input

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"localjudge/judge/internal/model/input/solve"
)

// promise compares the right answer with a number or a text.
type promise struct {
	relation solve.Relation
	reversed bool // the answer is on the relation's right
	other    operand
	text     string
}

// promise reads the rest of `promise 0 <= answer < 2^31` or `promise answer != "NO"`.
func (p *parser) promise(first token) {
	const example = "promise answer < 2^31"
	if p.scope != p.d.root {
		first.refuse("", "a promise is about the whole answer, so it goes on a line of its own, not indented")
	}
	side := func() operand {
		t := p.peek()
		if t.kind == stringToken || t.is("answer") {
			p.take()
			return operand{position: t.position, text: p.since(t), word: &t}
		}
		return p.sum()
	}
	isAnswer := func(o operand) bool { return o.word != nil && o.word.is("answer") }
	left := side()
	for more := true; more; more = !p.atClauseEnd() {
		t := p.take()
		relation, reversed := relationOf(t)
		if relation == 0 {
			t.refuse("", "expected a comparison, as in `%s`, but found %v", example, t)
		}
		right := side()
		made := promise{relation, reversed, right, left.text + " " + t.text + " " + right.text}
		if isAnswer(right) {
			made.other, made.reversed = left, !reversed
		}
		if isAnswer(left) == isAnswer(right) {
			t.refuse("", "one side of a promise is `answer`, as in `%s`", example)
		}
		if made.other.word != nil && isOrdering(relation) {
			t.refuse("", "a text takes only = and !=, as in `promise answer != \"NO\"`")
		}
		p.d.promises = append(p.d.promises, made)
		left = right
	}
}

// HasPromises reports whether an input is valid only if CheckAnswer agrees.
func (d *Declaration) HasPromises() bool { return len(d.promises) > 0 }

// CheckAnswer says which promise the right answer to the input breaks, if any.
// One with a number is about every number in the answer, and one with a text
// about every line. The answer may be JSON.
func (in *Input) CheckAnswer(answer []byte) error {
	box := slices.Clone(in.declaration.hull)
	for i, n := range in.declaration.root.fields {
		if n.length != nil {
			box[n.length.slot] = solve.Point(int64(lengthOfValue(in.values[i])))
		} else if n.kind == numberNode {
			box[n.slot] = solve.Point(in.values[i].number)
		}
	}
	for _, p := range in.declaration.promises {
		if culprit, broken := p.find(answer, box); broken {
			return &PromiseError{Promise: p.text, culprit: quote(string(culprit))}
		}
	}
	return nil
}

// PromiseError says which promise an answer breaks.
type PromiseError struct {
	Promise string
	culprit string
}

func (e *PromiseError) Error() string {
	return fmt.Sprintf("%s in its answer breaks `promise %s`", e.culprit, e.Promise)
}

// find returns the first part of an answer that breaks the promise.
func (p promise) find(answer []byte, box solve.Box) (culprit []byte, broken bool) {
	if word := p.other.word; word != nil {
		quoted := strconv.Quote(word.text)
		for line := range bytes.Lines(bytes.TrimSpace(answer)) {
			line = bytes.TrimSpace(line)
			if equal := string(line) == word.text || string(line) == quoted; equal != (p.relation == solve.Equal) {
				return line, true
			}
		}
		return nil, false
	}
	limit := p.other.exact
	if limit == nil {
		limit = big.NewRat(p.other.expr.Value(box), 1)
	}
	var number big.Rat
	for word := range bytes.FieldsFuncSeq(answer, func(c rune) bool { return c <= ' ' || c == ',' || c == '[' || c == ']' || c == '"' }) {
		if len(bytes.Trim(word, "0123456789+-.eE")) > 0 {
			continue
		}
		if _, isNumber := number.SetString(string(word)); isNumber && !p.allows(number.Cmp(limit)) {
			return word, true
		}
	}
	return nil, false
}

// allows is given the sign of the answer less the other side.
func (p promise) allows(sign int) bool {
	if p.reversed {
		sign = -sign
	}
	switch p.relation {
	case solve.Less:
		return sign < 0
	case solve.LessEq:
		return sign <= 0
	case solve.Equal:
		return sign == 0
	}
	return sign != 0
}
