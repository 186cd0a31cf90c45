package examples

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"localjudge/judge/internal/model/function"
)

func parseCell(t function.Type, text string) (any, error) {
	switch kind, _ := t.Leaf(); {
	case kind == function.TreeNode || kind == function.ListNode || kind == function.Char:
		return function.ParseValue(t, []byte(text))
	case text == "" && t.Kind == function.String:
		return nil, errors.New(`the cell is empty; write "" for an empty string`)
	case text == "":
		return nil, fmt.Errorf("the cell is empty; fill in a value of type %s", t)
	case t.Kind == function.String && text[0] == '[' && text[len(text)-1] == ']':
		return nil, fmt.Errorf("%.30q looks like a list, but the signature says string; put it in quotes if it is one", text)
	case t.Kind == function.String && closersOf(text) == "":
		return bareString(text)
	case t.Kind != function.String && t.Kind != function.List:
		return parseScalar(t, text)
	}
	p := cellParser{text}
	value, err := p.value(t)
	p.skipSpace()
	if err == nil && p.rest != "" {
		return nil, fmt.Errorf(`%s follows the value; delete it, or write a quote inside a string as \"`, p.found())
	}
	return value, err
}

// cellParser reads a list, or a string in quotes.
type cellParser struct{ rest string }

func (p *cellParser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

func (p *cellParser) accept(sign string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, sign)
	return found
}

func (p *cellParser) found() string {
	if p.rest == "" {
		return "the end of the cell"
	}
	return fmt.Sprintf("%.30q", p.rest)
}

func (p *cellParser) value(t function.Type) (any, error) {
	p.skipSpace()
	switch {
	case t.Kind == function.List:
		return p.list(t)
	case strings.HasPrefix(p.rest, "["):
		return nil, fmt.Errorf("expected %s, found the list %s; check the signature", t, p.found())
	case t.Kind == function.String && closersOf(p.rest) != "":
		inside, rest, closed := cutQuoted(p.rest)
		if !closed {
			return nil, fmt.Errorf("the string %s is not closed; add the quote", p.found())
		}
		p.rest = rest
		return unquote(inside)
	}
	end := strings.IndexAny(p.rest, ",]")
	if end < 0 {
		end = len(p.rest)
	}
	word := strings.TrimSpace(p.rest[:end])
	switch {
	case word == "":
		return nil, fmt.Errorf(`an item is missing before %s; add it, or delete the comma`, p.found())
	case word == "..." || word == "…":
		return nil, fmt.Errorf("%q may stand for items left out; write them all, and strings in quotes", word)
	case t.Kind == function.String && strings.Contains(word, "["):
		return nil, fmt.Errorf("%.30q has a bracket; put each string in quotes", word)
	}
	p.rest = p.rest[end:]
	if t.Kind == function.String {
		return bareString(word)
	}
	return parseScalar(t, word)
}

func (p *cellParser) list(t function.Type) (any, error) {
	if !p.accept("[") {
		return nil, fmt.Errorf("expected %s, found %s; write a list in [ ], or check the signature", t, p.found())
	}
	start, items := p.rest, []any{}
	for !p.accept("]") {
		if len(items) > 0 && !p.accept(",") {
			return nil, fmt.Errorf(`expected "," or "]", found %s; add the one that is missing`, p.found())
		}
		item, err := p.value(*t.Elem)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if source := start[:len(start)-len(p.rest)-1]; t.Elem.Kind != function.List {
		if err := checkCommas(t.Elem.Kind, source); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// checkCommas refuses [1,500, 2,500] and [a,b, c]: where other commas have a
// space after them, one without may be part of an item.
func checkCommas(kind function.Kind, source string) error {
	if !strings.Contains(source, ", ") || kind == function.String && strings.ContainsAny(source, quotes) {
		return nil
	}
	for item := range strings.SplitSeq(source, ", ") {
		item = strings.TrimSpace(item)
		if kind == function.String && strings.Contains(item, ",") {
			return fmt.Errorf("%.30q could be one string or several; put each in quotes", item)
		}
		if isGrouped(item) {
			return fmt.Errorf("%.30q could be one number or several; delete its commas, or put a space after each", item)
		}
	}
	return nil
}
