package driver

import (
	"errors"
	"slices"

	"localjudge/judge/internal/base/spell"
	"localjudge/judge/internal/model/function"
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
