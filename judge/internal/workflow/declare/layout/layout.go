// Package layout finds out which values an input has, and on which lines: from a
// function's signature, from how a program reads, or from a statement and an
// example. It knows nothing of bounds but what a validator states as it reads.
package layout

import (
	"errors"
	"strings"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/workflow/declare/statement"
)

// Unstated is a count that the layout leaves open.
const Unstated = statement.Unstated

// Part is one line, a run of like lines, or a block of parts that repeats.
type Part struct {
	// Rows is how many lines or blocks there are, or "" for one line. It is an
	// expression of earlier fields' IDs, or Unstated.
	Rows   string
	Fields []*Field
	Block  []*Part
	// Line is the index of the statement's line that describes it, and Sentence its text.
	Line     int
	Sentence string
}

// Field is a value, or a list of values on one line.
type Field struct {
	// ID is how expressions refer to it.
	ID string
	// Name is the statement's or the signature's, and Variable the program's.
	Name, Variable string
	// Words describe it.
	Words string
	Type  Type
	// Narrow says that it is a parameter of 32 bits.
	Narrow bool
	// Width is how many values the list has, or "" for one value.
	Width string
	// Length is how many characters a text has, if the layout shows it.
	Length string
	// Least and Most are the bounds that a validator reads it with. Those of a text
	// are for its length, and come with an Alphabet.
	Least, Most, Alphabet string

	// tokenized says that it is only a line that the program takes further values from.
	tokenized bool
}

// Type is the sort of a field's values.
type Type int

// A program that reads Text may still make a number of it.
const (
	Unknown Type = iota
	Integer
	Text
	Character
	Boolean
	Real
)

// RowNumber is the Width of rows that each have as many values as their number.
const RowNumber = "#"

// Walk visits the parts, and those within them, in the order of the input.
func Walk(parts []*Part, visit func(*Part)) {
	for _, part := range parts {
		visit(part)
		Walk(part.Block, visit)
	}
}

// HasCountedList reports whether a number in the input says how many there are of something.
func HasCountedList(parts []*Part) (found bool) {
	Walk(parts, func(part *Part) {
		counts := part.Rows
		for _, field := range part.Fields {
			counts += field.Width + field.Length
		}
		found = found || strings.Contains(counts, "{")
	})
	return found
}

// OfFunction gives each parameter a part, described by the words before it in story.
func OfFunction(signature *function.Signature, story string) (parts []*Part, err error) {
	types := map[function.Kind]Type{function.Int: Integer, function.Long: Integer, function.String: Text, function.Char: Character, function.Bool: Boolean, function.Double: Real}
	descriptions := statement.Descriptions(story, signature.Names())
	for _, param := range signature.Params {
		kind, depth := param.Type.Leaf()
		field := &Field{ID: param.Name, Name: param.Name, Words: descriptions[param.Name], Type: types[kind], Narrow: kind == function.Int}
		part := &Part{Fields: []*Field{field}}
		switch depth {
		case 0:
		case 1:
			field.Width = Unstated
		case 2:
			field.Width = Unstated
			part.Rows = Unstated
		default:
			return nil, errors.New(param.Name + " is a list of more than two levels")
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// mentions reports whether an expression uses the field.
func mentions(expression string, field *Field) bool { return strings.Contains(expression, field.ID) }
