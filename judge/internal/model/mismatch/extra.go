package mismatch

import (
	"fmt"
	"strings"
	"unicode"

	"localjudge/judge/internal/base/plain"
	"localjudge/judge/internal/base/units"
)

// prompt finds words that stand before the right lines.
func prompt(want, got text) *Shape {
	if len(want.lines) != len(got.lines) {
		return nil
	}
	first := ""
	for i, line := range got.lines {
		before, ok := strings.CutSuffix(line, want.lines[i])
		if !ok || before != "" && (want.lines[i] == "" || !isLabel(before, want.lines[i])) {
			return nil
		}
		if first == "" {
			first = before
		}
	}
	if first == "" {
		return nil
	}
	return &Shape{Kind: Prompt, Extra: first, Message: fmt.Sprintf(
		"the answer is right, but %q stands before it; a judge takes a prompt or a label for output", plain.Cut(first, quoted))}
}

// quoted is how many columns of a text a message has.
const quoted = 30

// isLabel tells "sum: " before "3" from "NOT " before "FOUND".
func isLabel(before, answer string) bool {
	endsInMark := strings.ContainsAny(before[len(strings.TrimRight(before, ":=>? ")):], ":=>?")
	return hasLetter(before) && (endsInMark || !hasLetter(answer))
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// debugPrint finds the right lines among others that look different. One that looks
// like an answer may well be a wrong one.
func debugPrint(want, got text) *Shape {
	looks := map[string]bool{}
	for _, line := range want.lines {
		looks[look(line)] = true
	}
	var extra []string
	found := 0
	for _, line := range got.lines {
		switch {
		case found < len(want.lines) && line == want.lines[found]:
			found++
		case line == "":
		case looks[look(line)]:
			return nil
		default:
			extra = append(extra, line)
		}
	}
	if found < len(want.lines) || found == 0 || extra == nil {
		return nil
	}
	return &Shape{Kind: DebugPrint, Extra: extra[0], Message: fmt.Sprintf(
		"the whole answer is there, with %s such as %q; if that is a debug print or a prompt, remove it or send it to standard error",
		units.Count(len(extra), "more line"), plain.Cut(extra[0], quoted))}
}

// look is what lines of one sort share: their marks, and whether they have letters,
// digits and several words.
func look(line string) string {
	marks := map[rune]bool{}
	for _, r := range line {
		switch {
		case unicode.IsLetter(r):
			marks['a'] = true
		case unicode.IsDigit(r):
			marks['0'] = true
		case r != '-':
			marks[r] = true
		}
	}
	return fmt.Sprint(marks) // Its keys are sorted.
}
