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
func (c *calling) declaredTypes(defines func(before token) bool) ([]declared, error) {
	var found []declared
	for i, classes := range members(c.tokens) {
		isOwn := strings.Join(classes, "$") == strings.ReplaceAll(c.owner, "::", "$")
		if !isOwn || !c.tokens[i].Is(c.Function.Name) || !at(c.tokens, i+1).Is("(") || !defines(at(c.tokens, i-1)) {
			continue
		}
		types := parameterTypes(c.tokens[i+2 : closer(c.tokens, i+1)])
		if len(types) == len(c.Args) || found == nil && len(types) > len(c.Args) { // The further ones have defaults.
			found = types[:len(c.Args)]
		}
	}
	if len(found) != len(c.Args) {
		return nil, fmt.Errorf("the parameters of %s could not be read", c.Function.Name)
	}
	return found, nil
}

func parameterTypes(tokens []token) (types []declared) {
	start, angles := 0, 0
	for i, t := range tokens {
		if t.Is("<") {
			angles++
		} else if t.Is(">") {
			angles--
		}
		if t.Is(",") && angles == 0 && t.Depth == tokens[0].Depth {
			types, start = append(types, parameterType(tokens[start:i])), i+1
		}
	}
	if start < len(tokens) {
		types = append(types, parameterType(tokens[start:]))
	}
	return types
}

// parameterType drops a parameter's name, default and qualifiers.
func parameterType(tokens []token) declared {
	if end := index(tokens, "="); end >= 0 {
		tokens = tokens[:end]
	}
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.Is("const", "final", "&", "?") })
	name := len(tokens) - 1
	for name > 0 && tokens[name].Is("[", "]") {
		name--
	}
	if at(tokens, 1).Is(":") && !at(tokens, 2).Is(":") {
		tokens = tokens[2:]
	} else if name > 0 && tokens[name].IsWord() {
		tokens = slices.Delete(tokens, name, name+1)
	}
	var text strings.Builder
	for i, t := range tokens {
		if t.IsWord() && at(tokens, i-1).IsWord() {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return declared(strings.Replace(text.String(), "...", "[]", 1))
}
