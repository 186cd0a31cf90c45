package function

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Call is one of those that a class's case makes. The first is the constructor's.
type Call struct {
	Method *Signature
	Args   []any
}

// IsClass reports whether solutions define a class. Its cases have two arguments,
// as on LeetCode: the names of what is called, and each call's own arguments. The
// result is the list of what the calls return.
func (s *Signature) IsClass() bool { return s != nil && len(s.Methods) > 0 }

// Method returns the class's method of that name, or nil.
func (s *Signature) Method(name string) *Signature {
	if i := slices.IndexFunc(s.Methods, func(m *Signature) bool { return m.Name == name }); i >= 0 {
		return s.Methods[i]
	}
	return nil
}

// Constructor is that of a class, as a function that returns nothing.
func (s *Signature) Constructor() *Signature {
	return &Signature{Name: s.Name, Params: s.Params, Result: Type{Kind: Void}}
}

// Calls takes apart the arguments of a class's case.
func (s *Signature) Calls(args []any) []Call {
	names, lists := args[0].([]any), args[1].([]any)
	calls := []Call{{s.Constructor(), lists[0].([]any)}}
	for i := 1; i < len(names); i++ {
		calls = append(calls, Call{s.Method(names[i].(string)), lists[i].([]any)})
	}
	return calls
}

// parseClass reads "Stack(size: int); push(x: int); pop() -> int". Line breaks do as well as semicolons.
func parseClass(text string) (class *Signature, err error) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		if strings.TrimSpace(part) == "" {
			continue
		}
		member, result, err := parseHead(part)
		if err != nil {
			return nil, err
		}
		member.Result = Type{Kind: Void}
		switch {
		case class == nil && result != "":
			return nil, errors.New("a constructor has no result; " + classExample)
		case class == nil:
			class, member.Result = member, ListOf(Any, 1)
			continue
		case member.Name == class.Name || class.Method(member.Name) != nil:
			return nil, fmt.Errorf("two methods are called %s; rename one", member.Name)
		case result != "" && result != string(Void):
			if member.Result, err = parseType(result); err != nil {
				return nil, err
			}
		}
		class.Methods = append(class.Methods, member)
	}
	if !class.IsClass() {
		return nil, errors.New("a class needs a method; " + classExample)
	}
	return class, nil
}

const classExample = `write it like "class Stack(size: int); push(x: int); pop() -> int"`

// calls reads the two arguments of a class's case.
func (p *parser) calls(class *Signature) ([]any, *Error) {
	var names, lists []any
	var methods []*Signature
	err := p.items(ListOf(String, 1), func(i int) *Error {
		p.skipSpace()
		start := p.at
		name, err := p.string()
		if err != nil {
			return err
		}
		method := class.Method(name.(string))
		switch {
		case i == 0 && name == class.Name:
			method = class
		case i == 0:
			p.at = start
			return p.failf("the first call must be %q", class.Name)
		case method == nil:
			p.at = start
			return p.failf("%s has no method %.40q", class.Name, name)
		}
		names, methods = append(names, name), append(methods, method)
		return nil
	})
	if err != nil {
		err.Variable = "calls" + err.Variable
		return nil, err
	}
	p.accept(",")
	err = p.items(ListOf(Any, 2), func(i int) *Error {
		if i >= len(methods) {
			return p.failf("only %d calls are named", len(methods))
		}
		args, err := p.callArguments(methods[i])
		lists = append(lists, args)
		return err
	})
	if err == nil && (len(lists) < len(names) || len(names) == 0) {
		err = p.failf("%d calls are named, and %d have arguments; the first makes the %s", len(names), len(lists), class.Name)
	}
	if err != nil {
		err.Variable = "arguments" + err.Variable
	}
	return []any{names, lists}, err
}

func (p *parser) callArguments(method *Signature) ([]any, *Error) {
	args := []any{}
	miscounted := func() *Error { return p.failf("%s takes %d arguments", method.Name, len(method.Params)) }
	err := p.items(ListOf(Any, 1), func(i int) *Error {
		if len(method.Params) == 0 && p.accept("null") { // Older pages write [null] for none.
			return nil
		} else if i >= len(method.Params) {
			return miscounted()
		}
		arg, err := p.value(method.Params[i].Type)
		args = append(args, arg)
		return err
	})
	if err == nil && len(args) < len(method.Params) {
		err = miscounted()
	}
	return args, err
}

// any reads a value whose type only its text shows.
func (p *parser) any() (any, *Error) {
	switch word := string(p.word()); {
	case p.accept("null"):
		return nil, nil
	case strings.HasPrefix(word, `"`):
		return p.string()
	case strings.HasPrefix(word, "[") && p.depth > MaxDepth:
		return nil, p.failf("lists can nest %d deep at most", MaxDepth)
	case strings.HasPrefix(word, "["):
		p.depth++
		defer func() { p.depth-- }()
		return p.list(ListOf(Any, 1))
	case strings.EqualFold(word, "true") || strings.EqualFold(word, "false"):
		return p.value(Type{Kind: Bool})
	case strings.ContainsAny(word, ".eE"):
		return p.value(Type{Kind: Double})
	}
	return p.value(Type{Kind: Long})
}
