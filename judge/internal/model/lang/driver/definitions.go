package driver

import (
	"go/ast"
	"regexp"
	"slices"
	"strings"
	"sync"

	"localjudge/judge/internal/model/function"
)

// Definition is a function, a method or a constructor as a source declares it.
// A type is "" where it declares none.
type Definition struct {
	// Name is the Class's for a constructor.
	Class, Name string
	Params      []Parameter
	Result      string
	// IsHelper says that it is private, or that another function there calls it.
	IsHelper bool
}

// Parameter is one of a Definition.
type Parameter struct{ Name, Type string }

// Definitions lists those of a source that lie in no other function.
func (d *Driver) Definitions(text []byte) []Definition {
	return d.definitions(text, d.rules.Tokens(text))
}

// Entry picks the function that a site would call with count arguments. If
// there are names for those, a function that has the same ones wins.
func Entry(definitions []Definition, count int, names []string) (best Definition, found bool) {
	bestRank := -1
	for _, d := range definitions {
		if d.Name == "main" || d.Name == d.Class || strings.HasPrefix(d.Name, "__") || d.Class != "" && d.Class != "Solution" {
			continue
		}
		rank := 0
		for _, holds := range []bool{
			d.Class == "Solution", len(d.Params) == count && !d.IsHelper,
			slices.EqualFunc(d.Params, names, func(p Parameter, name string) bool { return p.Name == name }), !d.IsHelper,
		} {
			rank *= 2
			if holds {
				rank++
			}
		}
		if rank > bestRank {
			best, bestRank = d, rank
		}
	}
	return best, bestRank >= 0
}

// isUsedOutside reports whether name is mentioned beyond its own definition, from start to end.
func isUsedOutside(tokens []token, name string, start, end int) bool {
	for i, t := range tokens {
		if t.Is(name) && (i < start || i > end) && (at(tokens, i+1).Is("(") || at(tokens, i-1).Is(".")) {
			return true
		}
	}
	return false
}

// bodyEnd is the index of the brace that ends the first block after i.
func bodyEnd(tokens []token, i int) int {
	if open := index(tokens[min(i, len(tokens)):], "{"); open >= 0 {
		return closer(tokens, i+open)
	}
	return len(tokens)
}

// splitParameters cuts the list that opens at open at its commas.
func splitParameters(tokens []token, open int) (parts [][]token) {
	list := tokens[open+1 : closer(tokens, open)]
	start, angles := 0, 0
	for i, t := range list {
		if t.Is("<") {
			angles++
		} else if t.Is(">") {
			angles--
		}
		if t.Is(",") && angles == 0 && t.Depth == list[0].Depth {
			parts, start = append(parts, list[start:i]), i+1
		}
	}
	if start < len(list) && (len(list) > 1 || !list[0].Is("void")) {
		parts = append(parts, list[start:])
	}
	return parts
}

func joinTokens(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if t.IsWord() && at(tokens, i-1).IsWord() {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}

// parameterOf reads `int a[]` or `a: Int`, without any default and qualifiers.
func parameterOf(tokens []token) Parameter {
	if end := index(tokens, "="); end >= 0 {
		tokens = tokens[:end]
	}
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.Is("const", "final", "&", "?") })
	for i, t := range tokens {
		if t.Is(":") && !at(tokens, i+1).Is(":") && !at(tokens, i-1).Is(":") {
			return Parameter{at(tokens, i-1).Text, joinTokens(tokens[i+1:])}
		}
	}
	name := len(tokens) - 1
	for name > 0 && (tokens[name].Is("[", "]") || tokens[name].Depth > tokens[0].Depth) {
		name--
	}
	if name <= 0 || !tokens[name].IsWord() {
		return Parameter{Type: joinTokens(tokens)}
	}
	own := tokens[name].Text
	return Parameter{own, strings.Replace(joinTokens(slices.Delete(tokens, name, name+1)), "...", "[]", 1)}
}

func parameters(tokens []token, open int) (params []Parameter) {
	for _, part := range splitParameters(tokens, open) {
		params = append(params, parameterOf(part))
	}
	return params
}

// untypedParameters are those of Python and JavaScript, where a single word is a name.
func untypedParameters(tokens []token, open int) []Parameter {
	params := parameters(tokens, open)
	for i, p := range params {
		if p.Name == "" {
			params[i] = Parameter{Name: p.Type}
		}
	}
	return params
}

func innermost(classes []string) string {
	if len(classes) == 0 {
		return ""
	}
	return classes[len(classes)-1]
}

