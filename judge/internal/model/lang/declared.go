package lang

import (
	"regexp"
	"strings"

	"localjudge/judge/internal/model/function"
)

// TypePlace is where a declaration has its type.
type TypePlace int

// The places: none, `int a` and `a int`.
const (
	Untyped TypePlace = iota
	TypeFirst
	TypeLast
)

var typeWord = pattern(`\w+|\[`)

// DeclaredTypes returns those of the parameters and then the result of the
// function called name, if the source declares any. A type that is not
// understood is zero.
func (s Syntax) DeclaredTypes(source, name string) (types []function.Type) {
	source = s.Scan.WithoutComments(source)
	name = regexp.QuoteMeta(name)
	typeFirst := regexp.MustCompile(`([\w<>\[\]:& \t]+[\s>\]&])` + name + `\s*\(([^()]*)\)[\w\s]*\{`)
	typeLast := regexp.MustCompile(`\bfunc?\s+` + name + `\s*\(([^()]*)\)([^{=]*)`)
	var params, result string
	if match := typeLast.FindStringSubmatch(source); match != nil && s.Types == TypeLast {
		params, result = match[1], match[2]
	} else if match := typeFirst.FindStringSubmatch(source); match != nil && s.Types == TypeFirst {
		params, result = match[2], match[1]
	} else {
		return nil
	}
	for param := range strings.SplitSeq(params, ",") {
		words := typeWord().FindAllString(param, -1)
		switch {
		case len(words) == 0:
			continue
		case s.Types == TypeLast:
			words = words[1:]
		case words[len(words)-1] != "[":
			words = words[:len(words)-1]
		}
		types = append(types, typeOf(words))
	}
	return append(types, typeOf(typeWord().FindAllString(result, -1)))
}

func typeOf(words []string) function.Type {
	var kind function.Kind
	depth := 0
	for _, word := range words {
		word, isArray := strings.CutSuffix(word, "Array")
		if isArray || word == "[" || word == "vector" || strings.HasSuffix(word, "List") {
			depth++
		}
		switch strings.ToLower(word) {
		case "int", "integer":
			if kind == "" { // not of a long long int
				kind = function.Int
			}
		case "long", "int64", "int64_t", "ll":
			kind = function.Long
		case "double", "float", "float64":
			kind = function.Double
		case "bool", "boolean":
			kind = function.Bool
		case "string":
			kind = function.String
		}
	}
	if kind == "" {
		return function.Type{}
	}
	return function.ListOf(kind, depth)
}
