package function

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Error is a fault in the JSON of a case.
type Error struct {
	// Line and Column count from 1, Column in characters.
	Line, Column int
	// Variable is the parameter, with indices from 0: "balls[2][0]".
	Variable string
	Message  string
	// OutOfRange says that the value is a number, but too large for its type.
	OutOfRange bool
}

func (e *Error) Error() string {
	if e.Variable == "" {
		return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
	}
	return fmt.Sprintf("line %d, column %d: %s: %s", e.Line, e.Column, e.Variable, e.Message)
}

// ParseArguments reads one JSON value for each parameter. Cases put each on a
// line of its own; commas and "name =", as the sites print them, are fine too.
// A fault is an *Error.
func (s *Signature) ParseArguments(text []byte) ([]any, error) {
	p := &parser{text: text}
	read := p.arguments
	if s.IsClass() {
		read = p.calls
	}
	args, err := read(s)
	if err != nil {
		return nil, err
	}
	p.skipSpace()
	if p.at < len(text) {
		return nil, p.failf("%s takes %d arguments, but %s follows them", s.Name, len(args), p.found())
	}
	return args, nil
}

func (p *parser) arguments(s *Signature) ([]any, *Error) {
	args := make([]any, len(s.Params))
	for i, param := range s.Params {
		if i > 0 {
			p.accept(",")
		}
		if at := p.at; p.accept(param.Name) && !p.accept("=") {
			p.at = at
		}
		var err *Error
		if args[i], err = p.value(param.Type); err != nil {
			err.Variable = param.Name + err.Variable
			return nil, err
		}
	}
	return args, nil
}

// ParseValue reads one JSON value of type t. A fault is an *Error.
func ParseValue(t Type, text []byte) (any, error) {
	p := &parser{text: text}
	value, err := p.value(t)
	p.skipSpace()
	if err == nil && p.at < len(text) {
		err = p.failf("%s follows the value", p.found())
	}
	if err != nil {
		return nil, err
	}
	return value, nil
}

// parser is led by the type, which encoding/json cannot be: that keeps 64-bit
// integers exact, a million of them quick, and gives each fault its place.
type parser struct {
	text []byte
	at   int
	// depth counts the lists of unknown type around that place.
	depth int
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func (p *parser) skipSpace() {
	for p.at < len(p.text) && isSpace(p.text[p.at]) {
		p.at++
	}
}

func (p *parser) accept(word string) bool {
	p.skipSpace()
	ok := bytes.HasPrefix(p.text[p.at:], []byte(word))
	if ok {
		p.at += len(word)
	}
	return ok
}

// word is the number or literal at the parser's place.
func (p *parser) word() []byte {
	end := p.at
	for end < len(p.text) && !isSpace(p.text[end]) && p.text[end] != ',' && p.text[end] != ']' {
		end++
	}
	return p.text[p.at:end]
}

func (p *parser) found() string {
	if p.at == len(p.text) {
		return "the end of the text"
	}
	return fmt.Sprintf("%.30q", p.text[p.at:p.at+max(1, len(p.word()))])
}

func (p *parser) failf(format string, args ...any) *Error {
	before := p.text[:p.at]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return &Error{Line: 1 + bytes.Count(before, []byte("\n")), Column: 1 + utf8.RuneCount(line), Message: fmt.Sprintf(format, args...)}
}

func (p *parser) value(t Type) (any, *Error) {
	p.skipSpace()
	switch t.Kind {
	case List:
		return p.list(t)
	case String:
		return p.string()
	case Char:
		return p.char()
	case TreeNode, ListNode:
		return p.nodes(t)
	case Any:
		return p.any()
	}
	word := p.word()
	value, err := parseScalar(t.Kind, word)
	if errors.Is(err, strconv.ErrRange) {
		room := "a " + t.String()
		if t.Kind == Int {
			room = "an int, which has 32 bits; declare a long"
		}
		fault := p.failf("%s does not fit %s", p.found(), room)
		fault.OutOfRange = true
		return nil, fault
	} else if err != nil {
		return nil, p.failf("expected %s, found %s", t, p.found())
	}
	p.at += len(word)
	return value, nil
}

func parseScalar(kind Kind, word []byte) (any, error) {
	switch kind {
	case Int:
		return strconv.ParseInt(string(word), 10, 32)
	case Long:
		return strconv.ParseInt(string(word), 10, 64)
	case Double:
		if len(bytes.Trim(word, "0123456789+-.eE")) > 0 || bytes.ContainsAny(word, "xX_") {
			return math.NaN(), strconv.ErrSyntax
		}
		return strconv.ParseFloat(string(word), 64)
	}
	if text := strings.ToLower(string(word)); text == "true" || text == "false" {
		return text == "true", nil
	}
	return nil, strconv.ErrSyntax
}

// items reads the brackets and commas of a t, and leaves each item to read.
func (p *parser) items(t Type, read func(i int) *Error) *Error {
	if !p.accept("[") {
		return p.failf("expected %s, found %s", t, p.found())
	}
	for i := 0; !p.accept("]"); i++ {
		if i > 0 && !p.accept(",") {
			return p.failf(`expected "," or "]", found %s`, p.found())
		}
		if err := read(i); err != nil {
			err.Variable = fmt.Sprintf("[%d]%s", i, err.Variable)
			return err
		}
	}
	return nil
}

func (p *parser) list(t Type) (any, *Error) {
	items := []any{}
	err := p.items(t, func(int) *Error {
		item, err := p.value(*t.Elem)
		items = append(items, item)
		return err
	})
	return items, err
}

// IsChar reports whether text can be a Char.
func IsChar(text string) bool { return len(text) == 1 && text[0] < utf8.RuneSelf }

func (p *parser) char() (any, *Error) {
	start := p.at
	text, err := p.string()
	if err == nil && !IsChar(text.(string)) {
		p.at = start
		return nil, p.failf("a char is one ASCII character, and %.30q is not; declare a string", text)
	}
	return text, err
}

func (p *parser) string() (any, *Error) {
	if p.at == len(p.text) || p.text[p.at] != '"' {
		return nil, p.failf("expected a string in double quotes, found %s", p.found())
	}
	end, escaped := p.at+1, false
	for ; end < len(p.text) && p.text[end] != '"' && p.text[end] != '\n'; end++ {
		if p.text[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	if end >= len(p.text) || p.text[end] != '"' {
		return nil, p.failf("this string is not closed on its line")
	}
	literal := p.text[p.at : end+1]
	text := string(literal[1 : len(literal)-1])
	if !utf8.Valid(literal) {
		return nil, p.failf("this string is not UTF-8; save the file as UTF-8")
	}
	if escaped {
		var unescaped string
		if err := json.Unmarshal(literal, &unescaped); err != nil {
			return nil, p.failf("this string is not JSON: %v", err)
		}
		text = unescaped
	}
	p.at = end + 1
	return text, nil
}