// typeFirstDefinitions reads C, C++ or Java.
func typeFirstDefinitions(tokens []token) (found []Definition) {
	for i, classes := range members(tokens) {
		if !at(tokens, i+1).Is("(") || at(tokens, i-1).Is("new", ",", "~", "=") {
			continue
		}
		end := closer(tokens, i+1)
		d := Definition{Class: innermost(classes), Name: tokens[i].Text, Params: parameters(tokens, i+1)}
		if !at(tokens, end+1).Is("{", ":", "const", "throws", "noexcept") || d.Name != d.Class && !endsType(at(tokens, i-1)) {
			continue
		}
		start := i
		for start > 0 && !tokens[start-1].Directive && !tokens[start-1].Is(";", "{", "}", ")") && !at(tokens, start-2).Is("@") &&
			(!tokens[start-1].Is(":") || !at(tokens, start-2).Is("public", "private", "protected")) {
			start--
		}
		d.IsHelper = contains(tokens[start:i], "private") || isUsedOutside(tokens, d.Name, i, bodyEnd(tokens, end))
		d.Result = joinTokens(slices.DeleteFunc(slices.Clone(tokens[start:i]), func(t token) bool {
			return t.Is("public", "private", "protected", "static", "inline", "final", "const", "constexpr", "synchronized", "&")
		}))
		found = append(found, d)
	}
	return found
}

func classDefinitions(_ []byte, tokens []token) []Definition { return typeFirstDefinitions(tokens) }

// cDefinitions leaves out the parameters that are sizes, and spells pointers as the lists and strings that they are.
func cDefinitions(_ []byte, tokens []token) []Definition {
	respell := func(text string) string {
		t := parseCType(declared(text))
		if t.stars > 0 && (t.base == "char" || strings.HasPrefix(t.base, "struct ")) {
			t = cType{strings.Replace(strings.TrimPrefix(t.base, "struct "), "char", "string", 1), t.stars - 1}
		}
		return t.base + strings.Repeat("[]", t.stars)
	}
	found := typeFirstDefinitions(tokens)
	for i, d := range found {
		found[i].Params, found[i].Result = nil, respell(d.Result)
		for _, p := range d.Params {
			last := len(found[i].Params) - 1
			own := func(suffix string) bool { return last >= 0 && p.Name == found[i].Params[last].Name+suffix }
			switch {
			case own("ColSize") && found[i].Params[last].Type == "string[]":
				found[i].Params[last].Type = "char[][]"
			case own("Size") && found[i].Params[last].Type == "string":
				found[i].Params[last].Type = "char[]"
			case !own("Size") && !own("ColSize") && !slices.Contains([]string{"returnSize", "returnColumnSizes", "retSize"}, p.Name):
				found[i].Params = append(found[i].Params, Parameter{p.Name, respell(p.Type)})
			}
		}
	}
	return found
}

func kotlinDefinitions(_ []byte, tokens []token) (found []Definition) {
	for i, classes := range members(tokens) {
		if !at(tokens, i+1).Is("(") || !at(tokens, i-1).Is("fun", "class") {
			continue
		}
		end := closer(tokens, i+1)
		d := Definition{Class: innermost(classes), Name: tokens[i].Text, Params: parameters(tokens, i+1)}
		switch rest := tokens[min(end+1, len(tokens)):]; {
		case tokens[i-1].Is("class"):
			d.Class = d.Name
		case at(rest, 0).Is("{"):
			d.Result = "void"
		case at(rest, 0).Is(":"):
			d.Result = joinTokens(rest[1:max(1, index(rest, "{", "="))])
		}
		d.IsHelper = at(tokens, i-2).Is("private") || isUsedOutside(tokens, d.Name, i, bodyEnd(tokens, end))
		found = append(found, d)
	}
	return found
}

func pythonDefinitions(_ []byte, tokens []token) (found []Definition) {
	var starts []int
	class := ""
	for i, t := range tokens {
		if t.First && !t.Indented && t.Depth == 0 && !t.Is(")", "]", "}") {
			class = ""
		}
		if t.Is("class") && !t.Indented {
			class = at(tokens, i+1).Text
		}
		if !t.Is("def") || !at(tokens, i+2).Is("(") || t.Indented && (class == "" || !at(tokens, i+3).Is("self")) {
			continue
		}
		d := Definition{Class: class, Name: strings.Replace(tokens[i+1].Text, "__init__", class, 1), Params: untypedParameters(tokens, i+2)}
		if class != "" && len(d.Params) > 0 {
			d.Params = d.Params[1:]
		}
		if rest := tokens[min(closer(tokens, i+2)+1, len(tokens)):]; startsWith(rest, "- >") {
			d.Result = joinTokens(rest[2:max(2, index(rest, ":"))])
		}
		found, starts = append(found, d), append(starts, i)
	}
	for i, end := range append(starts, len(tokens))[min(1, len(starts)):][:len(found)] {
		found[i].IsHelper = isUsedOutside(tokens, found[i].Name, starts[i], end)
	}
	return found
}

var jsDocTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`@(?:param\s*\{(.*?)\}\s*(\w+)|returns?\s*\{(.*?)\})`)
})

