package driver

import (
	"fmt"
	"go/ast"
	"strings"
)

const goCaller = `package main

import "fmt"

func main() {
%s	fmt.Println(%s)
}
`

const goLoadingCaller = `package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func main() {
	file, _ := os.Open(%s)
	decoder := json.NewDecoder(file)
%s	fmt.Println(%s)
}
`

// goParameters reads the types of the function's parameters, or else spells the signature's.
func goParameters(c *calling) (spelled []declared) {
	if file := parseGo(c.home.Text); file != nil {
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == c.Function.Name {
				for _, field := range f.Type.Params.List {
					for range max(1, len(field.Names)) {
						spelled = append(spelled, declared(c.home.Text[field.Type.Pos()-1:field.Type.End()-1]))
					}
				}
			}
		}
	}
	if len(spelled) == len(c.Args) {
		return spelled
	}
	spelled = nil
	for _, p := range c.Function.Params {
		spelled = append(spelled, declared(goTypes().of(p.Type)))
	}
	return spelled
}

func callGo(c *calling) (*Caller, error) {
	params := goParameters(c)
	golang := notation{list: func(t, inList declared, items string) string {
		if inList != "" {
			t = ""
		}
		return string(t) + "{" + items + "}"
	}}
	var text string
	// JSON has no way to write a byte as a character.
	if spelled := fmt.Sprint(params); c.isLarge() && !strings.Contains(spelled, "byte") && !strings.Contains(spelled, "rune") {
		body := c.assignments("\tvar %[1]s %[2]s\n\tdecoder.Decode(&%[1]s)%[3]s\n", params, golang, func(int, declared) string { return "" })
		text = fmt.Sprintf(goLoadingCaller, c.jsonFile(), body, c.invocation(""))
	} else {
		text = fmt.Sprintf(goCaller, c.assignments("\tvar %[1]s %[2]s = %[3]s\n", params, golang, nil), c.invocation(""))
	}
	main := File{c.beside("debug_main.go"), []byte(text)}
	files := []File{main}
	for _, file := range c.compiled {
		// Without the directive, a debugger finds the copy's lines.
		joined := strings.Replace(string(joinMain(c.rules, file.Text)), "/*line :1:1*/", "", 1)
		files = append(files, File{file.Name, []byte(joined)})
	}
	return c.finish(&Caller{Files: files, Copied: true, Command: "go run " + c.words(main.Name)})
}
