package driver

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/lang/scan"
)

// Python returns the driver for Python.
func Python(rules scan.Rules) *Driver {
	return &Driver{
		rules:       rules,
		findClass:   func(tokens []token, name string) (string, bool) { return name, contains(tokens, "class "+name) },
		definitions: pythonDefinitions,
		find:        findPython, readsInput: pythonReadsInput, wrap: wrapPython,
		isProgram: pythonIsProgram, declare: declarePython, starter: startPython, caller: callPython,
		frames: []string{`judge_driver.py"`},
	}
}

func pythonLines(tokens []token) (lines [][]token) {
	start := 0
	for i := 1; i <= len(tokens); i++ {
		if i == len(tokens) || tokens[i].Depth == 0 && (tokens[i].First && !tokens[i].Is(")", "]", "}") || tokens[i-1].Is(";")) {
			lines, start = append(lines, tokens[start:i]), i
		}
	}
	return lines
}

func findPython(tokens []token, name string) (owner string, found bool) {
	var block []token // the last line that was not indented
	for _, line := range pythonLines(tokens) {
		if line[0].First && !line[0].Indented {
			block = line
		}
		defines := startsWith(line, "def "+name) || startsWith(line, name+" =") || line[0].Is("from") && contains(line[min(2, len(line)):], name)
		switch {
		case !defines:
		case startsWith(block, "class"):
			if line[0].Is("def") && (!found || startsWith(block, "class Solution")) {
				owner, found = at(block, 1).Text, true
			}
		case !line[0].Indented || !startsWith(block, "def"):
			return "", true
		}
	}
	return owner, found
}

// pythonReadsInput passes over `input = sys.stdin.readline`, which many paste
// into every file, unless the name is then called.
func pythonReadsInput(tokens []token) bool {
	phrases := []string{"stdin", "input (", "open ( 0", "fileinput .", "os . read"}
	for _, line := range pythonLines(tokens) {
		isAlias := at(line, 1).Is("=") && contains(line, "stdin") && (at(line, 2).Is("lambda") || !contains(line, "(", "["))
		if isAlias {
			phrases = append(phrases, line[0].Text+" (", line[0].Text+" .", "in "+line[0].Text)
		}
		if !isAlias && !line[0].Is("import", "from") && reads(phrases...)(line) {
			return true
		}
	}
	return false
}

// pythonIsProgram reports whether the file does more than define things.
func pythonIsProgram(tokens []token) bool {
	return pythonReadsInput(tokens) || slices.ContainsFunc(pythonLines(tokens), func(line []token) bool {
		return !line[0].Indented && !line[0].Is("def", "class", "@", "import", "from") && !contains(line, "setrecursionlimit") &&
			(line[0].Is("if", "for", "while") || at(line, 1).Is("(", "."))
	})
}

func wrapPython(s *solution) (*Wrapper, error) {
	driver, prepare := s.driverFile("judge_driver.py"), s.driverFile("judge_prepare.py")
	f := s.function
	check := []string{s.owner, f.Name, strconv.Itoa(len(f.Params)), path.Base(s.home.Name)}
	how := mode(f)
	if s.owner == "Solution" && f.Result.Kind == function.Bool {
		how = "bool"
	}
	if _, depth := f.Result.Leaf(); s.owner == "Solution" && how == "" {
		how = strings.Repeat("[", depth)
	}
	for _, method := range f.Methods {
		check[1] = "__init__"
		check = append(check, method.Name, strconv.Itoa(len(method.Params)))
	}
	return &Wrapper{
		Files: []File{driver, prepare}, Compiled: s.names(),
		Check: Invocation{Source: prepare.Name, Args: check},
		Run:   Invocation{Source: driver.Name + "c", Args: []string{s.owner, f.Name, how}},
	}, nil
}

func pythonTypes() typeNames {
	return typeNames{names: [...]string{"int", "int", "float", "bool", "str", "str", "TreeNode", "ListNode", "None"}, list: "list[%s]"}
}

func declarePython(f *function.Signature) string {
	types := pythonTypes()
	return fmt.Sprintf("def %s(%s) -> %s", f.Name, types.params(f, "%[1]s: %[2]s"), types.of(f.Returned()))
}

func startPython(f *function.Signature) string {
	text := starting(f, func(f *function.Signature) string {
		return declarePython(f) + ":\n" + cmp.Or(body(f, "    answer = %s\n    return answer\n", zero(f.Result, "False", "[]", "None")), "    pass\n")
	})
	if !f.IsClass() {
		return text
	}
	text = fmt.Sprintf("def __init__(%s):\n    pass\n%s", pythonTypes().params(f, "%s: %s"), text)
	return "class " + f.Name + ":\n" + indented(strings.NewReplacer("()", "(self)", "(", "(self, ").Replace(text))
}
