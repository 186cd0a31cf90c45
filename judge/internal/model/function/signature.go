// Package function describes a function that solutions complete: its signature,
// and its arguments and results as values and as text.
//
// A value is an int64, a float64, a bool, a string, a Tree, a Chain, or a []any of
// values. A char is a string, and nil is what a method without a result returns.
package function

import (
	"cmp"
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
	// Char is one ASCII character.
	Char     Kind = "char"
	TreeNode Kind = "TreeNode"
	ListNode Kind = "ListNode"
	// Void is the result of a method that has none, and Any that of a call of any method.
	Void Kind = "void"
	Any  Kind = "value"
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
	// InPlace names the parameter that is the result after the call, if one is.
	InPlace string
	// AnyName says that a solution may call its function otherwise than Name.
	AnyName bool
	// Methods are those of a class, whose constructor has the Name and the Params.
	Methods []*Signature
}

// Returned is the type that the function itself returns.
func (s *Signature) Returned() Type {
	if s.InPlace != "" {
		return Type{Kind: Void}
	}
	return s.Result
}

// Has reports whether any parameter or result, of a method too, holds the kind.
func (s *Signature) Has(kind Kind) bool {
	holds := func(p Param) bool {
		leaf, _ := p.Type.Leaf()
		return leaf == kind
	}
	return holds(Param{Type: s.Result}) || slices.ContainsFunc(s.Params, holds) ||
		slices.ContainsFunc(s.Methods, func(m *Signature) bool { return m.Has(kind) })
}

// HasNodes reports whether it Has a tree or a linked list.
func (s *Signature) HasNodes() bool { return s.Has(TreeNode) || s.Has(ListNode) }

// String spells the signature as ParseSignature reads it.
func (s *Signature) String() string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.Name + ": " + p.Type.String()
	}
	head := s.Name + "(" + strings.Join(params, ", ") + ")"
	if s.AnyName {
		head = "*" + strings.TrimPrefix(head, s.Name)
	}
	for _, method := range s.Methods {
		head += "; " + method.String()
	}
	switch {
	case s.IsClass():
		return "class " + head
	case s.Result.Kind == Void:
		return head
	}
	return head + " -> " + cmp.Or(s.InPlace, s.Result.String())
}

// The JVM allows no more parameters or dimensions.
const (
	maxParams = 100
	MaxDepth  = 32
)

const signatureExample = `write it like "solution(n: int, words: string[]) -> long"`

// DefaultName is that of a function which may have any, where one is needed.
const DefaultName = "solve"

// ParseSignature reads "solution(n: int, words: string[]) -> long". The result may
// name a parameter, the name may be *, and after "class" comes a class.
func ParseSignature(text string) (*Signature, error) {
	text = strings.TrimSpace(text)
	if class, isClass := strings.CutPrefix(text, "class "); isClass {
		return parseClass(class)
	}
	rest, anyName := strings.CutPrefix(text, "*(")
	if anyName {
		text = DefaultName + "(" + rest
	}
	s, result, err := parseHead(text)
	if err != nil {
		return nil, err
	} else if result == "" {
		return nil, errNoSignature
	}
	s.AnyName = anyName
	s.Result, err = parseType(result)
	switch i := slices.Index(s.Names(), result); {
	case err == nil:
	case result == string(Void):
		return nil, errors.New(`a function needs a result; if it changes a parameter, name that, as in "sort(nums: int[]) -> nums"`)
	case i < 0:
		return nil, err
	case !slices.Contains([]Kind{List, TreeNode, ListNode}, s.Params[i].Type.Kind):
		return nil, fmt.Errorf("%s cannot change in place, as it is no list, TreeNode or ListNode; give the result's type", result)
	default:
		s.InPlace, s.Result = result, s.Params[i].Type
	}
	return s, nil
}

var errNoSignature = errors.New("this is no signature; " + signatureExample)

// parseHead reads a name and parameters, and returns the text after any "->".
func parseHead(text string) (s *Signature, result string, err error) {
	name, rest, opened := strings.Cut(text, "(")
	params, result, closed := strings.Cut(rest, ")")
	result, returns := strings.CutPrefix(strings.TrimSpace(result), "->")
	if !opened || !closed || !returns && result != "" {
		return nil, "", errNoSignature
	}
	s = &Signature{Name: strings.TrimSpace(name)}
	if err := CheckName(s.Name); err != nil {
		return nil, "", err
	}
	params = strings.TrimSuffix(strings.TrimSpace(params), ",")
	if params != "" {
		for param := range strings.SplitSeq(params, ",") {
			if err := s.addParam(param); err != nil {
				return nil, "", err
			}
		}
	}
	return s, strings.TrimSpace(result), nil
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
	known := []string{string(Int), string(Long), string(Double), string(Bool), string(String), string(Char), string(TreeNode), string(ListNode)}
	if !slices.Contains(known, text) {
		return Type{}, fmt.Errorf("unknown type %.40q (lists are written int[] or int[][]); %s", text, spell.Hint(text, known))
	}
	return Type{Kind: Kind(text)}, nil
}
