package layout

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"localjudge/judge/internal/model/lang/scan"
)

// value notes that a value is read into a variable, which may be "".
func (t *tracer) value(variable string, kind Type) step {
	t.fields++
	field := &Field{ID: fmt.Sprintf("{%d}", t.fields), Variable: variable, Type: kind}
	t.known[variable] = field.ID
	t.into[variable] = field
	return step{field: field}
}

// reread notes what a program makes of a line that it has read into a variable.
func (t *tracer) reread(function string, head []scan.Token, i int) {
	var field *Field
	if function == "split" && i > 1 {
		field = t.into[head[i-2].Text]
	} else if i+3 < len(head) && head[i+3].Is(")", ",") {
		field = t.into[head[i+2].Text]
	}
	if field == nil || field.Type != Text || field.Variable == "" {
		return
	}
	_, after := around(head, i)
	switch {
	case function == "StringTokenizer":
		t.lost = t.lost || head[i+3].Is(",") && !strings.Contains(after, `" "`)
		field.tokenized = true
	case function != "split":
		field.Type = Integer
	case strings.HasPrefix(after, `(" ")`), strings.HasPrefix(after, "()"):
		field.Type, field.Width = Unknown, Unstated
	}
}

// wholeLine puts the ends of lines around steps.
func wholeLine(steps ...step) []step { return slices.Concat([]step{{}}, steps, []step{{}}) }

// reads returns what one statement reads, by itself and through the functions that it calls.
func (t *tracer) reads(head []scan.Token) (steps []step) {
	next := 0
	for i, token := range head {
		if i < next {
			continue
		}
		called := i+1 < len(head) && head[i+1].Is("(")
		var found []step
		if t.python {
			found = t.pythonRead(head, i, called)
		} else if called || token.Is("cin") {
			found = t.braceRead(head, i)
		}
		if body, ok := t.functions[token.Text]; found == nil && called && ok {
			delete(t.functions, token.Text) // against recursion
			found = t.run(body)
			t.functions[token.Text] = body
		}
		if t.python && len(found) > 0 {
			found, next = t.inComprehension(head, i, found)
		}
		steps = append(steps, found...)
	}
	return steps
}

// assigned returns the variable that the value at i goes to, or "".
func assigned(head []scan.Token, i int) string {
	if len(head) > 1 && head[1].Is("=") {
		return head[0].Text
	}
	for j := i - 1; j > 0 && j > i-12 && !head[j].Is(","); j-- {
		if head[j].Is("=") && head[j-1].Kind == scan.Word {
			return head[j-1].Text
		}
	}
	return ""
}

// around is the code before and after the token at i.
func around(head []scan.Token, i int) (before, after string) {
	const reach = 16
	return joined(head[max(0, i-reach):i]), joined(head[i+1 : min(len(head), i+reach)])
}

func (t *tracer) pythonRead(head []scan.Token, i int, called bool) []step {
	if head[i].Kind != scan.Word {
		return nil
	}
	before, after := around(head, i)
	if called && head[i].Is("split") {
		t.reread("split", head, i)
	}
	if head[i].Is("stdin") && !strings.Contains(after, "readline") || head[i].Is("readlines") || head[i].Is("open") && strings.HasPrefix(after, "(0") {
		t.lost = t.lost || !head[0].Is("from") && !strings.HasPrefix(after, "=")
	}
	if !slices.Contains(t.lineReaders, head[i].Text) {
		return nil
	}
	if !called || strings.Contains(before, "lambda") {
		t.lost = t.lost || strings.Contains(after, "split")
		if len(head) > 1 && head[1].Is("=") && !slices.Contains(t.lineReaders, head[0].Text) {
			t.lineReaders = append(t.lineReaders, head[0].Text)
		}
		return nil
	}
	before = strings.TrimSuffix(strings.TrimSuffix(before, "stdin."), "sys.")
	kind := Text
	switch {
	case strings.Contains(before, "float"):
		kind = Real
	case strings.HasSuffix(before, "int(") && !strings.HasSuffix(before, "print("), strings.Contains(after, "split()") && (strings.Contains(before, "int,") || strings.Contains(before, "int(")):
		kind = Integer
	}
	_, separator, isSplit := strings.Cut(after, ".split(")
	if !isSplit {
		return wholeLine(t.value(assigned(head, i), kind))
	}
	t.lost = t.lost || !strings.HasPrefix(separator, ")") && !strings.HasPrefix(separator[min(1, len(separator)):], " ")
	if kind == Text {
		kind = Unknown
	}
	targets := split(split(head, "=")[0], ",")
	if len(targets) == 1 || head[0].Is("for") || len(split(head, "=")) == 1 {
		list := t.value("", kind)
		list.field.Variable = assigned(head, i)
		list.field.Width = Unstated
		return wholeLine(list)
	}
	var steps []step
	for _, target := range targets {
		t.lost = t.lost || len(target) == 0 || target[0].Is("*")
		steps = append(steps, t.value(joined(target), kind))
	}
	return wholeLine(steps...)
}

