// Package mutate proposes small faulty edits of a program's source, the kind
// of slip that a good suite of cases must catch. It also makes a copy that
// counts how its conditions turn out, by which a search can steer.
//
// It works on tokens, not on syntax trees, so one set of rules serves every
// language. Compiling an edit is expensive, so a rule that is in doubt proposes
// nothing. Still, an edit may fail to compile, or leave the behaviour as it was.
package mutate

import (
	"bytes"
	"slices"
	"strings"

	"localjudge/judge/internal/model/lang"
)

// These bound the work on sources that no person wrote.
const (
	maxSource = 1 << 20 // bytes
	maxTokens = 10_000  // later tokens are not edited
	maxLexed  = 100_000 // tokens
	maxEdits  = 2000
	maxReach  = 100 // tokens or bracketed groups that a rule looks through
	maxSpan   = 400 // bytes of an expression or statement that a rule rewrites
)

// An Edit is one faulty change of a source.
type Edit struct {
	// Line and Column count from 1; Column counts bytes.
	Line, Column int
	// Old and New are the text replaced and its replacement, shortened to fit
	// on a line. New is empty when the text is removed.
	Old, New string
	// Kind is "comparison", "operator", "constant", "condition", "statement"
	// or "narrowing".
	Kind string

	start, end int
	text       string
}

// Supports reports whether Edits knows the syntax.
func Supports(syntax lang.Syntax) bool { return syntax.Grammar != nil }

// Edits returns edits of source that all give different programs, always in
// the same order: the subtle ones first and spread over the lines, so that any
// prefix is a fair sample. It returns none for an unknown syntax, a source over
// 1 MiB or 100,000 tokens, or one whose brackets do not match.
func Edits(syntax lang.Syntax, source []byte) []Edit {
	p := parse(syntax, source)
	if p == nil {
		return nil
	}
	p.narrowEverywhere()
	for i := range min(len(p.tokens), maxTokens) {
		if p.tokens[i].frozen {
			continue
		}
		p.editComparison(i)
		p.editOperator(i)
		p.editConstant(i)
		p.editCondition(i)
		p.editStatement(i)
		p.narrow(i)
	}
	return choose(source, p.found)
}

// parse returns nil for a source that Edits leaves alone.
func parse(syntax lang.Syntax, source []byte) *program {
	if !Supports(syntax) || len(source) > maxSource {
		return nil
	}
	p := &program{Grammar: syntax.Grammar, types: syntax.Types, source: string(source)}
	if !p.lex(syntax.Scan.Tokens(source)) {
		return nil
	}
	p.classifyNames()
	p.protect()
	return p
}

// Apply returns an edited copy of source, which must be the one given to Edits.
func (e Edit) Apply(source []byte) []byte {
	return slices.Concat(source[:e.start], []byte(e.text), source[e.end:])
}

// Clashes reports whether two edits of one source touch, or start on the same
// line, where one is likely to hide the other.
func (e Edit) Clashes(other Edit) bool {
	return e.Line == other.Line || e.start <= other.end && other.start <= e.end
}

// ApplyAll is Apply for edits that do not clash.
func ApplyAll(source []byte, edits []Edit) []byte {
	for _, edit := range slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return b.start - a.start }) {
		source = edit.Apply(source)
	}
	return source
}

// Show returns the line on which the edit starts, trimmed, before and after it.
func (e Edit) Show(source []byte) (before, after string) {
	start := bytes.LastIndexByte(source[:e.start], '\n') + 1
	line := func(text []byte) string {
		text, _, _ = bytes.Cut(text[start:], []byte("\n"))
		return string(bytes.TrimSpace(text))
	}
	return line(source), line(e.Apply(source))
}

// abbreviate puts text on one short line.
func abbreviate(text string) string {
	const width = 60
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > width {
		runes = append(runes[:width-1], '…')
	}
	return string(runes)
}