// javaScriptDefinitions takes the types from the comment above a function, as LeetCode writes it.
func javaScriptDefinitions(text []byte, tokens []token) (found []Definition) {
	for i, classes := range members(tokens) {
		d := Definition{Class: innermost(classes), Name: tokens[i].Text}
		open, start := i+1, i
		switch {
		case startsWith(tokens[i+1:], "= function ("):
			open = i + 3
		case startsWith(tokens[i+1:], "= (") && at(tokens, closer(tokens, i+2)+1).Is("="):
			open = i + 2
		case !at(tokens, i+1).Is("(") || d.Name == "function" || d.Class == "" && !at(tokens, i-1).Is("function"):
			continue
		}
		switch {
		case at(tokens, i-2).Is("prototype"):
			d.Class = at(tokens, i-4).Text
		case d.Name == "constructor":
			d.Name = d.Class
		case contains(tokens, d.Name+" . prototype"):
			d.Class = d.Name
		}
		d.Params, d.IsHelper = untypedParameters(tokens, open), isUsedOutside(tokens, d.Name, i, bodyEnd(tokens, closer(tokens, open)))
		for start > 0 && !tokens[start].First {
			start--
		}
		for _, tag := range jsDocTag().FindAllStringSubmatch(string(text[at(tokens, start-1).End():tokens[start].Start]), -1) {
			if j := slices.IndexFunc(d.Params, func(p Parameter) bool { return p.Name == tag[2] }); j >= 0 {
				d.Params[j].Type = tag[1]
			} else if tag[2] == "" {
				d.Result = tag[3]
			}
		}
		found = append(found, d)
	}
	return found
}

func goDefinitions(text []byte, tokens []token) (found []Definition) {
	if !at(tokens, 0).Is("package") {
		text = slices.Concat([]byte("package main;"), text)
	}
	file := parseGo(text)
	if file == nil {
		return nil
	}
	source := func(node ast.Node) string { return string(text[node.Pos()-file.FileStart : node.End()-file.FileStart]) }
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok {
			continue
		}
		d := Definition{Name: f.Name.Name, Result: "void"}
		if results := fieldTypes(f.Type.Results); len(results) > 0 {
			d.Result = source(results[0])
		}
		if receivers := fieldTypes(f.Recv); len(receivers) > 0 {
			d.Class, d.Name = strings.TrimPrefix(source(receivers[0]), "*"), strings.ToLower(d.Name[:1])+d.Name[1:]
		} else if d.Name == "Constructor" {
			d.Class = strings.TrimPrefix(d.Result, "*")
			d.Name = d.Class
		}
		for _, field := range f.Type.Params.List {
			for _, name := range field.Names {
				d.Params = append(d.Params, Parameter{name.Name, source(field.Type)})
			}
		}
		if start := goDeclaration(tokens, "func "+d.Name); start >= 0 {
			d.IsHelper = isUsedOutside(tokens, d.Name, start, bodyEnd(tokens, start))
		}
		found = append(found, d)
	}
	return found
}

var typeWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w+|\[\]`) })

// TypeOf reads a type of any of the languages. Its kind is "" if the text does not tell
// it, and foreign is set where it names a class that no signature can.
func TypeOf(text string) (t function.Type, foreign string) {
	kinds := map[string]function.Kind{
		"int": function.Int, "integer": function.Int, "int32": function.Int, "number": function.Int, "short": function.Int,
		"long": function.Long, "int64": function.Long, "int64_t": function.Long, "ll": function.Long, "uint32_t": function.Long, "uint32": function.Long,
		"double": function.Double, "float": function.Double, "float64": function.Double, "bool": function.Bool, "boolean": function.Bool,
		"string": function.String, "str": function.String, "char": function.Char, "character": function.Char, "byte": function.Char,
		"treenode": function.TreeNode, "listnode": function.ListNode, "void": function.Void, "none": function.Void, "unit": function.Void,
	}
	var kind function.Kind
	depth := 0
	for _, word := range typeWord().FindAllString(text, -1) {
		item, isArray := strings.CutSuffix(word, "Array")
		switch lower := strings.ToLower(item); {
		case slices.Contains([]string{"", "[]", "vector", "list", "arraylist", "mutablelist", "sequence"}, lower):
			depth++
			continue
		case kinds[lower] != "" && (kind == "" || kinds[lower] == function.Long):
			kind = kinds[lower]
		case kinds[lower] == "" && word[0] >= 'A' && word[0] <= 'Z' && !slices.Contains([]string{"Optional", "Union", "Any", "Object"}, word):
			return function.Type{}, word
		}
		if isArray {
			depth++
		}
	}
	if kind == "" || depth > function.MaxDepth {
		return function.Type{}, ""
	}
	return function.ListOf(kind, depth), ""
}
