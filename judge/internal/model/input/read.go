package input

import (
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"localjudge/judge/internal/model/input/solve"
)

// Read validates an input that is laid out exactly: one space between values,
// "\n" after every line, and nothing else. A fault in the input is an *Error.
func (d *Declaration) Read(r io.Reader) (*Input, error) {
	text, err := d.readAll(r)
	if err != nil {
		return nil, err
	}
	return d.newReader(text, false).input()
}

// ReadTolerant is Read for an input that a person typed or pasted. It forgives
// stray spaces, tabs and carriage returns, a byte order mark, blank lines at
// the end, a missing final newline and a decimal's missing final zeros.
// Bytes then gives the tidy form.
func (d *Declaration) ReadTolerant(r io.Reader) (*Input, error) {
	text, err := d.readAll(r)
	if err != nil {
		return nil, err
	}
	// Where lines go uncounted, a blank one at the end may be a value.
	if last := d.root.last(); last.length != nil && !last.endsLine {
		if in, err := d.newReader(text, false).input(); err == nil {
			return in, nil
		}
	}
	return d.newReader(text, true).input()
}

// ReadUnchecked is ReadTolerant for an input that may break any bound or rule,
// as long as its layout shows which value is which. The result is only for Value.
func (d *Declaration) ReadUnchecked(r io.Reader) (*Input, error) {
	text, err := d.readAll(r)
	if err != nil {
		return nil, err
	}
	reader := d.newReader(text, true)
	reader.unchecked = true
	return reader.input()
}

func (d *Declaration) readAll(r io.Reader) (string, error) {
	if d.noLayout {
		return "", errors.New("constraints have no layout to read a text by")
	}
	data, err := io.ReadAll(io.LimitReader(r, maxInputBytes+1))
	if err != nil {
		return "", fmt.Errorf("read the input: %w", err)
	}
	if len(data) > maxInputBytes {
		return "", &Error{Line: 1, Column: 1, Message: fmt.Sprintf("the input is larger than %d MiB", maxInputBytes>>20)}
	}
	return string(data), nil
}

// reader checks each value as it reads it, and each list's rules at the list's
// end. An error gathers its variable's path as it returns through the lists.
type reader struct {
	scanner
	arena
	checker
	// unchecked leaves out every test but those of the layout.
	unchecked bool
}

func (d *Declaration) newReader(text string, tolerant bool) *reader {
	return &reader{scanner: newScanner(text, tolerant), checker: d.newChecker()}
}

func (r *reader) input() (*Input, error) {
	values := make([]Value, len(r.root.fields))
	err := r.fields(r.root, values)
	if err == nil {
		err = r.endInput()
	}
	if err != nil {
		return nil, atRoot(err)
	}
	in := &Input{declaration: r.Declaration, values: values}
	if r.unchecked {
		return in, nil
	}
	if broken := in.firstViolation(); broken != nil {
		again := r.newReader(r.text, r.tolerant)
		again.violation = broken
		return nil, atRoot(again.fields(r.root, values))
	}
	return in, nil
}

// fields reads a record into values, which may be too short for all but the last.
func (r *reader) fields(record *record, values []Value) (err *Error) {
	for i, n := range record.fields {
		if values[min(i, len(values)-1)], err = r.field(n); err != nil {
			return atField(err, n)
		}
	}
	return nil
}

func (r *reader) field(n *node) (v Value, err *Error) {
	if r.violation != nil && r.violation.isDue() {
		return v, r.errorAt(r.afterCharacters(r.violation.character), "%s", r.violation.Message)
	}
	switch n.kind {
	case choiceNode:
		v, err = r.readChoice(n)
	case textNode:
		v, err = r.readText(n)
	case listNode:
		v, err = r.readList(n)
	default:
		v, err = r.readNumber(n)
	}
	if err != nil {
		return v, err
	}
	if !r.unchecked {
		if complaint := r.checkValue(n, v); complaint != "" {
			return v, r.errorAt(r.start, "%s", complaint)
		}
	}
	if n.endsLine {
		err = r.endLine()
	}
	return v, err
}

func (r *reader) readNumber(n *node) (Value, *Error) {
	word, err := r.word()
	if err != nil {
		return Value{}, err
	}
	number, complaint := parseNumber(word, n.places(), r.tolerant)
	if complaint != "" {
		return Value{}, r.errorAt(r.start, "%s %s", quote(word), complaint)
	}
	if r.unchecked {
		r.box[n.slot] = solve.Point(number) // It may be a later count.
	} else {
		complaint = r.checkNumber(n, number)
	}
	if complaint != "" {
		return Value{}, r.errorAt(r.start, "%s", complaint)
	}
	return Value{number, n.decimal}, nil
}

func (r *reader) readChoice(n *node) (Value, *Error) {
	word, err := r.word()
	if err != nil {
		return Value{}, err
	}
	choice, complaint := n.choose(word)
	if complaint != "" && r.unchecked {
		if n.choices[0].Kind() == String {
			return r.string(word), nil
		}
		choice.number, complaint = parseNumber(word, 0, true)
	}
	if complaint != "" {
		return choice, r.errorAt(r.start, "%s", complaint)
	}
	return choice, nil
}

func (r *reader) readText(n *node) (Value, *Error) {
	var text string
	var err *Error
	switch {
	case r.atLineEnd() && (n.length == nil && n.count.Value(r.box) == 0 || n.length != nil && n.length.lo.Value(r.box) == 0):
		r.start = r.offset
	case n.isPhrase:
		text, err = r.phrase()
	default:
		text, err = r.word()
	}
	if err != nil {
		return Value{}, err
	}
	v := r.string(text)
	if r.unchecked && utf8.ValidString(text) {
		r.noteLength(n, utf8.RuneCountInString(text))
		return v, nil
	}
	if offset, complaint := r.checkText(n, v); complaint != "" {
		return v, r.errorAt(r.start+offset, "%s", complaint)
	}
	return v, nil
}

// noteLength is checkLength without the check.
func (r *reader) noteLength(n *node, length int) {
	if n.length != nil {
		r.box[n.length.slot] = solve.Point(int64(length))
	}
}
