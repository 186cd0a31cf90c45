// Package examples reads the examples of a function from a table, as people paste
// it: with tabs or spaces between its cells, as Markdown, or as HTML.
//
// Cells are often not JSON, so the signature decides what they mean. A cell
// that could mean two things is an error, never a guess.
//
// It also reads the labelled samples of a whole program from a copied page, with
// the page's title, limits and statement. labels.go has the words that it knows.
package examples

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"localjudge/judge/internal/model/function"
)

// Example is one row of a table. Its values are those of package function.
type Example struct {
	Args   []any // in the order of the signature
	Result any   // nil if the table gives none
}

// Error is a fault in a table.
type Error struct {
	// Row counts the examples from 1. It is 0 for a fault in the header.
	Row int
	// Column is the column's name in the header, if the fault is in one cell.
	Column string
	// Message is the cause and the fix.
	Message string
}

func (e *Error) Error() string {
	switch {
	case e.Row == 0:
		return e.Message
	case e.Column == "":
		return fmt.Sprintf("row %d: %s", e.Row, e.Message)
	}
	return fmt.Sprintf("row %d, column %s: %s", e.Row, e.Column, e.Message)
}

// IsTable reports whether text is meant as a table, or as labelled examples, and not as JSON arguments.
// It is true of a faulty table too, so that Examples can say what is wrong.
func IsTable(s *function.Signature, text string) bool {
	if _, err := s.ParseArguments([]byte(text)); err == nil {
		return false
	}
	return AreCalls(LabelledCalls(text)) || len(findTables(s, text)) > 0
}

// Examples reads the table of examples in text, which may be a whole README.
// It returns at least one example, or an *Error.
func Examples(s *function.Signature, text string) ([]Example, error) {
	if !utf8.ValidString(text) {
		return nil, &Error{Message: "the text is not UTF-8; save it as UTF-8"}
	}
	if labelled := LabelledCalls(text); AreCalls(labelled) {
		return ParseLabelled(s, labelled)
	}
	tables := findTables(s, text)
	if len(tables) == 0 {
		return nil, &Error{Message: "there is no table of examples; start one with the header " + wantedHeader(s)}
	}
	if slices.ContainsFunc(tables, table.isFull) {
		return nil, errTooLong
	}
	var examples []Example
	for _, t := range tables {
		columns, err := matchHeader(s, t.header)
		if err != nil {
			return nil, err
		}
		var rowErr error
		if examples, rowErr = columns.examples(s, t.rows, examples); rowErr != nil {
			return nil, rowErr
		}
	}
	if len(examples) == 0 {
		return nil, &Error{Message: "the table has only a header; put each example on a line below it"}
	}
	return examples, nil
}

// examples appends those of rows to the earlier ones.
func (c columns) examples(s *function.Signature, rows [][]string, examples []Example) ([]Example, error) {
	for _, cells := range rows {
		example, err := c.example(s, cells)
		if err != nil {
			err.Row = len(examples) + 1
			return nil, err
		}
		examples = append(examples, example)
	}
	return examples, nil
}

func (c columns) example(s *function.Signature, cells []string) (Example, *Error) {
	width := len(c.header)
	if len(cells) < width || strings.Join(cells[width:], "") != "" {
		return Example{}, &Error{Message: fmt.Sprintf(
			"the header has %d cells, but the row that starts with %.30q has %d; put a tab between cells and quotes around strings, and delete what is no example",
			width, cells[0], len(cells))}
	}
	types, indexes := make([]function.Type, len(s.Params)), slices.Clone(c.params)
	for i, param := range s.Params {
		types[i] = param.Type
	}
	// An empty cell is no result, unless it could be the empty string.
	if c.result != absent && (cells[c.result] != "" || s.Result.Kind == function.String) {
		types, indexes = append(types, s.Result), append(indexes, c.result)
	}
	values := make([]any, len(s.Params)+1)
	for i, index := range indexes {
		var err error
		if values[i], err = parseCell(types[i], cells[index]); err != nil {
			return Example{}, &Error{Column: c.header[index], Message: err.Error()}
		}
	}
	return Example{slices.Clip(values[:len(s.Params)]), values[len(s.Params)]}, nil
}
