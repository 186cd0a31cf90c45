package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"localjudge/judge/internal/model/function"
)

// declared is a type as a source writes it, such as List<int[]>. It may differ from
// the signature's, as a driver converts between lists, and between strings and characters.
type declared string

// elem returns the type of the items, or "" if t does not look like a list.
func (t declared) elem() declared {
	text := string(t)
	switch open := strings.IndexByte(text, '<'); {
	case strings.HasSuffix(text, "[]"):
		return t[:len(t)-2]
	case strings.HasPrefix(text, "[]"):
		return t[2:]
	case open >= 0 && strings.HasSuffix(text, ">"):
		return t[open+1 : len(t)-1]
	case strings.HasSuffix(text, "Array"):
		return t[:len(t)-len("Array")]
	}
	return ""
}

// item is elem, or t itself where that is unknown, as behind an alias.
func (t declared) item() declared { return cmp.Or(t.elem(), t) }

func (t declared) is(names ...string) bool {
	return slices.Contains(names, strings.ToLower(string(t)))
}

func (t declared) isChar() bool { return t.is("char", "character", "byte", "rune") }

// items returns those of a list, or the characters of a string that is declared as one.
func (t declared) items(value any) (items []any, isList bool) {
	if text, isString := value.(string); isString && t.elem().isChar() {
		for _, r := range text {
			items = append(items, string(r))
		}
		return items, true
	}
	items, isList = value.([]any)
	return items, isList
}

// notation is how a language writes values.
type notation struct {
	// list joins items that are literals already. inList is the type of the list around it, if any.
	list func(t, inList declared, items string) string
	// scalar, if set, changes a literal as JSON has it.
	scalar func(t declared, value any, literal string) string
}

func (n notation) literal(value any, t, inList declared) string {
	if nodes := nodeLiteral(value); nodes != "" {
		return nodes
	}
	items, isList := t.items(value)
	if isList {
		words := make([]string, len(items))
		for i, item := range items {
			words[i] = n.literal(item, t.item(), t)
		}
		return n.list(t, inList, strings.Join(words, ", "))
	}
	literal := strings.TrimSuffix(string(function.Lines(value)), "\n")
	if _, isString := value.(string); isString && t.isChar() {
		return "'" + strings.ReplaceAll(literal[1:len(literal)-1], "'", `\'`) + "'"
	} else if _, isInteger := value.(int64); isInteger && t.is("double", "float") {
		return literal + ".0"
	} else if n.scalar != nil {
		return n.scalar(t, value, literal)
	}
	return literal
}

// assignments writes a line for each argument by format, which gets the variable,
// its type and its value. That is a literal, unless load is set.
func (c *calling) assignments(format string, types []declared, n notation, load func(i int, t declared) string) string {
	var lines strings.Builder
	for i, name := range c.variables() {
		var t declared
		if types != nil {
			t = types[i]
		}
		if load != nil {
			fmt.Fprintf(&lines, format, name, t, load(i, t))
		} else {
			fmt.Fprintf(&lines, format, name, t, n.literal(c.Args[i], t, ""))
		}
	}
	return lines.String()
}

// declaredTypes reads the parameters of the function's definition, in C++, Java or Kotlin.
func (c *calling) declaredTypes(definitions []Definition) ([]declared, error) {
	var found []Parameter
	class := c.owner[strings.LastIndexAny(c.owner, "$:")+1:]
	for _, d := range definitions {
		if d.Class != class || d.Name != c.Function.Name {
			continue
		}
		if len(d.Params) == len(c.Args) || found == nil && len(d.Params) > len(c.Args) { // The further ones have defaults.
			found = d.Params[:len(c.Args)]
		}
	}
	if len(found) != len(c.Args) {
		return nil, fmt.Errorf("the parameters of %s could not be read", c.Function.Name)
	}
	types := make([]declared, len(found))
	for i, param := range found {
		types[i] = declared(param.Type)
	}
	return types, nil
}

// typesIn makes a dialect's types of a source's definitions.
func typesIn(definitions []Definition) func(*calling) ([]declared, error) {
	return func(c *calling) ([]declared, error) { return c.declaredTypes(definitions) }
}

// loading writes the file of large arguments, and returns its path. It is "" for small ones.
func (c *calling) loading(d dialect) (file string, err error) {
	if !c.isLarge() {
		return "", nil
	}
	types, err := d.types(c)
	if err != nil {
		return "", err
	}
	return c.linesFile(types)
}
