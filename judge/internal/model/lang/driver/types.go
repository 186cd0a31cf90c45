package driver

import (
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/model/function"
)

// typeNames is how a language writes types.
type typeNames struct {
	// names are those of int, long, double, bool, string, char, TreeNode, ListNode and void.
	names [9]string
	// list has a verb for the items' type. So has packed, which if set is for
	// lists of numbers, bools and chars.
	list, packed string
}

func (s typeNames) of(t function.Type) string {
	switch {
	case t.Kind == "" || t.Kind == function.Any:
		return "…"
	case t.Kind != function.List:
		return s.names[slices.Index([]function.Kind{
			function.Int, function.Long, function.Double, function.Bool, function.String, function.Char, function.TreeNode, function.ListNode, function.Void,
		}, t.Kind)]
	case s.packed != "" && !slices.Contains([]function.Kind{function.List, function.String, function.TreeNode, function.ListNode}, t.Elem.Kind):
		return fmt.Sprintf(s.packed, s.of(*t.Elem))
	}
	return fmt.Sprintf(s.list, s.of(*t.Elem))
}

// params writes each parameter by format, which gets its name and its type.
func (s typeNames) params(f *function.Signature, format string) string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		params[i] = fmt.Sprintf(format, unreserved(p.Name), s.of(p.Type))
	}
	return strings.Join(params, ", ")
}

// unreserved changes the reserved words, of any language, that a problem may well use as names.
func unreserved(name string) string {
	const reserved = " as case char class const default from func in is lambda long map new object pass range short switch type val var "
	if strings.Contains(reserved, " "+name+" ") {
		return name + "_"
	}
	return name
}

// zero is the answer with which starter code begins.
func zero(t function.Type, falsehood, emptyList, null string) string {
	switch t.Kind {
	case function.List:
		return emptyList
	case function.TreeNode, function.ListNode:
		return null
	case function.Char:
		return "'a'"
	case function.Bool:
		return falsehood
	case function.String:
		return `""`
	case function.Double:
		return "0.0"
	}
	return "0"
}

// starting writes each of a class's methods, or else the function, by start.
func starting(f *function.Signature, start func(f *function.Signature) string) string {
	if !f.IsClass() {
		return start(f)
	}
	var text strings.Builder
	for _, method := range f.Methods {
		text.WriteString("\n" + start(method))
	}
	return text.String()
}

// body is that of starter code, for a function that returns something.
func body(f *function.Signature, format string, args ...any) string {
	if f.Returned().Kind == function.Void {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func indented(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			lines.WriteString("    ")
		}
		lines.WriteString(line)
	}
	return lines.String()
}
