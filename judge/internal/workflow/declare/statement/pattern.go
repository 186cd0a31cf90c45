package statement

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// matcher is a regular expression that first looks for the words that it needs.
// A sentence has few of the phrases, so that makes reading several times faster.
type matcher struct {
	*regexp.Regexp
	expression string
	compiling  sync.Once
	// A match has one of the needles, in some letter case. Without any, all may match.
	needles []string
}

// pattern compiles its expression when first used, which spares the other commands.
// Every start makes hundreds, and sync.OnceValue would allocate twice as much for each.
func pattern(expression string) func() *matcher {
	return (&matcher{expression: expression}).compiled
}

func (m *matcher) compiled() *matcher {
	m.compiling.Do(func() {
		expression := placeholders.Replace(m.expression)
		m.Regexp = regexp.MustCompile(expression)
		tree, _ := syntax.Parse(expression, syntax.Perl) // It has just compiled.
		m.needles = needles(tree)
	})
	return m
}

func needles(tree *syntax.Regexp) (found []string) {
	switch tree.Op {
	case syntax.OpLiteral:
		return []string{strings.ToLower(string(tree.Rune))}
	case syntax.OpCapture, syntax.OpPlus:
		return needles(tree.Sub[0])
	case syntax.OpConcat:
		shortest := func(words []string) int {
			return len(slices.MinFunc(words, func(a, b string) int { return len(a) - len(b) }))
		}
		for _, part := range tree.Sub {
			if words := needles(part); words != nil && (found == nil || shortest(words) > shortest(found)) {
				found = words
			}
		}
	case syntax.OpAlternate:
		for _, choice := range tree.Sub {
			words := needles(choice)
			if words == nil {
				return nil
			}
			found = append(found, words...)
		}
	}
	return found
}

func (m *matcher) mayMatch(text string) bool {
	if m.needles == nil {
		return true
	}
	if strings.ContainsFunc(text, func(r rune) bool { return 'A' <= r && r <= 'Z' }) {
		text = strings.ToLower(text)
	}
	return slices.ContainsFunc(m.needles, func(needle string) bool { return strings.Contains(text, needle) })
}

func (m *matcher) MatchString(text string) bool {
	return m.mayMatch(text) && m.Regexp.MatchString(text)
}

func (m *matcher) ReplaceAllString(text, template string) string {
	if !m.mayMatch(text) {
		return text
	}
	return m.Regexp.ReplaceAllString(text, template)
}

// replace is ReplaceAllStringFunc with the groups of each match.
func (m *matcher) replace(text string, with func(match []string) string) string {
	if !m.mayMatch(text) {
		return text
	}
	var replaced strings.Builder
	done := 0
	for _, at := range m.FindAllStringSubmatchIndex(text, -1) {
		match := make([]string, len(at)/2)
		for i := range match {
			match[i] = text[max(0, at[2*i]):max(0, at[2*i+1])]
		}
		replaced.WriteString(text[done:at[0]] + with(match))
		done = at[1]
	}
	return replaced.String() + text[done:]
}
