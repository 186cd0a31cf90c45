package driver

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"localjudge/judge/internal/model/function"
	"localjudge/judge/internal/model/lang/scan"
)

// goPreimported are the packages that LeetCode imports by itself.
const goPreimported = "bytes cmp container/heap container/list errors fmt maps math math/big math/bits math/rand regexp slices sort strconv strings unicode unicode/utf8"

// Go returns the driver for Go.
func Go(rules scan.Rules) *Driver {
	return &Driver{
		rules: rules,
		find: func(tokens []token, name string) (string, bool) {
			return "", goDeclaration(tokens, "func "+name) >= 0 || goDeclaration(tokens, "var "+name) >= 0
		},
		findClass: func(tokens []token, name string) (string, bool) {
			return "", definesType(tokens, name) && goDeclaration(tokens, "func Constructor") >= 0
		},
		definitions: goDefinitions,
		readsInput:  reads("Stdin", "fmt . Scan", "fmt . Scanf", "fmt . Scanln", "Read ( 0"), isProgram: has("func main ("),
		wrap: wrapGo, declare: declareGo, starter: startGo, caller: callGo,
		frames: []string{"main.judgeRun(", "main.judgeCalls(", "main.main()", "reflect.Value.call(", "reflect.Value.Call("},
	}
}

// goDeclaration is the index of a phrase at the top level, or -1.
func goDeclaration(tokens []token, phrase string) int {
	for i, t := range tokens {
		if t.Depth == 0 && startsWith(tokens[i:], phrase) {
			return i
		}
	}
	return -1
}

func wrapGo(s *solution) (*Wrapper, error) {
	if file := parseGo(s.home.Text); file != nil {
		if err := checkGo(s.home.Text, file, s.function); err != nil {
			return nil, err
		}
	}
	call := fmt.Sprintf("judgeRun(%s, %s)", s.function.Name, cmp.Or(mode(s.function), "-1"))
	if s.function.IsClass() {
		call = "judgeCalls(Constructor)"
	}
	driver := s.driverFile("judge_driver.go")
	caller := File{s.beside("judge_call.go"), fmt.Appendf(nil, "package main\n\nfunc main() { %s }\n%s", call, goSupplied(s))}
	wrapper := &Wrapper{Files: []File{driver, caller}, Compiled: s.names(driver.Name, caller.Name)}
	for _, file := range s.compiled {
		wrapper.Files = append(wrapper.Files, File{file.Name, joinMain(s.rules, file.Text)})
	}
	return wrapper, nil
}

func goSupplied(s *solution) string {
	return s.supplied(map[string]string{
		"TreeNode": "\ntype TreeNode struct {\n\tVal   int\n\tLeft  *TreeNode\n\tRight *TreeNode\n}\n",
		"ListNode": "\ntype ListNode struct {\n\tVal  int\n\tNext *ListNode\n}\n",
	})
}

// joinMain makes a file part of the driver's package.
func joinMain(rules scan.Rules, text []byte) []byte {
	tokens := rules.Tokens(text)
	if i := goDeclaration(tokens, "func main ("); i >= 0 {
		// It is still compiled, and so its imports are still used.
		text = splice(text, tokens[i+1].Start, tokens[i+1].End(), "_   ")
	}
	if name := at(tokens, 1); name.IsWord() && tokens[0].Is("package") {
		text = splice(text, name.Start, name.End(), "main"+missingImports(rules, text))
	}
	return text
}

// parseGo returns nil for a syntax error, which the compiler will report.
func parseGo(text []byte) *ast.File {
	file, err := parser.ParseFile(gotoken.NewFileSet(), "", text, 0)
	if err != nil {
		return nil
	}
	return file
}

func missingImports(rules scan.Rules, text []byte) (imports string) {
	file := parseGo(text)
	if file == nil {
		return ""
	}
	var missing, imported []string
	for _, name := range file.Unresolved {
		missing = append(missing, name.Name)
	}
	for _, spec := range file.Imports {
		name := path.Base(strings.TrimSuffix(strings.Trim(spec.Path.Value, "\"`"), "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imported = append(imported, name)
	}
	tokens := rules.Tokens(text)
	for known := range strings.FieldsSeq(goPreimported) {
		if name := path.Base(known); slices.Contains(missing, name) && !slices.Contains(imported, name) && contains(tokens, name+" .") {
			imports += "; import " + strconv.Quote(known)
		}
	}
	return imports
}

func goTypes() typeNames {
	return typeNames{names: [...]string{"int", "int64", "float64", "bool", "string", "byte", "*TreeNode", "*ListNode", ""}, list: "[]%s"}
}

func declareGo(f *function.Signature) string {
	types := goTypes()
	return strings.TrimSpace(fmt.Sprintf("func %s(%s) %s", f.Name, types.params(f, "%s %s"), types.of(f.Returned())))
}

func startGo(f *function.Signature) string {
	text := starting(f, func(method *function.Signature) string {
		named := *method
		if f.IsClass() {
			named.Name = "(this *" + f.Name + ") " + capitalized(method.Name)
		}
		return declareGo(&named) + " {\n" + body(method, "\tvar answer %s\n\treturn answer\n", goTypes().of(method.Result)) + "}\n"
	})
	if !f.IsClass() {
		return text
	}
	return fmt.Sprintf("type %s struct {\n}\n\nfunc Constructor(%s) %[1]s {\n\treturn %[1]s{}\n}\n%[3]s", f.Name, goTypes().params(f, "%s %s"), text)
}
