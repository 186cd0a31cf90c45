package function

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// GuessSignature returns that of the function called name which takes the arguments
// in text, written as for ParseArguments. declared, if not nil, has the types of the
// parameters and then of the result. Without it, the result's type is zero: any.
func GuessSignature(name string, text []byte, declared []Type) (*Signature, error) {
	s := &Signature{Name: name}
	label := regexp.MustCompile(`^([A-Za-z_]\w*)\s*=`)
	for text = bytes.TrimSpace(text); len(text) > 0; text = bytes.TrimLeft(text, ", \t\r\n") {
		if len(s.Params) == maxParams {
			return nil, fmt.Errorf("a function can have %d parameters at most", maxParams)
		}
		param := Param{Name: fmt.Sprint("argument", len(s.Params)+1)}
		if match := label.FindSubmatch(text); match != nil {
			param.Name, text = string(match[1]), text[len(match[0]):]
		}
		var value any
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&value); err != nil {
			return nil, fmt.Errorf("%s is not JSON: %w", param.Name, err)
		}
		kind, depth := typeOf(value)
		if depth > MaxDepth {
			return nil, fmt.Errorf("lists can nest %d deep at most", MaxDepth)
		} else if kind == "" {
			kind = Long
		}
		param.Type = ListOf(kind, depth)
		s.Params, text = append(s.Params, param), text[decoder.InputOffset():]
	}
	switch {
	case declared == nil:
		return s, nil
	case slices.Contains(declared, Type{}):
		return nil, errors.New("it has a type that only a problem's `function` can describe")
	case len(declared)-1 != len(s.Params):
		return nil, fmt.Errorf("it takes %d arguments, and not %d", len(declared)-1, len(s.Params))
	}
	for i := range s.Params {
		s.Params[i].Type = declared[i]
	}
	s.Result = declared[len(s.Params)]
	return s, nil
}

// typeOf returns no kind for empty lists. Parsing by the type finds any item that does not fit it.
func typeOf(value any) (kind Kind, depth int) {
	switch value := value.(type) {
	case string:
		return String, 0
	case bool:
		return Bool, 0
	case json.Number:
		if strings.ContainsAny(string(value), ".eE") {
			return Double, 0
		}
		return Long, 0
	case []any:
		for _, item := range value {
			itemKind, itemDepth := typeOf(item)
			depth = max(depth, itemDepth)
			if kind == "" || kind == Long && itemKind == Double {
				kind = itemKind
			}
		}
		return kind, depth + 1
	}
	return "", 0
}