// inComprehension repeats what is read at i, if a "for" follows it in the same or
// outer brackets. It also returns where the statement goes on.
func (t *tracer) inComprehension(head []scan.Token, i int, steps []step) (repeated []step, next int) {
	depth := head[i].Depth
	for j := i + 1; j < len(head); j++ {
		depth = min(depth, head[j].Depth)
		if head[j].Is("for") && head[j].Depth == depth {
			end := j + 1
			for end < len(head) && head[end].Depth >= depth {
				end++
			}
			counted := t.reads(head[j:end])
			return append(counted, t.loop(head[j:end], counted, func() []step { return steps })...), end
		}
	}
	return steps, i + 1
}

var (
	conversion   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%\d*l*[a-z\[]`) })
	tokenPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^"\[([^\]\\^"]+)\]\{(\d+),? ?(\d*)\}"$`) })
)

// braceRead knows the ways to read of C, C++, testlib and Java.
func (t *tracer) braceRead(head []scan.Token, i int) (steps []step) {
	before, after := around(head, i)
	name, variable := head[i].Text, assigned(head, i)
	kind := Text
	switch {
	case strings.Contains(name, "Int"), strings.Contains(name, "Long"), strings.Contains(before, "Integer."), strings.Contains(before, "Long."):
		kind = Integer
	case strings.Contains(name, "Double"), strings.Contains(before, "Double."):
		kind = Real
	case strings.HasPrefix(after, "().charAt(0)"):
		kind = Character
	}
	if strings.HasSuffix(before, "inf.") {
		return t.testlibRead(name, variable, kind, arguments(head, i+1, ","))
	}
	switch name {
	case "cin":
		for _, target := range split(split(head[i:], ",")[0], ">")[1:] {
			if len(target) > 0 {
				t.byWord = true
				steps = append(steps, t.value(target[0].Text, t.types[target[0].Text]))
			}
		}
	case "scanf", "scanf_s":
		t.byWord = true
		args := arguments(head, i+1, ",")
		for j, format := range conversion().FindAllString(joined(args[0]), len(args)-1) {
			kind := map[byte]Type{'d': Integer, 'u': Integer, 'c': Character, 'f': Real}[format[len(format)-1]]
			if format == "%1d" {
				kind = Character
			}
			steps = append(steps, t.value(strings.TrimPrefix(joined(args[j+1]), "&"), cmp.Or(kind, Text)))
		}
	case "nextInt", "nextLong", "nextDouble", "readInt", "next":
		t.byWord = true
		steps = append(steps, t.value(variable, kind))
	case "StringTokenizer", "split", "parseInt", "parseLong":
		t.reread(name, head, i)
	case "nextToken":
		steps = append(steps, t.value(variable, kind))
	case "readLine", "nextLine", "getline", "gets", "fgets":
		switch {
		case strings.Contains(before, "StringTokenizer("):
			t.lost = t.lost || strings.HasPrefix(after, `(),"`) && !strings.HasPrefix(after, `()," "`)
			return []step{{}}
		case name == "nextLine" && i == 2 && len(head) == 5: // It only drops the rest of a line.
			return []step{}
		case strings.HasPrefix(after, `().split("`) && !strings.HasPrefix(after, `().split(" ")`) && !strings.HasPrefix(after, `().split("")`):
			t.lost = true
		case strings.Contains(after, `split(" ")`):
			list := t.value("", Unknown)
			list.field.Width = Unstated
			return wholeLine(list)
		}
		return wholeLine(t.value(variable, kind))
	case "getchar", "read", "fread", "lines":
		t.lost = t.lost || t.functions[name] == nil
	}
	return steps
}

func (t *tracer) testlibRead(name, variable string, kind Type, args [][]scan.Token) []step {
	var width string
	switch name {
	case "readSpace", "readEof":
		return nil
	case "readEoln":
		return []step{{}}
	case "readInts", "readLongs":
		width, args = t.expression(args[0]), args[1:]
	case "readInt", "readLong", "readToken", "readWord", "readLine", "readString":
	default:
		t.lost = true
	}
	var least, most, alphabet string
	if kind == Integer && len(args) > 1 {
		least, most = t.expression(args[0]), t.expression(args[1])
	} else if match := tokenPattern().FindStringSubmatch(joined(slices.Concat(args[:min(1, len(args))]...))); match != nil {
		alphabet, least, most = match[1], match[2], cmp.Or(match[3], match[2])
	}
	read := t.value(variable, kind)
	read.field.Width, read.field.Least, read.field.Most, read.field.Alphabet = width, least, most, alphabet
	if name == "readLine" || name == "readString" {
		return wholeLine(read)
	}
	return []step{read}
}

// declaredTypes finds those of the variables in C or C++, regardless of scope.
func declaredTypes(tokens []scan.Token) map[string]Type {
	names := map[string]Type{"int": Integer, "long": Integer, "ll": Integer, "bool": Integer, "string": Text, "char": Character, "double": Real, "float": Real}
	types := map[string]Type{}
	var current Type
	var depth int
	for i, t := range tokens {
		kind, isType := names[t.Text]
		switch {
		case isType:
			current, depth = kind, t.Depth
		case t.Is(";", "{") || t.Depth < depth:
			current = Unknown
		case current != Unknown && t.Kind == scan.Word && t.Depth == depth && (tokens[i-1].Is(",", ">", "&") || tokens[i-1].Kind == scan.Word):
			types[t.Text] = current
		}
	}
	return types
}
