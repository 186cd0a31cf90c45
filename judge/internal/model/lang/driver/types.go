package driver

import (
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/model/function"
)

// typeNames is how a language writes types.
type typeNames struct {
	// names are those of int, long, double, bool and string.
	names [5]string
	// list has a verb for the items' type. So has packed, which if set is for
	// lists of numbers and bools.
	list, packed string
}

func (s typeNames) of(t function.Type) string {
	switch {
	case t.Kind == "":
		return "…"
	case t.Kind != function.List:
		return s.names[slices.Index([]function.Kind{function.Int, function.Long, function.Double, function.Bool, function.String}, t.Kind)]
	case s.packed != "" && t.Elem.Kind != function.List && t.Elem.Kind != function.String:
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
func zero(t function.Type, falsehood, emptyList string) string {
	switch t.Kind {
	case function.List:
		return emptyList
	case function.Bool:
		return falsehood
	case function.String:
		return `""`
	case function.Double:
		return "0.0"
	}
	return "0"
}
