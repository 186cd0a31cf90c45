package driver

import (
	"errors"
	"slices"
	"strings"

	"localjudge/judge/internal/base/spell"
	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/lang/scan"
)

// Style is the way in which a solution takes a case.
type Style string

// The styles. Auto leaves the choice to Detect.
const (
	Auto     Style = ""
	Function Style = "function"
	Program  Style = "program"
)

// ParseStyle reads "auto", "function" or "program".
func ParseStyle(text string) (Style, error) {
	switch style := Style(text); style {
	case "auto":
		return Auto, nil
	case Function, Program:
		return style, nil
	}
	return Auto, errors.New(spell.Hint(text, []string{"auto", string(Function), string(Program)}))
}

// Guess is the style that a source seems to have.
type Guess struct {
	Style Style
	// Reason completes "since".
	Reason string
	// Doubtful says that it both defines the function and reads its input, or does neither.
	Doubtful bool
}

// Detect tells a function from a whole program.
//
// Reading standard input decides it, since a function may come with a main
// that tries the samples, and a program with a helper of the function's name.
func (d *Driver) Detect(f *function.Signature, compiled, included []File) Guess {
	var reads, runs bool
	for _, file := range slices.Concat(compiled, included) {
		tokens := d.rules.Tokens(file.Text)
		reads, runs = reads || d.readsInput(tokens), runs || d.isProgram(tokens)
	}
	defines := d.locate(f, compiled) != nil
	doubtful := defines == reads
	switch {
	case reads && runs:
		return Guess{Program, "it reads standard input", doubtful}
	case defines:
		return Guess{Function, "it defines " + f.Name, doubtful}
	case runs:
		return Guess{Program, "it defines no " + f.Name, true}
	}
	return Guess{Function, "it is no whole program", true}
}

// Entries returns the functions at which a caller may be meant to start, unless the
// source is a whole program. It prefers those of a class Solution, and then those
// that nothing in the source mentions.
func (d *Driver) Entries(source []byte) (names []string) {
	tokens := d.rules.Tokens(source)
	if d.isProgram(tokens) {
		return nil
	}
	mentions, owners := map[string]int{}, map[string]string{}
	asked := map[string]bool{}
	for i, t := range tokens {
		mentions[t.Text]++
		if asked[t.Text] || !mayStartFunction(tokens, i) {
			continue
		}
		asked[t.Text] = true
		if owner, found := d.find(tokens, t.Text); found {
			names, owners[t.Text] = append(names, t.Text), owner
		}
	}
	prefer := func(wanted func(name string) bool) {
		if slices.ContainsFunc(names, wanted) {
			names = slices.DeleteFunc(names, func(name string) bool { return !wanted(name) })
		}
	}
	prefer(func(name string) bool { return owners[name] == "Solution" })
	prefer(func(name string) bool { return mentions[name] == 1 })
	return names
}

// mayStartFunction is true of a public name before parameters, or before a function as its value.
func mayStartFunction(tokens []token, i int) bool {
	if t := tokens[i]; t.Kind != scan.Word || t.Depth > 1 || strings.HasPrefix(t.Text, "_") {
		return false
	}
	if !at(tokens, i+1).Is("=") {
		return at(tokens, i+1).Is("(")
	}
	value := at(tokens, i+2)
	return value.Is("function") || value.Is("(") && at(tokens, closer(tokens, i+2)+1).Is("=")
}
