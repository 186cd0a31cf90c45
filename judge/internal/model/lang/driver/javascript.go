package driver

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"localjudge/judge/internal/base/units"
	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/lang/scan"
)

// JavaScript returns the driver for JavaScript.
func JavaScript(rules scan.Rules) *Driver {
	readsInput := reads("stdin", "readFileSync (", "readSync (", "createInterface (")
	return &Driver{
		rules: rules,
		find: func(tokens []token, name string) (string, bool) {
			owner, start := findJavaScript(tokens, name)
			return owner, start >= 0
		},
		findClass: func(tokens []token, name string) (string, bool) {
			return name, contains(tokens, "class "+name, "function "+name, name+" = function", name+" = class")
		},
		definitions: javaScriptDefinitions,
		readsInput:  readsInput, wrap: wrapJavaScript,
		isProgram: func(tokens []token) bool {
			return readsInput(tokens) || slices.ContainsFunc(statements(tokens), statement.hasEffect)
		},
		declare: declareJavaScript, starter: startJavaScript, caller: callJavaScript,
		frames: []string{"judge_driver.cjs:", "judge_site.cjs:", "node:internal/"},
	}
}

// findJavaScript returns the index of the token after the name where it is
// defined, or -1.
func findJavaScript(tokens []token, name string) (owner string, start int) {
	start = -1
	for i, classes := range members(tokens) {
		before, after := at(tokens, i-1), at(tokens, i+1)
		switch {
		case !tokens[i].Is(name) || !after.Is("(", "="):
		case len(classes) == 0 && (before.Is("function") || after.Is("=") && (!before.Is(".") || at(tokens, i-2).Is("exports"))):
			owner, start = "", i+1 // The last definition wins.
		case len(classes) == 1 && start < 0 && !before.Is(".", "="):
			owner, start = classes[0], i+1
		}
	}
	if start < 0 { // It may be a member of what is exported, or come from another file.
		for _, s := range statements(tokens) {
			if (s[0].Is("module", "import") || contains(s, "} = require")) && contains(s, name) {
				return "", len(tokens)
			}
		}
	}
	return owner, start
}

func wrapJavaScript(s *solution) (*Wrapper, error) {
	name := s.function.Name
	_, start := findJavaScript(s.tokens, name)
	if !s.function.IsClass() {
		if err := checkArity(s.tokens[start:], len(s.function.Params)); err != nil {
			return nil, err
		}
	}
	arguments := fmt.Sprintf(`%q, typeof %s == "function" ? %[2]s : module.exports.%[2]s || module.exports, null`, name, name)
	if s.owner != "" {
		arguments = fmt.Sprintf("%q, null, %s", name, s.owner)
	}
	arguments += fmt.Sprintf(", %q, { T: () => TreeNode, L: () => ListNode }", mode(s.function))
	// A tick later, so that the added line is in no trace.
	copied, trailer := "judge_solution.cjs", `process.nextTick(require("./judge_driver.cjs"), %s);`
	if isESModule(s) {
		copied, trailer = "judge_solution.mjs", `import judge_run from "./judge_driver.cjs"; process.nextTick(judge_run, %s);`
	}
	copied = s.beside(copied)
	text, files := withSiteNames(s)
	return &Wrapper{
		Files: append(files, s.driverFile("judge_driver.cjs"), File{copied, fmt.Appendf(text, "\n;"+trailer+"\n", arguments)}),
		Copy:  copied, Original: s.home.Name, Compiled: s.names(), Run: Invocation{Source: copied},
	}, nil
}

// withSiteNames is withoutTestCalls, and first loads a file of LeetCode's names if any is needed.
func withSiteNames(s *solution) (text []byte, files []File) {
	text = withoutTestCalls(s)
	if !s.function.HasNodes() && !contains(s.tokens, "TreeNode", "ListNode", "Queue", "Deque", "PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue") {
		return text, nil
	}
	load, start := `;require("./judge_site.cjs");`, s.tokens[0].Start
	if isESModule(s) {
		load = `;import "./judge_site.cjs";`
	}
	if s.tokens[0].Kind == scan.Literal { // "use strict" must stay first.
		start = s.tokens[0].End()
	}
	wraps := contains(s.tokens, ". element", "{ element", "element }")
	site := fmt.Appendf(nil, "const WRAPS = %t;\n%s", wraps, embedded("judge_site.cjs"))
	return splice(text, start, start, load), []File{{s.beside("judge_site.cjs"), site}}
}

func isESModule(s *solution) bool {
	return path.Ext(s.home.Name) == ".mjs" || slices.ContainsFunc(statements(s.tokens), statement.needsModule)
}

// withoutTestCalls returns the function's file without the statements that try it.
func withoutTestCalls(s *solution) []byte {
	text := bytes.Clone(s.home.Text)
	for _, call := range testCalls(statements(s.tokens), cmp.Or(s.owner, s.function.Name)) {
		blank(text[call[0].Start:call[len(call)-1].End()])
	}
	return text
}

// blank leaves an empty statement, and every line where it was.
func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
	text[0] = ';'
}

// checkArity looks at what follows a function's name. It passes whatever is not
// plainly a list of parameters, such as the call of a wrapper.
func checkArity(tokens []token, count int) error {
	open := 0
	if at(tokens, 0).Is("=") {
		open = 1
		if at(tokens, 1).Is("function") {
			open = index(tokens, "(")
		}
	}
	least, most := 0, 0
	switch {
	case open == 1 && at(tokens, 1).IsWord() && startsWith(tokens[2:], "= >"):
		least, most = 1, 1
	case !at(tokens, open).Is("(") || contains(tokens, "arguments"):
		return nil
	default:
		end := closer(tokens, open)
		if !at(tokens, end+1).Is("{", "=") {
			return nil
		}
		hasDefault := false
		for i := open + 1; i < end; i++ {
			switch t := tokens[i]; {
			case t.Depth > tokens[open].Depth+1:
			case startsWith(tokens[i:], ". . ."):
				return nil
			case i == open+1 || tokens[i-1].Is(",") && tokens[i-1].Depth == t.Depth:
				least, most, hasDefault = least+1, most+1, false
			case t.Is("=") && !hasDefault:
				least, hasDefault = least-1, true
			}
		}
	}
	if count < least || count > most {
		return fmt.Errorf("it takes %s", units.Count(most, "argument"))
	}
	return nil
}

func javaScriptTypes() typeNames {
	return typeNames{names: [...]string{"number", "number|bigint", "number", "boolean", "string", "string", "TreeNode", "ListNode", "void"}, list: "Array<%s>"}
}

func declareJavaScript(f *function.Signature) string {
	types := javaScriptTypes()
	return fmt.Sprintf("function %s(%s) /* %s */", f.Name, types.params(f, "%s /* %s */"), types.of(f.Returned()))
}

func startJavaScript(f *function.Signature) string {
	text := starting(f, func(f *function.Signature) string {
		return declareJavaScript(f) + " {\n" + body(f, "    let answer = %s;\n    return answer;\n", zero(f.Result, "false", "[]", "null")) + "}\n"
	})
	if !f.IsClass() {
		return text
	}
	text = fmt.Sprintf("constructor(%s) {\n}\n%s", javaScriptTypes().params(f, "%s /* %s */"), strings.ReplaceAll(text, "\nfunction ", "\n"))
	return "class " + f.Name + " {\n" + indented(text) + "}\n"
}
