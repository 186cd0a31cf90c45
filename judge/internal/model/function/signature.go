// Package function describes a function that solutions complete: its signature,
// and its arguments and results as values and as text.
//
// A value is an int64, a float64, a bool, a string, or a []any of values.
package function

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/base/spell"
)

// Kind is the sort of a type.
type Kind string

// The kinds. An Int has 32 bits and a Long 64.
const (
	Int    Kind = "int"
	Long   Kind = "long"
	Double Kind = "double"
	Bool   Kind = "bool"
	String Kind = "string"
	List   Kind = "list"
)

// Type is the type of a parameter or a result.
type Type struct {
	Kind Kind
	Elem *Type // of a List
}

// String spells the type as a signature does: "int[][]".
func (t Type) String() string {
	if t.Kind == List {
		return t.Elem.String() + "[]"
	}
	return string(t.Kind)
}

// Leaf returns the kind at the bottom of the type, and the lists above it.
func (t Type) Leaf() (kind Kind, depth int) {
	for ; t.Kind == List; t = *t.Elem {
		depth++
	}
	return t.Kind, depth
}

// ListOf is the reverse of Leaf.
func ListOf(kind Kind, depth int) Type {
	if depth == 0 {
		return Type{Kind: kind}
	}
	elem := ListOf(kind, depth-1)
	return Type{Kind: List, Elem: &elem}
}

// Param is one parameter.
type Param struct {
	Name string
	Type Type
}

// Signature is a function's name, parameters and result.
type Signature struct {
	Name   string
	Params []Param
	Result Type
}

// String spells the signature as ParseSignature reads it.
func (s *Signature) String() string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.Name + ": " + p.Type.String()
	}
	return fmt.Sprintf("%s(%s) -> %s", s.Name, strings.Join(params, ", "), s.Result)
}

// The JVM allows no more parameters or dimensions.
const (
	maxParams = 100
	MaxDepth  = 32
)

const signatureExample = `write it like "solution(n: int, words: string[]) -> long"`

// ParseSignature reads "solution(n: int, words: string[]) -> long".
func ParseSignature(text string) (*Signature, error) {
	name, rest, opened := strings.Cut(text, "(")
	params, result, closed := strings.Cut(rest, ")")
	result, returns := strings.CutPrefix(strings.TrimSpace(result), "->")
	if !opened || !closed || !returns {
		return nil, errors.New("this is no signature; " + signatureExample)
	}
	s := &Signature{Name: strings.TrimSpace(name)}
	err := CheckName(s.Name)
	params = strings.TrimSuffix(strings.TrimSpace(params), ",")
	if err == nil && params != "" {
		for param := range strings.SplitSeq(params, ",") {
			if err := s.addParam(param); err != nil {
				return nil, err
			}
		}
	}
	if err == nil {
		s.Result, err = parseType(result)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Names are those of the parameters. Without a function there are none.
func (s *Signature) Names() (names []string) {
	if s != nil {
		for _, param := range s.Params {
			names = append(names, param.Name)
		}
	}
	return names
}

func (s *Signature) addParam(text string) (err error) {
	name, kind, typed := strings.Cut(text, ":")
	p := Param{Name: strings.TrimSpace(name)}
	switch {
	case !typed:
		return fmt.Errorf("parameter %.40q is not `name: type`; %s", p.Name, signatureExample)
	case slices.ContainsFunc(s.Params, func(other Param) bool { return other.Name == p.Name }):
		return fmt.Errorf("two parameters are called %s; rename one", p.Name)
	case len(s.Params) == maxParams:
		return fmt.Errorf("a function can have %d parameters at most", maxParams)
	}
	if err := CheckName(p.Name); err != nil {
		return err
	}
	p.Type, err = parseType(kind)
	s.Params = append(s.Params, p)
	return err
}

// CheckName refuses what cannot name a function or a parameter.
func CheckName(name string) error {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	if name == "" || len(name) > 100 || strings.Trim(name, letters+digits) != "" || strings.Contains(digits, name[:1]) {
		return fmt.Errorf("%.40q is no name in every language; use up to 100 ASCII letters, digits and _", name)
	}
	return nil
}

func parseType(text string) (Type, error) {
	text = strings.TrimSpace(text)
	if depth := strings.Count(text, "[]"); depth > MaxDepth {
		return Type{}, fmt.Errorf("lists can nest %d deep at most", MaxDepth)
	}
	if elem, isList := strings.CutSuffix(text, "[]"); isList {
		inner, err := parseType(elem)
		return Type{Kind: List, Elem: &inner}, err
	}
	known := []string{string(Int), string(Long), string(Double), string(Bool), string(String)}
	if !slices.Contains(known, text) {
		return Type{}, fmt.Errorf("unknown type %.40q (lists are written int[] or int[][]); %s", text, spell.Hint(text, known))
	}
	return Type{Kind: Kind(text)}, nil
}
